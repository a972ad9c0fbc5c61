use affectarium_analysis::Exports;
use affectarium_emotion::{Expression, Face};
use serde_json::json;

use crate::support::{assert_close, intake_of, people, report, results, stopped, study};

fn rows(intake: &affectarium_analysis::Intake, name: &str) -> Option<usize> {
    let report = report(intake, |_| {});
    let table = Exports::new(&report, false).tables().into_iter().find(|file| file.name == name)?;
    Some(String::from_utf8(table.bytes).unwrap().lines().count() - 1)
}

#[test]
fn the_confusion_matrix_counts_finishers_and_its_interval_is_over_participants() {
    let mut logs = people(&study("faces", |_| {}), 4);
    // They take 1, 2 and 3 of the six hopeful faces for joy, and name the rest correctly.
    for (mistakes, log) in (1..).zip(&mut logs) {
        let faces = &mut log.steps[2].faces;
        faces.iter_mut().for_each(|face| face.named = face.shown);
        faces
            .iter_mut()
            .filter(|face| face.shown == Expression::Hope)
            .take(mistakes)
            .for_each(|face| face.named = Expression::Joy);
    }
    logs[3] = stopped(&logs[3], 3);
    let intake = intake_of(&logs);
    let ours = &results(&intake)["recognition"]["faces"];
    let expected = json!({
        "n": 3,
        "confusion": { "hope": { "hope": 12, "joy": 6, "fear": 0 }, "joy": { "joy": 18, "hope": 0 } },
        "expressions": { "hope": { "correct": 2.0 / 3.0, "precision": 1.0 }, "joy": { "correct": 1.0, "ci": null, "precision": 0.75 } },
    });
    assert_close(ours, &expected, 1e-9);
    // 2/3 − 4.302653 × (1/6) / √3
    assert_close(&ours["expressions"]["hope"]["ci"][0], &json!(0.252644), 1e-5);
    assert_eq!((rows(&intake, "faces.csv"), rows(&intake, "choices.csv")), (Some(108), None));
    assert!(report(&intake, |_| {}).document().to_html().contains("What each expression was taken for"));
}

#[test]
fn a_participants_choices_in_a_line_are_exported() {
    let logs = people(&study("take-a-place", |_| {}), 2);
    let made = logs
        .iter()
        .flat_map(|log| &log.steps)
        .filter_map(|step| step.scene.as_ref())
        .map(|scene| scene.choices.len());
    assert_eq!(rows(&intake_of(&logs), "choices.csv"), Some(made.sum()));
}

#[test]
fn all_twelve_faces_are_counted_and_exported() {
    let mut logs = people(&study("faces", |study| study["steps"][2]["expressions"] = json!(Face::ALL)), 2);
    for naming in logs.iter_mut().flat_map(|log| &mut log.steps[2].namings) {
        naming.named = if naming.shown == Face::Pride { Face::Joy } else { naming.shown };
    }
    let intake = intake_of(&logs);
    let expected = json!({
        "confusion": { "pride": { "joy": 12, "pride": 0 }, "anger": { "anger": 12 } },
        "expressions": { "shame": { "correct": 1.0 }, "joy": { "precision": 0.5 } },
    });
    assert_close(&results(&intake)["recognition"]["faces"], &expected, 1e-9);
    assert_eq!(rows(&intake, "faces.csv"), Some(144));
}
