//! Takes one model through a scene's moments, and keeps each change of face.

use std::collections::{BTreeMap, VecDeque};

use affectarium_emotion::{Affect, Face};
use affectarium_face::{Mien, Undrawable};
use affectarium_scenes::plot::{Character, Moment};

use super::answer::{self, Flaw};
use super::built_in::{Acore, Feels, Neutral, Random};
use super::script::{Reply, Request, Start};
use super::social::Social;
use super::track::Track;
use super::{Source, Staging};
use crate::log::{Cue, ModelFault};

/// A request holds at most so many moments, so that a slow script is not taken for a hung one.
const MOMENTS_A_REQUEST: usize = 100;
/// As time passes, a change smaller than this can't be seen, and is not kept.
const LEAST_CHANGE: f64 = 0.02;
/// With their reasons, more cues than this would not fit in a log.
const MAX_CUES: usize = 20_000;

enum Mind {
    BuiltIn(Box<dyn Feels>),
    /// With whether it has been started.
    Script(Box<Start>, bool),
    /// Its cues are given.
    None,
}

pub(crate) struct Feeler {
    mind: Mind,
    names: BTreeMap<String, Face>,
    /// Moments that a script has yet to answer.
    waiting: VecDeque<Moment>,
    /// Each character's latest cue, by its index.
    latest: BTreeMap<String, usize>,
    pub(super) cues: Vec<Cue>,
    pub(super) fault: Option<ModelFault>,
}

impl Feeler {
    /// A hero's mind is run by the dungeon, which [gives](Feeler::give) its cues.
    pub fn new(source: Source, staging: &Staging, characters: &[Character]) -> Result<Self, String> {
        let Staging { bundle, seed, .. } = *staging;
        let mind = match source {
            Source::Acore => Mind::BuiltIn(Box::new(Acore::new(characters))),
            Source::Social(settings) => {
                Mind::BuiltIn(Box::new(Social::new(settings, characters).map_err(|error| error.to_string())?))
            }
            Source::Neutral => Mind::BuiltIn(Box::new(Neutral)),
            Source::Random => Mind::BuiltIn(Box::new(Random(seed))),
            Source::Track(file) => Mind::BuiltIn(Box::new(Track::new(bundle.text(file)?, &staging.name))),
            Source::Mind(_) => Mind::None,
            Source::Script(file, settings) => {
                let (source, seed) = (bundle.text(file)?.into(), seed.derive("script").0 as u32);
                let start = Start { source, characters: characters.into(), settings: settings.clone(), seed };
                Mind::Script(Box::new(start), false)
            }
        };
        Ok(Self { mind, names: bundle.study.emotions.clone(), ..Self::given(Vec::new()) })
    }

    pub fn given(cues: Vec<Cue>) -> Self {
        let (names, latest) = Default::default();
        Self { mind: Mind::None, names, waiting: VecDeque::new(), latest, cues, fault: None }
    }

    /// Takes more cues, if its model is one that gives them.
    pub fn give(&mut self, cues: Vec<Cue>) {
        for cue in cues {
            if matches!(self.mind, Mind::None) && self.is_new(&cue) {
                self.push(cue);
            }
        }
    }

    pub fn tell(&mut self, moments: Vec<Moment>) {
        for moment in moments {
            match &mut self.mind {
                _ if self.fault.is_some() => {}
                Mind::BuiltIn(model) => {
                    moment.event.iter().for_each(|event| model.perceive(event));
                    let felt = moment.ask.iter().map(|id| Ok(model.feel(id, moment.seconds))).collect();
                    self.keep(&moment, felt);
                }
                Mind::Script(..) => self.waiting.push_back(moment),
                Mind::None => {}
            }
        }
    }

    /// The time of the first moment that is not answered yet.
    pub fn waits_from(&self) -> Option<f64> {
        self.waiting.front().map(|moment| moment.seconds)
    }

    pub fn request(&mut self) -> Option<Request> {
        let Mind::Script(start, started) = &mut self.mind else { return None };
        self.waiting.front()?;
        let start = (!std::mem::replace(started, true)).then(|| (**start).clone());
        Some(Request { start, moments: self.waiting.iter().take(MOMENTS_A_REQUEST).cloned().collect() })
    }

