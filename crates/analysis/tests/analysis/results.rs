use affectarium_emotion::Expression;
use affectarium_study::format::Response;
use affectarium_study::log::Log;
use serde_json::{Value, json};

use crate::support::*;

/// Whole differences with the thesis's mean and SD.
const THESIS: [i8; 27] =
    [-2, -2, -2, -2, -2, -2, 2, 2, 2, 2, 2, -1, -1, -1, -1, -1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0];

#[test]
fn planned_tests_come_first_corrected_and_in_apa_style() {
    let study = study("line", |study| study["analysis"]["smallest_effect"] = 0.6.into());
    let rate = |number: usize, condition: &str| match condition {
        "E" => point(4 + THESIS[number]),
        "C" => point(4),
        "R" => point(1 + number as u8 % 2),
        _ => None,
    };
    let logs: Vec<Log> =
        (0..27).map(|number| person(&study, number as u32, |_, it, _| rate(number, it))).collect();
    let report = report(&intake_of(&logs), |_| {});
    let (primary, text) = (&report.to_json()["primary"], report.document().to_text());
    assert_eq!(
        primary[1]["apa"],
        "By a paired t test, ratings of “believable” did not differ significantly between E (M = 3.85, SD = 1.41) and \
         C (M = 4.00, SD = 0.00), t(26) = −0.55, p = .589, Bonferroni-corrected p > .999, dz = −0.11, 95% CI [−0.48, 0.27], BF₁₀ = 0.23. \
         The mean difference was −0.15, 95% CI [−0.70, 0.41]. The effect is smaller than the smallest of interest \
         (dz = ±0.6), TOST t(26) = 2.57, p = .008, Bonferroni-corrected p = .024."
    );
    assert!(primary[3]["apa"].as_str().unwrap().contains("were lower in R (M = 1.48"));
    assert_close(&primary[2]["p_corrected"], &(primary[2]["p"].as_f64().unwrap() * 4.0).into(), 1e-12);
    // C has no variance, so sphericity fails and the corrected F is the one that counts.
    assert_close(
        &primary[0]["p_corrected"],
        &(primary[0]["greenhouse_geisser_p"].as_f64().unwrap() * 4.0).into(),
        1e-12,
    );
    let glance = |pair: &str| text.lines().find(|line| line.contains(&format!("  {pair}  "))).unwrap();
    assert!(glance("E vs C").ends_with("equivalent") && glance("R vs C").ends_with("C is higher"), "{text}");
    let headings = ["Primary tests [planned]", "Beside Manavalan", "All tests of believable [exploratory]"];
    assert!(headings.map(|heading| text.find(heading).unwrap()).is_sorted());
    assert!(text.contains("4.87  0.12  94   3.85"), "{text}");
}

#[test]
fn the_order_check_finds_a_drift_and_only_a_drift() {
    let study = study("line", |study| study["design"]["repeats"] = 1.into());
    let p = |drift: usize| {
        let rate = |number: u32, condition: &str, log: &Log| {
            let place = log.order().iter().position(|it| it == condition)?;
            point((1 + drift * place + usize::from(condition == "E") * (1 + number as usize / 6 % 2)) as u8)
        };
        let logs: Vec<Log> =
            (0..24).map(|number| person(&study, number, |_, it, log| rate(number, it, log))).collect();
        results(&intake_of(&logs))["items"]["believable"]["order_effects"]["C vs E"]["p"].as_f64().unwrap()
    };
    assert!(p(0) > 0.999 && p(1) < 1e-6);
}

#[test]
fn groups_can_be_compared_by_any_background_answer() {
    let study = line();
    let answer = |number: u32, id: &str| match id {
        "age" => point(20 + number),
        "gender" => Some(Response::Text(["Woman", "Man", "Non-binary"][number as usize % 3].into())),
        "attention_check" => None,
        _ => point(1 + number),
    };
    let intake = intake_of(
        &(0..6).map(|number| person(&study, number, |it, _, _| answer(number, &it.id))).collect::<Vec<_>>(),
    );
    let by = |id: &str| {
        report(&intake, |it| it.by = Some(id.into())).to_json()["items"]["believable"]["groups"]["E"].clone()
    };
    let split = json!({ "u": 0, "p_exact": 0.1, "rank_biserial": -1, "sizes": { "up to 22.5": 3 }, "kendall": { "tau_b": 1 } });
    assert_close(&by("age"), &split, 1e-12);
    assert_close(&by("gender"), &json!({ "h": 8.0 / 7.0, "pairs": { "Woman vs Man": { "u": 1 } } }), 1e-12);
}

