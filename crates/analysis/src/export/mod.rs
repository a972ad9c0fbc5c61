//! The files that leave the lab: tables, a codebook, plots, the report and a Psych-DS dataset.

mod archive;
mod judgements;
mod script;
pub(crate) mod sheet;
mod tables;

use std::collections::BTreeSet;

use affectarium_study::format::Response;
use serde_json::json;

use crate::{Report, printable_json};
pub use archive::Archive;
use sheet::Sheet;

/// A file to save.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExportFile {
    /// A relative path with forward slashes, safe on any system.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// Makes a report's files.
pub struct Exports<'a> {
    report: &'a Report,
    sheets: Vec<Sheet>,
    recruiter_ids: bool,
}

/// An answer as one text.
pub(crate) fn spelled(value: &Response) -> String {
    match value {
        Response::Number(number) => number.to_string(),
        Response::Text(text) => text.clone(),
        Response::Choices(choices) => choices.join("|"),
    }
}

pub(crate) fn file(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> ExportFile {
    ExportFile { name: name.into(), bytes: bytes.into() }
}

fn plain(name: &str, gap: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let joined: String = words.collect::<Vec<_>>().join(gap).chars().take(80).collect();
    if joined.is_empty() { "study".into() } else { joined }
}

impl<'a> Exports<'a> {
    /// Recruiters' ids can identify people, so they go only into `participants.csv` and the approvals, and only if asked for.
    pub fn new(report: &'a Report, recruiter_ids: bool) -> Self {
        Self { report, sheets: tables::sheets(report, recruiter_ids), recruiter_ids }
    }

    /// What to put before a file's name when it is saved on its own, such as `line-simulated-`.
    pub fn prefix(&self) -> String {
        let stamp =
            self.report.sample.stamp().map(|stamp| format!(" {}", stamp.to_lowercase())).unwrap_or_default();
        plain(&(self.report.sample.catalogue.id.clone() + &stamp), "-") + "-"
    }

    /// The CSV files, the codebook last.
    pub fn tables(&self) -> Vec<ExportFile> {
        let codebook = tables::codebook(self.report, &self.sheets);
        self.sheets
            .iter()
            .chain([&codebook])
            .map(|it| file(format!("{}.csv", it.name), it.to_csv(true)))
            .collect()
    }

    /// The names of [`Exports::tables`], without writing them.
    pub fn table_names(&self) -> Vec<String> {
        self.sheets
            .iter()
            .map(|sheet| sheet.name)
            .chain(["codebook"])
            .map(|name| format!("{name}.csv"))
            .collect()
    }

    /// The self-contained report.
    pub fn report(&self) -> ExportFile {
        file("report.html", self.report.document().to_html())
    }

    /// `analysis.R`, which repeats the planned tests from `long.csv`, and fits an ordinal mixed model.
    pub fn script(&self) -> ExportFile {
        file("analysis.R", script::write(self.report))
    }

    /// `method.md`, the method section of a paper.
    pub fn method(&self) -> ExportFile {
        file("method.md", self.report.method().to_markdown())
    }

    /// The tables as a zipped Psych-DS dataset. It is made to be published, and so never has recruiters' ids.
    pub fn psych_ds(&self) -> ExportFile {
        if self.recruiter_ids {
            return Self::new(self.report, false).psych_ds();
        }
        let catalogue = &self.report.sample.catalogue;
        let mut named = BTreeSet::new();
        let columns = self.sheets.iter().flat_map(|sheet| &sheet.columns).filter(|it| named.insert(&it.name));
        let variables =
            columns.map(|it| json!({ "@type": "PropertyValue", "name": it.name, "description": it.about }));
        let stamp = self.report.sample.stamp().map(|stamp| format!(" ({stamp})")).unwrap_or_default();
        let about = format!(
            "Data of the study {}, exported by Affectarium {}.",
            catalogue.id,
            env!("CARGO_PKG_VERSION")
        );
        let description = json!({
            "@context": "https://schema.org/",
            "@type": "Dataset",
            "name": catalogue.title.clone() + &stamp,
            "description": ([vec![about], self.report.notices()].concat().join(" ")),
            "variableMeasured": variables.collect::<Vec<_>>(),
        });
        let mut files = vec![file("dataset_description.json", printable_json(&description) + "\n")];
        let study = plain(&catalogue.id, "");
        files.extend(
            self.sheets
                .iter()
                .map(|it| file(format!("data/study-{study}_table-{}_data.csv", it.name), it.to_csv(false))),
        );
        files.push(file(
            "documentation/codebook.csv",
            tables::codebook(self.report, &self.sheets).to_csv(true),
        ));
        zipped("psych-ds.zip", &files)
    }

    /// Every file: the above, the results as JSON, and each plot as SVG.
    pub fn all(&self) -> Vec<ExportFile> {
        let document = self.report.document();
        let results = file("results.json", printable_json(&self.report.to_json()) + "\n");
        let plots = document.figures().zip(1..).map(|(it, number)| {
            file(format!("plots/{number:02}-{}.svg", plain(&it.name, "-")), it.svg.clone())
        });
        let head =
            [file("report.html", document.to_html()), results, self.method(), self.script(), self.psych_ds()];
        let approvals = self.recruiter_ids.then(|| self.report.approvals()).filter(|it| it.has_ids());
        let approvals = approvals.into_iter().flat_map(|it| [it.list(), it.table()]);
        head.into_iter().chain(self.tables()).chain(approvals).chain(plots).collect()
    }

    /// [`Exports::all`] in one zip.
    pub fn all_zipped(&self) -> ExportFile {
        zipped("results.zip", &self.all())
    }
}

fn zipped(name: &str, files: &[ExportFile]) -> ExportFile {
    let zip = affectarium_pack::zip(files.iter().map(|file| (file.name.clone(), &file.bytes)));
    file(name, zip.expect("files of distinct names can be zipped in memory"))
}
