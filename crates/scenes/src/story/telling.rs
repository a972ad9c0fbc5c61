//! One way through a story, with its timing. It depends on the file and the choices, and on no model or language.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Beat, Routes, Rules, StoryFile};

/// A story whose loop is chosen again and again ends after this many beats.
pub const MAX_TOLD: usize = 500;
/// The people are seen this long before the first beat.
const LEAD_IN_MS: u32 = 1200;
/// Finding a new line takes this long, before any of it is read.
const FINDING_MS: f64 = 600.0;
/// Once a line is read, there is this long to look at the faces.
const LOOKING_MS: f64 = 1800.0;
/// What a line tells happens when this share of it has been read.
const HAPPENS_AT: f64 = 0.8;

/// What a participant saw and chose.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct StoryRecord {
    /// The ids of those on stage.
    pub people: Vec<String>,
    /// Each beat that has begun, by its number in the file, from 1.
    pub beats: Vec<u32>,
    /// When the last of those ends, on the scene's clock.
    pub ms: u32,
    /// What they chose, in order.
    pub choices: Vec<Decision>,
}

/// One of the participant's choices in a story.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Decision {
    /// The number of the beat that offered it, from 1.
    pub beat: u32,
    /// Which they took, from 1.
    pub option: u32,
    /// What that says, as the story file has it.
    pub text: String,
    /// From the choice's appearing to the click, pauses not counted.
    pub response_ms: u64,
}

impl StoryRecord {
    /// Each option taken, from 0.
    pub fn options(&self) -> Vec<usize> {
        self.choices.iter().map(|choice| (choice.option as usize).wrapping_sub(1)).collect()
    }
}

/// One beat, as it is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Told {
    /// Its place in the file.
    pub beat: usize,
    /// When its text appears.
    pub start_ms: u32,
    /// When its event happens.
    pub event_ms: u32,
    /// When the next begins, or its choices appear. The clock stands still for those.
    pub end_ms: u32,
    /// Which of its choices was taken.
    pub chosen: Option<usize>,
}

/// A story as far as some choices take it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Telling {
    /// The file.
    pub story: StoryFile,
    /// The beats, in the order of playing.
    pub told: Vec<Told>,
    /// Whether that is all. Otherwise the last beat's choice is due.
    pub is_over: bool,
}

impl Beat {
    /// When its event happens, and when it ends.
    fn times(&self, letters_a_second: f64) -> [u32; 2] {
        // A Chinese or Japanese character is about as much to read as three letters.
        let letters =
            self.does.chars().chain(self.says.chars()).map(|it| if it < '\u{2e80}' { 1 } else { 3 });
        let reading = FINDING_MS + 1000.0 * f64::from(letters.sum::<u32>()) / letters_a_second;
        let share = self.seconds.map_or(1.0, |seconds| 1000.0 * seconds / (reading + LOOKING_MS));
        [HAPPENS_AT * reading, reading + LOOKING_MS]
            .map(|ms| (share * ms).clamp(0.0, 120_000.0).round() as u32)
    }
}

impl Rules {
    /// Plays a story with these choices, each from 0, as far as they take it.
    pub fn tell(self, story: StoryFile, letters_a_second: f64, choices: &[usize]) -> Telling {
        let (routes, mut choices) = (Routes::of(&story), choices.iter().copied());
        let (mut told, mut next) = (Vec::<Told>::new(), (!story.beats.is_empty()).then_some(0));
        while let Some(beat) = next.filter(|_| told.len() < MAX_TOLD) {
            let (exits, start_ms) = (routes.exits(beat), told.last().map_or(LEAD_IN_MS, |last| last.end_ms));
            let [event_ms, end_ms] = story.beats[beat].times(letters_a_second).map(|ms| start_ms + ms);
            let chosen = (exits.len() > 1).then(|| choices.next()).flatten().filter(|&it| it < exits.len());
            told.push(Told { beat, start_ms, event_ms, end_ms, chosen });
            if exits.len() > 1 && chosen.is_none() {
                return Telling { story, told, is_over: false };
            }
            next = exits[chosen.unwrap_or(0)];
        }
        Telling { story, told, is_over: true }
    }
}

impl Telling {
    /// How long it lasts.
    pub fn end_ms(&self) -> u32 {
        self.told.last().map_or(0, |last| last.end_ms)
    }

    /// How many beats have begun by then. One that has just ended is still the latest, as while its choice is made.
    pub fn begun(&self, ms: f64) -> usize {
        self.told.partition_point(|told| f64::from(told.start_ms) < ms)
    }

    /// The record of someone who has seen so many of its beats begin, and took these times over its choices.
    pub fn record(&self, begun: usize, response_ms: impl IntoIterator<Item = u64>) -> StoryRecord {
        let seen = &self.told[..begun.min(self.told.len())];
        let chosen = self.told.iter().filter_map(|told| Some((told.beat, told.chosen?)));
        let decision = |((beat, option), response_ms): ((usize, usize), u64)| Decision {
            beat: beat as u32 + 1,
            option: option as u32 + 1,
            text: self.story.beats[beat].choices[option].text.clone(),
            response_ms,
        };
        StoryRecord {
            people: self.story.characters.iter().map(|role| role.id.clone()).collect(),
            beats: seen.iter().map(|told| told.beat as u32 + 1).collect(),
            ms: seen.last().map_or(0, |last| last.end_ms),
            choices: chosen.zip(response_ms).map(decision).collect(),
        }
    }
}
