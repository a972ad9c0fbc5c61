use affectarium_lab_model::casts;
use affectarium_lab_model::photographs::{Subject, heavy, is_cut_short, names, offered};
use affectarium_pack::draft::{Draft, Place};

use crate::support::shipped;

/// The structure of a camera's JPEG: a thumbnail with an end mark of its own, the size, and the picture.
fn jpeg(width: u16, height: u16) -> Vec<u8> {
    let thumbnail = b"\xff\xe1\x00\x0aExif\xff\xd8\xff\xd9";
    let size =
        [&b"\xff\xc0\x00\x0b\x08"[..], &height.to_be_bytes(), &width.to_be_bytes(), b"\x01\x01\x11\x00"];
    [&b"\xff\xd8"[..], thumbnail, &size.concat(), b"\xff\xda\x00\x02picture\xff\x00\xff\xd9"].concat()
}

fn add(draft: &mut Draft, name: &str, bytes: Vec<u8>) {
    let place = Subject::of(name, &names(draft)).unwrap().place(draft);
    draft.set_photo(&place, bytes).unwrap();
}

#[test]
fn photographs_never_join_drawn_people() {
    let mut draft = Draft::new(shipped("studies/line.json").unwrap());
    // As when a site's zip is opened again.
    draft.put(casts::DRAWN, shipped(casts::DRAWN).unwrap());
    assert_eq!(casts::readable(&draft), []);
    add(&mut draft, "Ann-joy.jpg", jpeg(600, 600));
    add(&mut draft, "shoot/ann/Fear.JPG", jpeg(600, 601));
    let cast = Place::file(draft.text(&casts::uses(&draft)[0]));
    let people = draft.get(&cast.at("people")).as_array().unwrap();
    assert_eq!((people.len(), people[0]["photos"].as_object().unwrap().len()), (1, 2));
}

#[test]
fn an_image_is_cut_short_wherever_it_is_cut_but_may_have_more_after_its_end() {
    let whole = jpeg(600, 600);
    assert!((3..whole.len()).all(|length| is_cut_short(&whole[..length])));
    assert!(!is_cut_short(&whole) && !is_cut_short(&[&whole[..], b"a phone's own trailer"].concat()));
    let png = b"\x89PNG\r\n\x1a\n....IDAT....IEND\xae\x42\x60\x82";
    assert!(!is_cut_short(png) && is_cut_short(&png[..18]));
}

#[test]
fn a_photograph_is_heavy_by_its_pixels_or_by_its_bytes() {
    let mut draft = Draft::new(shipped("studies/line.json").unwrap());
    add(&mut draft, "Ann-joy.jpg", jpeg(3000, 4000));
    add(&mut draft, "Ann-fear.jpg", jpeg(675, 900));
    add(&mut draft, "Bo-joy.jpg", [jpeg(675, 900), vec![0; 1_000_000]].concat());
    let places: Vec<String> = heavy(&draft).iter().map(|(place, _)| place.to_string()).collect();
    assert_eq!(places, [0, 1].map(|person| format!("casts/photographs.json: people[{person}].photos.joy")));
}

#[test]
fn a_photograph_may_show_any_face_or_emotion_that_the_study_knows() {
    let mut draft = Draft::new(shipped("studies/line.json").unwrap());
    assert_eq!(Subject::of("Ann-smug.jpg", &names(&draft)), None);
    draft.set(&Place::study("emotions"), serde_json::json!({ "smug": "pride" }));
    for name in ["Mary_Ann-Anger.jpg", "Mary Ann/happy_for.jpg", "Mary Ann - smug.jpg"] {
        add(&mut draft, name, jpeg(3000, 3000));
    }
    let people = draft.entries(&casts::readable(&draft)[0].at("people"));
    assert_eq!((people.len(), draft.text(&people[0].at("name"))), (1, "Mary Ann"));
    assert_eq!(offered(&draft, &people[0])[11..], ["pride", "smug", "happy_for"]);
    assert_eq!(heavy(&draft).len(), 3);
}
