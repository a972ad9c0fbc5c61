//! What each condition shows, and when.

use std::collections::BTreeMap;

use affectarium_scenes::dungeon::{Content, Event};
use affectarium_study::log::Log;
use affectarium_study::model::Timeline;
use serde_json::{Value, json};

use crate::support::*;

fn released(name: &str) -> Log {
    Log::parse(&file(&format!("tests/samples/v1/logs/{name}.json"))).unwrap()
}

fn expression(logs: &[Log]) -> Value {
    let report = report(&intake_of(logs), |it| (it.include_simulated, it.include_pilot) = (true, true));
    report.to_json()["expression"].take()
}

/// Each warning's code and conditions.
fn warnings(expression: &Value) -> Vec<String> {
    let short = |it: &Value| format!("{} {} {}", it["code"], it["conditions"][0], it["conditions"][1]);
    expression["warnings"].as_array().unwrap().iter().map(|it| short(it).replace('"', "")).collect()
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().unwrap().iter()
}

#[test]
fn a_released_game_is_counted_from_its_own_samples() {
    let log = released("dungeon");
    let counted = expression(std::slice::from_ref(&log));
    let games = log
        .steps
        .iter()
        .filter_map(|step| step.condition.as_ref().zip(step.scene.as_ref()?.dungeon.as_ref()));
    assert_eq!(games.clone().count(), 2);
    for (condition, game) in games {
        let ours = &counted["scenes"]["dungeon"][condition];
        let faces: Vec<&str> = game.samples().map(|sample| sample.face().name()).collect();
        let share = |count: usize| count as f64 / faces.len() as f64;
        let changes =
            faces.windows(2).filter(|two| two[0] != two[1]).count() + usize::from(faces[0] != "neutral");
        let amount = share(faces.iter().filter(|&&face| face != "neutral").count());
        assert_close(ours, &json!({ "amount": amount, "changes_a_minute": 600.0 * share(changes) }), 1e-9);

        let mut expected: BTreeMap<(&str, &str), u64> = BTreeMap::new();
        for timed in &game.events {
            let kind = match timed.event {
                Event::HeroHit { .. } => "hit",
                Event::ChestOpened { content: Content::Trap, .. } => "trap",
                _ => continue,
            };
            let sample = game.samples().find(|sample| sample.tick >= timed.tick).unwrap();
            *expected.entry((kind, sample.face().name())).or_default() += 1;
        }
        let rows = entries(&ours["events"]).filter(|(kind, _)| ["hit", "trap"].contains(&kind.as_str()));
        let cells = rows.flat_map(|(kind, row)| {
            entries(&row["faces"])
                .map(|(face, cell)| ((kind.as_str(), face.as_str()), cell["n"].as_u64().unwrap()))
        });
        assert!(!expected.is_empty());
        assert_eq!(cells.collect::<BTreeMap<_, _>>(), expected);
    }
}

fn angry_at_losses(kind: &str) -> &'static str {
    match kind {
        "lost_place" | "hit" | "trap" => "anger",
        "purchase" | "victory" => "pride",
        _ => "neutral",
    }
}

fn with_script(name: &str) -> Log {
    let models = [("mine", script()), ("mixed", json!({ "kind": "shuffled", "of": "mine" }))];
    scripted(person(&comparing(name, &models, |_| {}), 1, |_, _, _| None), angry_at_losses)
}

#[test]
fn a_shuffle_has_its_models_amount_at_other_moments() {
    for (name, scene, kind) in [("line", "line", "purchase"), ("watch", "dungeon", "victory")] {
        let counted = expression(&[with_script(name)]);
        let [mine, mixed] = ["mine", "mixed"].map(|id| &counted["scenes"][scene][id]);
        assert_eq!(mine["events"][kind]["faces"]["pride"]["share"], 1.0, "{mine:#}");
        assert_eq!(mine["events"][kind]["pleasant"], 1.0);
        assert!(mixed["events"][kind]["pleasant"].as_f64().unwrap() < 0.7, "{mixed:#}");
        if scene == "dungeon" {
            assert_close(&mixed["amount"], &mine["amount"], 0.01);
            assert_close(&mixed["changes_a_minute"], &mine["changes_a_minute"], 0.1);
        }
        assert_eq!(warnings(&counted), [""; 0]);
    }
}

