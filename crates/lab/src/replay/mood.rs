//! The sum behind a hero's mood.

use affectarium_emotion::hero::{Account, Part};
use yew::prelude::*;

use super::scene::number;
use crate::widgets::table;

/// The parts of a mood and their sum, with the model's rule for them.
pub fn mood_table(caption: &str, account: &Account) -> Html {
    let row = |part: &Part| {
        let [weight, outlook, adds] = [part.weight, part.outlook, part.adds()].map(|value| number(value, 3));
        [part.kind.replace('_', " "), weight, outlook, adds, part.reason.clone()].map(Html::from).into()
    };
    let sum = number(account.parts.iter().map(Part::adds).sum(), 3);
    let total = vec![html! { <b>{ "Mood" }</b> }, "".into(), "".into(), html! { <b>{ sum }</b> }, "".into()];
    let head = ["Kind", "Weight", "Outlook", "Adds", "Because"];
    html! {
        <>
            if !account.parts.is_empty() {
                <div class="mood-terms">{ table(caption, &head, account.parts.iter().map(row).chain([total])) }</div>
            }
            <p class="muted">{ account.mood_rule }</p>
        </>
    }
}
