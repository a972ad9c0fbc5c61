//! Stories' choices and clips' viewings, in the report and the exports.

use serde_json::json;

use crate::support::*;

#[test]
fn each_choice_in_a_story_is_a_row_with_its_time() {
    let logs = people(&study("stories", |_| {}), 4);
    let report = report(&intake_of(&logs), |_| {});
    let scenes =
        logs.iter().flat_map(|log| &log.steps).filter_map(|step| step.scene.as_ref()?.story.as_ref());
    let mut made: Vec<_> =
        scenes.flat_map(|it| &it.choices).map(|it| (it.text.clone(), it.response_ms.to_string())).collect();
    let rows = exported(&report, "decisions.csv");
    let mut listed: Vec<_> =
        rows.iter().map(|row| (row["option_text"].clone(), row["choice_ms"].clone())).collect();
    [&mut made, &mut listed].into_iter().for_each(|all| all.sort());
    assert!(made.len() >= 4 && made == listed && rows.iter().all(|row| row["stimulus"] == "story-the-van"));
    assert!(report.document().to_html_fragment().contains("Choices in stories"));
}

#[test]
fn a_stall_is_exported_and_a_clip_that_was_given_up_is_no_trial() {
    let mut logs = people(&study("clips", |_| {}), 3);
    let first = logs[0].steps.iter().position(|step| step.kind == "media").unwrap();
    logs[0].steps[first].data["stalls"] = json!([[1.0, 700], [2.0, 50]]);
    let failed = &mut logs[1].steps[first..first + 2];
    (failed[0].data["faults"], failed[0].data["watched_seconds"]) =
        (json!(["it is damaged", "it is damaged"]), json!(0));
    (failed[0].skipped, failed[1].skipped) = (true, true);
    failed[1].answers.clear();
    let report = report(&intake_of(&logs), |_| {});
    let clips = exported(&report, "clips.csv");
    let stalled: Vec<_> = clips
        .iter()
        .filter(|row| row["stalls"] != "0")
        .map(|row| [&row["stalls"], &row["stalled_ms"]])
        .collect();
    assert_eq!((clips.len(), stalled), (11, vec![[&"2".to_owned(), &"750".to_owned()]]));
    assert_eq!(exported(&report, "long.csv").iter().filter(|row| row["item"] == "believable").count(), 11);
    assert!(report.document().to_html_fragment().contains("could not be played: it is damaged"));
}
