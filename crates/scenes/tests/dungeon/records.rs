//! Recording, resuming, verifying and replaying.

use affectarium_emotion::Expression;
use affectarium_emotion::hero::MindFile;
use affectarium_scenes::dungeon::{
    Bot, Device, DungeonChunk, DungeonRecord, DungeonSetup, Ending, Event, Input, Replay, Session, Skill,
    play, verify,
};

use crate::{FOUR_ROOMS, setup};

fn chunks(setup: &DungeonSetup) -> Vec<DungeonChunk> {
    let (mut session, mut bot) = (Session::new(setup).unwrap(), Bot::new(Skill::Casual, setup.seed));
    let mut chunks = Vec::new();
    while !session.is_over() {
        session.step(bot.input(session.world().game()), Device::Bot);
        if session.unsaved_ticks() == 187 || session.is_over() {
            chunks.extend(session.take_chunk());
        }
    }
    chunks
}

fn joined(chunks: &[DungeonChunk]) -> DungeonRecord {
    let mut record = DungeonRecord::default();
    for chunk in chunks {
        record.append(serde_json::from_str(&serde_json::to_string(chunk).unwrap()).unwrap()).unwrap();
    }
    record
}

#[test]
fn chunks_add_up_to_the_whole_record_through_json() {
    let setup = setup(FOUR_ROOMS, 3);
    assert_eq!(joined(&chunks(&setup)), play(&setup, Skill::Casual).unwrap());
}

#[test]
fn a_chunk_that_does_not_follow_on_is_refused_and_nothing_is_lost() {
    let chunks = chunks(&setup(FOUR_ROOMS, 3));
    let before = joined(&chunks[..2]);
    let damaged = |damage: fn(&mut DungeonRecord)| {
        let mut chunk = chunks[2].clone();
        damage(&mut chunk.added);
        chunk
    };
    for (chunk, reason) in [
        (chunks[1].clone(), "the record ends at tick 374"),
        (chunks[3].clone(), "the record ends at tick 374"),
        (damaged(|added| added.active.mood.clear()), "should have 31 rows"),
        (damaged(|added| added.inputs.x.push(0)), "differ in length"),
        (damaged(|added| added.rules_version = 9), "rules are version 9"),
        (damaged(|added| added.ticks = 1), "holds no ticks"),
    ] {
        let mut record = before.clone();
        let error = record.append(chunk).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
        assert_eq!(record, before);
    }
    assert!(joined(&chunks).append(chunks[0].clone()).unwrap_err().to_string().contains("has ended"));
}

#[test]
fn a_resumed_game_goes_on_as_if_it_had_never_stopped() {
    let setup = setup(FOUR_ROOMS, 4);
    let chunks = chunks(&setup);
    let whole = joined(&chunks);
    for kept in [0, 1, 17, chunks.len()] {
        let mut record = joined(&chunks[..kept]);
        let mut session = Session::resume(&setup, &record).unwrap();
        for tick in record.ticks + 1..=whole.ticks {
            session.step(whole.inputs.at(tick), Device::Bot);
        }
        if let Some(chunk) = session.take_chunk() {
            record.append(chunk).unwrap();
        }
        assert_eq!(record, whole);
    }
}

#[test]
fn verify_names_the_first_tick_that_differs() {
    let setup = setup(FOUR_ROOMS, 5);
    let record = play(&setup, Skill::Expert).unwrap();
    assert_eq!(verify(&setup, &record), Ok(()));
    let at = |damage: &dyn Fn(&mut DungeonRecord)| {
        let mut record = record.clone();
        damage(&mut record);
        verify(&setup, &record).unwrap_err().at
    };
    assert_eq!(at(&|it| it.events[40].event = Event::Respawned), format!("tick {}", record.events[40].tick));
    assert_eq!(at(&|it| it.beliefs[2].chest = 0.5), format!("tick {}", record.beliefs[2].tick));
    assert_eq!(at(&|it| it.ending = None), format!("tick {}", record.ticks));
    let felt = record.samples().position(|sample| sample.passive.is_some()).unwrap();
    assert_eq!(at(&|it| it.passive.face[felt] = Some(Expression::Joy)), format!("tick {}", 6 * (felt + 1)));
    assert_eq!(at(&|it| it.passive.mood[0] = Some(1.0)), "the record's shape");
    let jump = record.events.iter().find(|it| it.event == Event::Jumped).unwrap().tick;
    assert_eq!(at(&|it| it.inputs.jump.fill(0)), format!("tick {jump}"));
    assert_eq!(at(&|it| it.rules_version = 0), "the rules' version");
    assert_eq!(at(&|it| it.ticks = u32::MAX), "the record's shape");
}

#[test]
fn a_replay_seeks_anywhere_under_the_other_mind() {
    let recorded = setup(FOUR_ROOMS, 6);
    let other = DungeonSetup { mind: MindFile::reactive(), ..recorded.clone() };
    let record = play(&recorded, Skill::Casual).unwrap();
    let expected: Vec<_> = play(&other, Skill::Casual).unwrap().samples().collect();
    let mut replay = Replay::new(&other, &record).unwrap();
    for tick in [6000, 600, 4002, 3996, 6, 5400, 1794] {
        let world = replay.seek(tick).clone();
        assert_eq!(world.game(), Replay::new(&recorded, &record).unwrap().seek(tick).game());
        assert_eq!(
            world.shown().map(|it| it.face).unwrap_or_default(),
            expected[tick as usize / 6 - 1].face()
        );
    }
    assert_eq!(replay.seek(u32::MAX).game().ending(), Some(Ending::Exit));
}

#[test]
fn the_record_tells_the_device_the_frames_and_the_time_limit() {
    let mut setup = setup("@........>", 0);
    setup.settings.time_limit_seconds = 1.0;
    let mut session = Session::new(&setup).unwrap();
    for tick in 0..100 {
        session.note_portrait(if tick < 30 { 300 } else { 200 }, 200);
        session.note_frame(tick % 2);
        match tick {
            0..5 => session.step(Input { jump: true, ..Input::default() }, Device::Keyboard),
            5..15 => session.step(Input { x: 1, ..Input::default() }, Device::Touch),
            _ => session.step(Input::default(), Device::Keyboard),
        }
    }
    let record = joined(&[session.take_chunk().unwrap()]);
    assert_eq!((record.ending, record.duration_seconds()), (Some(Ending::TimeLimit), 1.0));
    assert_eq!((record.main_device(), record.frames, record.dropped_frames), (Some(Device::Touch), 100, 50));
    assert_eq!(Vec::from_iter(record.portrait.iter().map(|it| (it.tick, it.width))), [(0, 300), (30, 200)]);
    assert_eq!((record.samples().count(), &record.inputs.tick[..]), (10, &[1, 6, 16][..]));
    assert_eq!(DungeonRecord::default().main_device(), None);
}

#[test]
fn a_novice_s_record_stays_small() {
    let bytes = serde_json::to_string(&play(&setup(FOUR_ROOMS, 0), Skill::Novice).unwrap()).unwrap().len();
    assert!(bytes < 150_000, "{bytes}");
}
