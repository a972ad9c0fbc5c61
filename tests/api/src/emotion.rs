use std::fmt::Debug;

use crate::Auto;

const _: bool = emotion::EXPLAINS;

fn Expression(value: emotion::Expression) { match value { emotion::Expression::Neutral => {} emotion::Expression::Joy => {} emotion::Expression::Hope => {} emotion::Expression::Fear => {} emotion::Expression::Distress => {} emotion::Expression::Relief => {} } const _: () = assert!(emotion::Expression::Neutral as isize == 0); const _: () = assert!(emotion::Expression::Joy as isize == 1); const _: () = assert!(emotion::Expression::Hope as isize == 2); const _: () = assert!(emotion::Expression::Fear as isize == 3); const _: () = assert!(emotion::Expression::Distress as isize == 4); const _: () = assert!(emotion::Expression::Relief as isize == 5); }
fn Expression_traits<'de>(value: emotion::Expression) -> impl Auto + Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug + std::fmt::Display + std::hash::Hash { value }
const _: [emotion::Expression; 6] = emotion::Expression::ALL;
fn Expression_name(receiver: emotion::Expression) -> &'static str { receiver.name() }
fn Expression_valence(receiver: emotion::Expression) -> i8 { receiver.valence() }

fn OutOfRange(value: emotion::OutOfRange) { let _: f64 = value.0; let _ = emotion::OutOfRange(value.0); }
fn OutOfRange_traits(value: emotion::OutOfRange) -> impl Auto + Clone + Copy + PartialEq + std::error::Error + Debug + std::fmt::Display { value }
fn OutOfRange_traits_2(value: emotion::acore::AcoreError) -> impl From<emotion::OutOfRange> { value }

fn Problem(value: emotion::Problem) { let _: String = value.path; let _: String = value.message; let _: String = value.fix; }
fn Problem_traits(value: emotion::Problem) -> impl Auto + Clone + Eq + PartialEq + serde::Serialize + std::error::Error + Debug + std::fmt::Display { value }

fn Unit(value: emotion::Unit) {}
fn Unit_traits<'de>(value: emotion::Unit) -> impl Auto + Clone + Copy + Default + PartialEq + PartialOrd + TryFrom<f64, Error = emotion::OutOfRange> + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn Unit_traits_2(value: f64) -> impl From<emotion::Unit> { value }
const _: emotion::Unit = emotion::Unit::ZERO;
const _: emotion::Unit = emotion::Unit::ONE;
fn Unit_new(value: f64) -> Result<emotion::Unit, emotion::OutOfRange> { emotion::Unit::new(value) }
const fn Unit_clamped(value: f64) -> emotion::Unit { emotion::Unit::clamped(value) }
const fn Unit_get(receiver: emotion::Unit) -> f64 { receiver.get() }

fn acore_AcoreError(value: emotion::acore::AcoreError) { match value { emotion::acore::AcoreError::OutOfRange(field_0) => { let _: emotion::OutOfRange = field_0; } emotion::acore::AcoreError::WrongLength { resources, changes } => { let _: usize = resources; let _: usize = changes; } emotion::acore::AcoreError::BadChange(field_0) => { let _: f64 = field_0; } emotion::acore::AcoreError::NoActions => {} _ => {} } }
fn acore_AcoreError_traits(value: emotion::acore::AcoreError) -> impl Auto + Clone + From<emotion::OutOfRange> + PartialEq + std::error::Error + Debug + std::fmt::Display { value }
fn acore_AcoreError_traits_2(value: emotion::crowd::CrowdError) -> impl From<emotion::acore::AcoreError> { value }

