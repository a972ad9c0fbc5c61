use affectarium_study::check::Code;
use affectarium_study::controller::{Effect, Event, Screen};
use affectarium_study::format::Response;
use affectarium_study::log::Status;
use affectarium_study::verify;
use serde_json::{Value, json};

use crate::support::{Sitting, errors, launch, shipped};

/// The example at its screening question, on a site with a collector.
fn sitting(edit: impl FnOnce(&mut Value)) -> Sitting {
    let (mut study, mut launch) = (shipped("factorial"), launch(1, ""));
    study["recruiter"] =
        json!({ "codes": { "completed": { "code": "DONE" }, "screened_out": { "code": "OUT" } } });
    edit(&mut study);
    launch.served = true;
    let mut sitting = Sitting::new(&study, launch);
    assert!(!sitting.step().unwrap().iter().any(|effect| matches!(effect, Effect::Assign(_))));
    sitting
}

impl Sitting {
    fn shown(&self) -> String {
        let Screen::Page(_, page) = self.controller.screen() else { return "waiting".into() };
        page.id
    }

    fn reach(&mut self, id: &str) {
        while self.shown() != id {
            self.send(Event::Assigned(Ok(0)));
            if self.shown() != id {
                self.step().unwrap();
            }
        }
    }

    fn give(&mut self, question: &str, value: Response) {
        let step = self.controller.run().unwrap().index();
        self.send(Event::Answer { step, question: question.into(), value: Some(value) });
    }

    fn submit(&mut self, question: &str, option: &str) -> Vec<Effect> {
        self.give(question, Response::Text(option.into()));
        self.send(Event::Next(self.controller.run().unwrap().index()))
    }
}

#[test]
fn screening_ends_a_run_before_it_takes_a_slot_and_gives_its_own_code() {
    let mut sitting = sitting(|_| {});
    let mut effects = sitting.submit("seen_before", "Yes");
    effects.extend(sitting.reload());
    assert!(!effects.iter().any(|effect| matches!(effect, Effect::Assign(_))));
    sitting.send(Event::Sent(sitting.log().revision, Ok(())));
    let log = sitting.log();
    assert_eq!(
        (log.is_screened_out(), &log.assignment, log.status, verify(log).err()),
        (true, &None, Status::Complete, None)
    );
    assert_eq!(sitting.controller.exit().unwrap().code.as_deref(), Some("OUT"));
}

#[test]
fn each_answer_that_stratifies_has_a_pool_of_its_own() {
    let pool = |answer| {
        let mut sitting = sitting(|it| {
            it["assignment"]["stratify_by"] = json!("seen_before");
            it["steps"].as_array_mut().unwrap().remove(2);
        });
        let asked = |effect| if let Effect::Assign(wanted) = effect { Some(wanted.pool) } else { None };
        let pool = sitting.submit("seen_before", answer).into_iter().find_map(asked).unwrap();
        assert_eq!(sitting.reload().into_iter().find_map(asked).unwrap(), pool);
        pool
    };
    assert!(pool("Yes") != pool("No") && pool("No") == pool("No"));
}

#[test]
fn a_failed_check_leads_back_only_as_often_as_it_may() {
    let mut sitting = sitting(|_| {});
    for next in ["instructions", "instructions", "story"] {
        sitting.reach("understood");
        sitting.submit("task", "Pause the story");
        sitting.reload();
        assert_eq!(
            (sitting.shown(), sitting.controller.run().unwrap().was_sent_back()),
            (next.into(), next != "story")
        );
    }
    sitting.go_to("done");
    assert_eq!(verify(sitting.log()).err(), None);
}

#[test]
fn a_question_that_was_not_shown_differs_from_one_left_blank() {
    let ending = |first: &str, then| {
        let mut sitting = sitting(|_| {});
        sitting.reach("closing");
        sitting.give(
            "relied_on",
            Response::Choices(["Their words", "Their faces", "What they did"].map(String::from).into()),
        );
        sitting.give("noticed", Response::Text("Yes".into()));
        sitting.give("difference", Response::Text(first.into()));
        sitting.submit("noticed", then);
        json!(sitting.log().steps.iter().find(|step| step.id == "closing").unwrap().answers[2])
    };
    let (blank, unshown) = (ending("", "Yes"), ending("The eyes", "No"));
    assert_eq!([&blank["value"], &blank["unshown"]], [&Value::Null; 2]);
    assert_eq!([&unshown["value"], &unshown["unshown"]], [&Value::Null, &json!(true)]);
}

#[test]
fn a_step_follows_the_condition_and_a_log_that_says_otherwise_does_not_verify() {
    let mut sitting = sitting(|it| it["steps"][7]["when"] = json!([{ "conditions": ["large"] }]));
    sitting.go_to("done");
    let mut log = sitting.log().clone();
    let closing = log.steps.iter().position(|step| step.id == "closing").unwrap();
    assert_eq!(
        (&*log.order()[0], log.steps[closing].unshown, verify(&log).err()),
        ("social_small", true, None)
    );
    log.steps[closing].unshown = false;
    assert!(verify(&log).is_err());
}

#[test]
fn check_refuses_a_when_that_looks_ahead_or_can_never_hold() {
    for (step, when, code) in [
        (2, json!([{ "question": "age", "at_least": 30 }]), Code::LooksAhead),
        (2, json!([{ "conditions": ["large"] }]), Code::LooksAhead),
        (2, json!([{ "question": "seen_before", "is": ["Maybe"] }]), Code::NeverHolds),
        (2, json!([{ "question": "seen_before", "is_not": ["Yes", "No"] }]), Code::NeverHolds),
        (2, json!([{ "question": "seen_before" }]), Code::When),
        (2, json!([]), Code::When),
        (4, json!([{ "question": "age", "at_most": 17 }]), Code::NeverHolds),
        (4, json!([{ "question": "age", "at_least": 30.2, "at_most": 30.8 }]), Code::NeverHolds),
        (4, json!([{ "question": "aeg", "at_most": 30 }]), Code::UnknownValue),
        (7, json!([{ "conditions": ["large"] }, { "conditions": ["small"] }]), Code::NeverHolds),
        (9, json!([{ "conditions": ["large"] }]), Code::When),
    ] {
        let found = errors("factorial", |it| it["steps"][step]["when"] = when.clone());
        assert!(
            matches!(&found[..], [(own, path)] if *own == code && path.starts_with(&format!("steps[{step}].when"))),
            "{when}: {found:?}"
        );
    }
    assert_eq!(
        errors("factorial", |it| it["steps"][4]["when"] =
            json!([{ "question": "age", "at_least": 30.2, "at_most": 31 }])),
        []
    );
    assert_eq!(
        errors("factorial", |it| it["steps"][5]["retry"]["from"] = json!("consent")),
        [(Code::Setting, "steps[5].retry".into())]
    );
}
