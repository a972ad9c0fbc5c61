use affectarium_emotion::Face;
use affectarium_lab_model::models::{Kind, choose};
use affectarium_lab_model::own_model;
use affectarium_lab_model::playing::{Playing, Set, intensities};
use affectarium_pack::draft::{Draft, Place};
use serde_json::json;

use crate::support::{checked, shipped};

#[test]
fn a_track_plays_with_its_reasons_and_no_script_is_played_from_a_log() {
    let mut draft = own_model::study(shipped(own_model::BASE).unwrap());
    let track = "stimulus,seconds,character,emotion,intensity,why\nline-3,2,p1,anger,0.5,Pushed";
    draft.put("tracks/t.csv", track.into());
    draft.set(&Place::study("steps[3].steps[0].stimuli"), json!([3]));
    choose(&mut draft, &Place::study("conditions[1]"), Kind::Track);
    let bundle = checked(&mut draft);
    let take = &bundle.takes(0).unwrap()[0];
    let played: Vec<_> = bundle.study.conditions.iter().map(|it| Playing::unscripted(take, it)).collect();
    let [None, Some(playing), None] = &played[..] else { panic!("only the track needs no script") };

    assert!(playing.timeline().is_some());
    let cue = playing.cues_at(2.5)[0].1.unwrap();
    assert_eq!(
        (intensities(&cue.affect).as_str(), cue.affect.why.as_deref()),
        ("anger 0.50", Some("Pushed"))
    );
    let strip = &playing.strips()[0].1;
    assert_eq!([strip[10].0, strip[25].0], [Face::Neutral, Face::Anger]);
    // The last to be served stands alone, and those who have left have no bar.
    let last_bars = playing.strips().into_iter().filter(|(_, strip)| strip[strip.len() - 1].1 > 0.0);
    assert_eq!((last_bars.count(), playing.cues_at(playing.plot.seconds).len()), (1, 1));

    assert!(playing.events_at(1.0).is_empty());
    let purchase = playing.plot.events().find(|event| event.kind == "purchase").unwrap();
    assert_eq!(playing.events_at(purchase.seconds + 0.1), [purchase]);
    assert_eq!(playing.told(purchase), format!("by {}.", playing.name(purchase.by.as_ref().unwrap())));
}

#[test]
fn a_scenes_own_faces_are_drawn_from_its_record() {
    let bundle = checked(&mut Draft::new(shipped("studies/line.json").unwrap()));
    let playing = Playing::unscripted(&bundle.takes(1).unwrap()[0], &bundle.study.conditions[0]).unwrap();
    let Set::Line { record, .. } = &playing.set else { panic!("it is a line") };
    assert!(playing.timeline().is_none());
    assert!(record.beats.iter().flat_map(|beat| &beat.line).any(|it| Face::from(it.shown) != Face::Neutral));
    let cues = playing.cues_at(playing.liveliest_seconds());
    assert!(cues.iter().any(|(_, cue)| cue.is_some_and(|cue| cue.face != Face::Neutral)));
}
