//! From an affect to a face.

use std::collections::BTreeMap;

use affectarium_face::{Expression, Face, Mien, Pose, Undrawable};
use serde_json::{Value, json};

fn read(affect: Value) -> Result<Mien, Undrawable> {
    let further = BTreeMap::from([("smug".into(), Face::Pride), ("pity".into(), Face::Shame)]);
    Mien::of(&serde_json::from_value(affect).unwrap(), &further)
}

fn felt(emotions: Value) -> Mien {
    read(json!({ "emotions": emotions })).unwrap()
}

fn at(valence: f64, arousal: f64) -> Mien {
    read(json!({ "valence": valence, "arousal": arousal })).unwrap()
}

fn units(numbers: &[u8]) -> Mien {
    let units: Value = numbers.iter().map(|number| (format!("AU{number}"), 1.0)).collect();
    read(json!({ "action_units": units })).unwrap()
}

#[test]
fn no_emotion_is_neutral_however_it_is_said() {
    for mien in
        [felt(json!({})), felt(json!({ "joy": 0 })), felt(json!({ "neutral": 1 })), at(0.0, 0.0), units(&[])]
    {
        assert_eq!(mien, Mien::default());
    }
    assert_eq!((Mien::default().lead(), Mien::default().pose()), ((Face::Neutral, 0.0), Pose::default()));
}

#[test]
fn each_face_is_shown_by_its_name_at_its_intensity() {
    for &face in &Face::ALL[1..] {
        let mien = felt(json!({ face.name(): 0.7 }));
        assert_eq!((mien.lead(), mien.emotion()), ((face, 0.7), Some(face.name())));
        assert_eq!(mien.pose(), Pose::of_faces(&[(face, 0.7)]));
    }
}

#[test]
fn names_are_read_in_any_case_and_a_study_adds_to_them_or_overrules_them() {
    for name in ["happy_for", "Happy for", "happyFor", "HAPPY-FOR"] {
        let mien = felt(json!({ name: 1 }));
        assert_eq!((mien.lead().0, mien.emotion()), (Face::Joy, Some("happy_for")));
    }
    assert_eq!(felt(json!({ "Smug": 1 })).lead().0, Face::Pride);
    assert_eq!(felt(json!({ "pity": 1 })).lead().0, Face::Shame);
}

#[test]
fn what_cannot_be_drawn_is_named_even_at_no_strength() {
    assert_eq!(read(json!({ "emotions": { "glee": 0 } })), Err(Undrawable::Emotion("glee".into())));
    for name in ["AU3", "AU", "smile", "AU268", ""] {
        assert_eq!(read(json!({ "action_units": { name: 0 } })), Err(Undrawable::ActionUnit(name.into())));
    }
}

#[test]
fn emotions_that_share_a_face_do_not_add_up_and_the_strongest_leads() {
    let mien = felt(json!({ "joy": 0.4, "gratitude": 0.5, "anger": 0.6, "neutral": 1 }));
    assert_eq!((mien.lead(), mien.emotion()), ((Face::Anger, 0.6), Some("anger")));
    assert_eq!(mien.pose(), Pose::of_faces(&[(Face::Anger, 0.6), (Face::Joy, 0.5)]));
}

#[test]
fn a_faint_face_is_drawn_but_counts_as_neutral() {
    let mien = felt(json!({ "joy": 0.09 }));
    assert_eq!((mien.lead().0, mien.emotion(), mien.pose().smile), (Face::Neutral, None, 0.09));
}

#[test]
fn valence_and_arousal_give_the_face_of_their_direction_as_strongly_as_they_are_far_out() {
    use Face::{Distress, Fear, Joy, Neutral, Relief, Surprise};
    for (valence, arousal, face) in [
        (1.0, 0.0, Joy),
        (0.7, 0.7, Joy),
        (0.0, 1.0, Surprise),
        (-0.7, 0.7, Fear),
        (-0.7, -0.7, Distress),
        (0.0, -1.0, Neutral),
        (0.7, -0.7, Relief),
    ] {
        assert_eq!(at(valence, arousal).lead().0, face, "{valence}, {arousal}");
    }
    assert!((at(-0.4, 0.3).lead().1 - 0.5).abs() < 0.01);
    assert_eq!(at(9.0, 9.0), at(1.0, 1.0));
}

