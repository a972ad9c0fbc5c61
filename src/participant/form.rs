//! What every step's page has: a heading, its text, and one way forward.

use std::rc::Rc;

use affectarium_study::Page;
use affectarium_study::controller::{Event, Screen};
use affectarium_study::format::{Step, StepKind};
use affectarium_study::log::Status;
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlFormElement};
use yew::prelude::*;

use super::driver::View;
use super::markdown;

/// For components that draw the page on show.
#[derive(PartialEq, Properties)]
pub struct PageProps {
    pub view: View,
}

impl View {
    /// The page on show, and its index.
    pub fn page(&self) -> Option<(usize, Page<'_>)> {
        if let Screen::Page(index, page) = self.controller.screen() { Some((index, page)) } else { None }
    }

    /// Whom to write to, in running text.
    pub fn contact(&self) -> &str {
        Some(self.controller.bundle().study.contact.trim())
            .filter(|it| !it.is_empty())
            .unwrap_or("the person who invited you")
    }

    /// With `{trial}`, `{trials}` and `{contact}` filled in.
    pub fn fill(&self, text: &str) -> String {
        if !text.contains('{') {
            return text.into();
        }
        let trial = self.page().and_then(|(_, page)| page.trial).map_or(0, |trial| trial.number);
        let trials =
            self.controller.pages().iter().filter_map(|page| page.trial).map(|trial| trial.number).max();
        (text
            .replace("{trial}", &trial.to_string())
            .replace("{trials}", &trials.unwrap_or_default().to_string()))
        .replace("{contact}", self.contact())
    }

    pub fn title(&self, step: &Step) -> String {
        self.fill(match (step.title.as_str(), &step.kind) {
            ("", StepKind::Done) => "Thank you",
            ("", StepKind::Debrief) => "About this study",
            ("", _) => &self.controller.bundle().study.title,
            (title, _) => title,
        })
    }

    /// A step's text; a debrief's is followed by the credits.
    pub fn text(&self, step: &Step) -> Html {
        let text = markdown::render(
            &step.text.source(),
            &|text| self.fill(text),
            &self.driver.setting().images.urls,
        );
        let credits =
            if step.kind == StepKind::Debrief { self.controller.bundle().credits() } else { Vec::new() };
        html! {
            <div class="prose">
                { text }
                { for credits.into_iter().map(|credit| html! { <p class="muted">{ credit }</p> }) }
            </div>
        }
    }

    /// A step's heading and text.
    pub fn introduction(&self, step: &Step) -> Html {
        html! { <><Heading text={self.title(step)} />{ self.text(step) }</> }
    }
}

#[derive(PartialEq, Properties)]
pub struct HeadingProps {
    pub text: AttrValue,
}

/// Takes the focus when its page appears: a screen reader starts here, and a held Enter presses nothing.
#[function_component]
pub fn Heading(props: &HeadingProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        if let Some(heading) = node.cast::<HtmlElement>() {
            let _ = heading.focus();
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });
    html! { <h1 ref={node} tabindex="-1">{ &props.text }</h1> }
}

#[derive(PartialEq, Properties)]
pub struct StepFormProps {
    /// The label of the way forward.
    pub label: AttrValue,
    pub on_submit: Callback<HtmlFormElement>,
    /// Buttons to stand beside it.
    #[prop_or_default]
    pub beside: Html,
    #[prop_or_default]
    pub children: Html,
}

#[function_component]
pub fn StepForm(props: &StepFormProps) -> Html {
    let onsubmit = props.on_submit.reform(|event: SubmitEvent| {
        event.prevent_default();
        event.target_unchecked_into()
    });
    // The second half of a double click would land on the next page's button.
    let onclick = |event: MouseEvent| {
        if event.detail() > 1 {
            event.prevent_default();
        }
    };
    let onkeydown = |event: KeyboardEvent| {
        // Safari ends a composition before the Enter that confirms it, and marks that key with 229.
        let unmeant = event.repeat() || event.is_composing() || event.key_code() == 229;
        let in_text_box = event.target_dyn_into::<web_sys::HtmlTextAreaElement>().is_some();
        if event.key() == "Enter" && unmeant && !in_text_box {
            event.prevent_default();
        }
    };
    html! {
        // Without autocomplete, so that nobody is offered an earlier participant's answers.
        <form novalidate=true autocomplete="off" {onsubmit} {onkeydown}>
            { props.children.clone() }
            <div class="actions">
                <button type="submit" {onclick}>{ &props.label }</button>
                { props.beside.clone() }
            </div>
        </form>
    }
}

#[derive(Properties)]
pub struct FixedProps {
    pub html: Rc<Html>,
}

impl PartialEq for FixedProps {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Draws controls once and leaves them to the participant. Yew would reset them whenever it drew them again.
#[function_component]
pub fn Fixed(props: &FixedProps) -> Html {
    html! { <div class="fields">{ (*props.html).clone() }</div> }
}

/// A page to read.
#[function_component]
pub fn TextPage(PageProps { view }: &PageProps) -> Html {
    let Some((index, page)) = view.page() else { return Html::default() };
    let on_submit = view.driver.callback(move |_| Event::Next(index));
    // It feels like the end, but only the last page says whether the answers arrived, and what to do if not.
    let answered = view.controller.run().is_some_and(|run| run.log().status == Status::Complete);
    html! {
        <StepForm label="Continue" {on_submit}>
            { view.introduction(page.step) }
            if answered { <p class="notice">{ "Please don't close this page yet. Press Continue to finish handing in your answers." }</p> }
        </StepForm>
    }
}

/// Moves the focus to the first control in `form` that matches `selector`.
pub fn focus(form: &web_sys::Element, selector: &str) {
    if let Some(control) =
        form.query_selector(selector).ok().flatten().and_then(|it| it.dyn_into::<HtmlElement>().ok())
    {
        let _ = control.focus();
    }
}
