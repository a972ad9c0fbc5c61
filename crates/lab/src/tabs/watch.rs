//! A running study: who is where, its recruitment, and whom to pay. It shows no outcome.

use std::cell::RefCell;
use std::rc::Rc;

use affectarium_analysis::watch::{Outline, Recruitment, Stage, Update, Watch};
use affectarium_analysis::{Approvals, ExportFile};
use futures::future::abortable;
use gloo::timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::collector_form;
use crate::origin::Collector;
use crate::state::Lab;
use crate::tab_props::TabProps;
use crate::widgets::{Field, button, document, notices, save, select, submitted};
use crate::{address, loading};

const REFRESH_MS: u32 = 5000;

/// What has been heard from one collector.
#[derive(Default)]
struct Heard {
    watch: Option<Watch>,
    /// Why the latest refresh failed.
    failure: Option<String>,
}

#[derive(Clone)]
struct Feed {
    collector: Collector,
    heard: Rc<RefCell<Heard>>,
    redraw: UseForceUpdateHandle,
}

impl Feed {
    async fn refresh(&self) {
        let cursor = self.heard.borrow().watch.as_ref().map(|it| it.cursor().to_owned()).unwrap_or_default();
        let reply = self.collector.get(&format!("watch?since={cursor}")).await;
        let update = reply.and_then(|json| {
            serde_json::from_str::<Update>(&json).map_err(|_| "no collector is at this address".into())
        });
        let mut heard = self.heard.borrow_mut();
        heard.failure = update.map(|update| heard.watch.get_or_insert_default().apply(update)).err();
        drop(heard);
        self.redraw.force_update();
    }

    fn recruit(&self, lab: &Lab, study: &str, wanted: Recruitment) {
        let (feed, path) =
            (self.clone(), format!("studies/{}/recruitment", js_sys::encode_uri_component(study)));
        lab.work("Telling the collector", async move |_| {
            let told = feed.collector.call("PUT", &path, serde_json::json!(wanted).to_string()).await;
            told.map_err(|cause| format!("Recruitment is as it was: {cause}."))?;
            feed.refresh().await;
            Ok(String::new())
        });
    }
}

