//! The cast file.

use std::collections::BTreeSet;

use affectarium_face::{Actor, Affect, Cast, Colour, Expression, Look, Mien, Person};
use serde_json::json;

#[test]
fn the_drawn_cast_is_eighteen_different_adults_without_the_hero() {
    let cast: Cast = serde_json::from_str(include_str!("../../../static/casts/drawn.json")).unwrap();
    let looks: Vec<&Look> = cast.people.iter().filter_map(|person| person.look.as_ref()).collect();
    assert_eq!(cast.version, Cast::VERSION);
    assert_eq!(cast.people.iter().map(|person| &person.name).collect::<BTreeSet<_>>().len(), 18);
    assert_eq!(looks.iter().map(|look| format!("{:?}", look.hair)).collect::<BTreeSet<_>>().len(), 18);
    assert!(looks.iter().all(|look| look.age >= 18 && **look != Look::hero()));
    assert_eq!(serde_json::from_value::<Cast>(json!(cast)).unwrap(), cast);
}

#[test]
fn colours_are_read_in_either_case_and_length() {
    for text in ["#ffaa00", "#FFAA00", "#fa0", " #Fa0 "] {
        assert_eq!(text.parse(), Ok(Colour::hex(0xffaa00)));
    }
    assert_eq!(Colour::hex(0x00_0a0b).to_string(), "#000a0b");
}

#[test]
fn nothing_but_a_colour_is_taken_for_one() {
    for text in ["", "#", "red", "#12345", "#+12345", "#ééé", "#fff\"/><b>", "url(#a)"] {
        let error = serde_json::from_value::<Look>(json!({ "skin": text })).unwrap_err().to_string();
        assert!(error.contains("is not a colour"), "{error}");
    }
}

#[test]
fn a_look_has_defaults_and_refuses_what_it_does_not_know() {
    assert_eq!(serde_json::from_value::<Look>(json!({})).unwrap(), Look::default());
    for (look, cause) in
        [(json!({ "hair_color": "#000" }), "hair_colour"), (json!({ "jaw": 2 }), "between 0 and 1")]
    {
        let error = serde_json::from_value::<Look>(look).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn photographs_are_found_by_expression() {
    let people = json!([{ "name": "Ann", "photos": { "neutral": "casts/a0.jpg", "joy": "casts/a1.jpg" } }]);
    let cast: Cast =
        serde_json::from_value(json!({ "$schema": "cast.json", "version": 1, "people": people })).unwrap();
    assert_eq!(cast.people[0].photo(Expression::Joy), Some("casts/a1.jpg"));
    assert_eq!(cast.people[0].photo(Expression::Fear), None);
}

#[test]
fn an_emotions_own_photograph_wins_over_that_of_its_face() {
    let photos = json!({ "Joy": "j.jpg", "happy for": "h.jpg", "anger": "a.jpg" });
    let ann: Actor = serde_json::from_value(json!({ "name": "Ann", "photos": photos })).unwrap();
    let shown = |name| ann.photo_of(&Mien::of(&Affect::of([(name, 0.5)]), &[].into()).unwrap());
    assert_eq!(
        ["happy_for", "love", "resentment", "shame"].map(shown),
        [Some("h.jpg"), Some("j.jpg"), Some("a.jpg"), None]
    );
    assert_eq!(Person::from(ann).photos, Some([(Expression::Joy, "j.jpg".into())].into()));
}
