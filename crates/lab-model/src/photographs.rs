//! Adding photographs to a draft, and judging their weight.

use affectarium_emotion::Face;
use affectarium_pack::draft::{Draft, Place, same_name};
use affectarium_study::check::image_type;
use serde_json::json;

use crate::casts;

/// The longer side of a shrunk photograph, in pixels. No face is shown wider than 600.
pub const SHRUNK_SIDE: u32 = 900;
/// A photograph is heavy past either of these: the one is slow to decode, and the other to download.
const HEAVY_SIDE: usize = 1200;
const HEAVY_BYTES: usize = 400_000;

/// Whose a photograph is and what it shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    person: String,
    expression: String,
}

fn keys(draft: &Draft, place: &Place) -> impl Iterator<Item = String> + use<> {
    draft.get(place).as_object().cloned().unwrap_or_default().into_iter().map(|(key, _)| key)
}

/// All that a photograph may show: the faces, the emotions that have one, and the study's further emotions.
pub fn names(draft: &Draft) -> Vec<String> {
    Face::emotions().map(|(name, _)| name.into()).chain(keys(draft, &Place::study("emotions"))).collect()
}

/// The photographs to offer for a person: of each face, of the study's further emotions, and any other that they have.
pub fn offered(draft: &Draft, person: &Place) -> Vec<String> {
    let mut offered: Vec<String> = Face::ALL.iter().map(Face::to_string).collect();
    for name in keys(draft, &Place::study("emotions")).chain(keys(draft, &person.at("photos"))) {
        if !offered.iter().any(|known| same_name(known, &name)) {
            offered.push(name);
        }
    }
    offered
}

impl Subject {
    /// From a path such as "Ann-joy.jpg" or "Ann/happy_for.jpg", which ends in one of these [`names`].
    pub fn of(path: &str, names: &[String]) -> Option<Self> {
        let stem = path.rsplit_once('.')?.0;
        stem.match_indices(['-', '_', ' ', '/']).find_map(|(at, _)| {
            let expression = names.iter().find(|known| same_name(known, &stem[at + 1..]))?.clone();
            let person = stem[..at].rsplit('/').next()?.trim_matches(['-', '_', ' ']).replace('_', " ");
            (!person.is_empty()).then_some(Self { person, expression })
        })
    }

    /// Where the photograph belongs. The cast and the person are made if there are none.
    pub fn place(&self, draft: &mut Draft) -> Place {
        let people = casts::photographed(draft).at("people");
        let is_them = |person: &Place| same_name(draft.text(&person.at("name")), &self.person);
        let known = draft.entries(&people).into_iter().find(is_them);
        let person =
            known.unwrap_or_else(|| draft.insert(&people, usize::MAX, json!({ "name": self.person })));
        person.at("photos").at(&self.expression)
    }
}

/// Whether an image ends before its format says that it does. Browsers show what there is without a word, and
/// the rest as grey.
pub fn is_cut_short(bytes: &[u8]) -> bool {
    let holds = |within: &[u8], mark: &[u8]| within.windows(mark.len()).rev().any(|window| window == mark);
    match image_type(bytes) {
        Some("image/jpeg") => jpeg_scan(bytes).is_none_or(|scan| !holds(scan, b"\xff\xd9")),
        Some("image/png") => !holds(bytes, b"IEND"),
        Some("image/gif") => !holds(&bytes[bytes.len().saturating_sub(16)..], b"\0;"),
        Some(_) | None => false,
    }
}

/// The picture itself, past the segments before it: a camera's thumbnail among those has an end mark of its own.
fn jpeg_scan(bytes: &[u8]) -> Option<&[u8]> {
    const START_OF_SCAN: u8 = 0xda;
    let mut rest = bytes.get(2..)?;
    loop {
        rest = match *rest {
            [0xff, START_OF_SCAN, ..] => return Some(rest),
            [0xff, 0xff, ..] | [0..=0xfe, ..] => &rest[1..],
            [0xff, _, high, low, ..] => rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..)?,
            _ => return None,
        };
    }
}

/// Whether shrinking an image would spare participants a wait.
pub fn is_heavy(bytes: &[u8]) -> bool {
    imagesize::blob_size(bytes)
        .is_ok_and(|size| size.width.max(size.height) > HEAVY_SIDE || bytes.len() > HEAVY_BYTES)
}

/// The place and content of each heavy photograph in the casts in use.
pub fn heavy(draft: &Draft) -> Vec<(Place, &[u8])> {
    let people = casts::readable(draft).into_iter().flat_map(|cast| draft.entries(&cast.at("people")));
    let places = people.flat_map(|person| {
        keys(draft, &person.at("photos")).map(move |shown| person.at("photos").at(&shown))
    });
    let photographs = places.filter_map(|place| {
        let bytes = draft.file(draft.text(&place))?.bytes();
        Some((place, bytes))
    });
    photographs.filter(|(_, bytes)| is_heavy(bytes)).collect()
}
