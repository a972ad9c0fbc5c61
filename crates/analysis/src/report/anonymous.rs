//! The same report with nothing in it that leads back to a person or to the experimenter's files.

use std::collections::BTreeMap;
use std::sync::Arc;

use affectarium_study::format::Response;

use super::Report;
use crate::participant::Participant;

/// A shorter value from the link, such as a wave's number, identifies nobody and may well be in a sentence.
const SHORTEST_ID: usize = 4;

/// People are often asked to type their recruiter's id, and may quote their own code.
fn scrubbed(person: &Participant, id: &str) -> Participant {
    let mut anonymous = Participant { id: id.into(), recruiter: BTreeMap::new(), ..person.clone() };
    let secrets = || person.recruiter.values().chain([&person.id]).filter(|it| it.len() >= SHORTEST_ID);
    for given in &mut anonymous.answers {
        match &mut given.value {
            Response::Text(text) => secrets().for_each(|secret| *text = text.replace(secret, "[removed]")),
            Response::Number(_) | Response::Choices(_) => {}
        }
    }
    anonymous
}

impl Report {
    /// Participants are numbered, since a run's id is the code by which it is erased.
    pub(crate) fn anonymous(&self) -> Self {
        let mut sample = self.sample.clone();
        let digits = sample.standings.len().to_string().len();
        for (standing, number) in sample.standings.iter_mut().zip(1..) {
            (standing.id, standing.source) = (format!("p{number:0digits$}"), String::new());
            standing.person = Arc::new(scrubbed(&standing.person, &standing.id));
        }
        sample.analysed =
            sample.standings.iter().filter(|it| it.counts).map(|it| it.person.clone()).collect();
        Self { by: self.by, withdrawn: self.withdrawn, ..Self::of(sample) }
    }
}
