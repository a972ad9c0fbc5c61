//! Lets bots play a study's dungeon, and prints how their games go, how often each face appears, and at what.
//!
//! Usage: `dungeon_faces [GAMES [STUDY]]`, with 200 games for each skill of `static/studies/dungeon.json` by default.

#[path = "../tests/support/study_games.rs"]
mod study_games;

use std::error::Error;

use affectarium_emotion::Expression;
use affectarium_scenes::dungeon::{DungeonRecord, Ending, Event, Skill};
use study_games::{Occasion, games, seconds_of, setups};

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../static/studies/dungeon.json");
const OCCASIONS: [(Occasion, &str); 6] = [
    (Occasion::Trap, "Trap"),
    (Occasion::Boss, "Boss seen"),
    (Occasion::StrongerRat, "Stronger rat seen"),
    (Occasion::Hit, "Hit"),
    (Occasion::Gift, "Good item"),
    (Occasion::Victory, "Victory"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let count: u64 = arguments.next().map_or(Ok(200), |count| count.parse())?;
    let study = arguments.next().unwrap_or(SHIPPED.into());

    let (mut courses, mut faces, mut smiles) = (Vec::new(), Vec::new(), Vec::new());
    for (condition, setup) in setups(study.as_ref())? {
        for skill in Skill::ALL {
            let records = games(&setup, skill, 0..count.max(1))?;
            // The games are the same under every mind.
            if courses.len() < Skill::ALL.len() {
                courses.push(format!("{skill:?} | {}", course(&records)?));
            }
            let row = |cells: [String; 6]| format!("{condition} | {skill:?} | {}", cells.join(" | "));
            faces.push(row(Expression::ALL.map(|face| share(&records, face))));
            smiles.push(row(OCCASIONS.map(|(occasion, _)| pleasant(&records, occasion))));
        }
    }
    print_table(
        "How the games went",
        "Bot | Reached the exit | Seconds: median (range) | Deaths: mean | Record in KB: median (largest)",
        &courses,
    );
    print_table(
        "Share of the time (share of games in which the face shows for a second or more)",
        &format!("Mind | Bot | {}", Expression::ALL.map(Expression::name).join(" | ")),
        &faces,
    );
    print_table(
        "Share of events with a pleasant face (with one at any time in the next second)",
        &format!("Mind | Bot | {}", OCCASIONS.map(|(_, name)| name).join(" | ")),
        &smiles,
    );
    Ok(())
}

fn print_table(title: &str, head: &str, rows: &[String]) {
    println!("{title}\n\n| {head} |\n|{}", "---|".repeat(head.split('|').count()));
    rows.iter().for_each(|row| println!("| {row} |"));
    println!();
}

fn course(records: &[DungeonRecord]) -> serde_json::Result<String> {
    let sizes = records.iter().map(|record| Ok(serde_json::to_vec(record)?.len() / 1000));
    let mut sizes = sizes.collect::<serde_json::Result<Vec<_>>>()?;
    sizes.sort_unstable();
    let mut seconds: Vec<f64> = records.iter().map(DungeonRecord::duration_seconds).collect();
    seconds.sort_by(f64::total_cmp);
    let games = records.len();
    let finished = records.iter().filter(|record| record.ending == Some(Ending::Exit)).count();
    let events = records.iter().flat_map(|record| &record.events);
    let deaths = events.filter(|it| matches!(it.event, Event::HeroDied { .. })).count() as f64 / games as f64;
    let (least, median, most) = (seconds[0], seconds[games / 2], seconds[games - 1]);
    let size = format!("{} ({})", sizes[games / 2], sizes[games - 1]);
    Ok(format!("{finished} of {games} | {median:.0} ({least:.0} to {most:.0}) | {deaths:.1} | {size}"))
}

fn share(records: &[DungeonRecord], face: Expression) -> String {
    let seconds: Vec<f64> = records.iter().map(|record| seconds_of(face, record)).collect();
    let time = seconds.iter().sum::<f64>() / records.iter().map(DungeonRecord::duration_seconds).sum::<f64>();
    let games = seconds.iter().filter(|&&seconds| seconds >= 1.0).count() as f64 / records.len() as f64;
    format!("{:.1}% ({:.0}%)", 100.0 * time, 100.0 * games)
}

fn pleasant(records: &[DungeonRecord], occasion: Occasion) -> String {
    match occasion.pleasant(records) {
        [at_once, _] if at_once.is_nan() => "none happened".into(),
        [at_once, soon] => format!("{:.0}% ({:.0}%)", 100.0 * at_once, 100.0 * soon),
    }
}
