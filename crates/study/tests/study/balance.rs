use std::collections::BTreeSet;

use affectarium_scenes::Seed;
use affectarium_study::balance::{Ledger, Slot, linked_order, linked_orders, pool};
use affectarium_study::format::Assigner;
use serde_json::json;

use crate::support::{Sitting, launch, line_with, ready, shipped};

#[test]
fn finishers_stay_within_one_when_three_in_ten_drop_out() {
    for seed in 0..100 {
        let (mut random, mut ledger, mut finishers) = (Seed(seed).stream("test"), Ledger::default(), [0; 6]);
        for arrival in 0..120 {
            let (run, now) = (arrival.to_string(), arrival * 100);
            let order = ledger.choose(&run, 6, now, &mut random);
            let leaves = random.uniform() < 0.3;
            ledger.set(&run, Some(Slot { order, expires: leaves.then_some(now + 60) }));
            finishers[order as usize] += u32::from(!leaves);
        }
        assert!(finishers.iter().max().unwrap() - finishers.iter().min().unwrap() <= 1, "{finishers:?}");
    }
}

#[test]
fn live_slots_count_ties_are_random_and_late_returners_keep_their_order() {
    let (mut random, mut ledger) = (Seed(1).stream("test"), Ledger::default());
    ledger.set("early", Some(Slot { order: 1, expires: Some(100) }));
    let mut given =
        |run, now| (0..50).map(|_| ledger.choose(run, 3, now, &mut random)).collect::<BTreeSet<_>>();
    assert_eq!(given("new", 99), [0, 2].into());
    assert_eq!(given("new", 100), [0, 1, 2].into());
    assert_eq!(given("early", 5000), [1].into());
}

#[test]
fn each_block_of_numbered_links_holds_every_order() {
    let json = line_with(json!({ "assignment": { "method": "links" } }));
    let bundle = ready(&json).bundle;
    let orders: Vec<u32> = (1..=60).map(|number| linked_order(&bundle.study, number)).collect();
    assert_eq!(linked_orders(&bundle.study).take(60).collect::<Vec<_>>(), orders);
    assert!(orders.chunks(6).all(|block| block.iter().collect::<BTreeSet<_>>().len() == 6));
    assert!(orders.chunks(6).collect::<BTreeSet<_>>().len() > 5);
    let assigned = |link| {
        let mut sitting = Sitting::new(&json, launch(1, link));
        sitting.step();
        sitting.log().assignment.clone().unwrap()
    };
    assert_eq!((assigned("n=9").index, assigned("n=9").link), (orders[8], Some(9)));
    assert_eq!(assigned("n=x").fallback.unwrap().from, Assigner::Links);
}

#[test]
fn a_corrected_text_keeps_the_pool_and_a_new_design_does_not() {
    let of = |study| pool(&ready(&study).bundle.study);
    assert_eq!(of(line_with(json!({ "title": "Queueing" }))), of(shipped("line")));
    assert_ne!(of(line_with(json!({ "design": { "kind": "between" } }))), of(shipped("line")));
}
