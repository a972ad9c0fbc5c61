//! One playing of a scene with one condition's faces, ready to be drawn and explained. Replays, the script's preview and
//! the printed copy all show these.

use std::rc::Rc;

use affectarium_emotion::{Affect, Face};
use affectarium_face::CastFile;
use affectarium_scenes::dungeon::{DungeonRecord, DungeonSetup};
use affectarium_scenes::line::LineRecord;
use affectarium_scenes::plot::{Character, Event, Plot};
use affectarium_scenes::story::Telling;
use affectarium_study::Visit;
use affectarium_study::format::Condition;
use affectarium_study::kinds::step::{Typed, comparison};
use affectarium_study::log::{Cue, ModelFault, Performance};
use affectarium_study::model::{Engine, Take, Timeline};

/// A strip has a bar for each tenth of a second, for up to an hour.
const MOST_BARS: u32 = 36_000;

/// A face has changed this long after its event.
pub(crate) const SETTLED_SECONDS: f64 = 0.35;

/// What a stage needs.
pub enum Set {
    /// A line.
    Line {
        /// Its people.
        cast: Rc<CastFile>,
        /// What happens.
        record: Rc<LineRecord>,
        /// The length of a beat.
        beat_ms: f64,
    },
    /// A dungeon.
    Dungeon {
        /// With the condition's mind, if it has one.
        setup: Rc<DungeonSetup>,
        /// The game.
        record: Rc<DungeonRecord>,
    },
    /// A story.
    Story {
        /// Its people.
        cast: Rc<CastFile>,
        /// What happens.
        telling: Rc<Telling>,
        /// Whether it has bars.
        shows_resources: bool,
        /// The most that a portrait is wide.
        portrait_px: Option<u32>,
    },
}

/// See the module.
pub struct Playing {
    /// The condition's id.
    pub condition: String,
    /// What the stage is given.
    pub set: Set,
    /// Its characters and events.
    pub plot: Plot,
    /// Why the model stopped, if it did.
    pub fault: Option<ModelFault>,
    cues: Vec<Cue>,
    faces: Rc<Timeline>,
    is_own: bool,
}

/// Each tenth of a second of one face, with the height of its bar.
pub type Strip = Vec<(Face, f64)>;

impl Playing {
    /// `is_theirs` says that the take was recorded under this condition.
    fn new(
        take: &Take,
        condition: &Condition,
        performance: Performance,
        is_theirs: bool,
    ) -> Result<Self, String> {
        let (staging, kind) = (&take.staging, take.step.kind.typed());
        let is_own = kind.scene().ok_or("the step is not a scene")?.is_own(staging.bundle, condition);
        let set = match (&kind, &take.record.line, &take.record.dungeon) {
            (Typed::Line(line), Some(recorded), _) => Set::Line {
                cast: Rc::new(staging.bundle.file(line.cast)?),
                record: Rc::new(match is_own && !is_theirs {
                    true => line.replay(staging.bundle, condition, staging.seed, &take.record)?.0,
                    false => recorded.clone(),
                }),
                beat_ms: line.settings.beat_ms.into(),
            },
            (Typed::Dungeon(dungeon), _, Some(record)) => Set::Dungeon {
                setup: dungeon.setup(staging, condition)?.into(),
                record: record.clone().into(),
            },
            _ => {
                let story = kind.story().ok_or("it holds no line, no game and no story")?;
                Set::Story {
                    cast: Rc::new(staging.bundle.file(&story.cast)?),
                    telling: story.telling(staging, &take.record)?.into(),
                    shows_resources: story.show_resources,
                    portrait_px: story.portrait_px,
                }
            }
        };
        Ok(Self {
            condition: condition.id.clone(),
            set,
            plot: take.plot()?,
            fault: performance.fault,
            faces: Timeline::new(&performance.cues, &staging.bundle.study.emotions).into(),
            cues: performance.cues,
            is_own,
        })
    }