fn acore_Agent(value: emotion::acore::Agent) {}
fn acore_Agent_traits<'de>(value: emotion::acore::Agent) -> impl Auto + Clone + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn acore_Agent_new(weights: &[f64]) -> Result<emotion::acore::Agent, emotion::acore::AcoreError> { emotion::acore::Agent::new(weights) }
fn acore_Agent_with_weights(weights: Vec<emotion::Unit>) -> emotion::acore::Agent { emotion::acore::Agent::with_weights(weights) }
fn acore_Agent_weights<'receiver>(receiver: &'receiver emotion::acore::Agent) -> &'receiver [emotion::Unit] { receiver.weights() }
fn acore_Agent_weights_mut<'receiver>(receiver: &'receiver mut emotion::acore::Agent) -> &'receiver mut [emotion::Unit] { receiver.weights_mut() }
fn acore_Agent_emotions(receiver: &emotion::acore::Agent) -> emotion::acore::Emotions { receiver.emotions() }
fn acore_Agent_face(receiver: &emotion::acore::Agent) -> emotion::Expression { receiver.face() }
fn acore_Agent_value(receiver: &emotion::acore::Agent, changes: &[f64]) -> Result<f64, emotion::acore::AcoreError> { receiver.value(changes) }
fn acore_Agent_choose(receiver: &emotion::acore::Agent, actions: &[impl AsRef<[f64]>]) -> Result<usize, emotion::acore::AcoreError> { receiver.choose(actions) }
fn acore_Agent_appraise(receiver: &mut emotion::acore::Agent, changes: &[emotion::acore::Change]) -> Result<Vec<emotion::acore::Appraisal>, emotion::acore::AcoreError> { receiver.appraise(changes) }
fn acore_Agent_decay(receiver: &mut emotion::acore::Agent, keep: emotion::Unit) { receiver.decay(keep) }

fn acore_Appraisal(value: emotion::acore::Appraisal) { let _: f64 = value.desirability; let _: emotion::Unit = value.certainty; let _ = emotion::acore::Appraisal { desirability: value.desirability, certainty: value.certainty }; }
fn acore_Appraisal_traits<'de>(value: emotion::acore::Appraisal) -> impl Auto + Clone + Copy + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn acore_Appraisal_emotion(receiver: &emotion::acore::Appraisal) -> (emotion::Expression, f64) { receiver.emotion() }

fn acore_Change(value: emotion::acore::Change) { let _: f64 = value.amount; let _: emotion::Unit = value.certainty; let _ = emotion::acore::Change { amount: value.amount, certainty: value.certainty }; }
fn acore_Change_traits<'de>(value: emotion::acore::Change) -> impl Auto + Clone + Copy + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn acore_Change_each(amounts: &[f64], certainty: emotion::Unit) -> Vec<emotion::acore::Change> { emotion::acore::Change::each(amounts, certainty) }

const _: emotion::Unit = emotion::acore::DECAY;

fn acore_Emotions(value: emotion::acore::Emotions) { let _: f64 = value.joy; let _: f64 = value.hope; let _: f64 = value.distress; let _: f64 = value.fear; let _ = emotion::acore::Emotions { joy: value.joy, hope: value.hope, distress: value.distress, fear: value.fear }; }
fn acore_Emotions_traits<'de>(value: emotion::acore::Emotions) -> impl Auto + Clone + Copy + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn acore_Emotions_each(receiver: &emotion::acore::Emotions) -> [(emotion::Expression, f64); 4] { receiver.each() }
fn acore_Emotions_face(receiver: &emotion::acore::Emotions, neutral_below: f64) -> emotion::Expression { receiver.face(neutral_below) }

const _: f64 = emotion::acore::MAX_CHANGE;

const _: f64 = emotion::acore::NEUTRAL_BELOW;

fn crowd_Action(value: emotion::crowd::Action) {}
fn crowd_Action_traits(value: emotion::crowd::Action) -> impl Auto + Clone + PartialEq + Debug { value }
fn crowd_Action_new(changes: &[f64], certainty: f64) -> Result<emotion::crowd::Action, emotion::acore::AcoreError> { emotion::crowd::Action::new(changes, certainty) }

