//! Guesses what a table's columns hold: by their names, and failing that by their cells.

use std::collections::{BTreeMap, BTreeSet};

use affectarium_stats as stats;

use super::fault::Fault;
use super::grid::{Grid, Row};
use super::headers::{ROLE_NAMES, is_background, is_time};
use super::layout::{Ground, Layout};
use super::numerals::{is_missing_mark, roughly};
use super::options::{ParticipantPer, Role, TableOptions};
use super::{MAX_CONDITIONS, MAX_ITEMS, labels};

/// How many of a column's cells tell whether it holds ratings.
const SAMPLED_CELLS: usize = 500;
/// The largest point of an ordinary rating scale.
const SCALE_END: f64 = 11.0;

pub fn layout(grid: &Grid, options: &TableOptions) -> Result<Layout, Fault> {
    let mut guess = Guess { grid, roles: vec![None; grid.columns.len()], ground: Ground::Stated };
    for (name, role) in &options.columns {
        let known = || grid.columns.iter().map(|header| header.name.clone()).collect();
        let absent = || Fault::NoSuch { what: "column", name: name.clone(), known: known() };
        guess.roles[grid.column(name).ok_or_else(absent)?] = Some(role.clone());
    }
    guess.by_names(options)?;
    let participant_per = match guess.column(&Role::Participant) {
        Some(_) => None,
        None => options.participant_per.or_else(|| guess.participant()),
    };
    if guess.column(&Role::Condition).is_none() && !guess.is_wide() && !guess.has_factors() {
        guess.conditions();
    }
    if !guess.has_ratings() {
        for column in guess.rating_candidates() {
            guess.assign(column, Role::Value, Ground::Likely);
        }
    }
    if guess.column(&Role::Item).is_none() && !guess.has_factors() {
        guess.item();
    }
    let roles = guess.roles.into_iter().map(|role| role.unwrap_or(Role::Ignored)).collect();
    Ok(Layout { roles, participant_per, ground: guess.ground })
}

struct Guess<'a> {
    grid: &'a Grid,
    /// By column; `None` while it is open.
    roles: Vec<Option<Role>>,
    ground: Ground,
}

