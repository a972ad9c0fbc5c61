//! One drawing of a draft's forms. Each problem is shown once, by the innermost thing that holds its place.

use std::cell::RefCell;
use std::rc::Rc;

use affectarium_analysis::counted;
use affectarium_pack::draft::{Draft, Place};
use affectarium_study::check::{Code, Problem, Severity};
use affectarium_study::sha256_hex;
use yew::prelude::*;

use super::editor::{Editor, View};
use super::problems::{location, wording};
use crate::state::Lab;
use crate::widgets::Ties;

pub struct Form {
    pub lab: Lab,
    pub editor: Editor,
    pub draft: Draft,
    pub view: View,
    pub problems: Rc<Vec<Problem>>,
    /// The indices of the problems that have been shown.
    shown: RefCell<Vec<usize>>,
}

pub fn stack(parts: impl IntoIterator<Item = Html>) -> Html {
    parts.into_iter().collect()
}

/// Fields side by side, where there is room.
pub fn row(parts: impl IntoIterator<Item = Html>) -> Html {
    html! { <div class="build-row">{ stack(parts) }</div> }
}

pub fn actions(parts: impl IntoIterator<Item = Html>) -> Html {
    html! { <div class="build-actions">{ stack(parts) }</div> }
}

pub fn when(wanted: bool, part: impl FnOnce() -> Html) -> Html {
    if wanted { part() } else { Html::default() }
}

pub fn heading(text: &str) -> Html {
    html! { <h3>{ text }</h3> }
}

pub fn hint(text: &str) -> Html {
    html! { <p class="muted">{ text }</p> }
}

/// The id of the element for a place.
pub fn id(place: &Place) -> String {
    format!("at-{}", &sha256_hex(place.to_string().as_bytes())[..12])
}

/// How many errors or, failing those, warnings there are.
pub fn badge<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> Html {
    let (errors, warnings): (Vec<_>, Vec<_>) =
        problems.into_iter().partition(|it| it.severity == Severity::Error);
    match (errors.len(), warnings.len()) {
        (0, 0) => Html::default(),
        (0, count) => {
            html! { <>{ " " }<span class="build-badge">{ counted(count, "warning") }</span></> }
        }
        (count, _) => {
            html! { <>{ " " }<span class="build-badge bad">{ counted(count, "error") }</span></> }
        }
    }
}

impl Form {
    pub fn new(lab: Lab, editor: Editor) -> Self {
        let state = editor.state();
        let (draft, view, problems) = (state.draft.clone(), state.view.clone(), state.problems.clone());
        drop(state);
        Self { lab, editor, draft, view, problems, shown: RefCell::default() }
    }

    fn claim(&self, wanted: impl Fn(&Problem) -> bool) -> Vec<usize> {
        let mut shown = self.shown.borrow_mut();
        let fresh = |index: &usize| !shown.contains(index) && wanted(&self.problems[*index]);
        let claimed: Vec<usize> = (0..self.problems.len()).filter(fresh).collect();
        shown.extend(&claimed);
        claimed
    }

    fn claim_within(&self, place: &Place) -> Vec<usize> {
        let own = place.to_string();
        self.claim(|it| it.path == own || place.holds(&location::place(&self.draft, it, &self.view.cursor)))
    }

    fn draw(&self, claimed: &[usize]) -> Html {
        let one = |&index: &usize| {
            let problem = &self.problems[index];
            let (place, bad) = (Place::of_problem(&problem.path), problem.severity == Severity::Error);
            // No field stands for a key that the format lacks.
            let removal = when(problem.code == Code::UnknownKey && !self.draft.get(&place).is_null(), || {
                self.button("Remove it from the file", "quiet", move |draft, view| {
                    draft.remove(&place);
                    (view.said, view.focus) = ("Removed.".into(), Some("#build-heading".into()));
                })
            });
            html! {
                <p id={format!("problem-{index}")} class={classes!("build-problem", bad.then_some("bad"))} tabindex="-1">
                    <strong>{ if bad { "Error: " } else { "Warning: " } }</strong>{ wording::in_words(&self.draft, problem) }{ removal }
                </p>
            }
        };
        html! { <div class="build-problems">{ for claimed.iter().map(one) }</div> }
    }

    /// The problems that nothing drawn so far has shown, among those `wanted`.
    pub fn remaining(&self, wanted: impl Fn(&Problem) -> bool) -> Html {
        self.draw(&self.claim(wanted))
    }

    /// The same, for those within a place.
    pub fn notes(&self, place: &Place) -> Html {
        self.draw(&self.claim_within(place))
    }

    /// The badge of a folded entry, which stands for all its problems.
    pub fn folded(&self, place: &Place) -> Html {
        badge(self.claim_within(place).iter().map(|&index| &self.problems[index]))
    }

    fn tie(&self, id: String, claimed: &[usize], help_id: Option<String>) -> Ties {
        let described: Vec<String> =
            claimed.iter().map(|index| format!("problem-{index}")).chain(help_id).collect();
        let invalid = claimed.iter().any(|&index| self.problems[index].severity == Severity::Error);
        let described_by = Some(described.join(" ")).filter(|ids| !ids.is_empty());
        Ties { id, described_by, invalid: invalid.then_some("true") }
    }

    /// What ties a control to its help and problems, and those two.
    pub fn ties(&self, place: &Place, help: &str) -> (Ties, Html, Html) {
        let (id, claimed) = (id(place), self.claim_within(place));
        let help_id = (!help.is_empty()).then(|| format!("{id}-help"));
        let help =
            when(help_id.is_some(), || html! { <p class="build-help" id={help_id.clone()}>{ help }</p> });
        (self.tie(id, &claimed, help_id), help, self.draw(&claimed))
    }

    /// The same for a control without help, which also takes the problems from elsewhere that are `wanted`.
    pub fn ties_among(&self, place: &Place, wanted: impl Fn(&Problem) -> bool) -> (Ties, Html) {
        let claimed = [self.claim_within(place), self.claim(wanted)].concat();
        (self.tie(id(place), &claimed, None), self.draw(&claimed))
    }

    /// A control with its label, help and problems.
    pub fn labelled(
        &self,
        place: &Place,
        label: &str,
        help: &str,
        control: impl FnOnce(Ties) -> Html,
    ) -> Html {
        let (ties, help, problems) = self.ties(place, help);
        let id = ties.id.clone();
        html! { <div class="build-field"><label for={id}>{ label }</label>{ help }{ control(ties) }{ problems }</div> }
    }

    /// Settings that few people need. It never opens or closes by itself, which would move what is being typed in.
    pub fn fold(&self, label: &str, parts: impl FnOnce() -> Html) -> Html {
        let before = self.shown.borrow().len();
        let parts = parts();
        let badge = badge(self.shown.borrow()[before..].iter().map(|&index| &self.problems[index]));
        html! { <details class="build-fold"><summary>{ label }{ badge }</summary>{ parts }</details> }
    }

    /// A button that changes the draft.
    pub fn button(
        &self,
        label: &str,
        class: &'static str,
        edit: impl Fn(&mut Draft, &mut View) + 'static,
    ) -> Html {
        let editor = self.editor.clone();
        crate::widgets::button(label.to_owned(), class, move || editor.edit(&edit))
    }
}
