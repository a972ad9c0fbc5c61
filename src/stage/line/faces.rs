//! What each person's face shows at a moment of a line.

use affectarium_face::{Actor, Expression, Pose};
use affectarium_scenes::line::{Standing, character_id};
use affectarium_study::model::{Showing, Timeline};

use super::story::{LEAD_IN_MS, Moment};
use crate::stage::easing::ease;

/// How long a face takes to change, unless beats are very short.
const FACE_CHANGE_MS: f64 = 320.0;

impl Moment<'_> {
    fn change_ms(&self) -> f64 {
        FACE_CHANGE_MS.min(0.25 * self.beat_ms)
    }

    /// A model's cues that show now, the oldest first. Each covers that much of what is before it.
    fn cued<'t>(&self, timeline: &'t Timeline, id: usize) -> Vec<(&'t Showing, f64)> {
        let shown = timeline.until(&character_id(id as u32), self.time_ms / 1000.0);
        let cover =
            |showing: &Showing| ease(self.time_ms - showing.cue.seconds * 1000.0, 0.0, self.change_ms());
        let first = shown.iter().rposition(|showing| cover(showing) >= 1.0).unwrap_or(0);
        shown[first..].iter().map(|showing| (showing, cover(showing))).collect()
    }

    fn cued_pose(&self, timeline: &Timeline, id: usize) -> Pose {
        self.cued(timeline, id).into_iter().fold(
            Pose::default(),
            |pose, (Showing { mien, since, .. }, cover)| {
                let (still, since_ms) = (mien.pose(), self.time_ms - since * 1000.0);
                pose.lerp(
                    &if self.calm { mien.settled(still, since_ms) } else { mien.moving(still, since_ms) },
                    cover,
                )
            },
        )
    }

    /// The beats whose faces show now, each with its share: the last fades into the current one.
    fn fading(&self) -> [(Option<usize>, f64); 2] {
        let Some((index, share)) = self.beat() else { return [(None, 0.0), (None, 1.0)] };
        let changed = ease(share * self.beat_ms, 0.0, self.change_ms());
        [(index.checked_sub(1), 1.0 - changed), (Some(index), changed)]
    }

    fn shown(&self, beat: Option<usize>, id: usize) -> Vec<(Expression, f64)> {
        match beat.and_then(|beat| self.standing(beat, id)) {
            Some((_, Standing { blend: Some(blend), .. })) => blend.each().to_vec(),
            Some((_, person)) => vec![(person.shown, 1.0)],
            None => Vec::new(),
        }
    }

    /// A drawn person's face.
    pub fn pose(&self, id: usize) -> Pose {
        let [(last, _), (current, changed)] = self.fading();
        let pose = match self.timeline {
            Some(timeline) => self.cued_pose(timeline, id),
            None => self.pose_in(last, id).lerp(&self.pose_in(current, id), changed),
        };
        if self.calm { pose } else { pose.with_idle(self.time_ms, id as u32) }
    }

    fn pose_in(&self, beat: Option<usize>, id: usize) -> Pose {
        let parts = self.shown(beat, id);
        let pose = Pose::blend(&parts);
        let Some(beat) = beat.filter(|_| !self.calm) else { return pose };
        // A face that is held for several beats moves on without starting again.
        let face = |beat| self.standing(beat, id).map(|(_, person)| person.shown);
        let onset = (0..beat).rev().take_while(|&earlier| face(earlier) == face(beat)).last().unwrap_or(beat);
        let since_ms = self.time_ms - LEAD_IN_MS - onset as f64 * self.beat_ms;
        parts
            .iter()
            .fold(pose, |pose, &(expression, intensity)| pose.with_motion(expression, intensity, since_ms))
    }

    /// The photographs of `person` that show now, by path, each with its share. Neutral has what is left.
    fn photo_shares<'p>(&self, id: usize, person: &'p Actor) -> Vec<(Option<&'p str>, f64)> {
        let mut shares = Vec::new();
        if let Some(timeline) = self.timeline {
            let mut left = 1.0;
            for (showing, cover) in self.cued(timeline, id).into_iter().rev() {
                shares.push((person.photo_of(&showing.mien), left * cover));
                left *= 1.0 - cover;
            }
        } else {
            for (beat, share) in self.fading() {
                let parts = self.shown(beat, id).into_iter();
                shares.extend(parts.map(|(face, part)| (person.photo(face.name()), part * share)));
            }
        }
        shares
    }

    /// The opacity that gives each of a stack of photographs its share. The first is neutral, and no path comes twice.
    pub fn photo_opacities(&self, id: usize, person: &Actor, paths: &[String]) -> Vec<f64> {
        let shares = self.photo_shares(id, person);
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
}
