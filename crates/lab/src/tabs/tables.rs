//! The first rows of each table, with what each column is taken to hold, to be corrected.

use affectarium_analysis::{DecimalMark, ParticipantPer, PreviewColumn, Role, TableOptions};
use affectarium_lab_model::holdings::{Correction, Table};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::state::Lab;
use crate::widgets::{Menu, button, select, table};

/// A folder of logs may hold any number of other tables.
const MAX_TABLES: usize = 12;
const MAX_CELL_LETTERS: usize = 30;

type Correct = Callback<Correction>;

pub fn view(lab: &Lab) -> Html {
    let tables = lab.state().holdings.collection().tables();
    let is_alone = tables.len() == 1;
    let panel = |table: Table| {
        let (lab, corrected) = (lab.clone(), table.clone());
        let correct = Callback::from(move |correction| {
            lab.change(|state| {
                let outcome = state.holdings.correct(&corrected, correction);
                state.message = outcome.err().map(|fault| Err(fault.to_string()));
            })
        });
        let key = table.files[0].clone();
        html! { <TablePanel {key} {table} {is_alone} {correct} /> }
    };
    tables.into_iter().take(MAX_TABLES).map(panel).collect()
}

#[derive(PartialEq, Properties)]
struct PanelProps {
    table: Table,
    is_alone: bool,
    correct: Correct,
}

#[function_component]
fn TablePanel(PanelProps { table, is_alone, correct }: &PanelProps) -> Html {
    // It must not fold up at the moment when a correction takes effect.
    let open = *use_state(|| *is_alone || table.preview.refusal.is_some());
    let others = match table.files.len() - 1 {
        0 => String::new(),
        others => format!(" and {others} more like it"),
    };
    let status = match &table.preview.refusal {
        Some(refusal) => html! { <p class="notice">{ format!("It is not read yet: {refusal}.") }</p> },
        None => {
            html! { <p>{ "It is read as shown. Correct whatever is wrong, and the results follow." }</p> }
        }
    };
    let action = |label, class, correction: Correction| {
        let correct = correct.clone();
        button(label, class, move || correct.emit(correction.clone()))
    };
    html! {
        <details class="lab-panel lab-table" {open}>
            <summary><h2>{ format!("The columns of {}{others}", table.preview.file) }</h2></summary>
            <div role="status">{ status }</div>
            { columns(&table.preview.columns, correct) }
            <div class="lab-row">
                { sheet(&table.preview.sheets, correct) }
                { table.preview.participant_per.map(|per| participant_per(per, correct)) }
                { missing(&table.options.missing, correct) }
                { decimal_mark(table.options.decimal_mark, correct) }
            </div>
            { labels(&table.preview.labels, correct) }
            <div class="actions">
                if table.preview.suggestion.is_some() {
                    { action("Read it this way", "primary", Correction::Confirm) }
                }
                if table.options != TableOptions::default() {
                    { action("Undo my corrections", "", Correction::GuessAgain) }
                }
            </div>
        </details>
    }
}

fn columns(columns: &[PreviewColumn], correct: &Correct) -> Html {
    let head: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
    let roles = columns.iter().map(|column| role(column, correct)).collect();
    let cell = |column: &PreviewColumn, row: usize| {
        let mut letters = column.cells[row].chars();
        let start: String = letters.by_ref().take(MAX_CELL_LETTERS).collect();
        Html::from(if letters.next().is_some() { start + "…" } else { start })
    };
    let count = columns.first().map_or(0, |column| column.cells.len());
    let rows = (0..count).map(|row| columns.iter().map(|column| cell(column, row)).collect());
    table("What each column holds, and its first rows", &head, [roles].into_iter().chain(rows))
}

fn role(column: &PreviewColumn, correct: &Correct) -> Html {
    let wide = match &column.role {
        wide @ Role::Wide { .. } => wide.clone(),
        _ => Role::Wide { condition: column.name.clone(), item: None },
    };
    let roles = [
        ("Not used", Role::Ignored),
        ("Participant", Role::Participant),
        ("Condition", Role::Condition),
        ("Factor 1", Role::Factor(0)),
        ("Factor 2", Role::Factor(1)),
        ("Factor 3", Role::Factor(2)),
        ("Factor 4", Role::Factor(3)),
        ("Item", Role::Item),
        ("Ratings", Role::Value),
        ("Ratings in one condition", wide),
        ("Group", Role::Group),
        ("Pilot: yes or no", Role::Pilot),
        ("Simulated: yes or no", Role::Simulated),
    ];
    let names: Vec<String> = roles.iter().map(|(name, _)| name.to_string()).collect();
    let chosen = roles.iter().position(|(_, role)| *role == column.role).unwrap_or_default();
    let name = column.name.clone();
    let set = correct.reform(move |role| Correction::Role(name.clone(), role));
    let choose = set.reform(move |index: usize| roles[index].1.clone());
    html! {
        <>
            <label>
                <span class="visually-hidden">{ format!("{} holds", column.name) }</span>
                <Menu {names} {chosen} {choose} />
            </label>
            if let Role::Wide { condition, item } = &column.role {
                { wide_names(&column.name, condition, item, &set) }
            }
        </>
    }
}

