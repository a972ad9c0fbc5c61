//! Reads and checks a map's text.

use super::geometry::{Grid, Tile};
use super::map::{Content, Feature, Map, Species};

const MAX_BYTES: usize = 100_000;
const MAX_SIDE: usize = 128;
const MAX_ENEMIES: usize = 100;
const HEALING: char = 'H';
const LEVERS: [char; 3] = ['x', 'y', 'z'];

/// Something wrong with a map file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}. {fix}")]
pub struct MapProblem {
    /// The line of the file, from 1.
    pub line: u32,
    /// The character of that line, from 1.
    pub column: u32,
    /// What is wrong.
    pub message: String,
    /// What would likely mend it.
    pub fix: String,
}

fn problem(line: u32, column: u32, message: impl Into<String>, fix: impl Into<String>) -> MapProblem {
    MapProblem { line, column, message: message.into(), fix: fix.into() }
}

fn feature(symbol: char) -> Option<Feature> {
    let enemy = |species| Feature::Enemy { species, stronger: symbol.is_ascii_uppercase() };
    Some(match symbol {
        '#' | ' ' | '\u{a0}' => Feature::Wall,
        '.' => Feature::Floor,
        'O' => Feature::Rock,
        'T' => Feature::Tree,
        '~' => Feature::Water,
        '_' => Feature::Log,
        '%' => Feature::Bramble,
        '+' => Feature::Arch,
        '=' => Feature::Gate,
        'X'..='Z' => Feature::Door(symbol as u8 - b'X'),
        'x'..='z' => Feature::Lever(symbol as u8 - b'x'),
        '@' => Feature::Start,
        '>' => Feature::Exit,
        'c' | HEALING => Feature::Checkpoint,
        '!' => Feature::Sword,
        'S' => Feature::Chest(Content::Sword),
        'P' => Feature::Chest(Content::Potion),
        '^' => Feature::Chest(Content::Trap),
        'r' | 'R' => enemy(Species::Rat),
        'b' | 'B' => enemy(Species::Beholder),
        'd' => Feature::Dummy,
        '*' => Feature::Brazier,
        't' => Feature::Table,
        'f' => Feature::Friend,
        's' => Feature::Soldier,
        _ => return None,
    })
}

fn fix_for_unknown(symbol: char) -> String {
    let other_case = [symbol.to_ascii_lowercase(), symbol.to_ascii_uppercase()];
    match (symbol, other_case.into_iter().find(|&other| feature(other).is_some())) {
        (_, Some(other)) => format!("Did you mean {other}?"),
        ('0', _) => "Did you mean the letter O, a rock?".into(),
        ('\t', _) => "Use spaces or # in place of tabs.".into(),
        ('…', _) => "An editor has joined three dots into one character: type them again.".into(),
        _ => "Use one of # . O T ~ _ % + = X Y Z x y z @ > c H ! S P ^ r R b B d * t f s.".into(),
    }
}

/// The rows of tiles, each with its line number.
fn rows<'a>(text: &'a str, problems: &mut Vec<MapProblem>) -> Vec<(u32, &'a str)> {
    let mut rows = Vec::new();
    for (line, row) in (1..).zip(text.lines().map(str::trim_end)) {
        let lower = row.trim_start().to_ascii_lowercase();
        if let Some(version) = lower.strip_prefix("version") {
            let version = version.trim_matches([' ', '\t', ':', '=']);
            if version != "1" {
                let message = format!("this program reads maps of version 1, not \"{version:.20}\"");
                problems.push(problem(line, 1, message, "Write \"version 1\", or update Affectarium."));
            }
        } else if !row.is_empty() && !lower.starts_with(';') {
            rows.push((line, row));
        }
    }
    rows
}

impl Map {
    /// Reads a map of at most 128 by 128 tiles, 100 enemies and 100,000 bytes.
    ///
    /// # Errors
    /// Every problem found, in the order of the file. An exit that the hero cannot reach is one.
    pub fn parse(text: &str) -> Result<Self, Vec<MapProblem>> {
        if text.len() > MAX_BYTES {
            let message = format!("the file has {} bytes, and a map at most {MAX_BYTES}", text.len());
            return Err(vec![problem(1, 1, message, "Check that this is the right file.")]);
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        if text.contains('\0') {
            return Err(vec![problem(1, 1, "the file is not UTF-8 text", "Save it as plain text in UTF-8.")]);
        }
        let mut problems = Vec::new();
        let rows = rows(&text, &mut problems);
        let width = rows.iter().map(|(_, row)| row.chars().count()).max().unwrap_or(0);
        if width > MAX_SIDE || rows.len() > MAX_SIDE {
            let widest = rows.iter().find(|(_, row)| row.chars().count() > MAX_SIDE);
            let line = widest.or(rows.get(MAX_SIDE)).map_or(1, |&(line, _)| line);
            let message = format!("the map is {width} by {} tiles", rows.len());
            problems.push(problem(line, 1, message, format!("Keep it within {MAX_SIDE} by {MAX_SIDE}.")));
            return Err(problems);
        }

        let mut report = Report { lines: rows.iter().map(|&(line, _)| line).collect(), problems };
        let mut features = Grid::filled(width as i32, rows.len() as i32, Feature::Wall);
        let mut healing = Vec::new();
        for (y, (_, row)) in (0..).zip(&rows) {
            for (x, symbol) in (0..).zip(row.chars()) {
                let tile = Tile { x, y };
                if feature(symbol).is_none() {
                    report.add(tile, format!("{symbol:?} is not a tile"), fix_for_unknown(symbol));
                }
                features.set(tile, feature(symbol).unwrap_or(Feature::Floor));
                healing.extend((symbol == HEALING).then_some(tile));
            }
        }
        let map = check_parts(&features, &mut report).map(|start| Self::new(features, start, healing));
        if let Some(map) = &map {
            check_way_out(map, &mut report);
        }
        report.problems.sort_by_key(|problem| (problem.line, problem.column));
        map.filter(|_| report.problems.is_empty()).ok_or(report.problems)
    }
}

struct Report {
    /// The file's line for each row of tiles.
    lines: Vec<u32>,
    problems: Vec<MapProblem>,
}

impl Report {
    fn line(&self, tile: Tile) -> u32 {
        self.lines.get(tile.y as usize).copied().unwrap_or(1)
    }

