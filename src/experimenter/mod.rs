//! The experimenter's pages in `index.html`: lab mode, the pages that test a study, previews, and why a study can't start.

mod chores;
mod delivery_test;
mod desk;
mod lab_mode;
mod notices;
mod rehearsal;
mod sealing;

use std::rc::Rc;

use affectarium_study::controller::Launch;
use yew::prelude::*;

use crate::browser::storage::Storage;
use crate::participant::opening::load;
use crate::participant::trouble::{Trouble, unreadable};
use delivery_test::DeliveryTest;
use desk::Desk;
pub use lab_mode::lab_mode;
pub use notices::explain;
pub use rehearsal::Rehearsal;

/// The page that the link asks for, if it is one of the experimenter's.
pub async fn page(
    name: &str,
    launch: &Launch,
    storage: Option<&Rc<Storage>>,
) -> Result<Option<Html>, Trouble> {
    let asked = |key: &str| launch.parameters.get(key).map(String::as_str);
    Ok(Some(match (asked("test"), asked("lab"), storage) {
        (Some("delivery"), ..) => {
            html! { <DeliveryTest study={load(name).await?.ready} served={launch.served} /> }
        }
        (Some("check"), ..) => notices::checked(name, &load(name).await?.warnings),
        (_, Some("export"), Some(storage)) => {
            let unfinished =
                sealing::seal(storage, sealing::Runs::Finished, None).await.map_err(unreadable)?;
            html! { <Desk storage={storage.clone()} {unfinished} /> }
        }
        _ => return Ok(None),
    }))
}
