//! Expected changes and certainties found by simulating the line, as the paper proposed for future work.

use std::cell::RefCell;

use affectarium_emotion::Unit;
use affectarium_emotion::acore::Change;

use super::queue::{Contest, Queue};
use super::table::{Expectations, Outlook, Table};
use crate::Seed;

const LINES: u32 = 1000;
/// What people expect changes what they do, so each round simulates people who hold the last round's estimates.
const ROUNDS: u32 = 3;

thread_local! {
    /// A study asks for the same estimate at every trial.
    static LAST: RefCell<Option<(Table, u32, Expectations)>> = const { RefCell::new(None) };
}

/// Depends on the table and the line's length alone, so every participant's characters expect the same.
pub(super) fn estimate(table: &Table, people: u32) -> Expectations {
    LAST.with_borrow_mut(|last| match last {
        Some((known, length, estimate)) if known == table && *length == people => estimate.clone(),
        _ => {
            let estimate =
                (0..ROUNDS).fold(table.expectations(), |held, round| refine(table, people, held, round));
            last.insert((table.clone(), people, estimate)).2.clone()
        }
    })
}

fn refine(table: &Table, people: u32, held: Expectations, round: u32) -> Expectations {
    let mut random = Seed(u64::from(round)).stream("estimate");
    let mut contests = Vec::new();
    for _ in 0..LINES {
        let weights: Vec<_> = (0..people).map(|_| super::draw_weights(&mut random)).collect();
        let mut queue = Queue::new(weights.into_iter(), table, held.clone());
        while queue.step(&mut || random.uniform()).is_some() {}
        contests.append(&mut queue.contests);
    }
    let outlook = |protested: Option<bool>, side: fn(&Contest) -> [f64; 3], otherwise: Outlook| {
        let such = contests.iter().filter(|contest| protested.is_none_or(|it| it == contest.protested));
        summarise(&such.map(side).collect::<Vec<_>>()).unwrap_or(otherwise)
    };
    Expectations {
        setting_out: outlook(None, |it| it.passer, held.setting_out),
        unopposed: outlook(Some(false), |it| it.passer, held.unopposed),
        opposed: outlook(Some(true), |it| it.passer, held.opposed),
        protesting: outlook(Some(true), |it| it.passed, held.protesting),
        yielding: outlook(Some(false), |it| it.passed, held.yielding),
        if_protesting: outlook(Some(true), |it| it.passed, held.if_protesting),
        if_yielding: outlook(Some(false), |it| it.passed, held.if_yielding),
    }
}

/// The paper's Algorithm 3: the mean change, and the chance of a change in that direction.
fn summarise(changes: &[[f64; 3]]) -> Option<Outlook> {
    let count = changes.len() as f64;
    let resource = |index: usize| {
        let amount = changes.iter().map(|change| change[index]).sum::<f64>() / count;
        let agreeing = changes.iter().filter(|change| change[index] * amount > 0.0).count();
        Change { amount, certainty: Unit::clamped(agreeing as f64 / count) }
    };
    (!changes.is_empty()).then(|| Outlook([0, 1, 2].map(resource)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn estimates_recover_the_odds_that_the_table_sets() {
        let table = Table { opposed_certainty: Unit::clamped(0.3), ..Table::default() };
        let Expectations { setting_out, unopposed, opposed, yielding, .. } = estimate(&table, 6);
        for (outlook, odds) in [(unopposed, 0.95), (opposed, 0.3), (yielding, -0.95)] {
            let rank = outlook.0[2];
            assert!(
                (rank.amount - odds).abs() < 0.06 && (rank.certainty.get() - odds.abs()).abs() < 0.06,
                "{rank:?}"
            );
        }
        assert!((0.35..0.9).contains(&setting_out.0[2].amount));
        assert_eq!((unopposed.0[0].amount, opposed.0[0].certainty), (0.0, Unit::ONE));
        assert_ne!(estimate(&Table::default(), 6).opposed, opposed);
    }
}
