//! What each person's face shows at a moment of a line.

use affectarium_face::{Actor, Expression, Pose};
use affectarium_scenes::line::{Standing, character_id};

use super::story::{LEAD_IN_MS, Moment, duration_ms};
use crate::stage::easing::ease;
use crate::stage::portrait::{Cued, FACE_CHANGE_MS, Shares};

impl Moment<'_> {
    fn change_ms(&self) -> f64 {
        FACE_CHANGE_MS.min(0.25 * self.beat_ms)
    }

    fn cued(&self, id: usize) -> Option<Cued<'_>> {
        Some(Cued::at(self.timeline?, &character_id(id as u32), self.time_ms, self.change_ms()))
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
        let pose = match self.cued(id) {
            Some(cued) => cued.pose(self.calm),
            None => self.pose_in(last, id).lerp(&self.pose_in(current, id), changed),
        };
        let end_ms = duration_ms(self.record, self.beat_ms);
        if self.calm { pose } else { pose.with_idle_until(self.time_ms, id as u32, end_ms) }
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

    /// The photographs of `person` that show now.
    pub fn photo_shares<'p>(&self, id: usize, person: &'p Actor) -> Shares<'p> {
        if let Some(cued) = self.cued(id) {
            return cued.shares(person);
        }
        let mut shares = Vec::new();
        for (beat, share) in self.fading() {
            let parts = self.shown(beat, id).into_iter();
            shares.extend(parts.map(|(face, part)| (person.photo(face.name()), part * share)));
        }
        shares
    }
}
