use affectarium_emotion::Face;
use affectarium_study::check::{Checked, Code, Severity};
use affectarium_study::model::Timeline;
use affectarium_study::verify;
use serde_json::{Value, json};

use crate::support::{checked_with, run_in_order, scene_study};

const HEAD: &str = "stimulus,event,seconds,character,emotion,intensity\n";

fn study(scene: Value) -> Value {
    scene_study(json!([{ "id": "a", "model": { "kind": "track", "file": "tracks/a.csv" } }]), scene)
}

fn with_track(track: &str) -> Checked {
    checked_with(&study(json!({ "kind": "line", "stimuli": [7] })), track.as_bytes())
}

#[test]
fn a_row_holds_until_its_characters_next_however_the_table_was_saved() {
    let plain = format!(
        "{HEAD}line-7,,9,p6,neutral,\nline-7,1,,p6,anger,0.5\nline-7,1,,p6,fear,0.25\nline-7,,4.5,p6,valence,0.9\nline-7,,2,p5,AU12,1\n"
    );
    let excel =
        format!("\u{feff}{}", plain.replace(',', ";").replace('.', ",").replace('\n', "\r\n").to_uppercase());
    let tabs = plain.replace(',', "\t").replace("seconds", " Time").replace("p6", "\"p6\"") + "\n\t\t\n";
    let shown = [plain, excel, tabs].map(|track| {
        let Checked { ready, problems } = with_track(&track);
        assert!(problems.iter().all(|problem| problem.code != Code::Track), "{problems:?}");
        let log = run_in_order(&ready.unwrap(), 1, 0);
        assert_eq!(verify(&log).err(), None);
        log.steps[1].scene.clone().unwrap().performance.unwrap().cues
    });
    assert!(shown.iter().all(|cues| *cues == shown[0]));
    let timeline = Timeline::new(&shown[0], &Default::default());
    let faces = [1.0, 4.4, 4.7, 9.3].map(|seconds| timeline.face("p6", seconds));
    assert_eq!(faces, [Face::Neutral, Face::Anger, Face::Joy, Face::Neutral]);
    assert_eq!((shown[0][0].affect.emotions.len(), timeline.face("p5", 3.0).valence()), (2, 1));
}

#[test]
fn a_missing_or_unknown_row_is_named() {
    for (row, path, message) in [
        ("line-8,1,,p1,joy,1", "tracks/a.csv: line 2", "unknown stimulus \"line-8\""),
        ("line-7,999,,p1,joy,1", "tracks/a.csv: line 2", "unknown event 999"),
        ("line-7,,3000,p1,joy,1", "tracks/a.csv: line 2", "after the end of line-7"),
        ("line-7,1,,p9,joy,1", "tracks/a.csv: line 2", "unknown character \"p9\""),
        ("line-7,1,,p1,joy,1\nline-7,1,,p1,jolly,1", "tracks/a.csv: line 3", "unknown emotion \"jolly\""),
        ("line-7,1,,p1,joy,NaN", "tracks/a.csv: line 2", "the intensity \"NaN\" is not a number from 0 to 1"),
        ("line-7,,,p1,joy,1", "tracks/a.csv: line 2", "neither an event nor a time"),
        ("line-7,1,,p1,,\nline-7,2,,p3,,", "tracks/a.csv", "no row has an emotion"),
        ("", "tracks/a.csv", "the rows for the stimulus \"line-7\" are missing"),
    ] {
        let Checked { ready, problems } = with_track(&format!("{HEAD}{row}"));
        assert!(
            ready.is_none() && problems[0].path == path && problems[0].message.contains(message),
            "{problems:?}"
        );
    }
    assert_eq!(
        with_track("stimulus,event,who,emotion,intensity").problems[0].message,
        "there is no column \"character\""
    );
    let sparse = with_track(&format!("{HEAD}line-7,1,,p1,joy,1")).problems;
    let named = sparse.iter().find(|problem| problem.code == Code::Track).unwrap();
    assert!(
        named.severity == Severity::Warning && named.message.contains("for p3 at event 2 of line-7"),
        "{named:?}"
    );
}

#[test]
fn an_everyday_word_is_named_once_with_the_emotion_meant() {
    let rows = "line-7,1,,p1,Happy,1\nline-7,1,,p2,sad,1\n".repeat(150);
    let problems = with_track(&format!("{HEAD}{rows}")).problems;
    let errors = problems.iter().filter(|it| it.severity == Severity::Error);
    let said = Vec::from_iter(errors.map(|it| format!("{} {}", it.path, it.fix.split('?').next().unwrap())));
    assert_eq!(
        said,
        ["tracks/a.csv: line 2 Did you mean \"joy\"", "tracks/a.csv: line 3 Did you mean \"distress\""]
    );
}

#[test]
fn a_track_needs_the_same_events_for_everyone() {
    let stood_in = json!({ "kind": "line", "stimuli": [7], "settings": { "participant_place": 3 } });
    for scene in [json!({ "kind": "line" }), json!({ "kind": "dungeon" }), stood_in] {
        assert!(checked_with(&study(scene), HEAD.as_bytes()).problems[0].message.contains("the same events"));
    }
    let watched = study(json!({ "kind": "dungeon", "watch": "recordings/four-rooms.json" }));
    let ready = checked_with(&watched, format!("{HEAD}dungeon-four-rooms,,10,hero,shame,1").as_bytes()).ready;
    let cues = run_in_order(&ready.unwrap(), 1, 0).steps[1].scene.clone().unwrap().performance.unwrap().cues;
    assert_eq!(cues.iter().map(|cue| (cue.seconds, cue.face)).collect::<Vec<_>>(), [(10.0, Face::Shame)]);
}
