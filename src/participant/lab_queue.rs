//! Lab mode's change from one participant to the next.

use affectarium_study::controller::Controller;

use crate::browser::storage::Storage;
use crate::browser::{self, vault::Lock};

/// Seals the run, and opens the link of someone else: no recruiter ids, and the next number.
pub async fn next_participant(controller: &Controller, storage: &Storage, lock: &Lock) {
    if let Some(run) = controller.run()
        && let Err(error) = storage.put_away(lock, run).await
    {
        return browser::fail(&error.to_string());
    }
    let mut query = browser::query();
    let ids = &controller.bundle().study.recruiter.parameters;
    query.retain(|name, _| !ids.iter().any(|id| id.eq_ignore_ascii_case(name)));
    if let Some(number) = query.get_mut("n").filter(|_| controller.id().is_some()) {
        *number = number.parse().map_or(String::new(), |it: u32| it.saturating_add(1).to_string());
    }
    match super::jatos_run::next_link(controller).await {
        Some(link) => drop(gloo::utils::window().location().replace(&(link + &browser::link(&query)))),
        None => browser::go_to(&query),
    }
}
