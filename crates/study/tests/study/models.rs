use affectarium_emotion::Face;
use affectarium_scenes::plot::Moment;
use affectarium_study::check::{Code, try_scripts};
use affectarium_study::controller::Event;
use affectarium_study::kinds::step::Input;
use affectarium_study::log::{Log, Performance};
use affectarium_study::model::{Part, Take, Timeline};
use affectarium_study::verify;
use serde_json::{Value, json};

use crate::engine::{Feel, at_once};
use crate::support::{Sitting, checked, checked_with, launch, ready, run_in_order, scene_study};

/// Angry from one event that concerns them until the next.
fn moody() -> Feel<impl FnMut(&Moment, &str) -> Value> {
    let (mut angry, mut latest) = (std::collections::BTreeSet::new(), 0.0);
    Feel(move |moment: &Moment, id: &str| {
        // A real engine loads the script afresh for each scene.
        if std::mem::replace(&mut latest, moment.seconds) > moment.seconds {
            angry.clear();
        }
        if moment.event.as_ref().is_some_and(|event| event.concerns(id)) && !angry.remove(id) {
            angry.insert(id.to_owned());
        }
        json!({ "emotions": { "anger": f64::from(angry.contains(id)) } })
    })
}

fn model(id: &str, model: Value) -> Value {
    json!({ "id": id, "model": model })
}

fn script_and_shuffle() -> Value {
    json!([
        model("own", json!({ "kind": "script", "file": "models/a.js" })),
        model("mixed", json!({ "kind": "shuffled", "of": "own" }))
    ])
}

/// Every face at every moment between events, person by person.
fn faces(take: &Take, performance: &Performance) -> Vec<Vec<Face>> {
    let (plot, timeline) = (take.plot().unwrap(), Timeline::new(&performance.cues, &Default::default()));
    let of = |id: &String| {
        let moments = plot.moments.iter().filter(|it| it.event.is_none() && it.ask.contains(id));
        moments.map(|moment| timeline.face(id, moment.seconds)).collect()
    };
    plot.characters.iter().map(|character| of(&character.id)).collect()
}

/// The share of the time with an expression, and the number of changes.
fn amount_and_changes(faces: &[Vec<Face>]) -> (f64, f64) {
    let all = faces.concat();
    let changes = faces.iter().flat_map(|own| own.windows(2)).filter(|pair| pair[0] != pair[1]).count();
    (all.iter().filter(|&&face| face != Face::Neutral).count() as f64 / all.len() as f64, changes as f64)
}

fn agreement(a: &[Vec<Face>], b: &[Vec<Face>]) -> f64 {
    let (a, b) = (a.concat(), b.concat());
    a.iter().zip(&b).filter(|(a, b)| a == b).count() as f64 / a.len() as f64
}

fn built_in() -> Value {
    let mut models = ["acore", "neutral", "random"].map(|kind| model(kind, json!({ "kind": kind }))).to_vec();
    models.push(model("shuffled", json!({ "kind": "shuffled", "of": "acore" })));
    models.into()
}

#[test]
fn in_a_line_the_long_forms_give_the_very_records_of_the_short_ones() {
    let short =
        ["acore", "neutral", "random", "shuffled"].map(|faces| json!({ "id": faces, "faces": faces }));
    let [short, long] = [short.into(), built_in()]
        .map(|conditions| run_in_order(&ready(&scene_study(conditions, json!({ "kind": "line" }))), 5, 0));
    assert_eq!(short.steps, long.steps);
    assert!(
        long.steps[1].scene.as_ref().is_some_and(|scene| scene.line.is_some() && scene.performance.is_none())
    );
}

#[test]
fn in_the_dungeon_each_model_is_logged_and_verified_and_changes_no_game() {
    let mut study = scene_study(built_in(), json!({ "kind": "dungeon" }));
    study["design"] = json!({ "match_seeds": true });
    let log = Log::parse(run_in_order(&ready(&study), 3, 0).to_json().as_bytes()).unwrap();
    assert_eq!(verify(&log).map(|verified| verified.scripted), Ok(0));
    let takes: Vec<Take> = log.visits().unwrap().iter().filter_map(|visit| visit.take()).collect();
    assert!(takes.iter().all(|take| take.record.dungeon == takes[0].record.dungeon));
    let shown = |take: &Take| amount_and_changes(&faces(take, take.record.performance.as_ref().unwrap())).0;
    let [acore, neutral, random, shuffled] = [0, 1, 2, 3].map(|trial| shown(&takes[trial]));
    assert!((0.1..0.9).contains(&acore) && neutral == 0.0 && random > 0.99, "{acore} {neutral} {random}");
    assert!((acore - shuffled).abs() < 0.01, "{acore} {shuffled}");

    let mut edited = log.clone();
    edited.steps[1].scene.as_mut().unwrap().performance.as_mut().unwrap().cues[2].face = Face::Pride;
    assert!(verify(&edited).unwrap_err().to_string().contains("cue 3 differs"));
    edited.steps[1].scene.as_mut().unwrap().performance = None;
    assert!(verify(&edited).unwrap_err().to_string().contains("not recorded"));
}

