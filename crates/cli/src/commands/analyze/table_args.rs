//! The options that say how a table is read, and the command that would read one that was refused.

use std::collections::BTreeSet;

use affectarium_analysis::{DecimalMark, ParticipantPer, Preview, Role, TableOptions};
use anyhow::{Result, ensure};

/// How many differently refused tables get advice.
const MAX_ADVICE: usize = 3;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading a table (what is not given is guessed)")]
pub struct TableArgs {
    /// The column of participants' ids
    #[arg(long, value_name = "COLUMN")]
    participant: Option<String>,
    /// For a table without ids: whether each row or each file is one participant
    #[arg(long, value_name = "UNIT", conflicts_with = "participant")]
    participant_per: Option<Unit>,
    /// The column that names each row's condition
    #[arg(long, value_name = "COLUMN")]
    condition: Option<String>,
    /// The columns that name each row's level of up to four factors, in place of a column of conditions
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', conflicts_with_all = ["condition", "wide"])]
    factors: Vec<String>,
    /// The column that names each row's question
    #[arg(long, value_name = "COLUMN")]
    item: Option<String>,
    /// A column of ratings in the row's condition. Repeat it for a column for each question
    #[arg(long, value_name = "COLUMN")]
    value: Vec<String>,
    /// A column of ratings in one condition, which by default has the column's name. Repeat it for each
    #[arg(long, value_name = "COLUMN[=[ITEM:]CONDITION]", value_parser = wide)]
    wide: Vec<(String, Role)>,
    /// The column of participants' groups
    #[arg(long, value_name = "COLUMN")]
    group: Option<String>,
    /// The column that says yes for a pilot
    #[arg(long, value_name = "COLUMN")]
    pilot_column: Option<String>,
    /// The column that says yes for a simulated participant
    #[arg(long, value_name = "COLUMN")]
    simulated_column: Option<String>,
    /// A column to take nothing from
    #[arg(long, value_name = "COLUMN")]
    ignore: Vec<String>,
    /// Numbers or words that stand for a missing rating, such as -99,999
    #[arg(long, value_name = "CODES", value_delimiter = ',', allow_hyphen_values = true)]
    missing: Vec<String>,
    /// The number for an answer in words. Repeat it for each
    #[arg(long = "label", value_name = "WORDS=NUMBER", value_parser = label)]
    labels: Vec<(String, f64)>,
    /// The decimal mark, for numbers such as 1,250
    #[arg(long, value_name = "MARK")]
    decimal: Option<Mark>,
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Unit {
    Row,
    File,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mark {
    Point,
    Comma,
}

fn wide(text: &str) -> Result<(String, Role), &'static str> {
    let Some((column, meaning)) = text.rsplit_once('=') else {
        return Ok((text.into(), Role::Wide { condition: text.into(), item: None }));
    };
    let (item, condition) =
        meaning.rsplit_once(':').map_or((None, meaning), |(item, rest)| (Some(item), rest));
    if condition.trim().is_empty() || item.is_some_and(|item| item.trim().is_empty()) {
        return Err("write COLUMN, COLUMN=CONDITION or COLUMN=ITEM:CONDITION");
    }
    Ok((column.into(), Role::Wide { condition: condition.into(), item: item.map(String::from) }))
}

fn label(text: &str) -> Result<(String, f64), &'static str> {
    let parsed =
        text.rsplit_once('=').and_then(|(words, number)| Some((words.into(), number.trim().parse().ok()?)));
    parsed
        .filter(|(_, number): &(String, f64)| number.abs() < 1e50)
        .ok_or("write it as in 'Strongly agree=5'")
}

impl TableArgs {
    pub fn options(&self) -> Result<TableOptions> {
        let named = [
            (self.participant.as_slice(), Role::Participant),
            (self.condition.as_slice(), Role::Condition),
            (self.item.as_slice(), Role::Item),
            (&self.value, Role::Value),
            (self.group.as_slice(), Role::Group),
            (self.pilot_column.as_slice(), Role::Pilot),
            (self.simulated_column.as_slice(), Role::Simulated),
            (&self.ignore, Role::Ignored),
        ];
        let named =
            named.iter().flat_map(|(columns, role)| columns.iter().map(|name| (name.clone(), role.clone())));
        let factors =
            self.factors.iter().enumerate().map(|(place, name)| (name.trim().into(), Role::Factor(place)));
        let mut options = TableOptions::default();
        for (column, role) in named.chain(self.wide.iter().cloned()).chain(factors) {
            ensure!(
                options.columns.insert(column.clone(), role).is_none(),
                "the column \"{column}\" is named twice"
            );
        }
        options.participant_per = self.participant_per.map(|unit| match unit {
            Unit::Row => ParticipantPer::Row,
            Unit::File => ParticipantPer::File,
        });
        options.missing = self.missing.clone();
        options.labels.extend(self.labels.iter().cloned());
        options.decimal_mark = self.decimal.map(|mark| match mark {
            Mark::Point => DecimalMark::Point,
            Mark::Comma => DecimalMark::Comma,
        });
        options.sheet = self.sheet.clone();
        Ok(options)
    }
}

