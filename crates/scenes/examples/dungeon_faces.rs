//! Lets bots play the shipped dungeon, and prints how their games go and how often each face appears.
//!
//! Usage: `dungeon_faces [GAMES [MAP]]`, with 200 games for each skill by default.

use std::error::Error;

use affectarium_emotion::Expression;
use affectarium_emotion::hero::{MindFile, Model};
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{
    DungeonRecord, DungeonSettings, DungeonSetup, Ending, Event, Map, Skill, play,
};

const FACES: [Expression; 5] =
    [Expression::Neutral, Expression::Hope, Expression::Fear, Expression::Relief, Expression::Distress];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let games: u64 = arguments.next().map_or(Ok(200), |games| games.parse())?;
    let text = match arguments.next() {
        Some(path) => std::fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?,
        None => include_str!("../../../static/maps/four-rooms.txt").into(),
    };
    let map = Map::parse(&text).map_err(|problems| problems[0].to_string())?;
    let mut setup = DungeonSetup {
        settings: DungeonSettings::default(),
        map,
        mind: MindFile::anticipatory(),
        seed: Seed(0),
    };

    let (mut courses, mut faces) = (Vec::new(), Vec::new());
    for mind in [MindFile::anticipatory(), MindFile::reactive()] {
        setup.mind = mind;

        for skill in Skill::ALL {
            let records = (0..games.max(1))
                .map(|seed| play(&DungeonSetup { seed: Seed(seed), ..setup.clone() }, skill));
            let records = records.collect::<Result<Vec<_>, _>>()?;
            // The games are the same under both minds.
            if setup.mind.model == Model::Anticipatory {
                courses.push(format!("| {skill:?} | {} |", course(&records)?));
            }
            let shares = FACES.map(|face| share(&records, face)).join(" | ");
            faces.push(format!("| {} | {skill:?} | {shares} |", setup.mind.model.name()));
        }
    }
    println!(
        "| Bot | Reached the exit | Seconds: median (range) | Deaths: mean | Record in KB: median (largest) |\n|---|---|---|---|---|"
    );
    println!("{}\n", courses.join("\n"));
    println!("Share of the time (share of games in which the face shows for a second or more)\n");
    println!("| Mind | Bot | {} |\n|---|---|---|---|---|---|---|", FACES.map(Expression::name).join(" | "));
    println!("{}", faces.join("\n"));
    Ok(())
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
    let count = |record: &DungeonRecord| record.samples().filter(|sample| sample.face() == face).count();
    let all: usize = records.iter().map(|record| record.samples().count()).sum();
    let time = records.iter().map(count).sum::<usize>() as f64 / all as f64;
    let games = records.iter().filter(|record| count(record) >= 10).count() as f64 / records.len() as f64;
    format!("{:.1}% ({:.0}%)", 100.0 * time, 100.0 * games)
}
