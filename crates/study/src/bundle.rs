//! A study together with everything that it refers to.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use affectarium_face::{Cast, Expression, Person};
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{DungeonSetup, Map, Recording};
use affectarium_scenes::line::{self, Action, LineRecord};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::Wording;
use crate::format::{Condition, Instrument, Question, Step, StepKind, Study};

/// A study as it is run: all that is needed to run it again, apart from the images' bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Bundle {
    /// The study file with its defaults filled in, and without the recruiter's codes.
    pub study: Frozen<Study>,
    /// Its casts, instruments, locales, minds and maps, by path. A map is a string.
    pub files: BTreeMap<String, Value>,
    /// The SHA-256 of each image, by path.
    pub images: BTreeMap<String, String>,
}

impl Bundle {
    /// The SHA-256 of all of it, whatever the order of keys or the spelling of numbers.
    pub fn hash(&self) -> String {
        let mut text = String::new();
        canonical(&crate::written::value(&(&self.study.json, &self.files, &self.images)), &mut text);
        sha256_hex(text.as_bytes())
    }

    /// The JSON file at `path`.
    pub fn file<T: DeserializeOwned>(&self, path: &str) -> Result<T, String> {
        let json = self.files.get(path).ok_or_else(|| format!("the study's file {path} is missing"))?;
        T::deserialize(json).map_err(|error| format!("the study's file {path} can't be read: {error}"))
    }

    /// A step's questions, its instrument's first, in the file's order and with `{subject}` filled in.
    pub fn questions(&self, step: &Step) -> Vec<Question> {
        self.questions_in(step, &Wording::default())
    }

    /// The same in a language. Options stay as the study file has them, since they are the values in the log.
    pub fn questions_in(&self, step: &Step, wording: &Wording) -> Vec<Question> {
        let StepKind::Questionnaire { subject, .. } = &step.kind else { return Vec::new() };
        let (subject, mut all) = (wording.translate(subject), self.written_questions(step));
        for question in &mut all {
            *question = question.translated(wording);
            if let Some(rest) = question.text.strip_prefix("{subject}") {
                let mut letters = subject.chars();
                let capital = letters.next().into_iter().flat_map(char::to_uppercase);
                question.text = capital.chain(letters).chain(rest.chars()).collect();
            }
            question.text = question.text.replace("{subject}", subject);
        }
        all
    }

    pub(crate) fn written_questions(&self, step: &Step) -> Vec<Question> {
        let mut all = self.instrument(step).map(|instrument| instrument.questions).unwrap_or_default();
        if let StepKind::Questionnaire { questions, .. } = &step.kind {
            all.extend_from_slice(questions);
        }
        all
    }

    /// The sources of what the study and its instruments quote.
    pub fn credits(&self) -> Vec<String> {
        let mut credits = vec![self.study.credit.clone()];
        for instrument in self.study.all_steps().into_iter().filter_map(|(_, step)| self.instrument(step)) {
            if !credits.contains(&instrument.credit) {
                credits.push(instrument.credit);
            }
        }
        credits.retain(|credit| !credit.is_empty());
        credits
    }

    fn instrument(&self, step: &Step) -> Option<Instrument> {
        let StepKind::Questionnaire { instrument: Some(path), .. } = &step.kind else { return None };
        self.file(path).ok()
    }

    /// Plays the line of `step` under a condition, as far as the participant's `choices` take it. If they
    /// have another to make, the action that they may take instead of waiting comes with the record.
    pub fn play_line(
        &self,
        step: &Step,
        condition: &Condition,
        seed: Seed,
        choices: &[Action],
    ) -> Result<(LineRecord, Option<Action>), String> {
        let StepKind::Line { cast, file, settings } = &step.kind else {
            return Err("the step is not a line".into());
        };
        let faces = condition.faces.ok_or_else(|| format!("condition {} has no faces", condition.id))?;
        let names: Vec<String> =
            self.file::<Cast>(cast)?.people.into_iter().map(|person| person.name).collect();
        let settings = match file {
            Some(file) => settings.with_file(&self.file(file)?),
            None => (**settings).clone(),
        };
        Ok(line::play_with(&settings, &names, faces, seed, choices))
    }

