//! Poses, motion and drawing.

use std::collections::BTreeSet;

use affectarium_face::{Cast, Expression, Face, Look, Pose, Shape, shapes, svg};
use sha2::{Digest, Sha256};

fn looks() -> Vec<Look> {
    let cast: Cast = serde_json::from_str(include_str!("../../../static/casts/drawn.json")).unwrap();
    cast.people.into_iter().map(|person| person.look.unwrap()).chain([Look::hero()]).collect()
}

fn distance(a: &Pose, b: &Pose) -> f64 {
    let values = |pose: &Pose| {
        [
            pose.inner_brow_raise,
            pose.brow_lower,
            pose.upper_lid_raise,
            pose.smile,
            pose.lip_corner_depress,
            pose.lip_stretch,
            pose.lip_pucker,
            pose.jaw_drop,
            pose.eyes_closed,
            pose.gaze_x,
            pose.head_tilt,
            pose.head_nod,
            pose.shoulders,
            pose.bearing,
        ]
    };
    values(a).iter().zip(values(b)).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}

#[test]
fn the_corners_of_mood_and_magnitude_are_the_four_expressions_at_full_strength() {
    use Expression::{Distress, Fear, Hope, Relief};
    for (mood, magnitude, expression) in
        [(1.0, 0.0, Relief), (1.0, 1.0, Hope), (-1.0, 0.0, Distress), (-1.0, 1.0, Fear)]
    {
        assert_eq!(Pose::from_mood(mood, magnitude), Pose::of(expression, 1.0));
    }
    assert_eq!(Pose::from_mood(0.0, 0.7), Pose::default());
}

#[test]
fn rounding_moves_a_pose_by_next_to_nothing_and_spares_most_frames_of_a_breath() {
    for expression in Expression::ALL {
        let pose = Pose::of(expression, 0.83).with_motion(expression, 0.83, 700.0);
        assert!(distance(&pose, &pose.rounded()) < 0.004, "{expression}");
    }
    let frames =
        (0..252).map(|frame| Pose::default().with_idle(f64::from(frame) * 1000.0 / 60.0, 0).rounded());
    let mut drawings: Vec<Pose> = frames.collect();
    drawings.dedup();
    assert!((40..60).contains(&drawings.len()), "{}", drawings.len());
}

#[test]
fn the_face_is_continuous_in_mood_and_magnitude() {
    for (mood, magnitude) in (-100..100).flat_map(|mood| (0..100).map(move |magnitude| (mood, magnitude))) {
        let at =
            |step: i32| Pose::from_mood(f64::from(mood + step) / 100.0, f64::from(magnitude + step) / 100.0);
        assert!(distance(&at(0), &at(1)) < 0.1, "mood {mood}%, magnitude {magnitude}%");
    }
}

#[test]
fn a_blend_past_full_strength_keeps_its_proportions() {
    let blend = |part| Pose::blend(&[(Expression::Joy, part), (Expression::Fear, part)]);
    assert_eq!(blend(1.0), blend(0.5));
    assert_eq!(blend(0.5), Pose::of(Expression::Joy, 1.0).lerp(&Pose::of(Expression::Fear, 1.0), 0.5));
    assert_eq!(blend(0.25).smile, 0.25);
}

#[test]
fn numbers_out_of_range_are_clamped_and_nan_is_rest() {
    assert_eq!(Pose::of(Expression::Joy, 7.0), Pose::of(Expression::Joy, 1.0));
    assert_eq!(Pose::of(Expression::Joy, f64::NAN), Pose::default());
    assert_eq!(Pose::from_mood(f64::NAN, f64::NAN), Pose::default());
    let mut wild = Pose::default();
    (wild.smile, wild.jaw_drop, wild.head_tilt) = (f64::INFINITY, f64::NAN, -40.0);
    let mut tame = Pose::default();
    (tame.smile, tame.head_tilt) = (1.0, -1.0);
    assert_eq!(svg(&Look::hero(), &wild), svg(&Look::hero(), &tame));
}

