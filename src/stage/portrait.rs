//! A person of a cast, drawn or photographed, under a model's cues.

use std::collections::BTreeMap;
use std::rc::Rc;

use affectarium_face::{Actor, Look, Pose};
use affectarium_study::model::{Showing, Timeline};
use yew::prelude::*;

use super::easing::ease;
use super::face::Face;

/// How long a face takes to change, unless its scene is very quick.
pub(super) const FACE_CHANGE_MS: f64 = 320.0;

/// Photographs by path, each with its share. Neutral has what is left.
pub(super) type Shares<'p> = Vec<(Option<&'p str>, f64)>;

/// How someone is pictured.
pub(super) enum Portrait {
    Drawn(Rc<Look>),
    /// The path and the address of each of their photographs, neutral first.
    Photographed(Box<Actor>, Vec<String>, Vec<AttrValue>),
}

impl Portrait {
    /// Only preloaded addresses are used, since a file's own name may give away its expression.
    pub fn of(person: Option<&Actor>, photos: &BTreeMap<String, String>) -> Self {
        let neutral =
            person.and_then(|person| person.photo("neutral")).filter(|path| photos.contains_key(*path));
        let Some((person, neutral)) = person.zip(neutral) else {
            return Self::Drawn(Rc::new(person.and_then(|person| person.look.clone()).unwrap_or_default()));
        };
        let mut paths = vec![neutral.to_owned()];
        for (_, path) in person.photos.iter().flatten() {
            if photos.contains_key(path) && !paths.contains(path) {
                paths.push(path.clone());
            }
        }
        let addresses = paths.iter().map(|path| photos[path].clone().into()).collect();
        Self::Photographed(person.clone().into(), paths, addresses)
    }

    /// A drawing in `pose`, or photographs in their `shares`.
    pub fn view(&self, pose: &dyn Fn() -> Pose, shares: &dyn Fn(&Actor) -> Shares<'_>) -> Html {
        match self {
            Self::Drawn(look) => html! { <Face look={look.clone()} pose={pose().rounded()} /> },
            Self::Photographed(person, paths, addresses) => (addresses.iter().zip(opacities(&shares(person), paths)))
                .map(|(address, opacity)| html! { <img src={address} alt="" draggable="false" style={format!("opacity:{opacity:.3}")} /> })
                .collect(),
        }
    }
}

/// The opacity that gives each of a stack of photographs its share. The first is neutral, and no path comes twice.
pub(super) fn opacities(shares: &Shares, paths: &[String]) -> Vec<f64> {
    let share = |path: &String| shares.iter().filter(|it| it.0 == Some(path)).map(|it| it.1).sum();
    let mut layers: Vec<f64> = paths.iter().map(share).collect();
    let mut stacked = (1.0 - layers.iter().skip(1).sum::<f64>()).max(0.0);
    for layer in layers.iter_mut().skip(1) {
        stacked += *layer;
        *layer = if *layer > 0.0 { *layer / stacked } else { 0.0 };
    }
    layers.iter_mut().take(1).for_each(|neutral| *neutral = 1.0);
    layers
}

/// One character's cues that show at a moment, the oldest first. Each covers that much of what is before it.
pub(super) struct Cued<'t> {
    layers: Vec<(&'t Showing, f64)>,
    time_ms: f64,
}

impl<'t> Cued<'t> {
    pub fn at(timeline: &'t Timeline, who: &str, time_ms: f64, change_ms: f64) -> Self {
        let shown = timeline.until(who, time_ms / 1000.0);
        let cover = |showing: &Showing| ease(time_ms - showing.cue.seconds * 1000.0, 0.0, change_ms);
        let first = shown.iter().rposition(|showing| cover(showing) >= 1.0).unwrap_or(0);
        Self { layers: shown[first..].iter().map(|showing| (showing, cover(showing))).collect(), time_ms }
    }

    /// `calm` leaves out the movements that an expression adds.
    pub fn pose(&self, calm: bool) -> Pose {
        self.layers.iter().fold(Pose::default(), |pose, &(Showing { mien, since, .. }, cover)| {
            let (still, since_ms) = (mien.pose(), self.time_ms - since * 1000.0);
            pose.lerp(&if calm { mien.settled(still, since_ms) } else { mien.moving(still, since_ms) }, cover)
        })
    }

    pub fn shares<'p>(&self, person: &'p Actor) -> Shares<'p> {
        let (mut shares, mut left) = (Vec::new(), 1.0);
        for (showing, cover) in self.layers.iter().rev() {
            shares.push((person.photo_of(&showing.mien), left * cover));
            left *= 1.0 - cover;
        }
        shares
    }
}
