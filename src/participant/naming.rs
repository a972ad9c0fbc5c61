//! One face after another, each to be named.

use std::rc::Rc;

use affectarium_face::{Expression, Pose};
use affectarium_study::controller::Event;
use affectarium_study::format::StepKind;
use web_sys::{FormData, HtmlFormElement};
use yew::prelude::*;

use super::form::{Fixed, PageProps, StepForm, focus};
use crate::stage::face::Face;

#[function_component]
pub fn Naming(PageProps { view }: &PageProps) -> Html {
    let unanswered = use_state_eq(|| false);
    let (Some((step, page)), Some(run)) = (view.page(), view.controller.run()) else {
        return Html::default();
    };
    let StepKind::Faces { expressions, size_px, .. } = &page.step.kind else { return Html::default() };
    let (bundle, turn) = (view.controller.bundle(), run.log().steps[step].faces.len());
    let seed = page.seed(&bundle.study, run.log().seed);
    let faces = bundle.faces_to_name(page.step, seed);
    let Some((person, shown)) = faces.get(turn) else { return Html::default() };
    let face = match person.photo(*shown).and_then(|path| view.driver.setting().images.urls.get(path)) {
        Some(address) => html! { <img src={address.clone()} alt="" draggable="false" /> },
        None => {
            html! { <Face look={Rc::new(person.look.clone().unwrap_or_default())} pose={Pose::of(*shown, 1.0)} /> }
        }
    };
    // In one order for all of a participant's faces, so that they needn't search.
    let mut options = expressions.clone();
    seed.stream("options").shuffle(&mut options);
    let option = |expression: &Expression| {
        html! {
            <label class="option">
                <input type="radio" name="named" value={expression.name()} required=true />
                <span>{ expression.name() }</span>
            </label>
        }
    };
    let on_submit = {
        let (driver, unanswered) = (view.driver.clone(), unanswered.clone());
        move |form: HtmlFormElement| {
            let named = FormData::new_with_form(&form).ok().and_then(|data| data.get("named").as_string());
            match Expression::ALL.into_iter().find(|it| Some(it.name()) == named.as_deref()) {
                Some(expression) => driver.send(Event::Name { step, turn, expression }),
                None => {
                    unanswered.set(true);
                    focus(&form, "input");
                }
            }
        }
    };
    html! {
        <StepForm label="Continue" {on_submit}>
            { view.introduction(page.step) }
            <fieldset class="question naming">
                <legend>{ format!("Face {} of {}: which expression is this?", turn + 1, faces.len()) }</legend>
                <div class="question-body">
                    <div class="stimulus" data-face="" role="img" aria-label="A face" style={format!("width:{size_px}px")}>{ face }</div>
                    <Fixed html={Rc::new(options.iter().map(option).collect::<Html>())} />
                </div>
                if *unanswered { <p class="objection" role="alert">{ "Please choose one." }</p> }
            </fieldset>
        </StepForm>
    }
}