#[test]
fn every_cell_leads_to_a_moment_with_its_event_and_its_face() {
    for log in [
        released("line"),
        released("take-a-place"),
        released("dungeon"),
        with_script("line"),
        with_script("watch"),
    ] {
        let (counted, visits) = (expression(std::slice::from_ref(&log)), log.visits().unwrap());
        let mut cells = 0;
        for (condition, tally) in entries(&counted["scenes"]).flat_map(|(_, scene)| entries(scene)) {
            for (kind, row) in entries(&tally["events"]) {
                for (face, cell) in entries(&row["faces"]) {
                    let address: Vec<&str> =
                        cell["example"]["address"].as_str().unwrap().split('/').collect();
                    assert_eq!(address[..2], ["#replay", &log.id]);
                    let visit = &visits[address[2].parse::<usize>().unwrap()];
                    assert_eq!(visit.record.condition.as_ref(), Some(condition));
                    let (take, seconds) =
                        (visit.take().unwrap(), address[3].parse::<f64>().unwrap() / 1000.0);
                    let (plot, faces) =
                        (take.plot().unwrap(), Timeline::new(&take.shown().unwrap(), &BTreeMap::new()));
                    let mut recent =
                        plot.events().filter(|it| (-0.001..0.501).contains(&(seconds - it.seconds)));
                    let shows = |who: &str| faces.face(who, seconds + 0.0005).name() == face;
                    assert!(
                        recent.any(|event| event.kind == kind
                            && plot
                                .characters
                                .iter()
                                .any(|it| it.shown && event.concerns(&it.id) && shows(&it.id))),
                        "{face} at {kind}: {cell}"
                    );
                    cells += 1;
                }
            }
        }
        assert!(cells > 8, "{counted:#}");
    }
}

#[test]
fn unequal_amounts_and_lookalikes_are_warned_of() {
    let acore = json!({ "kind": "acore" });
    let models = [("a", acore.clone()), ("twin", acore), ("still", json!({ "kind": "neutral" }))];
    let study = comparing("line", &models, |study| study["design"]["match_seeds"] = true.into());
    let (logs, simulation) = simulate(&study, &assuming(2, "a", 0.5));
    let expected = ["hardly_different a twin", "unequal_amount a still", "unequal_amount twin still"];
    let (forecast, analysed) = (simulation.to_json()["expression"].take(), expression(&logs));
    assert_eq!([warnings(&forecast), warnings(&analysed)], [expected; 2]);
    assert_close(
        &forecast["scenes"]["line"]["a"]["amount"],
        &analysed["scenes"]["line"]["a"]["amount"],
        1e-9,
    );
    assert_eq!(forecast["scenes"]["line"]["still"]["changes_a_minute"], 0.0);
    let text = simulation.document().to_text();
    assert!(
        text.contains("Warning: In the line, “a” and “twin” hardly differ") && text.contains("pass_attempt"),
        "{text}"
    );
}

#[test]
fn faces_that_are_as_many_but_fainter_are_warned_of() {
    let models = [("full", json!({ "kind": "random" })), ("faint", script())];
    let mut log = scripted(person(&comparing("line", &models, |_| {}), 1, |_, _, _| None), |_| "anger");
    assert!(warnings(&expression(&[log.clone()])).is_empty());
    let faint = log.steps.iter_mut().filter(|step| step.condition.as_deref() == Some("faint"));
    for cue in faint.filter_map(|step| step.scene.as_mut()?.performance.as_mut()).flat_map(|it| &mut it.cues)
    {
        cue.strength /= 2.0;
    }
    assert_eq!(warnings(&expression(&[log])), ["unequal_strength full faint"]);
}

#[test]
fn cells_link_to_the_replay_in_the_lab_and_open_a_note_in_a_file() {
    let mut log = person(&line(), 1, |_, _, _| None);
    log.id = "a/\"><b>".into();
    let document = report(&intake_of(&[log]), |_| {}).document();
    let (fragment, page) = (document.to_html_fragment(), document.to_html());
    assert!(fragment.contains("<a href=\"#replay/a%2F%22%3E%3Cb%3E/"));
    assert!(!fragment.contains("<b>") && !page.contains("<b>"));
    let targets = page.split("popovertarget=\"line-").skip(1).map(|rest| rest.split('"').next().unwrap());
    let notes = targets.map(|target| page.matches(&format!("id=\"line-{target}\"")).count());
    assert_eq!(notes.collect::<Vec<_>>(), vec![1; fragment.matches("href=\"#replay/").count()]);
}
