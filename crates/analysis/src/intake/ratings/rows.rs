//! From one file's rows to its ratings, with names as they were spelled.

use std::collections::{BTreeMap, BTreeSet};

use super::MAX_RATINGS;
use super::answers::{Answer, Answers};
use super::factors::LEVEL_GAP;
use super::fault::{Assumption, Fault, quoted};
use super::grid::{Grid, Row};
use super::layout::{Ground, Layout};
use super::numerals::{Form, is_missing_mark, roughly};
use super::options::{ParticipantPer, Role};
use super::spelling::{header_key, name_key, tidy};
use crate::{counted, file_name};

/// As people type it, and as spreadsheets in many languages write TRUE and FALSE.
const YES: &str = "true t yes y x pilot simulated preview wahr ja vrai oui verdadero sí si verdadeiro sim vero \
    waar sant sann sand tosi prawda pravda igaz doğru истина";
const NO: &str = "false f no n real main anonymous falsch nein faux non falso não nao onwaar nee falskt usann \
    falsk epätosi fałsz nepravda hamis yanlış ложь";
/// What people call the rows that they add under a table, and then those that may follow one.
const SUMMARIES: &str = "mean average total sum median mittelwert média";
const FURTHER_SUMMARIES: &str = "sd stdev stddev standarddeviation se sem variance n count min max";

/// The ratings in one file.
#[derive(Debug, Default)]
pub struct Ratings {
    pub file: String,
    /// Whether the file names its participants, so that another file may name the same ones.
    pub has_ids: bool,
    pub people: Vec<Person>,
    /// The names of its factors' columns. With any, a condition's name is its levels, joined by [`LEVEL_GAP`].
    pub factors: Vec<String>,
    /// Of conditions and items.
    pub names: Vec<String>,
    pub ratings: Vec<Rating>,
    pub assumptions: Vec<Assumption>,
}

#[derive(Debug, Default)]
pub struct Person {
    pub id: String,
    /// Their first.
    pub line: usize,
    pub pilot: bool,
    pub simulated: bool,
    pub group: Option<String>,
}

/// Its indices are into [`Ratings::people`] and [`Ratings::names`].
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub person: usize,
    pub condition: usize,
    pub item: usize,
    pub value: f64,
    pub line: usize,
}

pub fn read(file: &str, grid: &Grid, layout: &Layout, answers: &Answers) -> Result<Ratings, Fault> {
    let factors = layout.factor_columns().iter().map(|&column| grid.columns[column].name.clone()).collect();
    let ratings = Ratings {
        factors,
        file: file.into(),
        has_ids: layout.participant_per.is_none(),
        ..Ratings::default()
    };
    let mut reader = Reader {
        grid,
        layout,
        answers,
        rating_columns: layout.rating_columns(),
        ratings,
        people: BTreeMap::new(),
        names: BTreeMap::new(),
        forms: BTreeSet::new(),
        unclear_flags: BTreeSet::new(),
        missing: BTreeMap::new(),
    };
    let mut after_summary = false;
    for row in &grid.rows {
        after_summary = reader.is_summary(row, after_summary);
        match after_summary {
            true => reader.notice(format!("line {} was taken for a summary, and left out", row.line)),
            false => reader.row(row)?,
        }
    }
    reader.finish()
}

struct Reader<'a> {
    grid: &'a Grid,
    layout: &'a Layout,
    answers: &'a Answers<'a>,
    rating_columns: Vec<usize>,
    ratings: Ratings,
    /// The index of each id, and of each name.
    people: BTreeMap<String, usize>,
    names: BTreeMap<String, usize>,
    /// What has been remarked on already.
    forms: BTreeSet<Form>,
    unclear_flags: BTreeSet<usize>,
    /// How often each mark of a missing rating was met.
    missing: BTreeMap<&'a str, usize>,
}

