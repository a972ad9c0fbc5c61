//! Requirements, chosen keys, reduced motion, and saves that don't hold up a game.

use affectarium_study::controller::{Effect, Event};
use affectarium_study::delivery::Failure;
use affectarium_study::format::{Equipment, InputDevice};
use affectarium_study::log::{KeyBinding, PauseReason, Size};
use serde_json::json;

use crate::support::*;

#[test]
fn consent_waits_for_what_the_study_requires() {
    let study = line_with(json!({ "requires": { "min_width": 800, "input": ["gamepad", "keyboard"] } }));
    for (width, device, admitted) in [
        (799, InputDevice::Gamepad, false),
        (800, InputDevice::Touch, false),
        (800, InputDevice::Keyboard, true),
    ] {
        let mut launch = launch(1, "pilot=1");
        launch.simulated = false;
        let mut sitting = Sitting::new(&study, launch);
        sitting.send(Event::Equipped(Equipment { window: Size { width, height: 1 }, input: vec![device] }));
        let effects = sitting.send(Event::Consent(sitting.controller.statements()));
        assert_eq!((sitting.controller.run().is_some(), !effects.is_empty()), (admitted, admitted));
    }
}

#[test]
fn what_changes_in_a_game_is_saved_without_the_log_and_survives_a_reload() {
    let mut sitting = Sitting::new(&shipped("dungeon"), launch(1, ""));
    let step = sitting.go_to("dungeon");
    assert_eq!(sitting.send(Event::Start(step)), [Effect::Save]);
    let keys = vec![KeyBinding { action: "jump".into(), code: "KeyQ".into(), label: "A".into() }];
    let (window, face) = (Size { width: 900, height: 600 }, Size { width: 200, height: 200 });
    for event in [
        Event::Measured { step, window, face, reduced_motion: true },
        Event::Paused(PauseReason::Menu, true),
        Event::Rebound(keys.clone()),
        Event::Measured { step, window, face, reduced_motion: false },
        Event::Paused(PauseReason::Menu, false),
    ] {
        assert_eq!(sitting.after(100, event), [Effect::SaveState]);
    }
    let before = sitting.log().clone();
    sitting.reload();
    let log = sitting.log();
    assert_eq!((&log.keys, log.reduced_motion, log.revision), (&keys, Some(true), before.revision + 1));
    assert_eq!((log.steps[step].paused_ms, log.steps[step].displays.len()), (300, 2));
    assert_eq!(
        log.pauses.iter().map(|it| it.reason).collect::<Vec<_>>(),
        [PauseReason::Menu, PauseReason::Reload]
    );
}

#[test]
fn an_upload_is_retried_when_the_game_pauses_and_not_while_it_runs() {
    let mut launch = launch(1, "");
    launch.served = true;
    let mut sitting = Sitting::new(&shipped("dungeon"), launch);
    let step = sitting.go_to("dungeon");
    sitting.send(Event::Sent(0, Err(Failure::Passing("down".into()))));
    sitting.send(Event::Start(step));
    assert_eq!(sitting.after(100_000, Event::Wake), []);
    assert!(sitting.send(Event::Paused(PauseReason::Hidden, true)).contains(&Effect::Send));
}

fn window(width: u32) -> Event {
    Event::Equipped(Equipment { window: Size { width, height: 1 }, input: Vec::new() })
}

fn requiring_a_wide_window(codes: serde_json::Value) -> Sitting {
    let mut launch = launch(1, "");
    launch.simulated = false;
    Sitting::new(
        &line_with(json!({ "requires": { "min_width": 800 }, "recruiter": { "codes": codes } })),
        launch,
    )
}

#[test]
fn someone_who_is_turned_away_gets_a_code_of_their_own() {
    let declined = json!({ "declined": { "code": "NO" } });
    let both = json!({ "declined": { "code": "NO" }, "ineligible": { "code": "SMALL" } });
    for (codes, width, expected) in
        [(&both, 799, Some("SMALL")), (&declined, 799, Some("NO")), (&both, 800, None)]
    {
        let mut sitting = requiring_a_wide_window(codes.clone());
        sitting.send(window(width));
        sitting.send(Event::TurnAway);
        assert_eq!(sitting.controller.exit().and_then(|exit| exit.code.as_deref()), expected);
    }
}

#[test]
fn a_run_is_paused_for_as_long_as_it_lacks_what_the_study_requires() {
    let mut sitting = requiring_a_wide_window(json!({ "ineligible": { "code": "SMALL" } }));
    sitting.send(window(800));
    let step = sitting.go_to("line");
    sitting.send(window(500));
    assert_eq!(sitting.after(3000, Event::Start(step)), []);
    sitting.send(window(900));
    assert_eq!(sitting.log().steps[step].paused_ms, 3000);
    assert_eq!(sitting.send(Event::Start(step)), [Effect::Save]);
    assert_eq!(sitting.send(Event::TurnAway), []);
    sitting.send(window(500));
    assert!(matches!(sitting.send(Event::TurnAway)[..], [Effect::Forget(_)]));
    assert_eq!(sitting.controller.exit().unwrap().code.as_deref(), Some("SMALL"));
}
