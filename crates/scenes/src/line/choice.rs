//! What someone in a line had to choose between, for explaining a record.

use super::queue::stake;
use super::record::{Action, BeatKind, LineRecord};
use super::table::Table;

/// An action and waiting, each with its expected changes to health, reputation and rank.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// Passing or protesting.
    pub action: Action,
    /// What it promises.
    pub if_acting: [f64; 3],
    /// What waiting promises.
    pub if_waiting: [f64; 3],
}

impl LineRecord {
    /// The choice, if any, of the person at `place` in `beat`, both from 0, when expectations come from `table`.
    pub fn choice(&self, table: &Table, beat: usize, place: usize) -> Option<Choice> {
        let (now, expect) = (self.beats.get(beat)?, table.expectations());
        let passes = |place: usize| now.line.get(place).is_some_and(|it| it.action == Action::Pass);
        // A round in which everyone chose to wait has only its serve beat.
        let opens_round = beat == 0 || self.beats[beat - 1].beat == BeatKind::Serve;
        if opens_round && (1..now.line.len()).contains(&place) && !passes(place - 1) {
            let if_acting = expect.setting_out.amounts(stake(place));
            return Some(Choice { action: Action::Pass, if_acting, if_waiting: [0.0; 3] });
        }
        (now.beat == BeatKind::Respond && place < now.line.len() && passes(place + 1)).then(|| Choice {
            action: Action::Protest,
            if_acting: expect.if_protesting.amounts(stake(place + 1)),
            if_waiting: expect.if_yielding.amounts(stake(place + 1)),
        })
    }
}

#[cfg(test)]
mod tests {
    use affectarium_emotion::acore::Agent;

    use super::super::{Faces, LineSettings, play};
    use crate::Seed;

    #[test]
    fn the_choices_account_for_every_pass_and_protest() {
        let (settings, cast) = (LineSettings::default(), vec![String::new(); 6]);
        for seed in 0..100 {
            let (record, mut taken) = (play(&settings, &cast, Faces::Acore, Seed(seed)), 0);
            for (at, beat) in record.beats.iter().enumerate() {
                for (place, person) in beat.line.iter().enumerate() {
                    let Some(choice) = record.choice(&settings.table, at, place) else { continue };
                    let agent = Agent::with_weights(record.people[person.id as usize].weights.into());
                    let acts = agent.choose(&[choice.if_waiting, choice.if_acting]) == Ok(1);
                    assert_eq!(acts, person.action == choice.action);
                    taken += u32::from(acts);
                }
            }
            assert_eq!(taken, record.passes() + record.protests());
        }
    }
}
