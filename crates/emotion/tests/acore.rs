//! ACORE against the paper's worked example, and at its edges.

use affectarium_emotion::acore::{AcoreError, Agent, Change, DECAY, Emotions};
use affectarium_emotion::{Expression, Unit};

const PASS: [f64; 3] = [-0.05, -0.4, 0.5];

fn after(certainty: f64) -> Agent {
    let mut agent = Agent::new(&[0.26, 0.17, 0.44]).unwrap();
    agent.appraise(&Change::each(&PASS, Unit::new(certainty).unwrap())).unwrap();
    agent
}

fn assert_feels(agent: &Agent, expected: [f64; 4]) {
    for ((emotion, got), expected) in agent.emotions().each().into_iter().zip(expected) {
        assert!((got - expected).abs() < 1e-12, "{emotion}: {got} is not {expected}");
    }
}

#[test]
fn the_papers_example() {
    assert!((after(1.0).value(&PASS).unwrap() - 0.139).abs() < 1e-12);
    assert_feels(&after(0.95), [0.0, 0.209, 0.0, 0.07695]);
    assert_feels(&after(0.5), [0.0, 0.11, 0.0, 0.0405]);
    assert_feels(&after(1.0), [0.22, 0.0, 0.081, 0.0]);
}

#[test]
fn decay_halves_until_the_face_is_neutral() {
    let mut agent = after(1.0);
    agent.decay(DECAY);
    assert_feels(&agent, [0.11, 0.0, 0.0405, 0.0]);
    (0..2).for_each(|_| agent.decay(DECAY));
    assert_eq!(agent.face(), Expression::Joy);
    agent.decay(DECAY);
    assert_eq!(agent.face(), Expression::Neutral);
}

#[test]
fn ties_go_to_the_first() {
    let agent = Agent::new(&[1.0, 1.0]).unwrap();
    assert_eq!(agent.choose(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]), Ok(1));
    assert_eq!(Emotions { joy: 0.0, hope: 0.0, distress: 0.5, fear: 0.5 }.face(0.02), Expression::Distress);
    assert_eq!(Emotions::default().face(0.0), Expression::Neutral);
}

#[test]
fn changed_weights_change_the_choice() {
    let mut agent = after(0.5);
    agent.weights_mut()[2] = Unit::ZERO;
    assert_eq!(agent.choose(&[PASS, [0.0; 3]]), Ok(1));
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    assert!(Agent::new(&[f64::NAN]).is_err());
    let mut agent = after(0.5);
    assert_eq!(agent.value(&[1.0]), Err(AcoreError::WrongLength { resources: 3, changes: 1 }));
    assert!(agent.appraise(&Change::each(&[1.0, 1.0, f64::NAN], Unit::ONE)).is_err());
    assert_eq!(agent.choose(&[] as &[[f64; 3]]), Err(AcoreError::NoActions));
    assert_eq!(agent, after(0.5));
}