    /// With the faces that a log recorded. No model is run.
    pub fn recorded(visit: &Visit) -> Result<Self, String> {
        let (take, trial) = visit.take().zip(visit.page.trial).ok_or("it holds no scene")?;
        let mut performance = take.record.performance.clone().unwrap_or_default();
        performance.cues = take.shown()?.into_owned();
        Self::new(&take, trial.condition, performance, true)
    }

    /// Both sides of a comparison's choice of this number, from 0, as its log recorded them. A simulated participant's
    /// log has no faces, and gets those of the built-in models.
    pub fn compared(visit: &Visit, turn: usize) -> Result<[Self; 2], String> {
        let Typed::Comparison(kind) = visit.kind() else { return Err("it holds no comparison".into()) };
        let (pairings, made) =
            (kind.pairings(visit.bundle, &visit.page, visit.seed), comparison::made(visit.record));
        let (pairing, made) = pairings.get(turn).zip(made.get(turn)).ok_or("no such choice was made")?;
        let take = kind.telling(visit.page.step, &pairing.staging)?;
        let [first, second] = [0, 1].map(|side| match made.performances.get(side) {
            Some(performance) => Self::new(&take, pairing.conditions[side], performance.clone(), true),
            None => {
                Self::unscripted(&take, pairing.conditions[side]).ok_or("its faces were not recorded".into())
            }
        });
        Ok([first?, second?])
    }

    /// With the faces that a condition gives these events. Its script, if it has one, is run.
    pub async fn performed(
        take: &Take<'_>,
        condition: &Condition,
        engine: &mut impl Engine,
    ) -> Result<Self, String> {
        Self::new(take, condition, take.performer(condition)?.perform(engine).await, false)
    }

    /// The same for a scene of a log, whose code is never run: a condition that needs a script gives nothing.
    pub fn unscripted(take: &Take, condition: &Condition) -> Option<Self> {
        if take.staging.bundle.study.script_of(condition).is_some() {
            return None;
        }
        Self::new(take, condition, take.performer(condition).ok()?.perform_alone(), false).ok()
    }

    /// What a stage draws the faces from, unless the scene has them itself.
    pub fn timeline(&self) -> Option<Rc<Timeline>> {
        (!self.is_own).then(|| self.faces.clone())
    }

    /// The faces, however the stage comes by them.
    pub fn faces(&self) -> &Timeline {
        &self.faces
    }

    /// Every cue, in order.
    pub fn cues(&self) -> impl Iterator<Item = &Cue> {
        self.cues.iter()
    }

    /// Whether any face is ever other than neutral.
    pub fn shows_anything(&self) -> bool {
        self.cues().any(|cue| cue.face != Face::Neutral)
    }

    fn shown(&self) -> impl Iterator<Item = &Character> {
        self.plot.characters.iter().filter(|character| character.shown)
    }

    /// Those whose faces are on show at `seconds`. People leave a line.
    fn present(&self, seconds: f64) -> impl Iterator<Item = &Character> {
        let moments = &self.plot.moments;
        let latest = moments.get(moments.partition_point(|it| it.seconds <= seconds).saturating_sub(1));
        self.shown().filter(move |character| latest.is_none_or(|moment| moment.ask.contains(&character.id)))
    }

    /// Everyone on show at `seconds`, with the cue on their face. Before their first, they are neutral.
    pub fn cues_at(&self, seconds: f64) -> Vec<(&Character, Option<&Cue>)> {
        let cue = |id| self.faces.until(id, seconds).last().map(|showing| &showing.cue);
        self.present(seconds).map(|character| (character, cue(&character.id))).collect()
    }

