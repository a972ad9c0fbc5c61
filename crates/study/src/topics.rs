//! The interface's words by where participants meet them, so that a study needs only those that it can show.

use affectarium_emotion::Face;

use crate::Wording;
use crate::format::{Step, StepKind, Study};

/// Words that are met in one place.
#[derive(Clone, Debug)]
pub struct Topic {
    /// Where.
    pub title: &'static str,
    /// Their ids.
    pub words: Vec<&'static str>,
}

/// Who can meet a topic's words.
#[derive(Clone, Copy)]
enum Audience {
    Everyone,
    /// Participants of a study with a step of this kind.
    With(&'static str),
    /// Participants of a study of which this is true for some step.
    Where(fn(&Step) -> bool),
    /// No participant of any study.
    Nobody,
}

/// Each topic's title and audience, and how its words' ids begin.
const TOPICS: &[(&str, Audience, &[&str])] = &[
    ("On any page", Audience::Everyone, &["page"]),
    ("If their link lacks an ID", Audience::Everyone, &["identify"]),
    ("On the consent page", Audience::Everyone, &["consent", "needs"]),
    ("Beside a question", Audience::Everyone, &["answer"]),
    ("Beside a face, and the names of expressions", Audience::Everyone, &["face"]),
    ("Before a scene", Audience::Everyone, &["scene"]),
    ("In the line: captions, meters and choices", Audience::With("line"), &["line"]),
    ("In the dungeon: goals, news and hints", Audience::With("dungeon"), &["game", "goal", "news", "hint"]),
    ("The dungeon's controls", Audience::With("dungeon"), &["controls", "touch"]),
    ("In a story", Audience::Where(|step| ["story", "comparison"].contains(&step.kind.name())), &["story"]),
    ("In a choice between two", Audience::With("comparison"), &["compare"]),
    ("While marking moments", Audience::Where(|step| step.marking().is_some()), &["mark"]),
    ("After a failed comprehension check", Audience::Where(|step| step.retry.is_some()), &["retry"]),
    ("On being screened out", Audience::With("screen_out"), &["screened"]),
    ("Around a clip", Audience::With("media"), &["media"]),
    ("On the last page", Audience::Everyone, &["done"]),
    ("On declining or withdrawing", Audience::Everyone, &["declined", "ineligible", "withdraw", "withdrawn"]),
    ("When something goes wrong", Audience::Everyone, &["elsewhere", "trouble", "crash"]),
    ("For the experimenter, in lab mode", Audience::Everyone, &["desk"]),
    ("The front page and pilot runs", Audience::Nobody, &["front", "pilot"]),
];

/// The words that participants of a study can meet. Any that no topic claims come last.
pub fn topics(study: &Study) -> Vec<Topic> {
    let mut left: Vec<&'static str> = Wording::english().words.keys().map(String::as_str).collect();
    left.retain(|id| !is_unoffered_face(study, id));
    let mut topics = Vec::new();
    for &(title, audience, starts) in TOPICS {
        let belongs = |id: &mut &str| starts.contains(&id.split('.').next().unwrap_or_default());
        let words = left.extract_if(.., belongs).collect();
        let is_met = match audience {
            Audience::Everyone => true,
            Audience::With(kind) => study.all_steps().iter().any(|(_, step)| step.kind.name() == kind),
            Audience::Where(is_so) => study.all_steps().iter().any(|(_, step)| is_so(step)),
            Audience::Nobody => false,
        };
        topics.extend(is_met.then_some(Topic { title, words }));
    }
    topics.extend((!left.is_empty()).then_some(Topic { title: "Elsewhere", words: left }));
    topics
}

/// Whether `id` is the name of a face beyond the first six, which no step of `study` offers as an answer.
fn is_unoffered_face(study: &Study, id: &str) -> bool {
    let is_it = |face: &Face| face.expression().is_none() && id.strip_prefix("face.") == Some(face.name());
    let offers = |step: &Step| matches!(&step.kind, StepKind::AnyFaces { expressions, .. } if expressions.iter().any(is_it));
    Face::ALL.iter().any(is_it) && !study.all_steps().iter().any(|(_, step)| offers(step))
}