#[test]
fn a_shuffled_mind_shows_as_much_and_as_often_at_other_moments_whoever_plays() {
    for file in ["minds/anticipatory.json", "minds/reactive.json"] {
        let conditions = json!([{ "id": "own", "mind": file }, model("mixed", json!({ "kind": "shuffled", "of": "own" }))]);
        let bundle = ready(&scene_study(conditions, json!({ "kind": "dungeon" }))).bundle;
        let (takes, mut sums) = (bundle.takes(6).unwrap(), [[0.0; 2]; 2]);
        for take in &takes {
            let shown = [0, 1].map(|at| {
                faces(take, &take.performer(&bundle.study.conditions[at]).unwrap().perform_alone())
            });
            assert!(agreement(&shown[0], &shown[1]) < 0.7);
            for (sum, (amount, changes)) in sums.iter_mut().zip(shown.map(|it| amount_and_changes(&it))) {
                *sum = [sum[0] + amount / 6.0, sum[1] + changes];
            }
        }
        assert!(
            (sums[0][0] - sums[1][0]).abs() < 0.03 && (sums[0][1] / sums[1][1] - 1.0).abs() < 0.1,
            "{file}: {sums:?}"
        );
    }
}

#[test]
fn a_shuffled_script_keeps_its_amount_in_a_line_and_in_a_watched_run() {
    for scene in
        [json!({ "kind": "line" }), json!({ "kind": "dungeon", "watch": "recordings/four-rooms.json" })]
    {
        let bundle = checked_with(&scene_study(script_and_shuffle(), scene), b"").ready.unwrap().bundle;
        for take in bundle.takes(8).unwrap() {
            let perform = |at: usize| {
                at_once(take.performer(&bundle.study.conditions[at]).unwrap().perform(&mut moody()))
            };
            let [own, mixed] = [0, 1].map(|at| faces(&take, &perform(at)));
            let amounts = [&own, &mixed].map(|faces| amount_and_changes(faces).0);
            assert!(amounts[0] > 0.05 && (amounts[0] - amounts[1]).abs() < 0.005, "{amounts:?}");
            assert!(agreement(&own, &mixed) < 0.9);
        }
    }
}

#[test]
fn a_log_holds_a_scripts_source_and_faces_and_verifies_without_running_it() {
    let study = checked_with(
        &scene_study(script_and_shuffle(), json!({ "kind": "line" })),
        b"\xef\xbb\xbfone\r\ntwo",
    );
    let mut log = run_in_order(&study.ready.unwrap(), 1, 0);
    let performance = |log: &Log| log.steps[1].scene.clone().unwrap().performance.unwrap();
    assert!(performance(&log).fault.is_some_and(|fault| fault.message.contains("no engine")));
    at_once(log.run_scripts(&mut moody())).unwrap();
    let log = Log::parse(log.to_json().as_bytes()).unwrap();
    let Performance { cues, fault, complete, .. } = performance(&log);
    assert_eq!((cues[0].face, cues[0].event, fault, complete), (Face::Anger, Some(1), None, true));
    assert_eq!((&log.as_run.files["models/a.js"], verify(&log).unwrap().scripted), (&json!("one\ntwo"), 2));
}

#[test]
fn an_answer_that_cannot_be_shown_is_named_with_its_line_and_ends_in_neutral_faces() {
    let source = "// angr, joy\nexport default () => ({\n  feel: () => ({\n    joyful: 1,\n    joy: 0 / 0,\n    angr: 1,\n    AU99: 1,";
    let study = scene_study(script_and_shuffle(), json!({ "kind": "line" }));
    let bundle = checked_with(&study, source.as_bytes()).ready.unwrap().bundle;
    for (answer, line, message, fix) in [
        (json!({ "emotions": { "angr": 1 } }), 6, "unknown emotion \"angr\"", "Did you mean \"anger\"?"),
        (json!({ "emotions": { "joy": "NaN" } }), 5, "joy is NaN, not a number from 0 to 1", "line-sample-1"),
        (json!({ "action_units": { "AU99": 1 } }), 7, "unknown action unit", "AU12"),
        (json!({ "joyful": 1 }), 4, "feel returned the key \"joyful\"", "3.1 s"),
        (Value::Null, 3, "feel must return an object", "\"own\""),
    ] {
        let mut engine = Feel(|moment: &Moment, _: &str| match moment.seconds < 3.0 {
            true => json!({ "emotions": { "Happy-For": 7 }, "why": "Ö".repeat(500) }),
            false => answer.clone(),
        });
        let problems = at_once(try_scripts(&bundle, &mut engine));
        assert_eq!((problems.len(), problems[0].code), (1, Code::Script));
        assert_eq!(problems[0].path, format!("models/a.js: line {line}"));
        assert!(problems[0].message.starts_with(message) && problems[0].fix.contains(fix), "{problems:?}");

        let take = bundle.takes(1).unwrap().remove(0);
        let performance = at_once(take.performer(&bundle.study.conditions[0]).unwrap().perform(&mut engine));
        let timeline = Timeline::new(&performance.cues, &Default::default());
        assert_eq!([2.0, 4.0].map(|seconds| timeline.face("p6", seconds)), [Face::Joy, Face::Neutral]);
        assert_eq!(
            (performance.cues[0].strength, performance.cues[0].affect.why.as_ref().unwrap().len()),
            (1.0, 400)
        );
    }
}

