//! The ways through a story.

use super::StoryFile;

/// Where each beat can lead.
pub struct Routes(Vec<Vec<Option<usize>>>);

impl Routes {
    /// A name that no beat has leads to the end.
    pub fn of(story: &StoryFile) -> Self {
        let exits = story.beats.iter().enumerate().map(|(at, beat)| {
            let below = Some(at + 1).filter(|&below| below < story.beats.len() && !beat.end);
            let onward = beat.next.as_deref().map_or(below, |id| story.beat(id));
            let chosen = beat.choices.iter().map(|it| it.next.as_deref().map_or(onward, |id| story.beat(id)));
            if beat.choices.is_empty() { vec![onward] } else { chosen.collect() }
        });
        Self(exits.collect())
    }

    /// The beat that follows on each choice, or on its own if there is none. `None` is the end.
    pub fn exits(&self, beat: usize) -> &[Option<usize>] {
        &self.0[beat]
    }

    /// The choices that lead from one beat to `goal` in the fewest beats, if any do without passing one that is
    /// `barred`. `None` is the end.
    pub fn way(
        &self,
        from: usize,
        goal: Option<usize>,
        barred: &dyn Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let (mut seen, mut found, mut next) = (vec![false; self.0.len()], vec![(from, Vec::new())], 0);
        while let Some((beat, before)) = found.get(next).cloned() {
            for (choice, &exit) in self.0[beat].iter().enumerate() {
                let mut choices = before.clone();
                choices.extend((self.0[beat].len() > 1).then_some(choice));
                match exit {
                    _ if exit == goal => return Some(choices),
                    Some(exit) if !barred(exit) && !std::mem::replace(&mut seen[exit], true) => {
                        found.push((exit, choices));
                    }
                    _ => {}
                }
            }
            next += 1;
        }
        None
    }

    /// The same, with no beat barred.
    pub fn shortest(&self, from: usize, goal: Option<usize>) -> Option<Vec<usize>> {
        self.way(from, goal, &|_| false)
    }

    /// The choices that lead from the story's start to a beat, if any do.
    pub fn to(&self, beat: usize) -> Option<Vec<usize>> {
        if beat == 0 { Some(Vec::new()) } else { self.shortest(0, Some(beat)) }
    }
}