    fn add(&mut self, tile: Tile, message: impl Into<String>, fix: impl Into<String>) {
        self.problems.push(problem(self.line(tile), tile.x as u32 + 1, message, fix));
    }
}

/// Checks what must be there, and how often. Gives the start.
fn check_parts(features: &Grid<Feature>, report: &mut Report) -> Option<Tile> {
    let all = |wanted: &dyn Fn(Feature) -> bool| -> Vec<Tile> {
        features.tiles().filter(|&tile| features.get(tile).is_some_and(wanted)).collect()
    };
    let starts = all(&|feature| feature == Feature::Start);
    if starts.is_empty() {
        report.add(Tile::default(), "the map has no start", "Put @ where the hero begins.");
    }
    for &tile in starts.iter().skip(1) {
        report.add(tile, "the map has a second start", "Keep one @.");
    }
    if all(&|feature| feature == Feature::Exit).is_empty() {
        report.add(Tile::default(), "the map has no exit", "Put > where the game ends.");
    }
    if let Some(&tile) = all(&|feature| matches!(feature, Feature::Enemy { .. })).get(MAX_ENEMIES) {
        report.add(tile, format!("the map has more than {MAX_ENEMIES} enemies"), "Remove some.");
    }
    for (number, lever) in (0..).zip(LEVERS) {
        let door = lever.to_ascii_uppercase();
        let doors = all(&|feature| feature == Feature::Door(number));
        let levers = all(&|feature| feature == Feature::Lever(number));
        match (doors.first(), levers.first()) {
            (Some(&tile), None) => {
                report.add(tile, format!("the door {door} has no lever"), format!("Put {lever} before it."));
            }
            (None, Some(&tile)) => {
                report.add(
                    tile,
                    format!("the lever {lever} has no door"),
                    format!("Add {door}, or remove it."),
                );
            }
            _ => {}
        }
    }
    starts.first().copied()
}

/// Plays the map in thought: takes every sword, lever and fight within reach, until nothing more opens.
fn check_way_out(map: &Map, report: &mut Report) {
    let lairs: Vec<Tile> =
        map.features().filter(|(_, it)| matches!(it, Feature::Enemy { .. })).map(|(tile, _)| tile).collect();
    let mut reached = map.features.like(false);
    let mut count = 0;
    let (mut armed, mut pulled) = (false, [false; LEVERS.len()]);
    let way = loop {
        let cleared = |room| {
            let mut enemies = lairs.iter().filter(|&&lair| map.room(lair) == room);
            enemies.all(|&lair| armed && reached.get(lair) == Some(true))
        };
        let way = map.features.flood(map.start, |tile| match map.feature(tile) {
            Feature::Bramble => armed,
            Feature::Door(number) => pulled[usize::from(number)],
            Feature::Gate => cleared(map.room(tile)),
            feature => feature.is_way(),
        });
        if way.len() == count {
            break way;
        }
        count = way.len();
        for &tile in &way {
            reached.set(tile, true);
            armed |= map.feature(tile) == Feature::Sword;
            for next in tile.neighbours() {
                match map.feature(next) {
                    Feature::Chest(Content::Sword) => armed = true,
                    Feature::Lever(number) => pulled[usize::from(number)] = true,
                    _ => {}
                }
            }
        }
    };
    let exits = || map.features().filter(|&(_, it)| it == Feature::Exit).map(|(tile, _)| tile);
    let Some(exit) = exits().next().filter(|_| exits().all(|exit| reached.get(exit) != Some(true))) else {
        return;
    };
    let obstacle = (way.iter().rev().flat_map(|tile| tile.neighbours()))
        .find(|&tile| map.feature(tile).is_way() && reached.get(tile) == Some(false));
    let place = |tile: Tile| format!("line {}, column {}", report.line(tile), tile.x + 1);
    let fix = match obstacle.map(|tile| (map.feature(tile), place(tile))) {
        Some((Feature::Door(number), place)) => {
            format!(
                "Put a lever {} where the hero can reach it before the door at {place}.",
                LEVERS[usize::from(number)]
            )
        }
        Some((Feature::Gate, place)) if armed => {
            format!("The gate at {place} waits for an enemy that the hero cannot reach: move that enemy.")
        }
        Some((_, place)) => format!("The hero needs a sword to pass {place}: put ! before it."),
        None => "Open a way of floor tiles to it; tiles that touch only at a corner are not joined.".into(),
    };
    report.add(exit, "the hero cannot reach the exit", fix);
}
