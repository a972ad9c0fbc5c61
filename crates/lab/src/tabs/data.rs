//! Getting data in.

use affectarium_study::format::Offer;
use yew::prelude::*;

use super::{collector_form, loaded, tables};
use crate::site_studies::use_front;
use crate::state::Lab;
use crate::tab_props::TabProps;
use crate::widgets::{Field, button, chooser, submitted, use_loaded};
use crate::{dropping, loading, simulation};

#[function_component]
pub fn DataTab(TabProps { lab }: &TabProps) -> Html {
    let (offered, kept) = (use_front().studies, use_loaded((), async |()| loading::kept().await));
    let choose = |label, folder| {
        let lab = lab.clone();
        chooser(label, folder, move |found| {
            lab.work("Reading the files", async |job| dropping::take(job, found).await)
        })
    };
    let has_own_data = lab.state().holdings.has_own_data();
    html! {
        <>
            { loaded::view(lab) }
            { tables::view(lab) }
            <section class="lab-drop">
                <h2>{ "Drop your files here" }</h2>
                <p>{ "Logs, folders, zips, a JATOS export, or tables of ratings (CSV or .xlsx). They are read in this browser, and sent nowhere." }</p>
                <div class="actions">{ choose("Choose files", false) }{ choose("Choose a folder", true) }</div>
            </section>
            <div class="lab-panels">
                if !offered.is_empty() && !has_own_data { { sample(lab, &offered) } }
                { collector(lab) }
                { browser(lab, kept.map(|kept| *kept)) }
            </div>
        </>
    }
}

fn sample(lab: &Lab, offered: &[Offer]) -> Html {
    let offer = |offered: &Offer| {
        let (lab, name) = (lab.clone(), offered.study.clone());
        button(format!("Simulate “{}”", offered.title), "", move || {
            simulation::sample(&lab, name.clone())
        })
    };
    html! {
        <section class="lab-panel">
            <h2>{ "No data yet?" }</h2>
            <p>{ "Look around with a simulated sample. Bots take the study, and rate its first condition higher because they are told to. It says nothing about people." }</p>
            <div class="actions">{ for offered.iter().map(offer) }</div>
        </section>
    }
}

fn collector(lab: &Lab) -> Html {
    let form = collector_form::view(lab, "From the collector", "Fetch the logs", |lab, collector| {
        lab.work("Fetching the logs", async |job| loading::from_collector(job, collector).await);
    });
    html! {
        <div>
            { form }
            <p class="muted">{ "The report tells of any look before the last finisher. To follow a running study without one, " }<a href="#watch">{ "watch it" }</a>{ "." }</p>
        </div>
    }
}

fn browser(lab: &Lab, kept: Option<Option<(usize, usize)>>) -> Html {
    let lab = lab.clone();
    let onsubmit = submitted(move |field| {
        let passphrase = field("passphrase");
        lab.work("Reading this browser's logs", async move |job| {
            loading::from_browser(job, &passphrase).await
        });
    });
    let (open, locked) = kept.flatten().unwrap_or_default();
    let found = match kept {
        None => "Looking…".into(),
        Some(None) => "This browser keeps no logs. A private window may not allow it.".into(),
        Some(Some((0, 0))) => {
            "Nobody has taken a study in this browser. When you pilot one, its log appears here.".into()
        }
        Some(Some((_, 0))) => format!("Logs kept here: {open}."),
        Some(Some(_)) => format!("Logs kept here: {open} in the open, and {locked} locked by lab mode."),
    };
    html! {
        <form class="lab-panel" {onsubmit}>
            <h2>{ "From this browser" }</h2>
            <p>{ found }</p>
            if locked > 0 {
                <Field label="Lab mode's passphrase" name="passphrase" kind="password" />
            }
            if open + locked > 0 {
                <div class="actions"><button type="submit">{ "Read these logs" }</button></div>
            }
        </form>
    }
}
