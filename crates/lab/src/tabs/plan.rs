//! Simulating a study before recruiting for it.

use std::rc::Rc;

use affectarium_analysis::Assumptions;
use affectarium_study::check::Ready;
use affectarium_study::format::{Condition, DesignKind};
use affectarium_web::browser::download;
use yew::prelude::*;

use crate::address::go_to;
use crate::builder::runnable;
use crate::forecast::Forecast;
use crate::simulation::{Extent, simulate, stated};
use crate::site_studies::{self, use_offered};
use crate::state::Lab;
use crate::tab_props::TabProps;
use crate::widgets::{Field, button, chooser, document, select, submitted, use_loaded};

#[function_component]
pub fn PlanTab(TabProps { lab }: &TabProps) -> Html {
    let (offered, forecast) = (use_offered(), lab.state().forecast.clone());
    let chosen = use_state(|| forecast.as_ref().map(|forecast| forecast.study.clone()));
    let first = use_loaded(offered.first().map(|it| it.study.clone()), async |name| {
        site_studies::of_site(&name?).await.ok().map(Rc::new)
    });
    let study = (*chosen).clone().or_else(|| (*first?).clone());
    let drafts = use_loaded((), async |()| runnable::drafts().await).unwrap_or_default();
    let own = drafts.iter().map(|(_, title)| format!("{title} (your draft)"));
    let mut names: Vec<String> = offered.iter().map(|it| it.title.clone()).chain(own).collect();
    let picked = use_state(|| chosen.is_none().then_some(0));
    let index = picked.unwrap_or(names.len());
    names.extend(
        chosen.iter().filter(|_| picked.is_none()).map(|it| format!("{} (loaded)", it.bundle.study.title)),
    );
    let adopt = {
        let (chosen, picked) = (chosen.setter(), picked.setter());
        move |study: Ready, index| {
            chosen.set(Some(study.into()));
            picked.set(index);
        }
    };
    let from_list = {
        let (lab, adopt) = (lab.clone(), adopt.clone());
        move |index: usize| {
            let shipped = offered.get(index).cloned();
            let draft = index.checked_sub(offered.len()).and_then(|index| drafts.get(index)).cloned();
            let adopt = adopt.clone();
            lab.work("Loading the study", async move |_| {
                match (shipped, draft) {
                    (Some(offer), _) => adopt(site_studies::of_site(&offer.study).await?, Some(index)),
                    (_, Some((id, _))) => adopt(runnable::of_draft(&id).await?, Some(index)),
                    _ => {}
                }
                Ok(String::new())
            });
        }
    };
    let from_files = {
        let lab = lab.clone();
        move |found| {
            let adopt = adopt.clone();
            lab.work("Checking the study", async move |job| {
                adopt(runnable::of_files(job, found).await?, None);
                Ok("Your study file is sound, and is the one that will be simulated.".into())
            });
        }
    };
    let forecast = forecast.filter(|forecast| Some(&forecast.study) == study.as_ref());
    html! {
        <>
            <p>{ "Before you recruit, send bots through the study. You learn how long it takes, how often the conditions look different, and how many people your planned tests need." }</p>
            <section class="lab-panel">
                <div class="lab-row">
                    if !names.is_empty() { { select("Study", names, index, from_list) } }
                    { chooser("Choose a study file", false, from_files) }
                </div>
                { study.map(|study| form(lab, study, forecast.as_ref().map(|it| &it.assumptions))) }
            </section>
            { forecast.map(|forecast| outcome(lab, forecast)) }
        </>
    }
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
                <Field label="Participants" name="participants" kind="number" start={last.map_or(30, |it| it.participants).to_string()} />
                <button type="submit">{ "Simulate" }</button>
            </div>
        </form>
    }
}

fn outcome(lab: &Lab, forecast: Rc<Forecast>) -> Html {
    let (lab, data, saved) = (lab.clone(), forecast.data.clone(), forecast.clone());
    let open = move || {
        lab.change(|state| state.holdings.show_sample(data.clone()));
        go_to("results");
    };
    let save = move || download("simulated-forecast.html", "text/html", saved.document.to_html().as_bytes());
    html! {
        <>
            <div class="actions">{ button("See this sample's results", "", open) }{ button("Download this forecast", "", save) }</div>
            <div>{ document(&forecast.document) }</div>
        </>
    }
}
