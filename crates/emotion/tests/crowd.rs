//! The crowd against the single-agent engine.
#![cfg(not(target_arch = "wasm32"))]

use affectarium_emotion::Unit;
use affectarium_emotion::acore::{Agent, Change, DECAY};
use affectarium_emotion::crowd::{Action, Crowd, CrowdError, MAX_WEIGHTS};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Sixteenths, whose products and sums `f32` holds exactly. So ties are common, and are ties in both engines.
fn sixteenths(range: std::ops::RangeInclusive<i8>) -> impl Strategy<Value = f64> {
    range.prop_map(|it| f64::from(it) / 16.0)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_crowd_chooses_and_feels_as_its_agents_would_alone(
        resources in 1..=5_usize,
        people in vec((vec(sixteenths(0..=16), 5), vec(sixteenths(0..=16), 5), any::<u32>()), 0..30),
        steps in vec((vec((prop_oneof![1 => Just(vec![0.0; 5]), 2 => vec(sixteenths(-3..=3), 5)], prop_oneof![Just(1.0), 0.0..1.0]), 1..5), 0.0..=1.0, any::<bool>()), 1..8),
    ) {
        let mut crowd = Crowd::new(people.len(), resources).unwrap();
        let mut agents: Vec<_> = people.iter().map(|it| Agent::new(&it.0[..resources]).unwrap()).collect();
        for resource in 0..resources {
            crowd.set_stakes(resource, &Vec::from_iter(people.iter().map(|it| it.1[resource] as f32))).unwrap();
            crowd.set_weights(resource, &Vec::from_iter(people.iter().map(|it| it.0[resource] as f32))).unwrap();
        }
        for (options, keep, free) in steps {
            let keep = Unit::new(keep).unwrap();
            let actions: Vec<_> = options.iter().map(|(changes, sure)| Action::new(&changes[..resources], *sure).unwrap()).collect();
            let dealt: Vec<u32> = people.iter().map(|it| it.2 % actions.len() as u32).collect();
            if free { crowd.step(&actions, keep) } else { crowd.appraise(&actions, &dealt, keep) }.unwrap();
            for (at, (agent, face)) in agents.iter_mut().zip(crowd.faces()).enumerate() {
                let at_stake = |changes: &[f64]| Vec::from_iter((0..resources).map(|it| changes[it] * people[at].1[it]));
                let own: Vec<_> = options.iter().map(|(changes, _)| at_stake(changes)).collect();
                let chosen = if free { agent.choose(&own).unwrap() } else { dealt[at] as usize };
                prop_assert!(!free || crowd.choices()[at] as usize == chosen);
                agent.decay(keep);
                agent.appraise(&Change::each(&own[chosen], Unit::new(options[chosen].1).unwrap())).unwrap();
                for ((_, alone), together) in agent.emotions().each().into_iter().zip(crowd.emotions()) {
                    prop_assert!((alone - f64::from(together[at])).abs() <= 1e-6 * alone + 1e-29);
                }
                prop_assert_eq!(face, agent.face());
            }
        }
    }
}

#[test]
fn a_faded_emotion_becomes_zero_without_passing_through_the_subnormals() {
    let mut crowd = Crowd::new(1, 1).unwrap();
    crowd.set_weights(0, &[1.0]).unwrap();
    crowd.step(&[Action::new(&[1.0], 1.0).unwrap()], DECAY).unwrap();
    for _ in 0..140 {
        crowd.step(&[Action::new(&[0.0], 1.0).unwrap()], DECAY).unwrap();
        assert!(!crowd.emotions()[0][0].is_subnormal());
    }
    assert_eq!(crowd.emotions()[0], [0.0]);
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let action = |changes: &[f64]| Action::new(changes, 0.5).unwrap();
    let mut crowd = Crowd::new(2, 1).unwrap();
    crowd.set_weights(0, &[0.5, 1.0]).unwrap();
    crowd.step(&[action(&[1.0])], DECAY).unwrap();
    let before = crowd.clone();
    for (refusal, cause) in [
        (crowd.set_weights(1, &[0.0, 0.0]), "there is no resource 1"),
        (crowd.set_weights(0, &[0.0]), "2 agents, but 1 values"),
        (crowd.set_stakes(0, &[0.0, f32::NAN]), "NaN is not between 0 and 1"),
        (crowd.step(&[], DECAY), "no actions"),
        (crowd.step(&[action(&[1.0]), action(&[])], DECAY), "1 resources, but 0 changes"),
        (crowd.step(&vec![action(&[1.0]); 257], DECAY), "the limit is 256"),
        (crowd.appraise(&[action(&[1.0])], &[0, 1], DECAY), "there is no outcome 1"),
    ] {
        assert!(refusal.clone().unwrap_err().to_string().contains(cause), "{refusal:?}");
    }
    assert_eq!(crowd, before);
    assert!(Action::new(&[f64::INFINITY], 1.0).is_err() && Action::new(&[1.0], 1.5).is_err());
    for (agents, resources) in [(1, 0), (1, 257), (MAX_WEIGHTS, 2), (usize::MAX, 3)] {
        assert_eq!(Crowd::new(agents, resources), Err(CrowdError::Size));
    }
}
