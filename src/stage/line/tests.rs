use affectarium_face::{Actor, Expression, Pose};
use affectarium_scenes::{
    Seed,
    line::{Faces, LineRecord, LineSettings, play},
};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{
    layout::{Layout, MIN_FACE, Rect},
    story::{LEAD_IN_MS, Moment, duration_ms},
};
use crate::stage::portrait;

const BEAT_MS: f64 = 2500.0;
/// The room that a stage gets on a laptop, a tablet, a phone, and a phone on its side.
const SCREENS: [(f64, f64); 4] = [(1240.0, 570.0), (740.0, 870.0), (374.0, 590.0), (828.0, 270.0)];

fn line(settings: &LineSettings, faces: Faces, seed: u64) -> LineRecord {
    let names: Vec<String> = (0..18).map(|n| n.to_string()).collect();
    play(settings, &names, faces, Seed(seed))
}

fn lines() -> impl Iterator<Item = LineRecord> {
    let sizes = (2..=8).flat_map(|people| (0..3).map(move |seed| (people, seed)));
    sizes.map(|(people, seed)| {
        line(&LineSettings { people, min_passes: 1, ..LineSettings::default() }, Faces::Acore, seed)
    })
}

fn at(record: &LineRecord, beats: f64) -> Moment<'_> {
    Moment { record, timeline: None, time_ms: LEAD_IN_MS + beats * BEAT_MS, beat_ms: BEAT_MS, calm: false }
}

fn overlap(a: Rect, b: Rect) -> bool {
    let shared = |a: f64, a_size: f64, b: f64, b_size: f64| (a + a_size).min(b + b_size) - a.max(b) > 1.0;
    shared(a.left, a.width, b.left, b.width) && shared(a.top, a.height, b.top, b.height)
}

#[wasm_bindgen_test(unsupported = test)]
fn faces_are_readable_and_the_stage_fits() {
    for people in 2..=8 {
        for (width, height) in SCREENS {
            let layout = Layout::new(width, height, people);
            assert!(layout.face >= MIN_FACE && layout.width == width, "{layout:?}");
            let too_many_for_a_low_screen = height < 300.0 && people == 8;
            assert!(layout.height <= height || too_many_for_a_low_screen, "{layout:?}");
        }
    }
    assert!(Layout::new(1240.0, 570.0, 6).face >= 140.0);
    assert_eq!(Layout::new(0.0, 0.0, 6).face, MIN_FACE);
}

#[wasm_bindgen_test(unsupported = test)]
fn any_phone_has_room_for_any_line_if_the_faces_may_shrink() {
    // With the participant's choices below, on the smallest phones, upright and on their sides.
    for (width, height) in [(320.0, 330.0), (360.0, 430.0), (640.0, 190.0)] {
        assert!(!Layout::new(width, height, 8).fits(width, height));
        for people in 2..=8 {
            let layout = Layout::shrunk(width, height, people).unwrap();
            assert!(layout.fits(width, height) && layout.face >= 64.0, "{layout:?}");
        }
    }
    assert_eq!(Layout::shrunk(300.0, 120.0, 6), None);
}

