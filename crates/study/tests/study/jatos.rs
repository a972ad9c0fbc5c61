use affectarium_scenes::Seed;
use affectarium_study::balance::{Ledger, Slot};
use affectarium_study::controller::{Effect, Event, Recall, Screen};
use affectarium_study::delivery::Failure;
use affectarium_study::delivery::jatos::{Tally, result_data};
use affectarium_study::log::{Log, run_id};
use serde_json::json;

use crate::support::{Sitting, launch, line_with};

fn on_jatos(title: &str) -> Sitting {
    Sitting::new(&line_with(json!({ "title": title, "delivery": { "kind": "jatos" } })), launch(1, ""))
}

#[test]
fn result_data_is_ascii_and_reads_back_as_the_same_log() {
    let mut sitting = on_jatos("Você \\ê 日本語 🙂 \u{7f}\u{80}");
    sitting.go_to("done");
    let data = result_data(sitting.log());
    assert!(data.is_ascii() && !sitting.log().to_json().is_ascii());
    assert_eq!(Log::parse(data.as_bytes()).unwrap().to_json(), sitting.log().to_json());
}

#[test]
fn the_tally_stays_balanced_and_within_one_message_for_thousands_of_runs() {
    let (mut random, mut tally, mut finishers) = (Seed(1).stream("test"), Tally::default(), [0; 6]);
    for arrival in 0..4000 {
        let run = run_id(std::array::from_fn(|_| random.below(256) as u8));
        let now = 1_800_000_000 + arrival * 100;
        let order = tally.choose(&run, 6, now, &mut random);
        tally.set(&run, Some(Slot { order, expires: Some(now + 60) }));
        assert_eq!(tally.choose(&run, 6, now, &mut random), order);
        // The debrief and the last page each report the run as complete.
        if random.uniform() > 0.3 {
            (0..2).for_each(|_| tally.set(&run, Some(Slot { order, expires: None })));
            finishers[order as usize] += 1;
        }
        if arrival % 100 == 0 {
            assert!(tally.to_json().len() < 32_000);
            tally = Tally::from_json(&tally.to_json());
        }
    }
    assert!(finishers.iter().max().unwrap() - finishers.iter().min().unwrap() <= 1, "{finishers:?}");
}

#[test]
fn a_tally_of_the_first_release_is_carried_on() {
    let (mut random, mut ledger) = (Seed(1).stream("test"), Ledger::default());
    // Order 2 is one finisher short.
    (0..1301).for_each(|run| ledger.set(&format!("{run:019}"), Some(Slot { order: run % 3, expires: None })));
    let mut tally = Tally::from_json(&ledger.to_json());
    tally.set("withdrawn", None);
    assert!(tally.to_json().len() < 32_000);
    assert!((0..20).all(|_| tally.choose("next", 3, 0, &mut random) == 2));
}

#[test]
fn what_jatos_will_not_erase_is_said_and_not_tried_again() {
    let mut sitting = on_jatos("Title");
    sitting.go_to("done");
    sitting.send(Event::Sent(sitting.log().revision, Ok(())));
    assert!(sitting.send(Event::Withdraw).iter().any(|effect| matches!(effect, Effect::Recall(_))));
    sitting.send(Event::Recalled(Err(Failure::Refused("the run has ended".into()))));
    assert_eq!(sitting.controller.screen(), Screen::Withdrawn(Recall::Beyond { certainly: true }));
    assert_eq!(sitting.send(Event::Retry), []);
}