    /// What the dungeon of `step` is played with under a condition. A watched run brings its own seed.
    pub fn dungeon_setup(
        &self,
        step: &Step,
        condition: &Condition,
        seed: Seed,
    ) -> Result<DungeonSetup, String> {
        let StepKind::Dungeon { settings, .. } = &step.kind else {
            return Err("the step is not a dungeon".into());
        };
        let mind =
            condition.mind.as_ref().ok_or_else(|| format!("condition {} has no mind", condition.id))?;
        let map = Map::parse(&self.file::<String>(&settings.map)?)
            .map_err(|_| format!("the study's map {} can't be read", settings.map))?;
        let seed = self.recording(step)?.map_or(seed, |recording| recording.seed);
        Ok(DungeonSetup { settings: (**settings).clone(), map, mind: self.file(mind)?, seed })
    }

    /// The run that `step` shows, if it is a watch-only dungeon.
    pub fn recording(&self, step: &Step) -> Result<Option<Recording>, String> {
        let StepKind::Dungeon { watch: Some(file), .. } = &step.kind else { return Ok(None) };
        self.file(file).map(Some)
    }

    /// The faces that `step` asks a participant to name, in order: equally many of each expression.
    pub fn faces_to_name(&self, step: &Step, seed: Seed) -> Vec<(Person, Expression)> {
        let StepKind::Faces { cast, expressions, people_each, .. } = &step.kind else {
            return Vec::new();
        };
        let mut people = self.file::<Cast>(cast).map(|cast| cast.people).unwrap_or_default();
        let (mut random, mut faces) = (seed.stream("faces"), Vec::new());
        for &expression in expressions {
            random.shuffle(&mut people);
            faces
                .extend(people.iter().take(*people_each as usize).map(|person| (person.clone(), expression)));
        }
        random.shuffle(&mut faces);
        faces
    }
}

fn canonical(value: &Value, out: &mut String) {
    match value {
        Value::Array(items) => {
            out.push('[');
            for item in items {
                canonical(item, out);
                out.push(',');
            }
            out.push(']');
        }
        Value::Object(entries) => {
            out.push('{');
            let mut keys = BTreeSet::new();
            keys.extend(entries.keys().cloned());
            for key in &keys {
                let _ = write!(out, "{}:", crate::written::text(key));
                canonical(&entries[key], out);
                out.push(',');
            }
            out.push('}');
        }
        // Adding zero turns −0 into 0, as a trip through JavaScript does.
        Value::Number(number) => {
            _ = write!(out, "{:x}", (number.as_f64().unwrap_or_default() + 0.0).to_bits())
        }
        other => out.push_str(&crate::written::text(other)),
    }
}

/// The SHA-256 of `bytes`, in lower-case hexadecimal.
pub fn sha256_hex(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A value that is written back exactly as it was read. Settings added by a later release
/// therefore never change the hash of a study that a log already holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Frozen<T> {
    value: T,
    json: Value,
}

impl<T: Serialize + DeserializeOwned> Frozen<T> {
    /// Keeps what serialising `value` keeps.
    pub(crate) fn new(value: &T) -> Result<Self, String> {
        Self::deserialize(&crate::written::value(value)).map_err(|error| error.to_string())
    }
}

impl<T> std::ops::Deref for Frozen<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> Serialize for Frozen<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Frozen<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Value::deserialize(deserializer)?;
        Ok(Self { value: T::deserialize(&json).map_err(serde::de::Error::custom)?, json })
    }
}

impl<T: JsonSchema> JsonSchema for Frozen<T> {
    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn schema_id() -> Cow<'static, str> {
        T::schema_id()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        T::json_schema(generator)
    }
}
