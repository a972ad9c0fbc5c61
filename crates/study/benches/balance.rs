//! The gap between the fullest and the emptiest of six orders, in finishers, after 120 arrivals of whom 30% leave.

use affectarium_scenes::Seed;
use affectarium_study::balance::{Ledger, Slot};

const STUDIES: u64 = 2000;

/// People arrive `burst` at a time, and a leaver's slot is held for `held` bursts, their own included.
fn spread(seed: u64, burst: u64, held: u64, balanced: bool) -> u32 {
    let (mut random, mut ledger, mut finishers) = (Seed(seed).stream("bench"), Ledger::default(), [0_u32; 6]);
    for arrival in 0..120 {
        let (run, now) = (arrival.to_string(), arrival / burst);
        let order = if balanced { ledger.choose(&run, 6, now, &mut random) } else { random.below(6) };
        let leaves = random.uniform() < 0.3;
        ledger.set(&run, Some(Slot { order, expires: leaves.then_some(now + held) }));
        finishers[order as usize] += u32::from(!leaves);
    }
    finishers.iter().max().unwrap_or(&0) - finishers.iter().min().unwrap_or(&0)
}

fn main() {
    println!("Spread of finishers over {STUDIES} simulated studies: mean (worst)");
    let cases = [
        ("one at a time, slots freed before the next", 1, 1, true),
        ("one at a time, slots freed ten arrivals later", 1, 10, true),
        ("bursts of 20, slots freed between bursts", 20, 1, true),
        ("plain random assignment", 1, 1, false),
    ];
    for (name, burst, held, balanced) in cases {
        let spreads: Vec<u32> = (0..STUDIES).map(|seed| spread(seed, burst, held, balanced)).collect();
        let mean = f64::from(spreads.iter().sum::<u32>()) / STUDIES as f64;
        println!("  {name:<46} {mean:5.2} ({})", spreads.iter().max().unwrap_or(&0));
    }
}