#[test]
fn valence_and_arousal_move_the_face_without_jumps_and_nothing_unpleasant_leads_with_a_smile() {
    for (x, y) in (-50..50).flat_map(|x| (-50..50).map(move |y| (f64::from(x) / 50.0, f64::from(y) / 50.0))) {
        let (here, next) = (at(x, y), at(x + 0.02, y + 0.02).pose());
        assert!(
            (here.pose().smile - next.smile).abs().max((here.pose().jaw_drop - next.jaw_drop).abs()) < 0.15,
            "{x}, {y}"
        );
        assert!(f64::from(here.lead().0.valence()) * x >= 0.0, "{x}, {y}");
    }
}

#[test]
fn each_action_unit_moves_the_drawing_in_a_way_of_its_own() {
    // Beside parted lips, without which no tongue shows.
    let drawing = |number| affectarium_face::svg(&Default::default(), &units(&[25, number]).pose());
    let drawings: std::collections::BTreeSet<String> = Pose::action_units().map(drawing).collect();
    assert_eq!(drawings.len(), 20);
}

#[test]
fn action_units_are_read_in_several_spellings_and_add_to_emotions() {
    for name in ["AU6", "au06", "AU 6", "6"] {
        let pose =
            read(json!({ "emotions": { "joy": 0.5 }, "action_units": { name: 0.25 } })).unwrap().pose();
        assert_eq!((pose.cheek_raise, pose.smile), (0.75, 0.5));
    }
}

#[test]
fn action_units_count_as_the_face_that_they_resemble() {
    for (numbers, face) in [
        (&[6, 12][..], Face::Joy),
        (&[1, 4, 15], Face::Distress),
        (&[1, 2, 5, 26], Face::Surprise),
        (&[1, 2, 4, 5, 7, 20, 26], Face::Fear),
        (&[4, 5, 7, 23], Face::Anger),
        (&[9, 10, 15], Face::Disgust),
        (&[14], Face::Contempt),
    ] {
        assert_eq!(units(numbers).lead(), (face, 1.0), "{numbers:?}");
    }
    let brows = |numbers| (units(numbers).pose().scowl, units(numbers).pose().brow_arch);
    assert_eq!([brows(&[4]), brows(&[1, 2]), brows(&[1, 2, 4])], [(1.0, 0.0), (0.0, 1.0), (0.0, 0.0)]);
}

#[test]
fn a_heros_feeling_looks_the_same_as_an_affect() {
    for (mood, magnitude) in [(0.4, 0.1), (0.9, 0.5), (-0.3, 0.45), (-1.0, 1.0)] {
        let mien = Mien::of(&Mien::affect_of_mood(mood, magnitude, Expression::Hope), &BTreeMap::new());
        assert_eq!(mien.unwrap().pose().rounded(), Pose::from_mood(mood, magnitude).rounded());
    }
    assert_eq!(Mien::affect_of_mood(1.0, 0.5, Expression::Joy).emotions, [("joy".into(), 1.0)].into());
}

#[test]
fn relief_sighs_and_then_stays_calm_at_any_strength_with_or_without_motion() {
    for intensity in [0.4, 1.0] {
        let mien = felt(json!({ "relief": intensity }));
        let sigh = mien.moving(mien.pose(), 1100.0);
        assert!(sigh.eyes_closed == intensity && sigh.lip_pucker > 0.8 * intensity);
        for since_ms in [3500.0, 600_000.0] {
            let calm = mien.moving(mien.pose(), since_ms);
            assert_eq!(calm, mien.settled(mien.pose(), since_ms));
            assert!([calm.lips_part, calm.jaw_drop, calm.lip_pucker].iter().all(|it| it.abs() < 1e-9));
            assert!(calm.eyes_closed < 0.35 && calm.smile > 0.1 && calm.shoulders < 0.0);
        }
    }
}
