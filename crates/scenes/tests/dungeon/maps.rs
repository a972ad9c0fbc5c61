//! Reading maps and settings.

use affectarium_emotion::hero::MindFile;
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{
    DungeonSettings, DungeonSetup, Map, SetupError, Skill, Tile, World, play, verify,
};

use crate::{FOUR_ROOMS, setup};

fn problems(text: &str) -> Vec<String> {
    Map::parse(text).unwrap_err().iter().map(ToString::to_string).collect()
}

#[test]
fn any_editor_s_file_is_the_same_map() {
    let map = Map::parse(FOUR_ROOMS).unwrap();
    for text in [
        format!("\u{feff}{FOUR_ROOMS}"),
        FOUR_ROOMS.replace('\n', "\r\n"),
        FOUR_ROOMS.replace('\n', "\r"),
        FOUR_ROOMS.replace('\n', " \t\n"),
        FOUR_ROOMS.replace("version 1", "Version: 1\n"),
        FOUR_ROOMS.trim_end().into(),
    ] {
        assert_eq!(Map::parse(&text).as_ref(), Ok(&map));
    }
    assert_eq!(Map::parse("@..\n.\n.>"), Map::parse("@..\n.##\n.>#"));
}

#[test]
fn every_problem_is_listed_with_its_place_and_a_fix() {
    assert_eq!(
        problems("; a comment\nversion 2\n@.o.@\n0y..X>"),
        [
            "line 2, column 1: this program reads maps of version 1, not \"2\". Write \"version 1\", or update Affectarium.",
            "line 3, column 3: 'o' is not a tile. Did you mean O?",
            "line 3, column 5: the map has a second start. Keep one @.",
            "line 4, column 1: '0' is not a tile. Did you mean the letter O, a rock?",
            "line 4, column 2: the lever y has no door. Add Y, or remove it.",
            "line 4, column 5: the door X has no lever. Put x before it.",
            "line 4, column 6: the hero cannot reach the exit. Put a lever x where the hero can reach it before the door at line 4, column 5.",
        ]
    );
    assert_eq!(problems("").len(), 2);
}

#[test]
fn an_unreachable_exit_names_the_obstacle() {
    for (text, fix) in [
        ("@.#.>", "Open a way of floor tiles"),
        ("@.#\n##>", "only at a corner"),
        ("@.S.>", "Open a way of floor tiles"),
        ("@.X.>\n###x", "before the door at line 1, column 3"),
        ("@.%!>", "needs a sword to pass line 1, column 3"),
        ("@.r=>", "needs a sword to pass line 1, column 4"),
        ("r~@!=>", "waits for an enemy that the hero cannot reach"),
    ] {
        let found = problems(text);
        assert!(
            found.len() == 1 && found[0].contains("cannot reach the exit") && found[0].contains(fix),
            "{found:?}"
        );
    }
    for text in ["x@X.Y>\n###y", "S@%_r=>", "@.=>"] {
        assert!(Map::parse(text).is_ok(), "{text}");
    }
}

#[test]
fn a_map_past_the_limits_is_refused() {
    assert!(problems(&"#".repeat(100_001))[0].contains("at most 100000"));
    assert!(problems(&format!("@{}>", ".".repeat(127)))[0].contains("129 by 1"));
    assert!(problems(&".\n".repeat(129))[0].starts_with("line 129"));
    assert!(problems(&format!("@{}>", "r".repeat(101)))[0].contains("more than 100 enemies"));
    assert!(problems("@\0.\0>\0")[0].contains("UTF-8"));
}

#[test]
fn doors_gates_and_arches_part_the_rooms() {
    let map = Map::parse("x@X.+._.=>").unwrap();
    let rooms: Vec<u32> = (0..10).map(|x| map.room(Tile { x, y: 0 })).collect();
    assert_eq!(rooms, [1, 1, 1, 2, 2, 3, 3, 3, 3, 3]);
}

#[test]
fn any_map_that_is_accepted_can_be_played_and_verified() {
    let symbols: Vec<char> = "..............#OT~_%+=Xxc!SP^rRbBd*tfs".chars().collect();
    let mut random = Seed(1).stream("maps");
    let mut played = 0;
    for seed in 0..150 {
        let mut row =
            |_| (0..9).map(|_| symbols[random.below(symbols.len() as u32) as usize]).collect::<String>();
        let text = format!("@!.\n{}\n.......>", [0; 6].map(&mut row).join("\n"));
        if Map::parse(&text).is_ok() {
            let mut setup = setup(&text, seed);
            setup.settings.time_limit_seconds = 30.0;
            assert_eq!(verify(&setup, &play(&setup, Skill::Casual).unwrap()), Ok(()), "{text}");
            played += 1;
        }
    }
    assert!(played > 20, "{played}");
}

#[test]
fn settings_take_defaults_and_refuse_nonsense() {
    let read = |json| serde_json::from_str::<DungeonSettings>(json);
    let settings = read(r#"{"tuning": {"rat_damage": 7}, "portrait": {"size": 0}}"#).unwrap();
    assert_eq!((settings.map.as_str(), settings.tuning.rat_health), ("maps/four-rooms.txt", 9.0));
    let found: Vec<String> = settings.problems().iter().map(ToString::to_string).collect();
    assert_eq!(
        found,
        ["portrait.size must be from 0.1 to 0.4, not 0", "tuning.rat_damage must be from 0 to 1, not 7"]
    );
    assert!(World::new(&DungeonSetup { settings, ..setup("@>", 0) }).is_err());
    assert!(read(r#"{"tuning": {"rat_dammage": 0.2}}"#).is_err());
    assert_eq!(DungeonSettings::default().problems(), []);

    let schema = schemars::schema_for!(DungeonSettings).to_value();
    assert_eq!(schema["properties"]["sight_range"]["maximum"], 12.0);
}

#[test]
fn a_mind_must_know_the_map_s_enemies() {
    let mind: MindFile =
        serde_json::from_str(r#"{"version": 1, "model": "anticipatory", "anticipation": {"enemies": {}}}"#)
            .unwrap();
    let error = World::new(&DungeonSetup { mind, ..setup("@!r>", 0) }).unwrap_err();
    assert_eq!(error, SetupError::UnknownEnemy("rat"));
}