impl Guess<'_> {
    fn assign(&mut self, column: usize, role: Role, ground: Ground) {
        self.roles[column] = Some(role);
        self.ground = self.ground.max(ground);
    }

    fn has_factors(&self) -> bool {
        self.roles.iter().any(|role| matches!(role, Some(Role::Factor(_))))
    }

    fn by_names(&mut self, options: &TableOptions) -> Result<(), Fault> {
        for (role, names) in ROLE_NAMES {
            let settled = self.column(&role).is_some()
                || (role == Role::Participant && options.participant_per.is_some())
                || (role == Role::Condition && self.has_factors())
                || (matches!(role, Role::Value | Role::Condition) && self.is_wide());
            if settled {
                continue;
            }
            let Some((place, name)) =
                names.split(' ').enumerate().find(|(_, name)| !self.named(name).is_empty())
            else {
                continue;
            };
            let [column] = self.named(name)[..] else { return Err(Fault::SameName(name.into())) };
            let ours = place == 0 || name == "participantid";
            self.assign(column, role, if ours { Ground::Stated } else { Ground::Likely });
        }
        // Qualtrics lists the experimenter's own previews among the responses.
        if let [channel] = self.named("distributionchannel")[..]
            && self.column(&Role::Pilot).is_none()
            && self.grid.cells(channel).any(|cell| cell == "preview")
        {
            self.assign(channel, Role::Pilot, Ground::Likely);
        }
        Ok(())
    }

    /// The first column, if it has several names or rising whole numbers. Otherwise there are no ids.
    fn participant(&mut self) -> Option<ParticipantPer> {
        self.ground = Ground::Doubtful;
        let numbers: Option<Vec<u64>> = self.grid.cells(0).map(|cell| cell.parse().ok()).collect();
        let like_ids = numbers.map_or_else(|| !self.holds_ratings(0), |numbers| numbers.is_sorted());
        if self.roles[0].is_some() || is_time(&self.grid.columns[0].key) || !like_ids || self.levels(0) < 3 {
            return Some(ParticipantPer::Row);
        }
        self.roles[0] = Some(Role::Participant);
        None
    }

    /// Without a column of that name, the conditions are either the columns of a wide table or under another name.
    fn conditions(&mut self) {
        let candidates = self.rating_candidates();
        let one_row_each = !self.has_repeats(&[Role::Participant, Role::Item]);
        if !self.has_ratings() && candidates.len() > 1 && one_row_each {
            return self.wide(&candidates);
        }
        let mut factors = self.factors(MAX_CONDITIONS);
        // Words are likelier to name conditions than numbers are.
        factors.sort_by_key(|column| candidates.contains(column));
        // A melted table calls its conditions "variable".
        let melted = self.column(&Role::Item).filter(|&column| self.grid.columns[column].key == "variable");
        let within = factors.iter().copied().find(|&column| self.varies(column, &[Role::Participant]));
        let is_only_rating = |column: &usize| !self.has_ratings() && candidates == [*column];
        let within = within.filter(|column| !is_only_rating(column));
        let between = factors.first().copied().filter(|column| !is_only_rating(column));
        match (within.or(melted), self.column(&Role::Group), between) {
            // With several rows for each person, the conditions are likelier to be missing than to be the groups.
            (None, Some(group), _) => self.assign(
                group,
                Role::Condition,
                if one_row_each { Ground::Likely } else { Ground::Doubtful },
            ),
            (Some(column), ..) | (_, _, Some(column)) => {
                self.assign(column, Role::Condition, Ground::Doubtful)
            }
            (None, None, None) => {}
        }
    }

    /// Columns such as "A" and "B", or such as "liking_A" and "liking_B".
    fn wide(&mut self, candidates: &[usize]) {
        let grid = self.grid;
        let parts = |&column: &usize| {
            let (start, end) = grid.columns[column].name.rsplit_once(['_', '.'])?;
            (!start.is_empty() && !end.is_empty()).then_some((column, start, end))
        };
        let split: Vec<_> = candidates.iter().filter_map(parts).collect();
        let starts = split.iter().map(|(_, start, _)| start).collect::<BTreeSet<_>>().len();
        let ends = split.iter().map(|(_, _, end)| end).collect::<BTreeSet<_>>().len();
        // A column of a few words may well be the conditions, and these columns the items.
        let rival = self.factors(MAX_CONDITIONS).iter().any(|column| !candidates.contains(column));
        let ground = |clear: bool| if clear && !rival { Ground::Likely } else { Ground::Doubtful };
        if split.len() < 2 || (starts == split.len() && ends == split.len()) {
            let ground = ground(self.on_one_scale(candidates));
            for &column in candidates {
                let condition = grid.columns[column].name.clone();
                self.assign(column, Role::Wide { condition, item: None }, ground);
            }
            return;
        }
        // With several of each, nothing says which part is the condition.
        let ground = ground(split.len() == candidates.len() && (starts == 1 || ends == 1));
        for (column, start, end) in split {
            let (item, condition) = if ends == 1 { (end, start) } else { (start, end) };
            self.assign(column, Role::Wide { condition: condition.into(), item: Some(item.into()) }, ground);
        }
    }

    /// Answers to different questions must not be averaged as if they were repeats.
    fn item(&mut self) {
        let most = MAX_ITEMS.min(self.grid.rows.len() / 2);
        let tells_repeats_apart =
            |column: &usize| self.varies(*column, &[Role::Participant, Role::Condition]);
        if let Some(column) = self.factors(most).into_iter().find(tells_repeats_apart) {
            self.assign(column, Role::Item, Ground::Doubtful);
        }
    }

    fn column(&self, role: &Role) -> Option<usize> {
        self.roles.iter().position(|other| other.as_ref() == Some(role))
    }

    fn has_ratings(&self) -> bool {
        self.roles.iter().flatten().any(Role::holds_ratings)
    }

    fn is_wide(&self) -> bool {
        self.roles.iter().flatten().any(|role| matches!(role, Role::Wide { .. }))
    }

    fn open(&self) -> impl Iterator<Item = usize> {
        (0..self.roles.len()).filter(|&column| self.roles[column].is_none())
    }

    fn named(&self, key: &str) -> Vec<usize> {
        self.open().filter(|&column| self.grid.columns[column].key == key).collect()
    }

    /// The open columns that have a name, and not one that is known to be beside the point.
    fn unexplained(&self) -> impl Iterator<Item = usize> {
        self.open().filter(|&column| {
            let key = &self.grid.columns[column].key;
            !key.is_empty() && !is_background(key)
        })
    }

    fn rating_candidates(&self) -> Vec<usize> {
        self.unexplained().filter(|&column| self.holds_ratings(column)).collect()
    }

    /// The unexplained columns that are filled throughout, with a few different values.
    fn factors(&self, most: usize) -> Vec<usize> {
        let is_factor = |&column: &usize| {
            let levels = self.levels(column);
            (2..=most).contains(&levels)
                && levels < self.grid.rows.len()
                && self.grid.cells(column).all(|cell| !cell.is_empty())
        };
        self.unexplained().filter(is_factor).collect()
    }

    fn sample(&self, column: usize) -> impl Iterator<Item = &str> {
        self.grid.cells(column).filter(|cell| !is_missing_mark(cell)).take(SAMPLED_CELLS)
    }

    /// Most cells are enough, so that a typing error is reported and doesn't make its column vanish.
    fn holds_ratings(&self, column: usize) -> bool {
        let ratings = self.sample(column).filter(|cell| roughly(cell).is_some() || labels::is_known(cell));
        2 * ratings.count() > self.sample(column).count()
    }

    fn on_one_scale(&self, columns: &[usize]) -> bool {
        let median =
            |&column: &usize| stats::median(&self.sample(column).filter_map(roughly).collect::<Vec<_>>());
        let sizes: Vec<f64> = columns.iter().filter_map(|column| median(column).ok()).map(f64::abs).collect();
        let largest = sizes.iter().copied().fold(0.0, f64::max);
        largest <= SCALE_END || sizes.iter().all(|size| 2.0 * size >= largest)
    }

    fn levels(&self, column: usize) -> usize {
        self.grid.cells(column).collect::<BTreeSet<_>>().len()
    }

    /// The rows that agree in the columns of these roles. Without ids, no two are known to be one person's.
    fn alike(&self, roles: &[Role]) -> Vec<Vec<&Row>> {
        let columns: Vec<usize> = roles.iter().filter_map(|role| self.column(role)).collect();
        let mut alike = BTreeMap::<Vec<&str>, Vec<&Row>>::new();
        for row in self.grid.rows.iter().filter(|_| self.column(&Role::Participant).is_some()) {
            alike.entry(columns.iter().map(|&column| row.cell(column)).collect()).or_default().push(row);
        }
        alike.into_values().collect()
    }

    fn has_repeats(&self, roles: &[Role]) -> bool {
        self.alike(roles).iter().any(|rows| rows.len() > 1)
    }

    /// Whether a column differs between rows that agree in these roles.
    fn varies(&self, column: usize, roles: &[Role]) -> bool {
        self.alike(roles).iter().any(|rows| rows.iter().any(|row| row.cell(column) != rows[0].cell(column)))
    }
}
