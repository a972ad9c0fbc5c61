//! `?study=NAME&test=delivery`: sends one simulated run by the study's real route, from the real site.

use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::Skill;
use affectarium_study::check::Ready;
use affectarium_study::controller::{Controller, Launch, Run};
use affectarium_study::delivery::datapipe::Kept;
use affectarium_study::delivery::{Failure, Route};
use affectarium_study::format::Delivery;
use affectarium_study::robot::{Robot, at_random};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser;
use crate::participant::{services, ui};

#[derive(Properties)]
pub struct DeliveryTestProps {
    pub study: Ready,
    /// Whether a collector serves the site.
    pub served: bool,
}

impl PartialEq for DeliveryTestProps {
    fn eq(&self, other: &Self) -> bool {
        std::sync::Arc::ptr_eq(&self.study.bundle, &other.study.bundle)
    }
}

#[function_component]
pub fn DeliveryTest(props: &DeliveryTestProps) -> Html {
    let outcome = use_state(Html::default);
    let on_submit = {
        let (study, served, outcome) = (props.study.clone(), props.served, outcome.clone());
        move |_| {
            let (study, outcome) = (study.clone(), outcome.clone());
            outcome.set(html! { <p class="notice">{ "Sending…" }</p> });
            spawn_local(async move { outcome.set(test(&study, served).await.notice()) });
        }
    };
    let about = "This sends one full-sized log the way that a participant's would go, from this browser and this \
        address. It is marked as a simulated pilot run, takes no slot, and stays out of analyses.";
    let metadata = "First make sure that the experiment's Psych-DS metadata is switched off at DataPipe. \
        The first upload locks that setting.";
    let to_datapipe = matches!(props.study.bundle.study.delivery, Delivery::Datapipe { .. });
    let parts = [
        ui::heading("Delivery test"),
        ui::say("p", "", about),
        ui::when(to_datapipe, ui::say("p", "", metadata)),
    ];
    let form = ui::form("Send a test log", on_submit.into(), &parts, Html::default());
    ui::card("delivery-test", &[form, html! { <div role="status">{ (*outcome).clone() }</div> }])
}

/// What became of the test log.
enum Outcome {
    Arrived(String),
    /// The service has it, but the experimenter can't see it yet.
    Pending(String),
    Lost(String),
}

impl Outcome {
    fn notice(self) -> Html {
        let (class, verdict, details) = match self {
            Self::Arrived(details) => ("notice good", "Delivery works. ", details),
            Self::Pending(details) => ("notice", "The file is not in your storage yet. ", details),
            Self::Lost(details) => ("notice bad", "Nothing was delivered. ", details),
        };
        html! { <p {class}><strong>{ verdict }</strong>{ details }</p> }
    }
}

async fn test(study: &Ready, served: bool) -> Outcome {
    let mut launch = Launch::new(browser::random_bytes());
    (launch.served, launch.simulated) = (served, true);
    launch.parameters = ["pilot", "send"].map(|flag| (flag.into(), "1".into())).into();
    let mut controller = Controller::new(study, launch);
    let finished =
        Robot::new(Skill::Casual, browser::unix_ms()).finish(&mut controller, &mut at_random(Seed(0)));
    match (finished, controller.run()) {
        (Ok(_), Some(run)) => send(run).await,
        (Ok(_), None) => Outcome::Lost("The run did not begin.".into()),
        (Err(cause), _) => Outcome::Lost(cause),
    }
}

async fn send(run: &Run) -> Outcome {
    let log = format!("A log of {} kB", run.log().to_json().len() / 1000);
    let (sent, advice) = match &run.key().route {
        Route::Download => {
            return Outcome::Lost(
                "Here this study is download only: participants must send you their file.".into(),
            );
        }
        Route::Collector { .. } => (
            to_collector(run, &log).await,
            "Check that the collector is running, that it was started with --allow-origin for this site, and that \
             its address is https if this one is.",
        ),
        Route::Datapipe(experiment) => (
            services::upload_to_datapipe(experiment, run).await.map(|kept| at_datapipe(kept, run, &log)),
            "Check the experiment's id, and that its data collection is switched on.",
        ),
        Route::Jatos => (
            services::upload(run)
                .await
                .map(|()| Outcome::Arrived(format!("{log} was stored as this run's result."))),
            "Open this test through a JATOS study link.",
        ),
    };
    sent.unwrap_or_else(|failure| Outcome::Lost(format!("The cause: {failure}. {advice}")))
}

async fn to_collector(run: &Run, log: &str) -> Result<Outcome, Failure> {
    services::upload(run).await?;
    Ok(Outcome::Arrived(match services::erase(run.key()).await {
        Ok(()) => format!("{log} was stored by the collector, and erased again."),
        Err(failure) => {
            format!("{log} was stored, but erasing it failed ({failure}), so withdrawals would too.")
        }
    }))
}

fn at_datapipe(kept: Kept, run: &Run, log: &str) -> Outcome {
    let look = format!("Look for {} in your storage", run.log().file_name());
    let cap = "It counts toward the experiment's cap.";
    match kept {
        Kept::Stored => Outcome::Arrived(format!("{log} was accepted. {look}. {cap}")),
        Kept::Queued => {
            Outcome::Pending(format!("{log} is waiting in DataPipe's queue. {look} later. {cap}"))
        }
        Kept::WithoutMetadata => Outcome::Pending(format!(
            "{log} was kept, but this experiment has Psych-DS metadata switched on, which holds every log back. \
             {look} in 15 minutes or more. {cap} That setting is now locked: for files that arrive at once, make \
             a new experiment without it."
        )),
    }
}
