//! A table of faces that was made beforehand.

use std::collections::{BTreeMap, VecDeque};

use affectarium_emotion::Affect;
use affectarium_scenes::plot::Event;

use super::built_in::Feels;

/// When a row takes effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum At {
    Event(u32),
    Seconds(f64),
}

/// One emotion of one character. It holds until that character's next moment in the table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    pub line: u64,
    pub stimulus: String,
    pub at: At,
    pub character: String,
    emotion: String,
    intensity: f64,
    why: String,
}

impl Row {
    pub fn is_blank(&self) -> bool {
        self.emotion.is_empty()
    }

    pub fn add_to(&self, affect: &mut Affect) {
        let (name, intensity) = (self.emotion.clone(), self.intensity);
        match name.as_str() {
            "" => {}
            "valence" => affect.valence = Some(intensity),
            "arousal" => affect.arousal = Some(intensity),
            _ if name.starts_with("au") && name.ends_with(|it: char| it.is_ascii_digit()) => {
                affect.action_units.insert(name, intensity);
            }
            _ => _ = affect.emotions.insert(name, intensity),
        }
        if !self.why.is_empty() {
            affect.why = Some(self.why.clone());
        }
    }
}

const COLUMNS: [&[&str]; 7] =
    [&["stimulus"], &["event"], &["seconds", "time"], &["character"], &["emotion"], &["intensity"], &["why"]];

/// Each row, or its line and what is wrong with it.
pub(crate) fn read_track(text: &str) -> Vec<Result<Row, (u64, String)>> {
    let mut records = crate::delimited::rows(text);
    let head = records.next().unwrap_or_default();
    let places =
        COLUMNS.map(|names| head.iter().position(|cell| names.contains(&&*cell.trim().to_ascii_lowercase())));
    let needed = [0, if places[2].is_some() { 2 } else { 1 }, 3, 4, 5];
    if let Some(lacking) = needed.into_iter().find(|&column| places[column].is_none()) {
        return vec![Err((1, format!("there is no column \"{}\"", COLUMNS[lacking][0])))];
    }
    let read = |record: csv::StringRecord| {
        let line = record.position().map_or(0, csv::Position::line);
        let cells = places.map(|place| place.and_then(|place| record.get(place)).unwrap_or_default().trim());
        row(line, cells).map_err(|message| (line, message))
    };
    records.map(read).collect()
}

fn row(
    line: u64,
    [stimulus, event, seconds, character, emotion, intensity, why]: [&str; 7],
) -> Result<Row, String> {
    let number = |name: &str, cell: &str, range: std::ops::RangeInclusive<f64>| {
        let read = crate::numeral::decimal(&cell.replace(',', ".")).filter(|number| range.contains(number));
        read.ok_or_else(|| {
            format!("the {name} {cell:?} is not a number from {} to {}", range.start(), range.end())
        })
    };
    let at = match (event, seconds) {
        ("" | "NA", "" | "NA") => return Err("it has neither an event nor a time".into()),
        ("" | "NA", _) => At::Seconds(number("time", seconds, 0.0..=3600.0)?),
        _ => match number("event", event, 0.0..=1e6)? {
            id if id.fract() == 0.0 => At::Event(id as u32),
            _ => return Err(format!("the event {event:?} is not a whole number")),
        },
    };
    let emotion = emotion.to_ascii_lowercase();
    let intensity = match emotion.as_str() {
        "" | "neutral" => 0.0,
        "valence" | "arousal" => number("intensity", intensity, -1.0..=1.0)?,
        _ => number("intensity", intensity, 0.0..=1.0)?,
    };
    let [stimulus, character] = [stimulus, character].map(str::to_ascii_lowercase);
    Ok(Row { line, stimulus, at, character, emotion, intensity, why: why.chars().take(200).collect() })
}

/// One stimulus's rows, as a model.
pub(super) struct Track {
    by_event: Vec<Row>,
    /// Those that are still to come, in order.
    by_time: VecDeque<(f64, Row)>,
    /// What each character shows, and since when.
    now: BTreeMap<String, (At, Affect)>,
}

impl Track {
    pub fn new(text: &str, stimulus: &str) -> Self {
        let mut track = Self { by_event: Vec::new(), by_time: VecDeque::new(), now: BTreeMap::new() };
        for row in
            read_track(text).into_iter().flatten().filter(|row| row.stimulus.eq_ignore_ascii_case(stimulus))
        {
            match row.at {
                At::Event(_) => track.by_event.push(row),
                At::Seconds(seconds) => {
                    let place = track.by_time.partition_point(|(earlier, _)| *earlier <= seconds);
                    track.by_time.insert(place, (seconds, row));
                }
            }
        }
        track
    }

    fn pass(&mut self, seconds: f64) {
        while self.by_time.front().is_some_and(|(due, _)| *due <= seconds) {
            self.by_time.pop_front().into_iter().for_each(|(_, row)| apply(&mut self.now, &row));
        }
    }
}

fn apply(now: &mut BTreeMap<String, (At, Affect)>, row: &Row) {
    let (since, affect) = now.entry(row.character.clone()).or_insert((row.at, Affect::default()));
    if std::mem::replace(since, row.at) != row.at {
        *affect = Affect::default();
    }
    row.add_to(affect);
}

impl Feels for Track {
    fn perceive(&mut self, event: &Event) {
        self.pass(event.seconds);
        self.by_event
            .iter()
            .filter(|row| row.at == At::Event(event.id))
            .for_each(|row| apply(&mut self.now, row));
    }

    fn feel(&mut self, id: &str, seconds: f64) -> Affect {
        self.pass(seconds);
        self.now.get(&id.to_ascii_lowercase()).map(|(_, affect)| affect.clone()).unwrap_or_default()
    }
}