    pub fn reply(&mut self, Reply { felt, fault }: Reply) {
        let fault =
            fault.or_else(|| felt.is_empty().then(|| ModelFault::new("the script gave no answer", None)));
        for answers in felt {
            let Some(moment) = self.waiting.pop_front() else { return };
            self.keep(&moment, answers.iter().map(answer::read).collect());
        }
        if let Some((fault, seconds)) = fault.zip(self.waits_from()) {
            let message = fault.message.chars().take(300).collect();
            self.fail(ModelFault { seconds, message, ..fault });
        }
    }

    fn keep(&mut self, moment: &Moment, felt: Vec<Result<Affect, Flaw>>) {
        let kept = moment.ask.iter().zip(felt).try_for_each(|(who, affect)| self.cue(moment, who, affect?));
        let Err(Flaw { message, word }) = kept else { return };
        let line = if let Mind::Script(start, _) = &self.mind {
            answer::line_of(&start.source, &word)
        } else {
            None
        };
        self.fail(ModelFault { seconds: moment.seconds, message, line });
    }

    fn cue(&mut self, moment: &Moment, who: &str, mut affect: Affect) -> Result<(), Flaw> {
        let event = moment.event.as_ref().map(|event| event.id);
        if event.is_none() {
            round(&mut affect);
        }
        let mien = Mien::of(&affect, &self.names).map_err(|error| {
            let word = match &error {
                Undrawable::Emotion(name) | Undrawable::ActionUnit(name) => name.clone(),
                _ => String::new(),
            };
            Flaw { message: error.to_string(), word }
        })?;
        let cue = Cue { event, ..Cue::new(moment.seconds, who, &mien, affect) };
        if !self.is_new(&cue) {
            return Ok(());
        }
        if self.cues.len() >= MAX_CUES {
            let message = format!("faces changed more than {MAX_CUES} times in one scene");
            return Err(Flaw { message, word: "feel".into() });
        }
        self.push(cue);
        Ok(())
    }

    /// Whether it looks other than its character's last cue, or says anything else of an event.
    fn is_new(&self, cue: &Cue) -> bool {
        let neutral = Cue::neutral(0.0, "");
        let last = self.latest.get(&cue.who).map_or(&neutral, |&index| &self.cues[index]);
        last.face != cue.face
            || distance(&last.affect, &cue.affect) >= LEAST_CHANGE
            || cue.event.is_some() && last.affect != cue.affect
    }

    fn push(&mut self, cue: Cue) {
        self.latest.insert(cue.who.clone(), self.cues.len());
        self.cues.push(cue);
    }

    fn fail(&mut self, fault: ModelFault) {
        self.waiting.clear();
        self.cues.extend(self.latest.keys().map(|who| Cue::neutral(fault.seconds, who)));
        self.fault = Some(fault);
    }
}

impl Cue {
    pub(crate) fn new(seconds: f64, who: &str, mien: &Mien, affect: Affect) -> Self {
        let (face, strength) = mien.lead();
        Self { seconds, event: None, who: who.into(), face, strength: thousandths(strength), affect }
    }

    pub(crate) fn neutral(seconds: f64, who: &str) -> Self {
        Self::new(seconds, who, &Mien::default(), Affect::default())
    }
}

fn thousandths(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

/// Keeps a log small.
pub(super) fn round(affect: &mut Affect) {
    let named = affect.emotions.values_mut().chain(affect.action_units.values_mut());
    named.chain(&mut affect.valence).chain(&mut affect.arousal).for_each(|it| *it = thousandths(*it));
}

/// The most by which any one number differs.
fn distance(a: &Affect, b: &Affect) -> f64 {
    let (emotions, units) = ([&a.emotions, &b.emotions], [&a.action_units, &b.action_units]);
    let mut most = [(a.valence, b.valence), (a.arousal, b.arousal)]
        .map(|(a, b)| (a.unwrap_or(0.0) - b.unwrap_or(0.0)).abs())
        .into_iter()
        .fold(0.0, f64::max);
    for [a, b] in [emotions, units] {
        for name in a.keys().chain(b.keys()) {
            most = most.max((a.get(name).unwrap_or(&0.0) - b.get(name).unwrap_or(&0.0)).abs());
        }
    }
    most
}
