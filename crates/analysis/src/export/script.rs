//! `analysis.R`: this study's design and plan as R values, above a script that is the same for every study.

use std::fmt::Write;

use crate::Report;
use crate::results::item::Item;
use crate::results::planned::Primary;
use crate::table::{Aim, Factor, combinations};

const SCRIPT: &str = include_str!("analysis.R");
/// Without a plan, so many of the ratings get a mixed model.
const UNPLANNED_MODELS: usize = 3;

/// In ASCII alone, so that R reads it alike in every locale, and nothing in it can end the string.
fn text(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        ' '..='~' if !"\"\\".contains(letter) => letter.to_string(),
        _ => format!("\\U{{{:x}}}", u32::from(letter).max(1)),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn vector(values: impl IntoIterator<Item = String>) -> String {
    format!("c({})", values.into_iter().collect::<Vec<_>>().join(", "))
}

fn texts<T: AsRef<str>>(all: impl IntoIterator<Item = T>) -> String {
    vector(all.into_iter().map(|it| text(it.as_ref())))
}

fn list(entries: impl IntoIterator<Item = String>) -> String {
    format!(
        "list({}\n)",
        entries.into_iter().map(|entry| format!("\n  {entry}")).collect::<Vec<_>>().join(",")
    )
}

/// A factor's name in formulas, unlike any column of the data and any other factor's.
fn column(factors: &[Factor], index: usize) -> String {
    format!(
        "f{}_{}",
        index + 1,
        factors[index].name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
    )
}

fn planned(report: &Report, factors: &[Factor], primary: &Primary) -> Option<String> {
    let (data, planned) = (primary.data.as_ref()?, &primary.planned);
    primary.finding.as_ref().ok()?.p()?;
    let item = report.items.iter().find(|item| item.id() == planned.item)?;
    let within = item.ratings.factors.iter().filter(|factor| factor.is_within());
    let needed = if item.is_incomplete && data.aim == Aim::Cells {
        1
    } else {
        within.map(|it| it.levels.len()).product()
    };
    let names = || data.cells.iter().map(|cell| &cell.name);
    let aim = match &data.aim {
        Aim::Cells => {
            let owner = factors.iter().position(|factor| names().all(|name| factor.level(name).is_some()));
            format!(
                "by = {}, levels = {}",
                text(&owner.map_or("condition".into(), |at| column(factors, at))),
                texts(names())
            )
        }
        Aim::Effect(term) => format!("effect = {}", texts(term.iter().map(|&at| column(factors, at)))),
        Aim::Contrast(weights) => {
            format!(
                "weights = {}",
                vector(names().zip(weights).map(|(name, weight)| format!("{} = {weight}", text(name))))
            )
        }
    };
    Some(format!(
        "list(item = {}, test = {}, needed = {needed}, {aim})",
        text(&planned.item),
        text(planned.kind().name())
    ))
}

fn outcome(report: &Report, item: &Item) -> String {
    let (items, reversed, ends) =
        match report.sample.catalogue.scales.iter().find(|scale| scale.score.id == item.id()) {
            Some(it) => (
                texts(&it.score.items),
                texts(&it.score.reversed),
                it.range.map_or(0.0, |(low, high)| low + high),
            ),
            None => (text(item.id()), "c()".into(), 0.0),
        };
    format!("list(name = {}, items = {items}, reversed = {reversed}, sum_of_ends = {ends})", text(item.id()))
}

pub fn write(report: &Report) -> String {
    let (catalogue, factors) = (&report.sample.catalogue, report.sample.catalogue.factors());
    let mut out = format!("# The analysis of {}, exported by Affectarium.\n", text(&catalogue.id));
    report.sample.stamp().into_iter().for_each(|stamp| _ = writeln!(out, "message({})", text(stamp)));
    let columns = factors.iter().enumerate().map(|(index, factor)| {
        format!(
            "{} = {}",
            column(&factors, index),
            texts(combinations(&factors).iter().map(|cell| &factor.levels[cell[index]]))
        )
    });
    let design =
        list([format!("condition = {}", texts(catalogue.condition_ids()))].into_iter().chain(columns));
    let within =
        texts((0..factors.len()).filter(|&at| factors[at].is_within()).map(|at| column(&factors, at)));
    let tests = list(report.primary.iter().filter_map(|primary| planned(report, &factors, primary)));
    let modelled = |(at, item): &(usize, &Item)| {
        catalogue.is_planned(item.id()) || report.primary.is_empty() && *at < UNPLANNED_MODELS
    };
    let outcomes =
        list(report.items.iter().enumerate().filter(modelled).map(|(_, item)| outcome(report, item)));
    out + &format!(
        "\ndesign <- {design}\nwithin <- {within}\nplanned <- {tests}\noutcomes <- {outcomes}\n\n{SCRIPT}"
    )
}