    /// Each character's name, with their faces over the whole scene.
    pub fn strips(&self) -> Vec<(String, Strip)> {
        let bars = ((self.plot.seconds * 10.0) as u32).min(MOST_BARS);
        let strip = |character: &Character| {
            let bar = |tenth| {
                let seconds = f64::from(tenth) / 10.0;
                match self.faces.until(&character.id, seconds).last().map(|showing| &showing.cue) {
                    _ if !self.present(seconds).any(|it| it.id == character.id) => (Face::Neutral, 0.0),
                    // A faint emotion still needs a bar that can be seen.
                    Some(cue) if cue.face != Face::Neutral => (cue.face, 0.2 + 0.8 * cue.strength),
                    _ => (Face::Neutral, 0.2),
                }
            };
            (character.name.clone(), (0..bars).map(bar).collect())
        };
        self.shown().map(strip).collect()
    }

    /// The events that happened last by `seconds`, which may be several at once.
    pub fn events_at(&self, seconds: f64) -> Vec<&Event> {
        let past = || self.plot.events().take_while(move |event| event.seconds <= seconds);
        let latest = past().last().map(|event| event.seconds);
        past().filter(|event| Some(event.seconds) == latest).collect()
    }

    /// What the screen calls the character of this id.
    pub fn name<'a>(&'a self, id: &'a str) -> &'a str {
        name(&self.plot, id)
    }

    /// Who caused an event and what it changes, in words.
    pub fn told(&self, event: &Event) -> String {
        told(&self.plot, event)
    }

    /// A moment for a picture: when most faces show something, a little after they began to.
    pub fn liveliest_seconds(&self) -> f64 {
        let after = match self.set {
            Set::Line { beat_ms, .. } => 0.8 * beat_ms / 1000.0,
            Set::Dungeon { .. } | Set::Story { .. } => SETTLED_SECONDS,
        };
        let lively = |&seconds: &f64| {
            let cues = self.cues_at(seconds).into_iter().filter_map(|(_, cue)| cue);
            cues.filter(|cue| cue.face != Face::Neutral).count()
        };
        let moments: Vec<f64> = self.plot.events().map(|event| event.seconds + after).collect();
        moments.into_iter().rev().max_by_key(lively).unwrap_or(self.plot.seconds / 2.0)
    }
}

fn name<'a>(plot: &'a Plot, id: &'a str) -> &'a str {
    plot.characters.iter().find(|character| character.id == id).map_or(id, |character| &character.name)
}

pub(crate) fn told(plot: &Plot, event: &Event) -> String {
    let named = |word, id: &Option<String>| Some(format!("{word} {}", name(plot, id.as_ref()?)));
    let mut parts: Vec<String> = named("by", &event.by).into_iter().chain(named("to", &event.to)).collect();
    parts.extend(event.settles.map(|id| format!("settles event {id}")));
    let effects = event.effects.iter().map(|effect| {
        let chance = match effect.certainty < 1.0 {
            true => format!(" ({:.0}% certain)", effect.certainty * 100.0),
            false => String::new(),
        };
        let change = format!("{:+.2}", effect.change).replace('-', "−");
        format!("{}'s {} {change}{chance}", name(plot, &effect.who), effect.resource)
    });
    let sentences = [parts.join(", "), effects.collect::<Vec<_>>().join(", ")];
    sentences.iter().filter(|it| !it.is_empty()).map(|it| format!("{it}.")).collect::<Vec<_>>().join(" ")
}

/// All that an affect holds but its reason, such as "anger 0.70, fear 0.20".
pub fn intensities(affect: &Affect) -> String {
    let mut named: Vec<(&str, f64)> = affect.emotions.iter().map(|(name, &it)| (name.as_str(), it)).collect();
    named.sort_by(|a, b| b.1.total_cmp(&a.1));
    named.extend(
        [("valence", affect.valence), ("arousal", affect.arousal)]
            .iter()
            .filter_map(|it| Some((it.0, it.1?))),
    );
    named.extend(affect.action_units.iter().map(|(name, &strength)| (name.as_str(), strength)));
    let one = |(name, value): &(&str, f64)| format!("{name} {}", format!("{value:.2}").replace('-', "−"));
    named.iter().map(one).collect::<Vec<_>>().join(", ")
}
