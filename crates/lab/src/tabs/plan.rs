//! Simulating a study before recruiting for it.

use std::rc::Rc;

use affectarium_analysis::{Assumptions, Preregistration};
use affectarium_study::check::Ready;
use affectarium_study::format::{Condition, DesignKind};
use affectarium_web::browser::download;
use yew::prelude::*;

use crate::address::go_to;
use crate::builder::runnable;
use crate::dropping;
use crate::forecast::{Forecast, Listed, Planned};
use crate::simulation::{Extent, simulate, stated};
use crate::site_studies::{self, use_front};
use crate::state::Lab;
use crate::tab_props::TabProps;
use crate::widgets::{Field, button, chooser, document, notices, select, submitted, use_loaded};

async fn load(listed: Listed) -> Result<Rc<Ready>, String> {
    let study = match &listed {
        Listed::Site(name) => site_studies::of_site(name).await?,
        Listed::Draft(id) => runnable::of_draft(id).await?,
    };
    Ok(study.into())
}

#[function_component]
pub fn PlanTab(TabProps { lab }: &TabProps) -> Html {
    let front = use_front();
    let drafts = use_loaded((), async |()| runnable::drafts().await);
    let of_site = front.studies.iter().chain(&front.examples);
    let of_site = of_site.map(|offer| (Listed::Site(offer.study.clone()), offer.title.clone()));
    // The first is the one to begin with, so nothing is offered until the drafts are known.
    let offered: Vec<(Listed, String)> = drafts.map_or_else(Vec::new, |drafts| {
        drafts.iter().map(|(id, name)| (Listed::Draft(id.clone()), name.clone())).chain(of_site).collect()
    });
    let (wanted, from_file) = match lab.state().planned.clone() {
        Some(Planned::Listed(listed)) => (Some(listed), None),
        Some(Planned::FromFile(study)) => (None, Some(study)),
        None => (offered.first().map(|(listed, _)| listed.clone()), None),
    };
    let fresh = use_loaded(wanted.clone(), async |listed| Some(load(listed?).await));
    let (study, fault) = match fresh.as_deref().cloned().flatten() {
        Some(Ok(study)) => (Some(study), None),
        Some(Err(cause)) => (None, Some(cause)),
        None => (from_file, None),
    };
    let from_files = {
        let lab = lab.clone();
        move |found| lab.work("Checking the study", async |job| dropping::plan(job, found).await)
    };
    let forecast = lab.state().forecast.clone().filter(|forecast| Some(&forecast.study) == study.as_ref());
    // Yew gives an empty `Option` no place, and would rebuild the file chooser, even in use, once it is filled.
    html! {
        <>
            <p>
                { "Before you recruit, send bots through the study. You learn how long it takes, what each " }
                { "condition shows and when, and how many people your planned tests need. Then download the preregistration." }
            </p>
            <section class="lab-panel">
                <div class="lab-row">
                    { menu(lab, offered, wanted, study.as_deref()) }
                    { chooser("Choose a study file", false, from_files) }
                </div>
                { notices(fault.as_slice()) }
                { study.map(|study| form(lab, study, forecast.as_ref().map(|last| &last.assumptions))).unwrap_or_default() }
            </section>
            { forecast.map(|forecast| outcome(lab, forecast)).unwrap_or_default() }
        </>
    }
}

fn menu(lab: &Lab, offered: Vec<(Listed, String)>, wanted: Option<Listed>, study: Option<&Ready>) -> Html {
    let (listed, mut names): (Vec<Listed>, Vec<String>) = offered.into_iter().unzip();
    let index = listed.iter().position(|entry| Some(entry) == wanted.as_ref()).unwrap_or_else(|| {
        names.extend(study.map(|study| format!("{} (loaded)", study.bundle.study.title)));
        listed.len()
    });
    let lab = lab.clone();
    let choose = move |index: usize| {
        let Some(listed) = listed.get(index).cloned() else { return };
        lab.change(|state| (state.planned, state.message) = (Some(Planned::Listed(listed)), None));
    };
    if names.is_empty() { Html::default() } else { select("Study", names, index, choose) }
}