#[test]
fn a_study_gives_further_emotions_their_faces() {
    let mut study = scene_study(script_and_shuffle(), json!({ "kind": "line" }));
    study["emotions"] = json!({ "smug": "pride" });
    let bundle = checked_with(&study, b"").ready.unwrap().bundle;
    let performer = bundle.takes(1).unwrap()[0].performer(&bundle.study.conditions[0]).unwrap();
    let mut engine = Feel(|_: &Moment, _: &str| json!({ "emotions": { "smug": 0.5 } }));
    let cues = at_once(performer.perform(&mut engine)).cues;
    assert_eq!(cues.iter().map(|cue| (cue.face, cue.strength)).collect::<Vec<_>>(), [(Face::Pride, 0.5); 6]);
}

#[test]
fn a_game_is_not_over_until_its_faces_are_logged_even_across_a_reload() {
    let study = scene_study(json!([{ "id": "a", "faces": "acore" }]), json!({ "kind": "dungeon" }));
    let whole = crate::support::finished(&study, 1).steps[1].scene.clone().unwrap();
    let (game, performance) = (whole.dungeon.unwrap(), whole.performance.unwrap());
    let part = |range: std::ops::Range<usize>, complete| {
        let mut added = Performance::default();
        (added.cues, added.complete) = (performance.cues[range.clone()].into(), complete);
        Event::Input(1, Input::Performed(Part { after: range.start, added }))
    };
    let mut sitting = Sitting::new(&study, launch(1, ""));
    sitting.go_to("dungeon");
    sitting.send(Event::Start(1));
    sitting.send(Event::Chunk(
        1,
        Box::new(affectarium_scenes::dungeon::DungeonChunk { after_tick: 0, added: game }),
    ));
    sitting.send(part(0..3, false));
    assert_eq!([sitting.send(part(0..3, false)), sitting.send(Event::SceneOver(1))], [[], []]);
    sitting.reload();
    assert!(sitting.controller.run().unwrap().is_in_game());
    sitting.send(part(3..performance.cues.len(), true));
    sitting.reload();
    assert_eq!(sitting.log().steps[1].scene.as_ref().unwrap().performance, Some(performance));
    assert!(sitting.controller.run().unwrap().is_over() && verify(sitting.log()).is_ok());
}

#[test]
fn a_model_that_cannot_work_is_refused() {
    let shuffle = |of| model("b", json!({ "kind": "shuffled", "of": of }));
    for (second, path, message) in [
        (shuffle("c"), "conditions[1].model.of", "unknown condition"),
        (shuffle("a"), "conditions[1].model.of", "nothing to shuffle"),
        (shuffle("b"), "conditions[1].model.of", "nothing to shuffle"),
        (
            model("b", json!({ "kind": "mind", "file": "minds/reactive.json" })),
            "conditions[1].model",
            "a hero's mind",
        ),
        (
            model("b", json!({ "kind": "script", "file": "models/none.js" })),
            "conditions[1].model.file",
            "missing",
        ),
        (
            model("b", json!({ "kind": "scrip", "file": "maps/four-rooms.txt" })),
            "conditions[1].model.kind",
            "unknown kind",
        ),
        (
            json!({ "id": "b", "faces": "acore", "model": { "kind": "random" } }),
            "conditions[1].model",
            "short form",
        ),
    ] {
        let conditions = json!([{ "id": "a", "faces": "neutral" }, second]);
        let checked = checked(&scene_study(conditions, json!({ "kind": "line" })));
        let problem = &checked.problems[0];
        assert!(
            checked.ready.is_none() && problem.path == path && problem.message.contains(message),
            "{problem:?}"
        );
    }
}
