use affectarium_analysis::{Assumptions, Simulation};
use affectarium_study::check::Ready;
use affectarium_study::log::{Log, Status};
use serde_json::{Value, json};

use crate::support::*;

fn run(study: &Ready, assumptions: &Assumptions) -> (Vec<Log>, Value) {
    let (logs, simulation) = simulate(study, assumptions);
    assert_eq!(simulation.progress(), 1.0);
    assert!(simulation.document().to_html().contains("no evidence about people"));
    (logs, simulation.to_json())
}

fn planning(design: &str, test: &str) -> Ready {
    study("line", |study| {
        study["design"]["kind"] = design.into();
        study["steps"][3]["steps"].as_array_mut().unwrap().remove(0);
        study["analysis"]["primary"] =
            json!([{ "item": "believable", "test": test, "conditions": ["E", "C"] }]);
    })
}

fn numbers(value: &Value) -> Vec<f64> {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
fn simulated_power_follows_the_noncentral_t() {
    for (design, test, effect) in
        [("within", "paired_t", 0.5), ("between", "welch_t", 0.8), ("within", "paired_t", 0.0)]
    {
        let curve = run(&planning(design, test), &assuming(27, "E", effect)).1["power"][0].clone();
        let [sizes, simulated, exact] =
            ["participants", "as_planned", "noncentral_t"].map(|key| numbers(&curve[key]));
        // Three standard errors of 2,000 samples. In the smallest samples, ties make a scale's ratings unlike normal ones.
        let close = |at: usize| {
            sizes[at] < 20.0
                || (simulated[at] - exact[at]).abs()
                    < 3.0 * (exact[at] * (1.0 - exact[at]) / 2000.0).sqrt() + 0.005
        };
        assert!((0..sizes.len()).all(close), "{curve:#}");
        if effect == 0.5 {
            assert_eq!(format!("{:.3}", exact[sizes.iter().position(|&it| it == 27.0).unwrap()]), "0.706");
            assert_eq!(curve["needed_uncorrected"], 34);
        }
    }
}

#[test]
fn the_correction_costs_power() {
    let curve = &run(&line(), &assuming(1, "E", 0.8)).1["power"][1];
    assert!(numbers(&curve["as_planned"])[3] + 0.1 < numbers(&curve["uncorrected"])[3], "{curve:#}");
}

#[test]
fn the_logs_carry_the_stated_effect_and_balanced_orders() {
    for (design, test, key) in [("within", "paired_t", "dz_ci"), ("between", "welch_t", "d_ci")] {
        let simulation = Simulation::new(&planning(design, test), &assuming(1, "E", 1.0)).unwrap();
        let logs: Vec<Log> = (0..600).map(|index| simulation.participant(index).unwrap()).collect();
        let results = report(&intake_of(&logs), |it| it.include_simulated = true).to_json();
        let interval = numbers(&results["primary"][0][key]);
        assert!((0.6..1.0).contains(&interval[0]) && (1.0..1.4).contains(&interval[1]), "{interval:?}");
        let orders = results["flow"]["orders"].as_array().unwrap();
        assert!(orders.iter().all(|order| order["analysed"] == 600 / orders.len()));
    }
}

#[test]
fn bots_play_the_real_dungeon_and_their_logs_verify() {
    let (study, assumptions) = (study("dungeon", |_| {}), assuming(2, "anticipatory", 1.5));
    let (logs, forecast) = run(&study, &assumptions);
    assert!(logs.iter().all(|log| log.simulated
        && log.status == Status::Complete
        && affectarium_study::verify(log).is_ok()));
    assert_eq!(Simulation::new(&study, &assumptions).unwrap().participant(1).unwrap(), logs[1]);
    assert!((5.0..30.0).contains(&forecast["minutes"]["median"].as_f64().unwrap()), "{forecast:#}");
    assert!(
        (0.1..1.0).contains(&forecast["visibly_different"]["anticipatory vs reactive"].as_f64().unwrap())
    );
    assert_eq!(report(&intake_of(&logs), |it| it.include_simulated = true).to_json()["flow"]["analysed"], 2);
}

#[test]
fn conditions_that_look_alike_are_shown_to() {
    let twins = study("line", |study| study["conditions"][2]["faces"] = "acore".into());
    let visible = &run(&twins, &assuming(2, "E", 2.0)).1["visibly_different"];
    assert!(visible["E vs R"] == 0.0 && visible["E vs C"].as_f64().unwrap() > 0.2, "{visible}");
}

#[test]
fn assumptions_that_do_not_fit_are_refused() {
    let refusal = |assumptions| Simulation::new(&line(), &assumptions).err().unwrap().to_string();
    assert_eq!(refusal(assuming(5, "X", 0.5)), "there is no condition \"X\"; the choices are: E, C, R");
    assert!(refusal(assuming(0, "E", 0.5)).contains("from 1 to"));
    assert!(refusal(assuming(5, "E", f64::NAN)).contains("an effect must be"));
}

#[test]
fn a_test_of_several_conditions_gets_its_sample_size_from_its_curve() {
    // Of two conditions, the ANOVA is the paired t test, which needs 34.
    let curve = &run(&planning("within", "anova"), &assuming(1, "E", 0.5)).1["power"][0];
    assert!((32..=36).contains(&curve["needed_as_planned"].as_u64().unwrap()), "{curve:#}");

    let (_, simulation) = simulate(&line(), &assuming(1, "E", 0.8));
    let needed = &simulation.to_json()["power"][0]["needed_as_planned"];
    assert!(
        simulation.document().to_html().contains(&format!("this test needs about {needed} participants"))
    );
    let (_, no_effect) = simulate(&line(), &assuming(1, "E", 0.0));
    assert!(no_effect.document().to_html().contains("this test stays below 80% power"));
}