fn wide_names(column: &str, condition: &str, item: &Option<String>, set: &Callback<Role>) -> Html {
    let filled = |text: String| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    let set_condition = set.reform({
        let (column, item) = (column.to_owned(), item.clone());
        move |text| Role::Wide { condition: filled(text).unwrap_or(column.clone()), item: item.clone() }
    });
    let set_item = set.reform({
        let condition = condition.to_owned();
        move |text| Role::Wide { condition: condition.clone(), item: filled(text) }
    });
    let label = |what: &'static str| html! { <>{ what }<span class="visually-hidden">{ format!(" of {column}") }</span></> };
    html! {
        <>
            { input(label("Condition"), "text", condition.into(), set_condition) }
            { input(label("Item"), "text", item.clone().unwrap_or_default(), set_item) }
        </>
    }
}

/// It reports what was typed once it is left, since a large table takes a moment to read again.
fn input(label: Html, kind: &'static str, value: String, set: Callback<String>) -> Html {
    let onchange = set.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().value());
    let step = (kind == "number").then_some("any");
    html! {
        <label class="field">
            <span>{ label }</span>
            <input type={kind} {step} {value} {onchange} autocomplete="off" />
        </label>
    }
}

/// A drop-down list of named values.
fn choice<T: Clone + PartialEq + 'static>(
    label: &'static str,
    offered: Vec<(String, T)>,
    chosen: &T,
    set: Callback<T>,
) -> Html {
    let (names, values): (Vec<String>, Vec<T>) = offered.into_iter().unzip();
    let chosen = values.iter().position(|value| value == chosen).unwrap_or_default();
    select(label, names, chosen, move |index| set.emit(values[index].clone()))
}

fn sheet(sheets: &[String], correct: &Correct) -> Option<Html> {
    let [shown, _, ..] = sheets else { return None };
    let mut offered: Vec<_> = sheets.iter().map(|sheet| (sheet.clone(), sheet.clone())).collect();
    offered.sort();
    Some(choice("Sheet", offered, shown, correct.reform(Correction::Sheet)))
}

fn participant_per(per: ParticipantPer, correct: &Correct) -> Html {
    let offered = vec![("Each row".into(), ParticipantPer::Row), ("Each file".into(), ParticipantPer::File)];
    choice("Without ids, one participant is", offered, &per, correct.reform(Correction::ParticipantPer))
}

fn missing(codes: &[String], correct: &Correct) -> Html {
    let label = "Codes for a missing rating, such as -99, 999";
    input(label.into(), "text", codes.join(", "), correct.reform(Correction::Missing))
}

fn decimal_mark(mark: Option<DecimalMark>, correct: &Correct) -> Html {
    let offered = vec![
        ("As the numbers suggest".into(), None),
        ("A point: 4.5".into(), Some(DecimalMark::Point)),
        ("A comma: 4,5".into(), Some(DecimalMark::Comma)),
    ];
    choice("Decimal mark", offered, &mark, correct.reform(Correction::DecimalMark))
}

fn labels(labels: &[(String, Option<f64>)], correct: &Correct) -> Option<Html> {
    // By their words, so that a field stays in its place when its number changes.
    let mut labels = labels.to_vec();
    labels.sort_by(|a, b| a.0.cmp(&b.0));
    let field = |(words, score): &(String, Option<f64>)| {
        let label = words.clone();
        let set = correct.reform(move |typed: String| Correction::Label(label.clone(), typed.parse().ok()));
        input(words.into(), "number", score.map(|score| score.to_string()).unwrap_or_default(), set)
    };
    (!labels.is_empty()).then(|| {
        html! {
            <fieldset>
                <legend>{ "The number for each answer in words" }</legend>
                <div class="lab-row">{ for labels.iter().map(field) }</div>
            </fieldset>
        }
    })
}