#[function_component]
pub fn WatchTab(TabProps { lab }: &TabProps) -> Html {
    if let Some(collector) = lab.state().watched.clone() {
        return html! { <Watching lab={lab.clone()} {collector} /> };
    }
    let connect = |lab: &Lab, collector: Collector| {
        lab.work("Asking the collector", async move |job| {
            collector
                .get("watch")
                .await
                .map_err(|cause| format!("The collector could not be read: {cause}."))?;
            job.lab.change(|state| state.watched = Some(collector));
            Ok(String::new())
        });
    };
    html! {
        <>
            <p>{ "Follow a study while people take it, close its recruitment, and list whom to pay. No answers are shown, so this is no early look." }</p>
            { collector_form::view(lab, "Your collector", "Watch", connect) }
            <p class="muted">{ "With DataPipe or JATOS, follow the study on their own pages. The Export tab lists whom to pay from any logs." }</p>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct WatchingProps {
    lab: Lab,
    collector: Collector,
}

#[function_component]
fn Watching(WatchingProps { lab, collector }: &WatchingProps) -> Html {
    let feed =
        Feed { collector: collector.clone(), heard: use_mut_ref(Heard::default), redraw: use_force_update() };
    let chosen = use_mut_ref(|| None::<String>);
    use_effect_with((), {
        let feed = feed.clone();
        move |()| {
            let (polling, handle) = abortable(async move {
                loop {
                    feed.refresh().await;
                    TimeoutFuture::new(REFRESH_MS).await;
                }
            });
            spawn_local(async move { _ = polling.await });
            move || handle.abort()
        }
    });
    let heard = feed.heard.borrow();
    let failure = heard
        .failure
        .as_ref()
        .map(|cause| format!("These numbers are not up to date: {cause}. Trying again."));
    let body = heard.watch.as_ref().map(|watch| {
        let studies = watch.studies();
        // The page stays with a study when another overtakes it.
        let index = studies.iter().position(|(id, _)| chosen.borrow().as_ref() == Some(*id)).unwrap_or(0);
        let Some(&(id, (outline, recruitment))) = studies.get(index) else {
            return html! { <p>{ "Nothing has arrived yet. A study appears here with its first run, such as the test of its delivery." }</p> };
        };
        chosen.replace(Some(id.clone()));
        let (ids, names): (Vec<String>, Vec<String>) = studies.iter().map(|(id, (outline, _))| ((*id).clone(), format!("{id}: {}", outline.title))).unzip();
        let (chosen, redraw) = (chosen.clone(), feed.redraw.clone());
        let choose = move |index: usize| {
            chosen.replace(ids.get(index).cloned());
            redraw.force_update();
        };
        html! {
            <>
                { select("Study", names, index, choose) }
                { counts(watch, id, outline) }
                <div class="lab-columns">
                    <div>{ document(&watch.whereabouts(id)) }{ document(&watch.health(id)) }</div>
                    <div>
                        { recruiting(lab, &feed, (id, outline, *recruitment), watch.count(id, Stage::Finished)) }
                        { paying(&feed, id) }
                        { looking(lab, collector) }
                    </div>
                </div>
            </>
        }
    });
    let leaving = lab.clone();
    html! {
        <>
            <div role="status">{ notices(failure.as_slice()) }</div>
            <div>{ body.unwrap_or_else(|| html! { <p class="muted">{ "Asking the collector…" }</p> }) }</div>
            <p class="muted">
                { "This page refreshes every five seconds. " }
                { button("Watch another collector", "quiet", move || leaving.change(|state| state.watched = None)) }
            </p>
        </>
    }
}

fn counts(watch: &Watch, study: &str, outline: &Outline) -> Html {
    let stages = [
        (Stage::Finished, "Finished"),
        (Stage::Active, "Active"),
        (Stage::ScreenedOut, "Screened out"),
        (Stage::Gone, "Gone"),
    ];
    let tile = |(stage, label): (Stage, &str)| html! { <div><dt>{ label }</dt><dd>{ watch.count(study, stage) }</dd></div> };
    let finished = watch.count(study, Stage::Finished);
    html! {
        <>
            <dl class="watch-counts">{ for stages.map(tile) }</dl>
            if let Some(planned) = outline.planned {
                <label class="watch-progress">
                    { format!("{finished} of the {planned} planned have finished") }
                    <progress max={planned.to_string()} value={finished.to_string()} />
                </label>
            }
        </>
    }
}

fn recruiting(
    lab: &Lab,
    feed: &Feed,
    (study, outline, now): (&str, &Outline, Recruitment),
    finished: usize,
) -> Html {
    let tell = {
        let (lab, feed, study) = (lab.clone(), feed.clone(), study.to_owned());
        Callback::from(move |wanted| feed.recruit(&lab, &study, wanted))
    };
    let action = |label: &'static str, wanted: Recruitment| {
        let tell = tell.clone();
        button(label, "", move || tell.emit(wanted))
    };
    let status = match (now.is_open(finished), now.close_at) {
        (true, None) => "Recruitment is open.".into(),
        (true, Some(enough)) => format!("Recruitment is open, and closes once {enough} have finished."),
        (false, _) => {
            "Recruitment is closed. Newcomers are told so before consent, and those under way can finish."
                .into()
        }
    };
    let onsubmit = submitted({
        let (lab, tell) = (lab.clone(), tell.clone());
        move |field| match field("count").parse().ok().filter(|&count| count > 0) {
            Some(count) => tell.emit(Recruitment { closed: false, close_at: Some(count) }),
            None => lab.change(|state| {
                state.message = Some(Err("Give a whole number of finishers, from 1.".into()))
            }),
        }
    });
    let start = now.close_at.or(outline.planned).map(|count| count.to_string()).unwrap_or_default();
    html! {
        <section class="lab-panel">
            <h2>{ "Recruitment" }</h2>
            <p role="status">{ status }</p>
            <form class="lab-row" {onsubmit}>
                <Field label="Finishers" name="count" kind="number" {start} />
                <button type="submit">{ "Close at this number" }</button>
            </form>
            <div class="actions">
                if now.is_open(finished) { { action("Close now", Recruitment { closed: true, ..now }) } }
                if now != Recruitment::default() { { action("Open without a limit", Recruitment::default()) } }
            </div>
            <p class="muted">{ "Pause the study at your recruiter too." }</p>
        </section>
    }
}

fn paying(feed: &Feed, study: &str) -> Html {
    let offer = |label: &'static str, make: fn(&Approvals) -> ExportFile| {
        let (heard, study) = (feed.heard.clone(), study.to_owned());
        button(label, "", move || {
            heard
                .borrow()
                .watch
                .iter()
                .for_each(|watch| save(&format!("{study}-"), &make(&watch.approvals(&study))))
        })
    };
    html! {
        <section class="lab-panel">
            <h2>{ "Whom to pay" }</h2>
            <p>{ "The recruiter's ids of those who finished and kept to your rules on attention and speed, and a table with the reason for each of the others." }</p>
            <div class="actions">{ offer("Ids to approve", Approvals::list) }{ offer("Reasons for the others", Approvals::table) }</div>
        </section>
    }
}

fn looking(lab: &Lab, collector: &Collector) -> Html {
    let (lab, collector) = (lab.clone(), collector.clone());
    let look = move || {
        let collector = collector.clone();
        lab.work("Fetching the logs", async |job| {
            let outcome = loading::from_collector(job, collector).await?;
            address::switch_to("results").await;
            Ok(outcome)
        });
    };
    html! {
        <section class="lab-panel">
            <h2>{ "Results so far" }</h2>
            <p>{ "The collector notes each look. If more people are still to finish, the report and the method will say that you looked early." }</p>
            <div class="actions">{ button("Look at the results", "", look) }</div>
        </section>
    }
}
