//! Whether each `when` can be known in time and can ever hold, and the other settings that lead from step to step.

use super::Code;
use super::problem::{Problems, quote};
use super::steps::Variable;
use super::structure::known_conditions;
use crate::Bundle;
use crate::format::{Assigner, Clause, Measure, Question, Response, Step, StepKind};
use crate::kinds::question::Values;
use crate::kinds::step::{Flow, Placement, Typed};

/// Where a `when` stands.
struct Site<'a> {
    step: &'a Step,
    path: String,
    /// How many of the study's questions are answered before it.
    known: usize,
    has_order: bool,
}

pub(super) fn check(bundle: &Bundle, variables: &[Variable], problems: &mut Problems) {
    let study = &bundle.study;
    let (steps, ids, last_without_order) =
        (study.written_steps(), study.written_ids(), bundle.last_page_without_order());
    let mut known = 0;
    for (index, (path, step)) in steps.iter().enumerate() {
        let site = |path: &str, known| Site {
            step,
            path: format!("{path}.when"),
            known,
            has_order: index > last_without_order,
        };
        when(bundle, &step.when, &site(path, known), variables, problems);
        // Shuffled questions have none above them.
        let (first, is_shuffled) =
            (known, matches!(step.kind, StepKind::Questionnaire { shuffle: true, .. }));
        for variable in variables.iter().filter(|variable| std::ptr::eq(variable.step, *step)) {
            let site = site(&variable.path, if is_shuffled { first } else { known });
            when(bundle, &variable.question.when, &site, variables, problems);
            known += 1;
        }
        let is_fixed = matches!(step.kind.typed().placement(), Placement::First | Placement::Last);
        if !step.when.is_empty() && (is_fixed || matches!(step.kind, StepKind::Repeat { .. })) {
            problems.error(Code::When, &format!("{path}.when"), "everyone gets this step", "Remove it.");
        }
        let Some(retry) = &step.retry else { continue };
        let is_read = |other: &Step| {
            let kind = other.kind.typed();
            (kind.flow() == Flow::Read || matches!(kind, Typed::Media(_)))
                && study.is_repeated(other) == study.is_repeated(step)
        };
        let reachable =
            (0..index).rev().take_while(|&earlier| is_read(steps[earlier].1)).map(|earlier| &ids[earlier]);
        let (message, fix) = if !reachable.into_iter().any(|id| *id == retry.from) {
            (
                "nobody can be sent back there",
                "Name an earlier step, with only texts and clips from there to here.",
            )
        } else if variables[first..known].iter().all(|variable| variable.question.expect.is_none()) {
            ("nothing on this page can be got wrong", "Give a question its right answer.")
        } else {
            continue;
        };
        problems.error(Code::Setting, &format!("{path}.retry"), message, fix);
    }
    stratum(bundle, variables, problems);
    let has_two_trials = study.orders().iter().all(|order| order.len() == 2 && order[0] != order[1]);
    for variable in variables.iter().filter(|it| it.question.measures == Some(Measure::Preference)) {
        if !has_two_trials || study.is_repeated(variable.step) || is_before_trials(bundle, variable.step) {
            let message = "a preference is asked after exactly two trials, of different conditions";
            problems.error(
                Code::Setting,
                &format!("{}.measures", variable.path),
                message,
                "Or use a comparison step.",
            );
        }
    }
}

fn is_before_trials(bundle: &Bundle, step: &Step) -> bool {
    let mut before =
        bundle.study.steps.iter().take_while(|step| !matches!(step.kind, StepKind::Repeat { .. }));
    before.any(|earlier| std::ptr::eq(earlier, step))
}

fn stratum(bundle: &Bundle, variables: &[Variable], problems: &mut Problems) {
    let (settings, path) = (&bundle.study.assignment, "assignment.stratify_by");
    let Some(id) = &settings.stratify_by else { return };
    let suits = |it: &&Variable| {
        matches!(it.question.values(), Values::One { .. }) && is_before_trials(bundle, it.step)
    };
    let fit = || variables.iter().filter(suits).map(|variable| variable.question.id.as_str());
    if !fit().any(|own| own == id) {
        problems.unknown(Code::UnknownValue, path, "single choice before the repeat", id, fit());
    } else if !matches!(settings.method, Assigner::Auto | Assigner::Collector | Assigner::Jatos) {
        let fix = "Have the collector or JATOS give out the orders.";
        problems.warning(
            Code::NeverApplies,
            path,
            "this way of giving out orders can't balance by an answer",
            fix,
        );
    }
}

