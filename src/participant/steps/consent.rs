//! The first page.

use affectarium_study::Wording;
use affectarium_study::controller::Event;
use affectarium_study::format::Step;
use affectarium_study::kinds::step::consent::Consent;
use affectarium_study::markdown;
use web_sys::HtmlFormElement;
use yew::prelude::*;

use crate::browser;
use crate::participant::driver::View;
use crate::participant::{language, needs, ui};

pub fn page(view: &View, step: &Step, consent: &Consent) -> Html {
    let statements = consent.worded(&view.controller);
    let unmet = needs::is_unmet(view);
    let on_submit = {
        let view = view.clone();
        Callback::from(move |form: HtmlFormElement| {
            if !unmet && ui::find(&form, "input:not(:checked)").is_none() {
                return view.driver.send(Event::Consent(view.controller.statements()));
            }
            view.driver.object();
            ui::focus(&form, if unmet { ".needs" } else { "input:not(:checked)" });
        })
    };
    let tick = |statement: &String| {
        // With no `checked`, Yew leaves it alone, and so it stays ticked in another language.
        let input = html! { <input type="checkbox" name="agreed" value="yes" required=true /> };
        ui::element("label", "option", &[input, ui::say("span", "", statement)])
    };
    let unticked = ui::find(&gloo::utils::body(), "main input:not(:checked)").is_some();
    let objection = if unmet { "needs.unmet" } else { "consent.incomplete" };
    let ticks = [
        ui::say("legend", "", &view.say("consent.tick")),
        ui::element("div", "fields", &statements.iter().map(tick).collect::<Vec<_>>()),
    ];
    let parts = [
        ui::when(view.controller.is_after_withdrawal(), view.paragraph("notice", "consent.again")),
        view.introduction(step),
        needs::section(view),
        ui::when(!statements.is_empty(), ui::element("fieldset", "question", &ticks)),
        ui::when(view.objects && (unmet || unticked), ui::objection("", &view.say(objection))),
    ];
    let copy = copy(view, step, &statements);
    let save = Callback::from(move |_| {
        browser::download("consent.txt", "text/plain;charset=utf-8", copy.as_bytes())
    });
    let beside = [
        view.button("consent.decline", "", Event::Decline),
        ui::button(&view.say("consent.save"), "quiet", save),
    ];
    ui::group(&[languages(view), ui::form(&view.say("consent.agree"), on_submit, &parts, ui::group(&beside))])
}

fn languages(view: &View) -> Html {
    let control = |language: &Wording, current: bool| {
        let (driver, code) = (view.driver.clone(), language.code().to_owned());
        let onclick = move |_| {
            browser::keep_language(&code);
            driver.send(Event::Language(code.clone()));
        };
        html! { <button type="button" aria-pressed={current.to_string()} {onclick}>{ language.name() }</button> }
    };
    language::picker(&view.controller.bundle().offered_languages(), view.wording(), &control)
}

/// The page as a text file.
fn copy(view: &View, step: &Step, statements: &[String]) -> String {
    let text = markdown::plain(&view.controller.prose(step));
    let mut copy = format!("\u{feff}{}\n{text}\n", view.title(step, None));
    let needs: Vec<String> = needs::list(view).into_iter().map(|need| need.words).collect();
    for line in needs.iter().chain(statements) {
        copy = copy + "• " + line + "\n";
    }
    copy + "\n" + &view.wording().notes().join("\n")
}