fn form(lab: &Lab, ready: Rc<Ready>, last: Option<&Assumptions>) -> Html {
    let study = &ready.bundle.study;
    let effect = |(index, condition): (usize, &Condition)| {
        let usual = if index == 0 { study.analysis.smallest_effect.unwrap_or(0.5) } else { 0.0 };
        let start = last.and_then(|last| last.effects.get(index)).map_or(usual, |effect| effect.size);
        let label = if condition.label.is_empty() {
            condition.id.clone()
        } else {
            format!("{}: {}", condition.id, condition.label)
        };
        html! { <Field {label} name={format!("effect {index}")} kind="number" start={start.to_string()} /> }
    };
    let onsubmit = submitted({
        let (lab, ready) = (lab.clone(), ready.clone());
        move |field| {
            let (number, mut assumptions) =
                (|name: &str| field(name).parse().unwrap_or(f64::NAN), Assumptions::default());
            assumptions.participants = number("participants") as u32;
            let conditions = ready.bundle.study.conditions.iter().enumerate();
            assumptions
                .effects
                .extend(conditions.map(|(index, it)| stated(it, number(&format!("effect {index}")))));
            let ready = ready.clone();
            lab.work("Simulating", async move |job| {
                let forecast = simulate(job, ready, assumptions, Extent::Power).await?;
                job.lab.change(|state| state.forecast = Some(forecast.into()));
                Ok(String::new())
            });
        }
    });
    let unit = if study.design.kind == DesignKind::Within { "dz" } else { "d" };
    html! {
        <form {onsubmit}>
            <fieldset>
                <legend>{ format!("How much higher you expect each condition to be rated, as Cohen's {unit}") }</legend>
                <p class="muted">{ "Only the differences matter. By convention, 0.2 is a small one, 0.5 medium and 0.8 large." }</p>
                <div class="lab-row">{ for study.conditions.iter().enumerate().map(effect) }</div>
            </fieldset>
            <div class="lab-row">
                <Field label="Participants" name="participants" kind="number" start={last.map(|it| it.participants).or(study.analysis.participants).unwrap_or(30).to_string()} />
                <button type="submit">{ "Simulate" }</button>
            </div>
        </form>
    }
}

fn preregister(lab: &Lab, forecast: Rc<Forecast>) {
    lab.work("Writing the preregistration", async move |job| {
        let mut preregistration = Preregistration::new(&forecast.study, &forecast.assumptions.effects)
            .map_err(|error| error.to_string())?;
        while let Some(done) = preregistration.step() {
            job.pace(done).await?;
        }
        let name = format!("{}-preregistration.md", forecast.study.bundle.study.id);
        download(&name, "application/octet-stream", preregistration.document().to_markdown().as_bytes());
        Ok(String::new())
    });
}

fn outcome(lab: &Lab, forecast: Rc<Forecast>) -> Html {
    let register = {
        let (lab, forecast) = (lab.clone(), forecast.clone());
        button("Download the preregistration", "", move || preregister(&lab, forecast.clone()))
    };
    let (lab, data, saved) = (lab.clone(), forecast.data.clone(), forecast.clone());
    let show_sample = Callback::from(move |()| lab.change(|state| state.holdings.show_sample(data.clone())));
    let show = show_sample.clone();
    let open = move || {
        show.emit(());
        go_to("results");
    };
    // The forecast's links lead to replays of its sample, which must be on show by then.
    let onclick = move |event: MouseEvent| {
        let link = event.target_dyn_into::<web_sys::Element>().and_then(|it| it.closest("a").ok()?);
        if link.is_some() {
            show_sample.emit(());
        }
    };
    let save = move || download("simulated-forecast.html", "text/html", saved.document.to_html().as_bytes());
    html! {
        <>
            <div class="actions">{ button("See this sample's results", "", open) }{ button("Download this forecast", "", save) }{ register }</div>
            <div {onclick}>{ document(&forecast.document) }</div>
        </>
    }
}
