//! `?study=NAME&test=delivery`: sends one simulated run by the study's real route, from the real site.

use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::Skill;
use affectarium_study::check::Ready;
use affectarium_study::controller::{Controller, Launch};
use affectarium_study::delivery::Route;
use affectarium_study::robot::{Robot, at_random};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser;
use crate::participant::{services, ui};

#[derive(PartialEq, Properties)]
pub struct DeliveryTestProps {
    pub study: Ready,
    /// Whether a collector serves the site.
    pub served: bool,
}

#[function_component]
pub fn DeliveryTest(props: &DeliveryTestProps) -> Html {
    let outcome = use_state(Html::default);
    let on_submit = {
        let (study, served, outcome) = (props.study.clone(), props.served, outcome.clone());
        move |_| {
            let (study, outcome) = (study.clone(), outcome.clone());
            outcome.set(html! { <p class="notice">{ "Sending…" }</p> });
            spawn_local(async move {
                outcome.set(match run(&study, served).await {
                    Ok(said) => html! { <p class="notice good"><strong>{ "Delivery works. " }</strong>{ said }</p> },
                    Err(said) => html! { <p class="notice bad"><strong>{ "Nothing was delivered. " }</strong>{ said }</p> },
                });
            });
        }
    };
    let about = "This sends one full-sized log the way that a participant's would go, from this browser and this \
        address. It is marked as a simulated pilot run, takes no slot, and stays out of analyses.";
    let parts = [ui::heading("Delivery test"), ui::say("p", "", about)];
    let form = ui::form("Send a test log", on_submit.into(), &parts, Html::default());
    ui::card("delivery-test", &[form, html! { <div role="status">{ (*outcome).clone() }</div> }])
}

async fn run(study: &Ready, served: bool) -> Result<String, String> {
    let mut launch = Launch::new(browser::random_bytes());
    (launch.served, launch.simulated) = (served, true);
    launch.parameters = ["pilot", "send"].map(|flag| (flag.into(), "1".into())).into();
    let mut controller = Controller::new(study, launch);
    let log =
        Robot::new(Skill::Casual, browser::unix_ms()).finish(&mut controller, &mut at_random(Seed(0)))?;
    let run = controller.run().ok_or("The run did not begin.")?;
    let route = &run.key().route;
    let advice = match route {
        Route::Download => {
            return Err("Here this study is download only: participants must send you their file.".into());
        }
        Route::Collector { .. } => {
            "Check that the collector is running, that it was started with --allow-origin for this site, and that its address is https if this one is."
        }
        Route::Datapipe(_) => "Check the experiment's id, and that its data collection is switched on.",
        Route::Jatos => "Open this test through a JATOS study link.",
    };
    services::upload(run).await.map_err(|failure| format!("The cause: {failure}. {advice}"))?;
    let size = format!("A log of {} kB", log.to_json().len() / 1000);
    Ok(match route {
        Route::Collector { .. } => match services::erase(run.key(), false).await {
            Ok(()) => format!("{size} was stored by the collector, and erased again."),
            Err(failure) => {
                format!("{size} was stored, but erasing it failed ({failure}), so withdrawals would too.")
            }
        },
        Route::Datapipe(_) => format!(
            "{size} was accepted. Look for {} in your storage; it counts toward the experiment's cap.",
            log.file_name()
        ),
        _ => format!("{size} was stored as this run's result."),
    })
}
