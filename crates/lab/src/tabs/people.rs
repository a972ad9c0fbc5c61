//! The flow from started to analysed, with a switch for each rule and each participant.

use affectarium_analysis::{Report, Rule, Standing, Switch};
use affectarium_lab_model::holdings::Choice;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::state::Lab;
use crate::tab_props::ReportProps;
use crate::widgets::{button, document, switch, table};

const MAX_LISTED: usize = 100;
/// What a limit starts at when the study file has none.
const FIRST_LIMIT: f64 = 60.0;

#[function_component]
pub fn PeopleTab(ReportProps { lab, report }: &ReportProps) -> Html {
    let search = use_state(String::new);
    let oninput = {
        let search = search.setter();
        move |event: InputEvent| search.set(event.target_unchecked_into::<HtmlInputElement>().value())
    };
    let wanted = search.trim().to_lowercase();
    let mut listed: Vec<&Standing> =
        report.standings().iter().filter(|it| it.id.to_lowercase().contains(&wanted)).collect();
    listed.sort_by_key(|standing| standing.breaches.is_empty());
    let row = |standing: &&Standing| {
        let (lab, id, by_rules) = (lab.clone(), standing.id.clone(), standing.counts != standing.by_hand);
        let set = move |counts: bool| {
            lab.choose(Choice::Participant(id.clone(), (counts != by_rules).then_some(counts)))
        };
        let reasons = standing
            .breaches
            .iter()
            .map(|(_, how)| how.as_str())
            .chain(standing.by_hand.then_some("switched by hand"));
        vec![
            switch(html! { &standing.id }, standing.counts, set),
            standing.order.join(", ").into(),
            reasons.collect::<Vec<_>>().join("; ").into(),
        ]
    };
    let changed = report.standings().iter().any(|it| it.by_hand)
        || Rule::ALL.iter().map(|&it| report.rule(it)).any(|(planned, applied)| planned != applied);
    let resetting = lab.clone();
    let reset = move || resetting.choose(Choice::BackToPlan);
    html! {
        <div class="lab-columns">
            <div>{ document(&report.flow()) }</div>
            <div>
                <section class="lab-panel">
                    if report.standings().iter().any(|it| !it.order.is_empty()) {
                        <h2>{ "Exclude those who…" }</h2>
                        { for Rule::ALL.iter().filter(|&&it| it != Rule::ScreenedOut).map(|&it| rule(lab, report, it)) }
                    }
                    <p class="muted">{ "Any change from the study file's plan marks every result as exploratory." }</p>
                    if changed { { button("Back to the plan", "", reset) } }
                </section>
                <label class="field"><span>{ "Find a participant by id" }</span><input type="text" value={(*search).clone()} {oninput} /></label>
                { table("Each participant", &["Counts", "Order", "Flags"], listed.iter().take(MAX_LISTED).map(row)) }
                if listed.len() > MAX_LISTED {
                    <p class="muted">{ format!("These are the first {MAX_LISTED} of {}, those with flags first.", listed.len()) }</p>
                }
            </div>
        </div>
    }
}

fn rule(lab: &Lab, report: &Report, rule: Rule) -> Html {
    let (planned, applied) = report.rule(rule);
    let set = {
        let lab = lab.clone();
        move |switch: Switch| lab.choose(Choice::Rule(rule, switch))
    };
    let on =
        if rule.has_limit() && planned == Switch::Off { Switch::Seconds(FIRST_LIMIT) } else { Switch::On };
    let flagged =
        report.standings().iter().filter(|it| it.breaches.iter().any(|breach| breach.0 == rule)).count();
    let plan = match planned {
        Switch::Off => "not in the plan".into(),
        Switch::On => "planned".into(),
        Switch::Seconds(limit) => format!("planned at {limit} s"),
    };
    let label =
        html! { <>{ rule.label() }<small class="muted">{ format!(" {plan}; {flagged} flagged") }</small></> };
    let limit = if let Switch::Seconds(limit) = applied { Some(limit) } else { None }.map(|limit| {
        let set = set.clone();
        let onchange = move |event: Event| {
            let typed = event.target_unchecked_into::<HtmlInputElement>().value_as_number();
            set(Switch::Seconds(if (0.0..1e9).contains(&typed) { typed } else { limit }));
        };
        let name = format!("{}: limit in seconds", rule.label());
        html! { <p class="lab-limit"><input type="number" min="0" step="any" aria-label={name} value={limit.to_string()} {onchange} />{ " seconds" }</p> }
    });
    html! { <>{ switch(label, applied != Switch::Off, move |checked| set(if checked { on } else { Switch::Off })) }{ limit }</> }
}
