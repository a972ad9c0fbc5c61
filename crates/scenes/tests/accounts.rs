//! Each model's account of a face adds up to the face that was shown.

use affectarium_emotion::Expression;
use affectarium_emotion::hero::{Account, Feeling, MindFile, Part};
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{DungeonSettings, DungeonSetup, Map, Replay, Skill, play};

/// Every feeling that a bot's game shows, with whether it was held and the account of it.
fn moments(mind: MindFile) -> Vec<(Feeling, bool, Account)> {
    let map = Map::parse(include_str!("../../../static/maps/four-rooms.txt")).unwrap();
    let setup = DungeonSetup { settings: DungeonSettings::default(), map, mind, seed: Seed(1) };
    let record = play(&setup, Skill::Casual).unwrap();
    let mut replay = Replay::new(&setup, &record).unwrap();
    let moment = |tick| {
        let world = replay.seek(tick);
        Some((world.shown()?, world.active().is_some(), world.mind_behind_face().account()))
    };
    (0..record.ticks).step_by(5).filter_map(moment).collect()
}

#[test]
fn the_parts_sum_to_the_mood_shown_whether_it_is_held_or_not() {
    let anxious = serde_json::from_str(include_str!("../../../static/minds/anxious.json")).unwrap();
    for mind in [MindFile::anticipatory(), MindFile::attentive(), anxious] {
        let moments = moments(mind);
        for held in [false, true] {
            assert!(moments.iter().any(|(_, is_held, account)| *is_held == held && account.parts.len() > 2));
        }
        for (feeling, _, account) in moments {
            let sum: f64 = account.parts.iter().map(Part::adds).sum();
            assert!((sum - feeling.mood.get()).abs() < 1e-9, "{feeling:?} by {account:?}");
            assert_eq!(account.thresholds.label(feeling.mood, feeling.magnitude), feeling.face);
        }
    }
}

#[test]
fn a_face_is_explained_by_the_minds_own_thresholds() {
    let mind = r#"{"version": 1, "model": "attentive", "face": {"mood": 0.3, "magnitude": 0.6}}"#;
    let moments = moments(serde_json::from_str(mind).unwrap());
    let rule_of = |face| {
        let (feeling, _, account) = moments.iter().find(|(feeling, ..)| feeling.face == face).unwrap();
        account.face_rule(*feeling)
    };
    assert_eq!(rule_of(Expression::Neutral), "A mood within 0.3 of 0 is neutral.");
    assert_eq!(rule_of(Expression::Fear), "A mood of −0.3 or less with a magnitude of 0.6 or more is fear.");
    assert_eq!(rule_of(Expression::Relief), "A mood of 0.3 or more with a magnitude below 0.6 is relief.");
}
