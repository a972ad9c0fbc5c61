//! The same story under two conditions, and a choice between them.

use std::borrow::Cow;

use affectarium_scenes::Seed;
use affectarium_scenes::story::StoryFile;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::story::Story;
use super::{Fault, Flow, Kind, Measures, Outcome, Placement, Preference, Resumption, Turn};
use crate::check::{Checker, Code, Files, json};
use crate::controller::Event;
use crate::format::{Condition, Pooled, Step, Study};
use crate::log::{Performance, StepRecord};
use crate::model::{Scene, Staging, Take};
use crate::robot::{MS_PER_ACTION, Player, Script};
use crate::{Bundle, Page, Trial, Verified, Visit};

/// After so many earlier choices, this one. Only how it was shown and what was chosen are read.
pub type Input = (usize, Box<Preference>);

/// A comparison's settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Comparison {
    /// The story, which has no choices.
    #[serde(flatten)]
    pub story: Story,
    /// What is asked, in place of the usual question.
    #[serde(default)]
    #[schemars(title = "Question")]
    pub question: String,
    /// The conditions that meet; all of them by default.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(title = "Conditions compared")]
    pub conditions: Vec<String>,
    /// How many choices a participant makes. By default, one for each pair of conditions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(title = "Choices", range(min = 1, max = 60))]
    pub count: Option<u32>,
    /// One after the other, and not side by side. A narrow window always has them so.
    #[serde(default)]
    #[schemars(title = "Show them in turn")]
    pub in_turn: bool,
    /// The participant may choose neither.
    #[serde(default)]
    #[schemars(title = "Allow a tie")]
    pub allow_tie: bool,
}

/// What one choice is between.
pub struct Pairing<'a> {
    /// That on the left, or shown first, and the other.
    pub conditions: [&'a Condition; 2],
    /// What the story is played with.
    pub staging: Staging<'a>,
}

/// The choices in a comparison's record. They are the step's `data` in a log.
pub fn made(record: &StepRecord) -> Vec<Preference> {
    json::typed(&record.data).unwrap_or_default()
}

impl Comparison {
    /// The conditions that meet.
    pub fn compared<'a>(&self, study: &'a Study) -> Vec<&'a Condition> {
        let meets = |it: &&Condition| {
            self.conditions.is_empty() || self.conditions.iter().any(|name| it.is_named(name))
        };
        study.conditions.iter().filter(meets).collect()
    }

    /// A participant's choices, in order. Pairs and stories come round evenly, and each side is drawn by itself.
    pub fn pairings<'a>(&self, bundle: &'a Bundle, page: &Page<'a>, seed: Seed) -> Vec<Pairing<'a>> {
        let (conditions, mut random, mut pairs) =
            (self.compared(&bundle.study), seed.stream("pairs"), Vec::new());
        for (at, &first) in conditions.iter().enumerate() {
            pairs.extend(conditions[..at].iter().map(|&second| [first, second]));
        }
        random.shuffle(&mut pairs);
        let (pool, only) = (&page.step.stimuli, self.story.only_stimulus());
        let deal = random.below(pool.len().max(1) as u32) as usize;
        let pairing = |(turn, mut conditions): (usize, [&'a Condition; 2])| {
            if random.below(2) == 1 {
                conditions.reverse();
            }
            // A pair that comes again gets the next story.
            let stimulus = pool.get((deal + turn % pairs.len() + turn / pairs.len()) % pool.len().max(1));
            let name = stimulus.or(only.as_ref()).map(|it| it.name(&page.id)).unwrap_or_default();
            Pairing {
                conditions,
                staging: Staging { bundle, seed: seed.derive(&turn.to_string()), stimulus, name },
            }
        };
        let count = self.count.map_or(pairs.len(), |count| count as usize);
        pairs.iter().copied().cycle().take(count).enumerate().map(pairing).collect()
    }

    /// The whole story of one choice, for its models to watch.
    pub fn telling<'a>(&self, step: &'a Step, staging: &Staging<'a>) -> Result<Take<'a>, String> {
        Ok(Take { step, staging: staging.clone(), record: Cow::Owned(self.story.seen(staging, &[])?) })
    }

    fn is_its_own(&self, visit: &Visit, pairing: &Pairing, made: &Preference) -> Result<bool, String> {
        let take = self.telling(visit.page.step, &pairing.staging)?;
        for (condition, shown) in pairing.conditions.into_iter().zip(&made.performances) {
            if visit.bundle.study.script_of(condition).is_none()
                && take.performer(condition)?.perform_alone() != *shown
            {
                return Ok(false);
            }
        }
        Ok(made.conditions.iter().eq(pairing.conditions.map(|it| &it.id))
            && made.stimulus == pairing.staging.name)
    }
}

impl<'a> super::Typed<'a> {
    /// The settings of the story that it tells, once or twice.
    pub fn story(&self) -> Option<&'a Story> {
        match *self {
            Self::Story(story) | Self::Comparison(Comparison { story, .. }) => Some(story),
            _ => None,
        }
    }
}