#[test]
fn each_expression_moves_smoothly_from_its_still() {
    for expression in &Face::ALL[1..] {
        let still = Pose::of_faces(&[(*expression, 1.0)]);
        let at = |ms: i32| still.with_motion_of(*expression, 1.0, ms.into());
        assert_eq!(at(0), still);
        assert_eq!(still.with_motion_of(*expression, 0.0, 500.0), still);
        assert!((0..8000).all(|ms| distance(&at(ms), &at(ms + 1)) < 0.02), "{expression} jumps");
        assert!((0..2000).any(|ms| distance(&at(ms), &still) > 0.1), "{expression} stays still");
    }
}

#[test]
fn nobody_waits_with_their_eyes_shut() {
    let shut_at = |halt: &dyn Fn(f64) -> f64| {
        let times = (0..20_000).map(f64::from);
        times.filter(|&ms| Pose::default().with_idle_until(ms, 1, halt(ms)).eyes_closed > 0.0).count()
    };
    assert_eq!(shut_at(&|ms| ms), 0);
    assert!(shut_at(&|ms| ms + 200.0) > 500);
}

#[test]
fn everyone_blinks_briefly_and_out_of_step() {
    let shut = |individual| -> Vec<i32> {
        let closure = |ms: i32| Pose::default().with_idle(ms.into(), individual).eyes_closed;
        assert_eq!(closure(0), 0.0);
        (0..20_000).step_by(10).filter(|&ms| closure(ms) > 0.5).collect()
    };
    let blinks: Vec<_> = (0..8).map(shut).collect();
    let moments: BTreeSet<_> = blinks.iter().flatten().collect();
    assert_eq!(moments.len(), blinks.concat().len(), "two people blink together");
    assert!(blinks.iter().all(|samples| (20..80).contains(&samples.len())));
}

#[test]
fn drawings_differ_and_hold_nothing_that_could_clash_or_name_the_expression() {
    let mut seen = BTreeSet::new();
    for look in looks() {
        for &expression in Face::ALL {
            let drawing = svg(&look, &Pose::of_faces(&[(expression, 1.0)]));
            for banned in ["id=", "url(", "href", "class=", "NaN", expression.name()] {
                assert!(!drawing.contains(banned), "{banned}");
            }
            assert_eq!(drawing.matches("<g ").count(), drawing.matches("</g>").count());
            assert!(seen.insert(drawing));
        }
    }
    assert_eq!(seen.len(), 19 * 12);
}

/// Every expression, from faint to full, moving and blinking.
fn poses() -> impl Iterator<Item = Pose> {
    Expression::ALL.into_iter().flat_map(|expression| {
        (0..=20).map(move |step| {
            let intensity = f64::from(step) / 20.0;
            let time_ms = f64::from(step) * 131.0;
            Pose::of(expression, intensity).with_motion(expression, intensity, time_ms).with_idle(time_ms, 0)
        })
    })
}

/// The faces are the stimulus of studies that have been run, so no release may draw them otherwise.
#[test]
fn drawings_are_those_of_the_first_release() {
    let mut digest = Sha256::new();
    for look in looks() {
        poses().for_each(|pose| digest.update(svg(&look, &pose)));
    }
    assert_eq!(
        format!("{:x}", digest.finalize()),
        "51e66d0bcf5aec760a4581f3d2f088a60ddc8a8b579f04bd88faab3103701357"
    );
}

#[test]
fn every_pose_of_a_look_has_the_same_tree_of_shapes() {
    fn tree(shape: &Shape) -> String {
        format!("{}({})", shape.tag, shape.children.iter().map(tree).collect::<String>())
    }
    for look in looks() {
        let at_rest = tree(&shapes(&look, &Pose::default()));
        let faces = Face::ALL.iter().map(|&face| Pose::of_faces(&[(face, 1.0)]));
        assert!(poses().chain(faces).all(|pose| tree(&shapes(&look, &pose)) == at_rest));
    }
}
