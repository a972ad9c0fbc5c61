//! The count of a draft's problems, with a link to each.

use affectarium_analysis::counted;
use affectarium_study::check::{Problem, Severity};
use yew::prelude::*;

use super::{location, wording};
use crate::builder::form::{Form, when};

pub fn errors(problems: &[Problem]) -> usize {
    problems.iter().filter(|problem| problem.severity == Severity::Error).count()
}

pub fn view(form: &Form) -> Html {
    let errors = errors(&form.problems);
    let warnings = form.problems.len() - errors;
    let (class, said) = match (errors, warnings) {
        (0, 0) => ("good", "No problems".into()),
        (0, _) => ("", format!("{} to look at", counted(warnings, "warning"))),
        (_, 0) => ("bad", format!("{} to mend", counted(errors, "error"))),
        (_, _) => {
            ("bad", format!("{} to mend, and {}", counted(errors, "error"), counted(warnings, "warning")))
        }
    };
    html! {
        <>
            <p class="visually-hidden" role="status">{ &said }</p>
            <details class={classes!("build-summary", "notice", class)}>
                <summary>{ said }</summary>
                if form.problems.is_empty() {
                    <p>{ "The study is ready to preview, print and download." }</p>
                }
                <ul>{ for (0..form.problems.len()).map(|index| link(form, index)) }</ul>
            </details>
        </>
    }
}

fn link(form: &Form, index: usize) -> Html {
    let problem = &form.problems[index];
    let href = location::section(&form.draft, problem).address(&form.editor);
    let editor = form.editor.clone();
    let cursor = location::cursor(&form.draft, problem);
    let focus = format!("[aria-describedby~=problem-{index}], #problem-{index}");
    let onclick = move |_| editor.unfold(cursor.clone(), Some(focus.clone()));
    let severity = match problem.severity {
        Severity::Error => "Error",
        Severity::Warning => "Warning",
    };
    html! {
        <li>
            <a {href} {onclick}>{ location::breadcrumbs(&form.draft, problem) }</a>
            { format!(". {severity}: {}", wording::message(&form.draft, problem)) }
        </li>
    }
}

/// Says that errors stand in the way of something.
pub fn blocked(form: &Form, what: &str) -> Html {
    let errors = errors(&form.problems);
    let text = format!("Mend the {} listed above, and then you can {what}.", counted(errors, "error"));
    when(errors > 0, || html! { <p class="notice bad">{ text }</p> })
}