impl<'a> Reader<'a> {
    fn notice(&mut self, reason: String) {
        self.ratings.assumptions.push(Assumption::notice(&self.ratings.file, reason));
    }

    fn note(&mut self, reason: String) {
        self.ratings.assumptions.push(Assumption::note(&self.ratings.file, reason));
    }

    fn is_summary(&self, row: &Row, after_summary: bool) -> bool {
        let key = header_key(row.cell(self.layout.column(&Role::Participant).unwrap_or(0)));
        let among = |words: &str| words.split(' ').any(|word| word == key);
        let is_condition = !self.ratings.has_ids && self.layout.roles[0] == Role::Condition;
        !is_condition && (among(SUMMARIES) || (after_summary && among(FURTHER_SUMMARIES)))
    }

    /// The row's cell in the column of a role, which must be filled if there is such a column.
    fn text(&self, row: &Row, role: &Role, what: &'static str) -> Result<Option<String>, Fault> {
        match self.layout.column(role).map(|column| tidy(row.cell(column))) {
            Some(text) if text.is_empty() => Err(Fault::EmptyCell { line: row.line, what }),
            text => Ok(text),
        }
    }

    fn row(&mut self, row: &'a Row) -> Result<(), Fault> {
        let person = self.person(row)?;
        let levels: Vec<String> =
            self.layout.factor_columns().iter().map(|&column| tidy(row.cell(column))).collect();
        if levels.iter().any(String::is_empty) {
            return Err(Fault::EmptyCell { line: row.line, what: "level" });
        }
        let crossed = (!levels.is_empty()).then(|| levels.join(LEVEL_GAP));
        let row_condition = self.text(row, &Role::Condition, "condition")?.or(crossed);
        let row_item = self.text(row, &Role::Item, "item")?;
        for column in self.rating_columns.clone() {
            let Some(value) = self.value(row, column)? else { continue };
            let header = &self.grid.columns[column].name;
            let (condition, item) = match (&self.layout.roles[column], &row_item) {
                (Role::Wide { condition, item }, _) => (
                    Some(condition),
                    item.as_ref().or(row_item.as_ref()).map_or("rating".into(), String::clone),
                ),
                (_, None) => (row_condition.as_ref(), header.clone()),
                (_, Some(item)) if self.rating_columns.len() > 1 => {
                    (row_condition.as_ref(), format!("{item} {header}"))
                }
                (_, Some(item)) => (row_condition.as_ref(), item.clone()),
            };
            let condition = self.name(condition.ok_or(Fault::NoColumn("conditions"))?);
            let item = self.name(&item);
            self.ratings.ratings.push(Rating { person, condition, item, value, line: row.line });
        }
        if self.ratings.ratings.len() > MAX_RATINGS {
            return Err(Fault::TooMany { what: "rating", limit: MAX_RATINGS });
        }
        Ok(())
    }

    fn name(&mut self, name: &str) -> usize {
        *self.names.entry(name.into()).or_insert_with(|| {
            self.ratings.names.push(name.into());
            self.ratings.names.len() - 1
        })
    }

    fn person(&mut self, row: &Row) -> Result<usize, Fault> {
        let id = match self.layout.participant_per {
            None => self.text(row, &Role::Participant, "participant")?.unwrap_or_default(),
            Some(ParticipantPer::Row) => format!("line {}", row.line),
            Some(ParticipantPer::File) => file_name(&self.ratings.file).into(),
        };
        let index = *self.people.entry(id.clone()).or_insert_with(|| {
            self.ratings.people.push(Person { id, line: row.line, ..Person::default() });
            self.ratings.people.len() - 1
        });
        // The exports have these columns, and a simulated run must not turn real by being read again.
        let [pilot, simulated] = [Role::Pilot, Role::Simulated].map(|role| self.flag(row, &role));
        let person = &mut self.ratings.people[index];
        person.pilot |= pilot;
        person.simulated |= simulated;
        let group = self.layout.column(&Role::Group).map(|column| tidy(row.cell(column)));
        let group = group.filter(|group| !is_missing_mark(group) || group.eq_ignore_ascii_case("none"));
        match (group, &person.group) {
            (Some(group), Some(earlier)) if name_key(&group) != name_key(earlier) => {
                let (participant, earlier) = (person.id.clone(), earlier.clone());
                return Err(Fault::TwoGroups { line: row.line, participant, group, earlier });
            }
            (group, None) => person.group = group,
            (_, Some(_)) => {}
        }
        Ok(index)
    }