/// For the tables that were refused under the options `given`: lines that say what to run instead.
pub fn advice(previews: &[Preview], given: &TableOptions) -> Vec<String> {
    let refused: Vec<&Preview> = previews.iter().filter(|preview| preview.refusal.is_some()).collect();
    let mut seen = BTreeSet::new();
    let all = refused.iter().map(|preview| match &preview.suggestion {
        Some(suggestion) => confirming(preview, suggestion, given, &refused),
        None => correcting(preview, given),
    });
    all.filter(|lines| seen.insert(lines.clone())).take(MAX_ADVICE).flatten().collect()
}

fn confirming(
    preview: &Preview,
    suggestion: &TableOptions,
    given: &TableOptions,
    all: &[&Preview],
) -> Vec<String> {
    let mut more = Vec::new();
    if suggestion.participant_per != given.participant_per && suggestion.participant_per.is_some() {
        // Several files that are alike and have no ids are most likely one person's each.
        let names =
            |preview: &Preview| Vec::from_iter(preview.columns.iter().map(|column| column.name.clone()));
        let alike = all.iter().filter(|other| names(other) == names(preview)).count();
        more.extend(["--participant-per".into(), if alike > 1 { "file" } else { "row" }.into()]);
    }
    for column in &preview.columns {
        if suggestion.columns.contains_key(&column.name) && !given.columns.contains_key(&column.name) {
            more.extend(flag(&column.name, &column.role).into_iter().flatten());
        }
    }
    vec!["If that guess is right, this reads it; if not, correct the options:".into(), command(more)]
}

/// No command is sure to work, since only the experimenter knows what a word stands for.
fn correcting(preview: &Preview, given: &TableOptions) -> Vec<String> {
    if preview.labels.iter().all(|(_, score)| score.is_some()) {
        return vec!["`affectarium analyze --help` lists the options that say how a table is read.".into()];
    }
    // Declaring one label turns the guessing of the others off.
    let open = preview.labels.iter().filter(|(_, score)| score.is_none() || given.labels.is_empty());
    let flags = open.flat_map(|(words, score)| {
        ["--label".into(), format!("{words}={}", score.map_or("NUMBER".into(), |score| score.to_string()))]
    });
    let lead = "Put in each answer's number, or use --missing for one that is no rating:";
    vec![lead.into(), command(flags.collect())]
}

fn flag(column: &str, role: &Role) -> Option<[String; 2]> {
    let (flag, value) = match role {
        Role::Participant => ("--participant", column.into()),
        Role::Condition => ("--condition", column.into()),
        Role::Item => ("--item", column.into()),
        Role::Value => ("--value", column.into()),
        Role::Group => ("--group", column.into()),
        Role::Pilot => ("--pilot-column", column.into()),
        Role::Simulated => ("--simulated-column", column.into()),
        Role::Wide { condition, item: None } if condition == column && !column.contains('=') => {
            ("--wide", column.into())
        }
        Role::Wide { condition, item } => {
            let plain = |name: &str| name.replace(['=', ':'], " ");
            let item = item.as_deref().map(|item| plain(item) + ":").unwrap_or_default();
            ("--wide", format!("{column}={item}{}", plain(condition)))
        }
        _ => return None,
    };
    Some([flag.into(), value])
}

/// The command that is running, with more flags, each followed by its value.
fn command(more: Vec<String>) -> String {
    let typed = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    // A value that starts with a minus would pass for a flag.
    let more = more
        .chunks(2)
        .flat_map(|pair| if pair[1].starts_with('-') { vec![pair.join("=")] } else { pair.into() });
    let words: Vec<String> = typed.chain(more).collect();
    format!("  {}", shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default())
}