#[test]
fn the_manipulation_check_and_the_device_come_from_recorded_values() {
    let study =
        study("dungeon", |study| study["steps"][3]["steps"][0]["settings"]["time_limit_seconds"] = 30.into());
    let doctored = |number: u32| {
        let mut log = person(&study, number, |question, _, _| match &*question.id {
            "frequency_fear" => point(1 + number),
            id => id.starts_with("valence").then_some(Response::Number(3.0)),
        });
        for record in log.steps.iter_mut().filter_map(|step| step.scene.as_mut()?.dungeon.as_mut()) {
            // Of ten moments, eight are hopeful at 0.5, and fear at 1 takes the face for the first few.
            for (table, face, magnitude, moments) in [
                (&mut record.passive, Expression::Hope, 0.5, 8),
                (&mut record.active, Expression::Fear, 1.0, 1 + number),
            ] {
                table.face = (0..10).map(|moment| (moment < moments).then_some(face)).collect();
                table.magnitude = table.face.iter().map(|face| face.and(Some(magnitude))).collect();
                table.mood = table.magnitude.clone();
            }
            (record.devices.bot, record.devices.gamepad, record.devices.keyboard) = (0, 10 * number, 5);
        }
        log
    };
    let results = results(&intake_of(&[0, 1, 2].map(doctored)));
    let faces = json!({
        "neutral": { "time_on_screen": 0.2 },
        "hope": { "time_on_screen": 0.6, "weighted": 0.3, "passive": 0.4, "active": 0 },
        "fear": { "time_on_screen": 0.2, "weighted": 0.2, "active": 0.2, "reported": 2, "agreement": { "tau_b": 1 } },
    });
    assert_close(&results["manipulation"]["reactive"]["faces"], &faces, 1e-12);
    assert_eq!(
        results["items"]["predictable"]["groups"]["reactive"]["sizes"],
        json!({ "gamepad": 2, "keyboard": 1 })
    );
    assert_eq!(results["free_text"]["situation_1"].as_array().unwrap().len(), 6);
}

/// The claims that E is more believable than R, and R than E. Every rating is 3 unless `ratings` says otherwise.
fn gomes(ratings: &[(&str, &str, u8)], recognised: bool) -> [Value; 2] {
    let study = study("line", |study| {
        study["conditions"].as_array_mut().unwrap().remove(1);
        (study["analysis"], study["design"]) = (json!({}), json!({}));
        study["steps"][3]["steps"][1] =
            json!({ "kind": "questionnaire", "instrument": "instruments/believability.json" });
    });
    let most_shown = |log: &Log| {
        let line = log.steps.iter().rev().find_map(|step| step.scene.as_ref()?.line.as_ref()).unwrap();
        let count = |face: &&str| {
            line.beats
                .iter()
                .flat_map(|it| &it.line)
                .filter(|it| it.shown.name() == face.to_lowercase())
                .count()
        };
        ["Joy", "Hope", "Fear", "Distress"].into_iter().max_by_key(count).unwrap()
    };
    let answer = |id: &str, condition: &str, log: &Log| match id {
        _ if condition.is_empty() => None,
        "emotion_shown" => Some(Response::Text(if recognised { most_shown(log) } else { "Relief" }.into())),
        _ => point(ratings.iter().find(|it| (it.0, it.1) == (id, condition)).map_or(3, |it| it.2)),
    };
    let logs: Vec<Log> = (0..8)
        .map(|number| person(&study, number, |it, condition, log| answer(&it.id, condition, log)))
        .collect();
    let results = results(&intake_of(&logs));
    [0, 1].map(|claim| results["gomes"][claim].clone())
}

#[test]
fn gomes_rule_needs_each_of_its_four_requirements() {
    let better = ("awareness", "E", 5);
    let [claim, reverse] = gomes(&[better], true);
    assert_close(&claim, &json!({ "more_believable": "E", "supported": true, "higher": ["awareness"] }), 0.0);
    assert_eq!(reverse["supported"], false);
    assert_eq!(gomes(&[("predictability", "R", 1)], true)[0]["supported"], true);
    let failing: [(&[_], bool); 4] = [
        (&[better, ("predictability", "E", 5)], true),
        (&[better, ("social", "R", 4)], true),
        (&[], true),
        (&[better], false),
    ];
    for (unmet, (ratings, recognised)) in failing.into_iter().enumerate() {
        let expected =
            json!({ "supported": false, "requirements": ([0, 1, 2, 3].map(|index| index != unmet)) });
        assert_close(&gomes(ratings, recognised)[0], &expected, 0.0);
    }
}

#[test]
fn reduced_motion_and_language_are_factors_and_a_typed_check_is_judged_in_its_language() {
    let study = study("line", |study| {
        let check = json!({ "id": "word", "kind": "short_text", "text": "About you", "expect": "Woman" });
        study["steps"][1]["questions"].as_array_mut().unwrap().push(check);
    });
    let logs = [1, 2, 3, 4, 5, 6].map(|number: u32| {
        let mut log =
            person(&study, number, |question, _, _| (question.id == "believable").then(|| point(number))?);
        log.reduced_motion = Some(number > 4);
        if number.is_multiple_of(2) {
            log.language = Some("pt-PT".into());
            log.steps[1].answers[3].value = Some(Response::Text("mulher".into()));
        }
        log
    });
    let intake = intake_of(&logs);
    let by = |id: &str| {
        report(&intake, |it| it.by = Some(id.into())).to_json()["items"]["believable"]["groups"]["E"].clone()
    };
    assert_close(&by("reduced_motion"), &json!({ "u": 0, "sizes": { "full": 4, "reduced": 2 } }), 1e-12);
    assert_close(&by("language"), &json!({ "u": 3, "sizes": { "en": 3, "pt-PT": 3 } }), 1e-12);
}