fn when(bundle: &Bundle, clauses: &[Clause], site: &Site, variables: &[Variable], problems: &mut Problems) {
    let (study, mut sources) = (&bundle.study, vec![site.step]);
    for (index, clause) in clauses.iter().enumerate() {
        let path = format!("{}[{index}]", site.path);
        known_conditions(study, &clause.conditions, &format!("{path}.conditions"), problems);
        let asks = *clause
            != Clause {
                question: clause.question.clone(),
                conditions: clause.conditions.clone(),
                ..Clause::default()
            };
        let place = variables.iter().position(|variable| variable.question.id == clause.question);
        let (code, message, fix) = match place {
            _ if !site.has_order && !clause.conditions.is_empty() => {
                (Code::LooksAhead, "nobody has a condition yet".into(), "Move it after the screening.")
            }
            None if !clause.question.is_empty() => {
                let known = variables[..site.known].iter().map(|variable| variable.question.id.as_str());
                problems.unknown(
                    Code::UnknownValue,
                    &format!("{path}.question"),
                    "question",
                    &clause.question,
                    known,
                );
                continue;
            }
            None if !asks && !clause.conditions.is_empty() => continue,
            None => (Code::When, "it names no question".into(), "Name a question, or only conditions."),
            Some(_) if !asks => {
                (Code::When, "it says nothing of the answer".into(), "Say which answers it takes.")
            }
            Some(place) if place >= site.known => {
                let message = format!("{} has not been answered by then", quote(&clause.question));
                (
                    Code::LooksAhead,
                    message,
                    "Ask it earlier: on a page before, or above on a page that is not shuffled.",
                )
            }
            Some(place) if !can_hold(&variables[place].question, clauses) => {
                let message = format!("no answer to {} makes this hold", quote(&clause.question));
                (
                    Code::NeverHolds,
                    message,
                    "Name answers that the question allows. Every entry must hold at once.",
                )
            }
            Some(place) => {
                sources.push(variables[place].step);
                continue;
            }
        };
        problems.error(code, &path, message, fix);
    }
    let meets = |condition| {
        sources.iter().all(|step| step.is_shown_in(condition))
            && clauses.iter().all(|it| it.admits(condition))
    };
    let can_meet = |group: &Vec<usize>| {
        let mut seen = group.iter().map(|&index| &study.conditions[index]);
        match study.is_repeated(site.step) {
            true => seen.any(meets),
            false => clauses.iter().all(|clause| seen.clone().any(|it| clause.admits(it))),
        }
    };
    if !clauses.is_empty() && !problems.has_errors() && !study.groups().iter().any(can_meet) {
        problems.error(
            Code::NeverHolds,
            &site.path,
            "this holds in no condition",
            "Every entry must hold at once.",
        );
    }
}

/// Whether some answer that `question` takes meets all the clauses about it.
fn can_hold(question: &Question, clauses: &[Clause]) -> bool {
    let own = || clauses.iter().filter(|clause| clause.question == question.id);
    let mut tried: Vec<Response> = own().flat_map(|clause| clause.is.clone()).collect();
    let mut around =
        |number: f64| tried.extend([-1.0, -1e-6, 0.0, 1e-6, 1.0].map(|by| Response::Number(number + by)));
    own()
        .flat_map(|clause| [clause.at_least, clause.at_most])
        .flatten()
        .for_each(|it| [it, it.ceil()].into_iter().for_each(&mut around));
    own().flat_map(|clause| &clause.is_not).filter_map(Response::number).for_each(&mut around);
    match question.values() {
        Values::Scale(scale) => {
            tried.extend(
                (0..=scale.steps())
                    .map(|step| Response::Number(scale.nearest(scale.least + f64::from(step) * scale.step))),
            );
        }
        Values::Number { min, max, .. } => [min, max].into_iter().flatten().for_each(around),
        Values::One { options, .. } => tried.extend(options.iter().cloned().map(Response::Text)),
        Values::Several { options } | Values::Ranked { options } => {
            let is_barred =
                |option: &String| own().any(|clause| clause.is_not.contains(&Response::Text(option.clone())));
            tried.push(Response::Choices(
                options.iter().filter(|option| !is_barred(option)).cloned().collect(),
            ));
        }
        Values::Text => tried.push(Response::Text("any other words".into())),
    }
    let stands = |answer: &Response| !answer.is_blank() && question.objection(Some(answer)).is_none();
    // A misspelt option would never be ruled out.
    let is_option = |listed: &Response| {
        question.options().is_empty()
            || matches!(listed, Response::Text(it) if question.options().contains(it))
    };
    own().flat_map(|clause| clause.is.iter().chain(&clause.is_not)).all(is_option)
        && tried.iter().any(|answer| stands(answer) && own().all(|clause| clause.accepts(answer)))
}
