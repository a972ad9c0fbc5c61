//! From what a model says to what a face shows.

use std::collections::BTreeMap;

use affectarium_emotion::{Affect, Expression, Face};

use crate::Pose;
use crate::expressions::mood_faces;
use crate::pose::{signed, unit};

/// A face weaker than this is hardly seen, and counts as neutral.
const SEEN_FROM: f64 = 0.1;

/// Where faces lie by valence and arousal. Each is a direction of length 1.
const CIRCUMPLEX: [(Face, [f64; 2]); 6] = [
    (Face::Joy, [0.96, 0.28]),
    (Face::Surprise, [0.0, 1.0]),
    (Face::Fear, [-0.8, 0.6]),
    (Face::Distress, [-0.8, -0.6]),
    (Face::Neutral, [0.0, -1.0]),
    (Face::Relief, [0.8, -0.6]),
];

/// How an [`Affect`] looks. The default is neutral.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mien {
    faces: Vec<(Face, f64)>,
    /// The action units that were given as such.
    units: Pose,
    emotion: Option<String>,
}

/// An affect names something that can't be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undrawable {
    /// An emotion that has no face.
    #[error("unknown emotion {0:?}")]
    Emotion(String),
    /// An action unit that the rig lacks.
    #[error("unknown action unit {0:?}")]
    ActionUnit(String),
}

impl Mien {
    /// `further` gives faces to more emotions than [`Face::emotions`] has, or other faces to those. Letter case and
    /// the marks between words don't matter. Emotions that share a face give it the strongest of them.
    pub fn of(affect: &Affect, further: &BTreeMap<String, Face>) -> Result<Self, Undrawable> {
        let (mut mien, mut most) = (Self::default(), 0.0);
        for (name, &intensity) in &affect.emotions {
            let known = further.iter().map(|(name, &face)| (name.as_str(), face));
            let mut known = known.chain(Face::emotions().map(|(name, face)| (name as &str, face)));
            let (name, face) = (known.find(|(known, _)| same_name(known, name)))
                .ok_or_else(|| Undrawable::Emotion(name.clone()))?;
            mien.add(face, intensity);
            if intensity > most && face != Face::Neutral {
                (mien.emotion, most) = (Some(name.into()), intensity);
            }
        }
        let point = [affect.valence, affect.arousal].map(|value| signed(value.unwrap_or_default()));
        around(point).into_iter().for_each(|(face, intensity)| mien.add(face, intensity));
        for (name, &strength) in &affect.action_units {
            *mien.units.action_unit(name).ok_or_else(|| Undrawable::ActionUnit(name.clone()))? =
                unit(strength);
        }
        Ok(mien)
    }

    /// The affect that looks as a hero's feeling does, which has this mood, magnitude and label.
    pub fn affect_of_mood(mood: f64, magnitude: f64, label: Expression) -> Affect {
        let faces = mood_faces(mood, magnitude);
        match label {
            Expression::Joy => Affect::of([(label.name(), faces[0].1 + faces[1].1)]),
            _ => Affect::of(faces.map(|(face, intensity)| (face.name(), intensity))),
        }
    }

    fn add(&mut self, face: Face, intensity: f64) {
        let intensity = unit(intensity);
        match self.faces.iter_mut().find(|(known, _)| *known == face) {
            Some((_, strongest)) => *strongest = strongest.max(intensity),
            None if face == Face::Neutral || intensity == 0.0 => {}
            None => self.faces.push((face, intensity)),
        }
    }

    /// The face that shows most, and its strength. Action units count as the face that they most resemble.
    pub fn lead(&self) -> (Face, f64) {
        let strongest =
            self.faces.iter().copied().chain(resembled(self.units)).max_by(|a, b| a.1.total_cmp(&b.1));
        strongest.filter(|&(_, strength)| strength >= SEEN_FROM).unwrap_or_default()
    }

    /// The strongest emotion, by which a photograph may be named, unless it is too weak to be seen.
    pub fn emotion(&self) -> Option<&str> {
        self.emotion.as_deref().filter(|_| self.lead().0 != Face::Neutral)
    }

    /// The still face.
    pub fn pose(&self) -> Pose {
        Pose::of_faces(&self.faces).zip(&self.units.combined(), |blended, given| blended + given)
    }

    /// `pose` with the movements of this mien, which began `since_ms` ago.
    pub fn moving(&self, pose: Pose, since_ms: f64) -> Pose {
        self.shares().fold(pose, |pose, (face, share)| pose.with_motion_of(face, share, since_ms))
    }

    /// The same for reduced motion: see [`Pose::settled`].
    pub fn settled(&self, pose: Pose, since_ms: f64) -> Pose {
        self.shares().fold(pose, |pose, (face, share)| pose.settled(face, share, since_ms))
    }

    fn shares(&self) -> impl Iterator<Item = (Face, f64)> {
        let total = self.faces.iter().map(|(_, intensity)| intensity).sum::<f64>().max(1.0);
        self.faces.iter().map(move |&(face, intensity)| (face, intensity / total))
    }
}

/// Whether two names differ only in letter case and in the marks between words.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    let letters = |name| str::bytes(name).filter(|it| !b"_- ".contains(it)).map(|it| it.to_ascii_lowercase());
    letters(a).eq(letters(b))
}

/// The faces nearest in direction to a point of valence and arousal, as strong as the point is far out.
fn around([valence, arousal]: [f64; 2]) -> [(Face, f64); 6] {
    let distance = (valence * valence + arousal * arousal).sqrt().max(f64::EPSILON);
    let nearness = CIRCUMPLEX
        .map(|(face, [x, y])| (face, libm::pow(((x * valence + y * arousal) / distance).max(0.0), 12.0)));
    let all = nearness.iter().map(|(_, near)| near).sum::<f64>().max(f64::EPSILON);
    nearness.map(|(face, near)| (face, distance.min(1.0) * near / all))
}

/// The face whose action units lie nearest in direction to those of `units`, and how far they go.
fn resembled(units: Pose) -> Option<(Face, f64)> {
    let length = Some(units.overlap(units).sqrt()).filter(|&length| length > 0.0)?;
    let likeness = |&face: &Face| {
        let peak = Pose::of_faces(&[(face, 1.0)]);
        (face, peak.overlap(units) / peak.overlap(peak).sqrt().max(f64::EPSILON))
    };
    let (face, _) = Face::ALL.iter().map(likeness).max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some((face, length.min(1.0)))
}
