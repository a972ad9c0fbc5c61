//! What a model says, and the faces of its emotions.

use std::collections::BTreeMap;

use affectarium_emotion::{Affect, Face};
use serde_json::json;

#[test]
fn a_face_is_stored_by_its_name() {
    for &face in Face::ALL {
        assert_eq!(json!(face), face.to_string());
        assert_eq!(serde_json::from_value::<Face>(face.name().into()).unwrap(), face);
    }
}

#[test]
fn each_of_the_22_emotions_has_a_face_of_its_own_valence_but_for_gloating() {
    let faces: BTreeMap<&str, Face> = Face::emotions().collect();
    let pleasant = "joy hope satisfaction relief happy_for pride admiration gratification gratitude love";
    let unpleasant =
        "distress fear fears_confirmed disappointment pity resentment shame reproach remorse anger hate";
    for (names, valence) in [(pleasant, 1), (unpleasant, -1)] {
        names.split(' ').for_each(|name| assert_eq!(faces[name].valence(), valence, "{name}"));
    }
    assert_eq!(faces["gloating"], Face::Contempt);
    // Neutral, surprise, disgust and contempt are the others, and none comes twice.
    assert_eq!((faces.len(), Face::emotions().count()), (26, 26));
}

#[test]
fn an_affect_is_stored_with_only_what_it_says() {
    assert_eq!(serde_json::from_str::<Affect>("{}").unwrap(), Affect::default());
    let felt = Affect::of([("anger", 0.7), ("joy", 0.0), ("fear", f64::NAN)]);
    assert_eq!(json!(felt), json!({ "emotions": { "anger": 0.7 } }));
    let whole = json!({
        "emotions": {}, "toward": "ann", "why": "She pushed in.", "valence": -0.5, "arousal": 0.0, "action_units": { "AU4": 1.0 },
    });
    assert_eq!(json!(serde_json::from_value::<Affect>(whole.clone()).unwrap()), whole);
}