    /// Only a clear yes counts. The first cell of a column that is no clear no either is pointed out.
    fn flag(&mut self, row: &Row, role: &Role) -> bool {
        let Some(column) = self.layout.column(role) else { return false };
        let cell = name_key(&tidy(row.cell(column)));
        let among = |words: &str| words.split(' ').any(|word| word == cell);
        if among(YES) || roughly(&cell) == Some(1.0) {
            return true;
        }
        let is_no = among(NO) || roughly(&cell) == Some(0.0) || is_missing_mark(&cell);
        if !is_no && self.unclear_flags.insert(column) {
            self.notice(format!(
                "on line {}, \"{}\" under \"{}\" is neither yes nor no, so such rows count as real participants",
                row.line,
                row.cell(column),
                self.grid.columns[column].name
            ));
        }
        false
    }

    fn value(&mut self, row: &'a Row, column: usize) -> Result<Option<f64>, Fault> {
        let (text, line) = (row.cell(column), row.line);
        let answer = self.answers.get(text);
        match answer {
            Answer::Missing => *self.missing.entry(text).or_default() += 1,
            Answer::Unreadable(fault) => {
                let cell = match self.rating_columns.len() {
                    1 => format!("\"{text}\""),
                    _ => format!("\"{text}\" under \"{}\"", self.grid.columns[column].name),
                };
                return Err(Fault::Number { line, cell, fault });
            }
            Answer::Number(number, form) if self.forms.insert(form) => {
                let read =
                    format!("on line {line}, \"{text}\" was read as {number}, and its like in the same way");
                match form {
                    Form::Plain => {}
                    Form::DecimalComma | Form::Thousands => self.note(read),
                    Form::GuessedDecimals | Form::GuessedThousands => {
                        self.notice(format!("{read}; if that is wrong, declare the decimal mark"))
                    }
                }
            }
            Answer::Number(..) | Answer::Labelled(_) | Answer::Guessed(_) => {}
        }
        Ok(answer.number())
    }

    fn finish(mut self) -> Result<Ratings, Fault> {
        if self.ratings.ratings.is_empty() {
            return Err(Fault::NoRatings);
        }
        if let [sheet, others @ ..] = &self.grid.sheets[..]
            && !others.is_empty()
        {
            self.notice(format!("the sheet \"{sheet}\" was read, and not {}", quoted(others)));
        }
        if self.layout.ground != Ground::Stated {
            self.notice(format!("the columns were guessed: {}", self.layout.describe(self.grid)));
        }
        let labels = self.answers.labels();
        let scores = labels.iter().filter_map(|(label, score)| Some(format!("{label} = {}", (*score)?)));
        let scores = scores.collect::<Vec<_>>().join(", ");
        if self.answers.has_guessed_labels() {
            self.notice(format!("the answers' numbers were guessed: {scores}"));
        } else if !labels.is_empty() {
            self.note(format!("the answers were counted as {scores}"));
        }
        if !self.missing.is_empty() {
            let marks: Vec<&str> = self.missing.keys().copied().filter(|mark| !mark.is_empty()).collect();
            let marked =
                if marks.is_empty() { String::new() } else { format!(", counting {}", quoted(&marks)) };
            self.note(format!("{} had no value{marked}", counted(self.missing.values().sum(), "cell")));
        }
        Ok(self.ratings)
    }
}
