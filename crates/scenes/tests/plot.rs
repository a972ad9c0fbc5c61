//! Both scenes in the common vocabulary.

use affectarium_emotion::Unit;
use affectarium_emotion::acore::{Agent, Change};
use affectarium_emotion::hero::MindFile;
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{self, DungeonSettings, DungeonSetup, Map, Skill, Teller};
use affectarium_scenes::line::{self, Expect, Faces, LineSettings, character_id};
use affectarium_scenes::plot::{Event, Plot};

/// Returns the prospects that nothing settled.
fn assert_sound(plot: &Plot) -> Vec<&Event> {
    let mut open: Vec<&Event> = Vec::new();
    assert!(plot.moments.is_sorted_by(|a, b| a.seconds <= b.seconds));
    for (id, event) in (1..).zip(plot.events()) {
        let mut named = event.effects.iter().map(|effect| &effect.who).chain(&event.by).chain(&event.to);
        assert!(
            event.id == id && named.all(|who| plot.characters.iter().any(|it| it.id == *who)),
            "{event:?}"
        );
        let is_prospect = event.effects.iter().any(|effect| effect.certainty < 1.0);
        if let Some(settled) = event.settles {
            open.remove(open.iter().position(|it| it.id == settled).expect("an open prospect"));
            assert!(!is_prospect);
        }
        open.extend(is_prospect.then_some(event));
    }
    open
}

#[test]
fn acore_fed_with_a_lines_events_feels_what_the_line_recorded() {
    for (seed, expect) in (0..40).map(|seed| (seed, Expect::Table)).chain([(1, Expect::Simulated)]) {
        let settings = LineSettings { expect, ..LineSettings::default() };
        let record = line::play(&settings, &vec![String::new(); 6], Faces::Acore, Seed(seed));
        let plot = record.plot(&settings);
        assert!(expect == Expect::Simulated || assert_sound(&plot).is_empty());
        let mut agents = vec![Agent::with_weights(vec![Unit::ONE]); 6];
        for (index, beat) in record.beats.iter().enumerate() {
            let events = || plot.events().filter(|event| event.seconds == settings.beat_seconds(index));
            for person in &beat.line {
                let (agent, character) =
                    (&mut agents[person.id as usize], &plot.characters[person.id as usize]);
                agent.decay(settings.table.decay);
                for effect in
                    events().flat_map(|event| &event.effects).filter(|it| it.who == character_id(person.id))
                {
                    let amount = character.weights[&*effect.resource] * effect.change;
                    agent.appraise(&[Change { amount, certainty: Unit::clamped(effect.certainty) }]).unwrap();
                }
                assert_eq!(agent.emotions(), person.emotions, "seed {seed}, beat {index}");
            }
        }
    }
}

#[test]
fn in_the_dungeon_a_sight_is_a_prospect_that_its_outcome_settles() {
    let (settings, map) = (DungeonSettings::default(), Map::parse("@.!.......r..=>\n.....S").unwrap());
    let setup = DungeonSetup { settings, map, mind: MindFile::reactive(), seed: Seed(7) };
    let record = dungeon::play(&setup, Skill::Novice).unwrap();
    let plot = Teller::new(&setup.map, &setup.settings.tuning).plot(&record);
    assert!(assert_sound(&plot).is_empty());
    let told: Vec<_> = plot
        .events()
        .filter(|it| it.kind != "hit")
        .map(|it| (it.kind, it.by.as_deref(), it.settles))
        .collect();
    let expected = [
        ("chest_seen", None, None),
        ("gift", None, Some(1)),
        ("enemy_seen", Some("rat-10"), None),
        ("victory", Some("hero"), Some(3)),
    ];
    assert_eq!(told, expected);
    assert_eq!(plot.moments.iter().filter(|moment| moment.event.is_none()).count() as u32, record.ticks / 12);
}