#[wasm_bindgen_test(unsupported = test)]
fn once_people_have_moved_nothing_hides_anything() {
    for record in lines() {
        for (width, height) in SCREENS {
            let layout = Layout::new(width, height, record.people.len());
            for (beat, calm) in (0..record.beats.len()).flat_map(|beat| [(beat, false), (beat, true)]) {
                let moment = Moment { calm, ..at(&record, beat as f64 + 0.7) };
                let figures =
                    (0..record.people.len()).map(|id| moment.figure(id)).filter(|it| it.opacity > 0.0);
                let boxes: Vec<Rect> = figures
                    .flat_map(|it| [Some(layout.card(&it)), it.remark.map(|_| layout.remark(it.bound_for))])
                    .flatten()
                    .collect();
                let remarks = record.beats[beat].line.iter().filter(|person| person.remark.is_some()).count();
                assert_eq!(boxes.len(), record.beats[beat].line.len() + remarks);
                for (index, &a) in boxes.iter().enumerate() {
                    assert!(a.left >= 0.0 && a.left + a.width <= width, "{a:?} in {layout:?}");
                    assert!(a.top >= 0.0 && a.top + a.height <= layout.height, "{a:?} in {layout:?}");
                    assert!(
                        !boxes[..index].iter().any(|&b| overlap(a, b)),
                        "beat {beat}: {a:?} in {layout:?}"
                    );
                }
            }
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn nobody_jumps_between_beats() {
    for record in lines() {
        for (width, height) in SCREENS {
            let layout = Layout::new(width, height, record.people.len());
            for (beat, id) in
                (0..record.beats.len()).flat_map(|beat| (0..record.people.len()).map(move |id| (beat, id)))
            {
                let [before, after] = [-1e-6, 1e-6].map(|step| at(&record, beat as f64 + step));
                let [a, b] = [before, after].map(|moment| layout.card(&moment.figure(id)));
                assert!((a.left - b.left).abs() + (a.top - b.top).abs() < 0.1, "beat {beat}: {a:?} to {b:?}");
                if after.figure(id).opacity > 0.0 {
                    assert!((before.pose(id).head_tilt - after.pose(id).head_tilt).abs() < 0.01);
                    assert!((before.figure(id).reputation - after.figure(id).reputation).abs() < 0.01);
                }
            }
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn only_the_faces_differ_between_conditions() {
    let records =
        [Faces::Acore, Faces::Neutral, Faces::Random].map(|faces| line(&LineSettings::default(), faces, 7));
    for (step, id) in (0..records[0].beats.len() * 10).flat_map(|step| (0..6).map(move |id| (step, id))) {
        let [acore, neutral, random] = [0, 1, 2].map(|i| at(&records[i], step as f64 / 10.0).figure(id));
        assert_eq!(acore, neutral);
        assert_eq!(acore, random);
    }
}

/// Someone whose photographs have these names, which are also their paths.
fn photographed(names: &[String]) -> Actor {
    let photos: serde_json::Value = names.iter().map(|name| (name.clone(), name.clone())).collect();
    serde_json::from_value(serde_json::json!({ "name": "Ann", "photos": photos })).unwrap()
}

fn opacities(moment: &Moment, id: usize) -> Vec<f64> {
    let names = Expression::ALL.map(|face| face.to_string());
    portrait::opacities(&moment.photo_shares(id, &photographed(&names)), &names)
}

#[wasm_bindgen_test(unsupported = test)]
fn a_models_emotion_shows_its_own_photograph_or_its_faces_or_the_neutral_one() {
    let record = line(&LineSettings::default(), Faces::Neutral, 7);
    let cue = |(seconds, emotion): (f64, &str)| {
        let who = affectarium_scenes::line::character_id(0);
        let cue = serde_json::json!({ "seconds": seconds, "who": who, "face": "neutral", "strength": 0.5, "affect": { "emotions": { emotion: 0.5 } } });
        serde_json::from_value(cue).unwrap()
    };
    let cues = [(2.0, "smug"), (3.0, "resentment"), (4.0, "shame")].map(cue);
    let timeline = affectarium_study::model::Timeline::new(
        &cues,
        &[("smug".into(), affectarium_face::Face::Pride)].into(),
    );
    let names = ["neutral", "anger", "pride", "Smug"].map(String::from);
    let shown = |time_ms| {
        let moment =
            Moment { record: &record, timeline: Some(&timeline), time_ms, beat_ms: BEAT_MS, calm: true };
        portrait::opacities(&moment.photo_shares(0, &photographed(&names)), &names)
    };
    assert_eq!(shown(1000.0), [1.0, 0.0, 0.0, 0.0]);
    assert_eq!(shown(2900.0), [1.0, 0.0, 0.0, 1.0]);
    assert_eq!(shown(3900.0), [1.0, 1.0, 0.0, 0.0]);
    assert_eq!(shown(4900.0), [1.0, 0.0, 0.0, 0.0]);
    let fading = shown(3160.0);
    assert!(fading[1] > 0.999 && (0.1..0.9).contains(&fading[3]), "{fading:?}");
}

#[wasm_bindgen_test(unsupported = test)]
fn the_face_on_screen_is_the_one_that_the_record_says_was_shown() {
    let record = line(&LineSettings::default(), Faces::Random, 7);
    for (index, beat) in record.beats.iter().enumerate() {
        let moment = Moment { calm: true, ..at(&record, index as f64 + 0.2) };
        for person in &beat.line {
            assert_eq!(moment.pose(person.id as usize), Pose::of(person.shown, 1.0));
            let visible =
                Expression::ALL.map(|face| f64::from(face == person.shown || face == Expression::Neutral));
            assert_eq!(opacities(&moment, person.id as usize), visible);
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn graded_faces_and_photographs_show_each_emotion_at_its_share() {
    let record = line(&LineSettings { graded: true, ..LineSettings::default() }, Faces::Acore, 7);
    for (index, beat) in record.beats.iter().enumerate() {
        let moment = Moment { calm: true, ..at(&record, index as f64 + 0.5) };
        for person in &beat.line {
            let parts = person.blend.unwrap().each();
            assert_eq!(moment.pose(person.id as usize), Pose::blend(&parts));
            let opacities = opacities(&moment, person.id as usize);
            for (expression, share) in parts {
                let layer = Expression::ALL.iter().position(|&face| face == expression).unwrap();
                let seen =
                    opacities[layer + 1..].iter().fold(opacities[layer], |seen, above| seen * (1.0 - above));
                assert!((seen - share).abs() < 1e-9, "{expression}: {seen} for {share}");
            }
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_line_starts_calm_and_ends_empty() {
    let record = line(&LineSettings::default(), Faces::Random, 7);
    let moment = |time_ms| Moment { record: &record, timeline: None, time_ms, beat_ms: BEAT_MS, calm: true };
    for id in 0..6 {
        for time_ms in [0.0, -5.0, f64::NAN] {
            let figure = moment(time_ms).figure(id);
            assert_eq!(
                (figure.place, figure.deed, moment(time_ms).pose(id)),
                (id as f64, None, Pose::default())
            );
        }
        for time_ms in [duration_ms(&record, BEAT_MS), f64::INFINITY] {
            assert_eq!(moment(time_ms).figure(id).opacity, 0.0);
        }
    }
}