impl Preference {
    /// Whether a model failed, so that nothing was asked.
    pub fn has_failed(&self) -> bool {
        self.performances.iter().any(|performance: &Performance| performance.fault.is_some())
    }
}

impl Kind for &Comparison {
    fn flow(&self) -> Flow {
        Flow::Scene
    }

    fn placement(&self) -> Placement {
        Placement::OutsideTrial
    }

    fn gather(&self, path: &str, files: &mut Files) {
        (&self.story).gather(path, files);
    }

    fn cast(&self) -> Option<&str> {
        Some(&self.story.cast)
    }

    fn gather_stimulus(&self, stimulus: &Pooled, path: &str, files: &mut Files) {
        (&self.story).gather_stimulus(stimulus, path, files);
    }

    fn check(&self, checker: &mut Checker) {
        (&self.story).check(checker);
        let Checker { bundle, step, path, .. } = *checker;
        let place = format!("{path}.conditions");
        crate::check::known_conditions(&bundle.study, &self.conditions, &place, checker.problems);
        if self.compared(&bundle.study).len() < 2 {
            checker.problems.error(
                Code::Setting,
                &place,
                "a comparison needs two conditions",
                "Add another.",
            );
        }
        if self.story.files(step).any(|file| bundle.file(file).is_ok_and(|it: StoryFile| it.has_choices())) {
            let fix = "Use a story without choices, so that both sides show the same.";
            checker.problems.error(Code::Story, path, "a story that is compared can't have choices", fix);
        }
    }

    fn texts(&self, bundle: &Bundle, step: &Step) -> Vec<String> {
        let mut texts = (&self.story).texts(bundle, step);
        texts.push(self.question.clone());
        texts
    }

    fn take(&self, input: &super::Input, turn: &mut Turn) -> Outcome {
        let super::Input::Comparison((before, given)) = input else { return Outcome::Ignored };
        let (mut all, pairings) = (made(turn.record), self.pairings(turn.bundle, turn.page, turn.seed));
        let is_allowed = given.chosen.map_or(self.allow_tie || given.has_failed(), |side| side < 2);
        let Some(pairing) = pairings.get(*before).filter(|_| *before == all.len() && is_allowed) else {
            return Outcome::Ignored;
        };
        all.push(Preference {
            conditions: pairing.conditions.iter().map(|condition| condition.id.clone()).collect(),
            stimulus: pairing.staging.name.clone(),
            response_ms: turn.response_ms,
            ..(**given).clone()
        });
        turn.record.data = crate::written::value(&all);
        if all.len() == pairings.len() { Outcome::Finished } else { Outcome::Recorded }
    }

    fn resume(&self, _: &mut StepRecord) -> Resumption {
        Resumption::CarriesOn
    }

    /// It rates both conditions, and takes the higher.
    fn robot(&self, visit: &Visit, player: &mut Player) -> Result<Script, String> {
        let (step, wins) = (visit.index, visit.page.step.derived(visit.bundle, &visit.page.id));
        let (mut script, mut random) = (vec![(0, Event::Start(step))], visit.seed.stream("choices"));
        for (turn, pairing) in self.pairings(visit.bundle, &visit.page, visit.seed).into_iter().enumerate() {
            let [first, second] = pairing.conditions.map(|condition| {
                let page =
                    Page { trial: Some(Trial { number: 0, repeat: 0, condition }), ..visit.page.clone() };
                let rating =
                    wins.as_ref().and_then(|wins| (player.answers)(wins, &page, player.log)?.number());
                rating.unwrap_or_default() + 1e-9 * random.uniform()
            });
            let seconds = self.telling(visit.page.step, &pairing.staging)?.plot()?.seconds;
            let chosen = Preference {
                chosen: Some((second > first).into()),
                in_turn: self.in_turn,
                ..Preference::default()
            };
            script.extend([
                ((1000.0 * seconds) as u64 * (1 + u64::from(self.in_turn)), Event::Offered(step)),
                (MS_PER_ACTION, Event::Input(step, super::Input::Comparison((turn, chosen.into())))),
            ]);
        }
        Ok(script)
    }

    fn verify(&self, visit: &Visit) -> Result<Verified, Fault> {
        let (made, pairings) = (made(visit.record), self.pairings(visit.bundle, &visit.page, visit.seed));
        let mut is_sound =
            made.len() == pairings.len() || made.len() < pairings.len() && !visit.record.is_finished();
        for (pairing, made) in pairings.iter().zip(&made) {
            is_sound &= self.is_its_own(visit, pairing, made)?;
        }
        is_sound
            .then(Verified::default)
            .ok_or(Fault::Record("its pairs are not those that its seed gives".into()))
    }

    fn measures<'r>(&self, record: &'r StepRecord) -> Measures<'r> {
        Measures { preferences: made(record), ..Measures::default() }
    }

    fn scene(&self) -> Option<&dyn Scene> {
        Some(&self.story)
    }
}