fn crowd_Crowd(value: emotion::crowd::Crowd) {}
fn crowd_Crowd_traits(value: emotion::crowd::Crowd) -> impl Auto + Clone + PartialEq + Debug { value }
fn crowd_Crowd_new(agents: usize, resources: usize) -> Result<emotion::crowd::Crowd, emotion::crowd::CrowdError> { emotion::crowd::Crowd::new(agents, resources) }
fn crowd_Crowd_agents(receiver: &emotion::crowd::Crowd) -> usize { receiver.agents() }
fn crowd_Crowd_set_weights(receiver: &mut emotion::crowd::Crowd, resource: usize, weights: &[f32]) -> Result<(), emotion::crowd::CrowdError> { receiver.set_weights(resource, weights) }
fn crowd_Crowd_set_stakes(receiver: &mut emotion::crowd::Crowd, resource: usize, stakes: &[f32]) -> Result<(), emotion::crowd::CrowdError> { receiver.set_stakes(resource, stakes) }
fn crowd_Crowd_step(receiver: &mut emotion::crowd::Crowd, actions: &[emotion::crowd::Action], keep: emotion::Unit) -> Result<(), emotion::crowd::CrowdError> { receiver.step(actions, keep) }
fn crowd_Crowd_appraise(receiver: &mut emotion::crowd::Crowd, outcomes: &[emotion::crowd::Action], which: &[u32], keep: emotion::Unit) -> Result<(), emotion::crowd::CrowdError> { receiver.appraise(outcomes, which, keep) }
fn crowd_Crowd_choices<'receiver>(receiver: &'receiver emotion::crowd::Crowd) -> &'receiver [u32] { receiver.choices() }
fn crowd_Crowd_emotions<'receiver>(receiver: &'receiver emotion::crowd::Crowd) -> [&'receiver [f32]; 4] { receiver.emotions() }
fn crowd_Crowd_faces(receiver: &emotion::crowd::Crowd) -> impl ExactSizeIterator<Item = emotion::Expression> { receiver.faces() }

fn crowd_CrowdError(value: emotion::crowd::CrowdError) { match value { emotion::crowd::CrowdError::Acore(field_0) => { let _: emotion::acore::AcoreError = field_0; } emotion::crowd::CrowdError::Size => {} emotion::crowd::CrowdError::TooManyActions(field_0) => { let _: usize = field_0; } emotion::crowd::CrowdError::WrongLength { agents, values } => { let _: usize = agents; let _: usize = values; } emotion::crowd::CrowdError::Index { what, index, count } => { let _: &'static str = what; let _: usize = index; let _: usize = count; } _ => {} } }
fn crowd_CrowdError_traits(value: emotion::crowd::CrowdError) -> impl Auto + Clone + From<emotion::acore::AcoreError> + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

const _: usize = emotion::crowd::MAX_KINDS;

const _: usize = emotion::crowd::MAX_WEIGHTS;

fn explain(first: u8) -> String { emotion::explain!("{first} {}", 2) }

fn hero_Anticipation(value: emotion::hero::Anticipation) { let _: emotion::Unit = value.focus_margin; let _: emotion::Unit = value.stronger_bias; let _: Vec<emotion::Unit> = value.damage_bands; let _: emotion::hero::Outcome = value.chest; let _: std::collections::BTreeMap<String, Vec<emotion::hero::Outcome>> = value.enemies; }
fn hero_Anticipation_traits<'de>(value: emotion::hero::Anticipation) -> impl Auto + Clone + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn hero_Attention(value: emotion::hero::Attention) { let _: emotion::Unit = value.focus_share; let _: emotion::Unit = value.carry_over; let _: emotion::Unit = value.stronger_bias; let _: emotion::Unit = value.wounded_below; let _: Vec<emotion::Unit> = value.damage_bands; let _: Option<emotion::hero::Outcome> = value.armed; let _: Option<emotion::hero::Outcome> = value.wounded; let _: emotion::hero::Outcome = value.chest; let _: std::collections::BTreeMap<String, Vec<emotion::hero::Outcome>> = value.enemies; }
fn hero_Attention_traits<'de>(value: emotion::hero::Attention) -> impl Auto + Clone + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn hero_Beliefs(value: emotion::hero::Beliefs) { let _: f64 = value.chest; let _: std::collections::BTreeMap<String, Vec<f64>> = value.enemies; }
fn hero_Beliefs_traits<'de>(value: emotion::hero::Beliefs) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

const _: &str = emotion::hero::CHEST;

fn hero_Damage(value: emotion::hero::Damage) { let _: f64 = value.expected; let _: Option<emotion::hero::Projection> = value.fight; let _: f64 = value.to_come; }
fn hero_Damage_traits<'de>(value: emotion::hero::Damage) -> impl Auto + Clone + Copy + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn hero_Explanation(value: emotion::hero::Explanation) { let _: Option<emotion::hero::Focus> = value.focus; let _: emotion::Unit = value.health; let _: emotion::hero::Mood = value.mood; let _: Vec<emotion::hero::Term> = value.terms; }
fn hero_Explanation_traits<'de>(value: emotion::hero::Explanation) -> impl Auto + Clone + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn hero_FaceThresholds(value: emotion::hero::FaceThresholds) { let _: emotion::Unit = value.mood; let _: emotion::Unit = value.magnitude; }
fn hero_FaceThresholds_traits<'de>(value: emotion::hero::FaceThresholds) -> impl Auto + Clone + Copy + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn hero_FaceThresholds_label(receiver: &emotion::hero::FaceThresholds, mood: emotion::hero::Mood, magnitude: emotion::Unit) -> emotion::Expression { receiver.label(mood, magnitude) }

fn hero_Feeling(value: emotion::hero::Feeling) { let _: u32 = value.source; let _: emotion::hero::Mood = value.mood; let _: emotion::Unit = value.magnitude; let _: emotion::Expression = value.face; let _ = emotion::hero::Feeling { source: value.source, mood: value.mood, magnitude: value.magnitude, face: value.face }; }
fn hero_Feeling_traits<'de>(value: emotion::hero::Feeling) -> impl Auto + Clone + Copy + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn hero_Focus(value: emotion::hero::Focus) { let _: u32 = value.id; let _: String = value.kind; }
fn hero_Focus_traits<'de>(value: emotion::hero::Focus) -> impl Auto + Clone + Eq + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn hero_Hold(value: emotion::hero::Hold) {}
fn hero_Hold_traits<'de>(value: emotion::hero::Hold) -> impl Auto + Clone + Copy + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn hero_Hold_new(file: &emotion::hero::MindFile, ticks_per_second: u32) -> emotion::hero::Hold { emotion::hero::Hold::new(file, ticks_per_second) }
fn hero_Hold_start(receiver: &mut emotion::hero::Hold, active: emotion::hero::Feeling) { receiver.start(active) }
fn hero_Hold_tick(receiver: &mut emotion::hero::Hold, passive: Option<emotion::hero::Feeling>) -> Option<emotion::hero::Feeling> { receiver.tick(passive) }
fn hero_Hold_active(receiver: &emotion::hero::Hold) -> Option<emotion::hero::Feeling> { receiver.active() }

fn hero_Mind(value: emotion::hero::Mind) {}
fn hero_Mind_traits<'de>(value: emotion::hero::Mind) -> impl Auto + Clone + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn hero_Mind_new(file: &emotion::hero::MindFile) -> Result<emotion::hero::Mind, emotion::hero::MindError> { emotion::hero::Mind::new(file) }
fn hero_Mind_perceive(receiver: &mut emotion::hero::Mind, stimulus: &emotion::hero::Stimulus) -> Result<Option<emotion::hero::Feeling>, emotion::hero::MindError> { receiver.perceive(stimulus) }
fn hero_Mind_forget_fights(receiver: &mut emotion::hero::Mind) { receiver.forget_fights() }
fn hero_Mind_beliefs(receiver: &emotion::hero::Mind) -> Option<emotion::hero::Beliefs> { receiver.beliefs() }
fn hero_Mind_explain(receiver: &emotion::hero::Mind) -> Option<emotion::hero::Explanation> { receiver.explain() }
fn hero_Mind_network<'receiver>(receiver: &'receiver emotion::hero::Mind) -> Option<&'receiver emotion::network::Network> { receiver.network() }

fn hero_MindError(value: emotion::hero::MindError) { match value { emotion::hero::MindError::File(field_0) => { let _: Vec<emotion::Problem> = field_0; } emotion::hero::MindError::Network(field_0) => { let _: emotion::network::NetworkError = field_0; } emotion::hero::MindError::UnknownKind { kind, known } => { let _: String = kind; let _: Vec<String> = known; } emotion::hero::MindError::Distance(field_0) => { let _: f64 = field_0; } emotion::hero::MindError::Damage(field_0) => { let _: f64 = field_0; } emotion::hero::MindError::Mood(field_0) => { let _: f64 = field_0; } emotion::hero::MindError::Version(field_0) => { let _: u32 = field_0; } _ => {} } }
fn hero_MindError_traits(value: emotion::hero::MindError) -> impl Auto + Clone + From<emotion::network::NetworkError> + PartialEq + std::error::Error + Debug + std::fmt::Display { value }
fn hero_MindError_traits_2(value: emotion::hero::TraceError) -> impl From<emotion::hero::MindError> { value }

fn hero_MindFile(value: emotion::hero::MindFile) { let _: Option<String> = value.schema; let _: u32 = value.version; let _: emotion::hero::Model = value.model; let _: f64 = value.hold_seconds; let _: emotion::hero::FaceThresholds = value.face; let _: Option<emotion::hero::Anticipation> = value.anticipation; let _: Option<emotion::hero::Reactions> = value.reactions; let _: Option<emotion::hero::Attention> = value.attention; let _: Option<emotion::hero::Personality> = value.personality; let _: Option<Vec<emotion::network::Node>> = value.network; }
fn hero_MindFile_traits<'de>(value: emotion::hero::MindFile) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn hero_MindFile_problems(receiver: &emotion::hero::MindFile) -> Vec<emotion::Problem> { receiver.problems() }
fn hero_MindFile_new(model: emotion::hero::Model) -> emotion::hero::MindFile { emotion::hero::MindFile::new(model) }
fn hero_MindFile_with_defaults(receiver: emotion::hero::MindFile) -> emotion::hero::MindFile { receiver.with_defaults() }
fn hero_MindFile_anticipatory() -> emotion::hero::MindFile { emotion::hero::MindFile::anticipatory() }
fn hero_MindFile_reactive() -> emotion::hero::MindFile { emotion::hero::MindFile::reactive() }
fn hero_MindFile_attentive() -> emotion::hero::MindFile { emotion::hero::MindFile::attentive() }
fn hero_MindFile_knows_enemy(receiver: &emotion::hero::MindFile, kind: &str) -> bool { receiver.knows_enemy(kind) }

fn hero_Model(value: emotion::hero::Model) { match value { emotion::hero::Model::Anticipatory => {} emotion::hero::Model::Reactive => {} emotion::hero::Model::Attentive => {} _ => {} } }
fn hero_Model_traits<'de>(value: emotion::hero::Model) -> impl Auto + Clone + Copy + Eq + Ord + PartialEq + PartialOrd + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn hero_Model_name(receiver: emotion::hero::Model) -> &'static str { receiver.name() }

fn hero_Mood(value: emotion::hero::Mood) {}
fn hero_Mood_traits<'de>(value: emotion::hero::Mood) -> impl Auto + Clone + Copy + Default + PartialEq + PartialOrd + TryFrom<f64, Error = emotion::hero::MindError> + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn hero_Mood_traits_2(value: f64) -> impl From<emotion::hero::Mood> { value }
const fn hero_Mood_clamped(value: f64) -> emotion::hero::Mood { emotion::hero::Mood::clamped(value) }
const fn hero_Mood_get(receiver: emotion::hero::Mood) -> f64 { receiver.get() }

fn hero_Outcome(value: emotion::hero::Outcome) { let _: String = value.node; let _: String = value.state; let _ = emotion::hero::Outcome { node: value.node, state: value.state }; }
fn hero_Outcome_traits<'de>(value: emotion::hero::Outcome) -> impl Auto + Clone + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn hero_Personality(value: emotion::hero::Personality) { let _: Vec<std::collections::BTreeMap<String, String>> = value.memories; let _: f64 = value.learning_speed; let _: emotion::hero::Mood = value.bias; }
fn hero_Personality_traits<'de>(value: emotion::hero::Personality) -> impl Auto + Clone + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn hero_Projection(value: emotion::hero::Projection) { let _: u32 = value.id; let _: f64 = value.progress; let _: f64 = value.taken; let _: f64 = value.total; let _: f64 = value.bias; }
fn hero_Projection_traits<'de>(value: emotion::hero::Projection) -> impl Auto + Clone + Copy + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn hero_Reactions(value: emotion::hero::Reactions) { let _: emotion::hero::Response = value.good_item; let _: emotion::hero::Response = value.trap; let _: emotion::hero::Response = value.hit; let _: emotion::hero::Response = value.defeat; let _: emotion::hero::Response = value.killed; }
fn hero_Reactions_traits<'de>(value: emotion::hero::Reactions) -> impl Auto + Clone + Copy + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn hero_Response(value: emotion::hero::Response) { let _: emotion::hero::Mood = value.mood; let _: emotion::Unit = value.magnitude; let _ = emotion::hero::Response { mood: value.mood, magnitude: value.magnitude }; }
fn hero_Response_traits<'de>(value: emotion::hero::Response) -> impl Auto + Clone + Copy + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn hero_Script(value: emotion::hero::Script) { let _: u32 = value.version; let _: emotion::hero::Model = value.model; let _: Option<emotion::hero::MindFile> = value.mind; let _: Vec<emotion::hero::Stimulus> = value.events; }
fn hero_Script_traits<'de>(value: emotion::hero::Script) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn hero_Script_new(model: emotion::hero::Model, events: Vec<emotion::hero::Stimulus>) -> emotion::hero::Script { emotion::hero::Script::new(model, events) }

fn hero_Sighting(value: emotion::hero::Sighting) { let _: u32 = value.id; let _: String = value.kind; let _: f64 = value.distance; let _: emotion::Unit = value.health; let _: bool = value.stronger; let _ = emotion::hero::Sighting { id: value.id, kind: value.kind, distance: value.distance, health: value.health, stronger: value.stronger }; }
fn hero_Sighting_traits<'de>(value: emotion::hero::Sighting) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn hero_Sighting_chest(id: u32, distance: f64) -> emotion::hero::Sighting { emotion::hero::Sighting::chest(id, distance) }
fn hero_Sighting_enemy(id: u32, kind: &str, distance: f64, health: emotion::Unit) -> emotion::hero::Sighting { emotion::hero::Sighting::enemy(id, kind, distance, health) }

fn hero_Stimulus(value: emotion::hero::Stimulus) { match value { emotion::hero::Stimulus::See { health, visible } => { let _: emotion::Unit = health; let _: Vec<emotion::hero::Sighting> = visible; } emotion::hero::Stimulus::OpenChest { id, good, health } => { let _: u32 = id; let _: bool = good; let _: emotion::Unit = health; } emotion::hero::Stimulus::Hit { id, kind, damage, health } => { let _: u32 = id; let _: String = kind; let _: f64 = damage; let _: emotion::Unit = health; } emotion::hero::Stimulus::Attack { id, kind, health } => { let _: u32 = id; let _: String = kind; let _: emotion::Unit = health; } emotion::hero::Stimulus::Defeat { id, kind, health } => { let _: u32 = id; let _: String = kind; let _: emotion::Unit = health; } emotion::hero::Stimulus::Killed { id, kind, health } => { let _: u32 = id; let _: String = kind; let _: emotion::Unit = health; } emotion::hero::Stimulus::Arm { armed, health } => { let _: bool = armed; let _: emotion::Unit = health; } _ => {} } }
fn hero_Stimulus_traits<'de>(value: emotion::hero::Stimulus) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn hero_Term(value: emotion::hero::Term) { let _: String = value.kind; let _: f64 = value.confidence; let _: bool = value.positive; let _: emotion::hero::Mood = value.outlook; let _: Option<emotion::hero::Damage> = value.damage; }
fn hero_Term_traits<'de>(value: emotion::hero::Term) -> impl Auto + Clone + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn hero_TraceError(value: emotion::hero::TraceError) { match value { emotion::hero::TraceError::Mind(field_0) => { let _: emotion::hero::MindError = field_0; } emotion::hero::TraceError::OtherModel { script, mind } => { let _: emotion::hero::Model = script; let _: emotion::hero::Model = mind; } emotion::hero::TraceError::Event { index, cause } => { let _: usize = index; let _: emotion::hero::MindError = cause; } _ => {} } }
fn hero_TraceError_traits(value: emotion::hero::TraceError) -> impl Auto + Clone + From<emotion::hero::MindError> + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

fn hero_trace(script: &emotion::hero::Script) -> Result<Vec<Option<emotion::hero::Feeling>>, emotion::hero::TraceError> { emotion::hero::trace(script) }

fn network_BifError(value: emotion::network::BifError) { match value { emotion::network::BifError::TooLong => {} emotion::network::BifError::Line { line, message } => { let _: usize = line; let _: String = message; } emotion::network::BifError::Network(field_0) => { let _: emotion::network::NetworkError = field_0; } emotion::network::BifError::Name(field_0) => { let _: String = field_0; } _ => {} } }
fn network_BifError_traits(value: emotion::network::BifError) -> impl Auto + Clone + From<emotion::network::NetworkError> + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

const _: usize = emotion::network::MAX_BIF_BYTES;

const _: usize = emotion::network::MAX_CELLS;

const _: usize = emotion::network::MAX_NODES;

const _: usize = emotion::network::MAX_STATES;

fn network_Network(value: emotion::network::Network) {}
fn network_Network_traits<'de>(value: emotion::network::Network) -> impl Auto + Clone + PartialEq + TryFrom<Vec<emotion::network::Node>, Error = emotion::network::NetworkError> + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn network_Network_from_bif(text: &str) -> Result<emotion::network::Network, emotion::network::BifError> { emotion::network::Network::from_bif(text) }
fn network_Network_to_bif(receiver: &emotion::network::Network) -> Result<String, emotion::network::BifError> { receiver.to_bif() }
fn network_Network_new(nodes: Vec<emotion::network::Node>) -> Result<emotion::network::Network, emotion::network::NetworkError> { emotion::network::Network::new(nodes) }
fn network_Network_problems(nodes: &[emotion::network::Node]) -> Vec<emotion::Problem> { emotion::network::Network::problems(nodes) }
fn network_Network_nodes<'receiver>(receiver: &'receiver emotion::network::Network) -> &'receiver [emotion::network::Node] { receiver.nodes() }
fn network_Network_node<'receiver>(receiver: &'receiver emotion::network::Network, name: &str) -> Result<&'receiver emotion::network::Node, emotion::network::NetworkError> { receiver.node(name) }
fn network_Network_posterior(receiver: &emotion::network::Network, target: &str, evidence: &[(&str, &str)]) -> Result<Vec<f64>, emotion::network::NetworkError> { receiver.posterior(target, evidence) }
fn network_Network_predict(receiver: &emotion::network::Network, target: &str, evidence: &[(&str, &str)]) -> Result<emotion::network::Prediction, emotion::network::NetworkError> { receiver.predict(target, evidence) }
fn network_Network_learn(receiver: &mut emotion::network::Network, case: &[(&str, &str)]) -> Result<(), emotion::network::NetworkError> { receiver.learn(case) }

fn network_NetworkError(value: emotion::network::NetworkError) { match value { emotion::network::NetworkError::TooManyNodes(field_0) => { let _: usize = field_0; } emotion::network::NetworkError::TooLarge => {} emotion::network::NetworkError::Cycle(field_0) => { let _: Vec<String> = field_0; } emotion::network::NetworkError::EmptyName => {} emotion::network::NetworkError::Repeated(field_0) => { let _: String = field_0; } emotion::network::NetworkError::StateCount { node, found } => { let _: String = node; let _: usize = found; } emotion::network::NetworkError::UnknownNode(field_0) => { let _: String = field_0; } emotion::network::NetworkError::UnknownState { node, state, states } => { let _: String = node; let _: String = state; let _: Vec<String> = states; } emotion::network::NetworkError::GivenCount { node, parents, found } => { let _: String = node; let _: usize = parents; let _: usize = found; } emotion::network::NetworkError::RepeatedRow { node, given } => { let _: String = node; let _: Vec<String> = given; } emotion::network::NetworkError::MissingRow { node, given } => { let _: String = node; let _: Vec<String> = given; } emotion::network::NetworkError::RowLength { node, states, found } => { let _: String = node; let _: usize = states; let _: usize = found; } emotion::network::NetworkError::Probability { node, value } => { let _: String = node; let _: f64 = value; } emotion::network::NetworkError::RowSum { node, sum } => { let _: String = node; let _: f64 = sum; } emotion::network::NetworkError::Experience { node, value } => { let _: String = node; let _: f64 = value; } emotion::network::NetworkError::Fading { node, value } => { let _: String = node; let _: f64 = value; } emotion::network::NetworkError::ImpossibleEvidence(field_0) => { let _: Vec<String> = field_0; } _ => {} } }
fn network_NetworkError_traits(value: emotion::hero::MindError) -> impl From<emotion::network::NetworkError> { value }
fn network_NetworkError_traits_2(value: emotion::network::BifError) -> impl From<emotion::network::NetworkError> { value }
fn network_NetworkError_traits_3(value: emotion::network::NetworkError) -> impl Auto + Clone + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

fn network_Node(value: emotion::network::Node) { let _: String = value.name; let _: Vec<String> = value.states; let _: Vec<String> = value.parents; let _: Vec<emotion::network::Row> = value.rows; let _ = emotion::network::Node { name: value.name, states: value.states, parents: value.parents, rows: value.rows }; }
fn network_Node_traits<'de>(value: emotion::network::Node) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn network_Node_new(name: &str, states: &[&str], parents: &[&str], rows: Vec<emotion::network::Row>) -> emotion::network::Node { emotion::network::Node::new(name, states, parents, rows) }
fn network_Node_root(name: &str, states: &[&str], probabilities: &[f64]) -> emotion::network::Node { emotion::network::Node::root(name, states, probabilities) }

fn network_Prediction(value: emotion::network::Prediction) {}
fn network_Prediction_traits(value: emotion::network::Prediction) -> impl Auto + Clone + PartialEq + Debug { value }
fn network_Prediction_probabilities<'receiver>(receiver: &'receiver emotion::network::Prediction) -> &'receiver [f64] { receiver.probabilities() }
fn network_Prediction_likeliest(receiver: &emotion::network::Prediction) -> usize { receiver.likeliest() }
fn network_Prediction_confidence(receiver: &emotion::network::Prediction) -> f64 { receiver.confidence() }

fn network_Row(value: emotion::network::Row) { let _: Vec<String> = value.given; let _: Vec<f64> = value.probabilities; let _: f64 = value.experience; let _: f64 = value.fading; let _ = emotion::network::Row { given: value.given, probabilities: value.probabilities, experience: value.experience, fading: value.fading }; }
fn network_Row_traits<'de>(value: emotion::network::Row) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn network_Row_new(given: &[&str], probabilities: &[f64]) -> emotion::network::Row { emotion::network::Row::new(given, probabilities) }
