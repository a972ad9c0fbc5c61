use std::fmt::Debug;
use std::marker::PhantomData;

use crate::Auto;

fn Bundle(value: study::Bundle) { let _: study::Frozen<study::format::Study> = value.study; let _: std::collections::BTreeMap<String, serde_json::Value> = value.files; let _: std::collections::BTreeMap<String, String> = value.images; }
fn Bundle_traits<'de>(value: study::Bundle) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn Bundle_hash(receiver: &study::Bundle) -> String { receiver.hash() }
fn Bundle_file<T: serde::de::DeserializeOwned>(receiver: &study::Bundle, path: &str) -> Result<T, String> { receiver.file::<T>(path) }
fn Bundle_questions(receiver: &study::Bundle, step: &study::format::Step) -> Vec<study::format::Question> { receiver.questions(step) }
fn Bundle_questions_in(receiver: &study::Bundle, step: &study::format::Step, wording: &study::Wording) -> Vec<study::format::Question> { receiver.questions_in(step, wording) }
fn Bundle_credits(receiver: &study::Bundle) -> Vec<String> { receiver.credits() }
fn Bundle_play_line(receiver: &study::Bundle, step: &study::format::Step, condition: &study::format::Condition, seed: scenes::Seed, choices: &[scenes::line::Action]) -> Result<(scenes::line::LineRecord, Option<scenes::line::Action>), String> { receiver.play_line(step, condition, seed, choices) }
fn Bundle_dungeon_setup(receiver: &study::Bundle, step: &study::format::Step, condition: &study::format::Condition, seed: scenes::Seed) -> Result<scenes::dungeon::DungeonSetup, String> { receiver.dungeon_setup(step, condition, seed) }
fn Bundle_recording(receiver: &study::Bundle, step: &study::format::Step) -> Result<Option<scenes::dungeon::Recording>, String> { receiver.recording(step) }
fn Bundle_faces_to_name(receiver: &study::Bundle, step: &study::format::Step, seed: scenes::Seed) -> Vec<(face::Person, emotion::Expression)> { receiver.faces_to_name(step, seed) }
fn Bundle_wording(receiver: &study::Bundle, code: &str) -> study::Wording { receiver.wording(code) }
fn Bundle_offered_languages(receiver: &study::Bundle) -> Vec<study::Wording> { receiver.offered_languages() }
fn Bundle_untranslated(receiver: &study::Bundle, wording: &study::Wording) -> Vec<String> { receiver.untranslated(wording) }
fn Bundle_texts(receiver: &study::Bundle) -> Vec<String> { receiver.texts() }

fn Frozen<T>(value: study::Frozen<T>) {}
fn Frozen_traits<T>(value: study::Frozen<T>) -> impl serde::Serialize + std::ops::Deref<Target = T> { value }
fn Frozen_traits_2<T: Clone>(value: study::Frozen<T>) -> impl Clone { value }
fn Frozen_traits_3<T: PartialEq>(value: study::Frozen<T>) -> impl PartialEq { value }
fn Frozen_traits_4<T: Send>(value: study::Frozen<T>) -> impl Send { value }
fn Frozen_traits_5<T: Sync>(value: study::Frozen<T>) -> impl Sync { value }
fn Frozen_traits_6<T: Unpin>(value: study::Frozen<T>) -> impl Unpin { value }
fn Frozen_traits_7<T: schemars::JsonSchema>(value: study::Frozen<T>) -> impl schemars::JsonSchema { value }
fn Frozen_traits_8<'de, T: serde::de::DeserializeOwned>(value: study::Frozen<T>) -> impl serde::Deserialize<'de> { value }
fn Frozen_traits_9<T: Debug>(value: study::Frozen<T>) -> impl Debug { value }
fn Frozen_traits_10<T: std::panic::RefUnwindSafe>(value: study::Frozen<T>) -> impl std::panic::RefUnwindSafe { value }
fn Frozen_traits_11<T: std::panic::UnwindSafe>(value: study::Frozen<T>) -> impl std::panic::UnwindSafe { value }

fn Page<'a>(value: study::Page<'a>) { let _: String = value.id; let _: &'a study::format::Step = value.step; let _: Option<study::Trial<'a>> = value.trial; let _ = study::Page { id: value.id, step: value.step, trial: value.trial }; }
fn Page_traits<'a>(value: study::Page<'a>) -> impl Auto + Clone + PartialEq + Debug { value }
fn Page_seed(receiver: &study::Page<'_>, study: &study::format::Study, run: scenes::Seed) -> scenes::Seed { receiver.seed(study, run) }

fn Trial<'a>(value: study::Trial<'a>) { let _: u32 = value.number; let _: u32 = value.repeat; let _: &'a study::format::Condition = value.condition; let _ = study::Trial { number: value.number, repeat: value.repeat, condition: value.condition }; }
fn Trial_traits<'a>(value: study::Trial<'a>) -> impl Auto + Clone + Copy + PartialEq + Debug { value }

fn Verified(value: study::Verified) { let _: usize = value.beats; let _: u64 = value.ticks; }
fn Verified_traits(value: study::Verified) -> impl Auto + Clone + Copy + Default + Eq + PartialEq + Debug { value }

fn VerifyError(value: study::VerifyError) { match value { study::VerifyError::Hash => {} study::VerifyError::Order => {} study::VerifyError::Step { step, cause } => { let _: String = step; let _: String = cause; } study::VerifyError::Scene { step, mismatch } => { let _: String = step; let _: scenes::Mismatch = mismatch; } _ => {} } }
fn VerifyError_traits(value: study::VerifyError) -> impl Auto + Clone + Eq + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

fn Wording(value: study::Wording) {}
fn Wording_traits(value: study::Wording) -> impl Auto + Clone + Default + Eq + PartialEq + Debug { value }
fn Wording_new(code: &str, interface: study::format::Locale, translation: study::format::Locale) -> study::Wording { study::Wording::new(code, interface, translation) }
fn Wording_english() -> &'static study::format::Locale { study::Wording::english() }
fn Wording_code<'receiver>(receiver: &'receiver study::Wording) -> &'receiver str { receiver.code() }
fn Wording_name<'receiver>(receiver: &'receiver study::Wording) -> &'receiver str { receiver.name() }
fn Wording_is_right_to_left(receiver: &study::Wording) -> bool { receiver.is_right_to_left() }
fn Wording_notes<'receiver>(receiver: &'receiver study::Wording) -> Vec<&'receiver str> { receiver.notes() }
fn Wording_say<'a>(receiver: &'a study::Wording, id: &'a str) -> &'a str { receiver.say(id) }
fn Wording_fill(receiver: &study::Wording, id: &str, values: &[(&str, &str)]) -> String { receiver.fill(id, values) }
fn Wording_with_values(receiver: &study::Wording, text: &str, values: &[(&str, &str)]) -> String { receiver.with_values(text, values) }
fn Wording_translate<'a>(receiver: &'a study::Wording, source: &'a str) -> &'a str { receiver.translate(source) }
fn Wording_translate_markdown(receiver: &study::Wording, source: &str) -> String { receiver.translate_markdown(source) }

fn balance_Ledger(value: study::balance::Ledger) {}
fn balance_Ledger_traits<'de>(value: study::balance::Ledger) -> impl Auto + Clone + Default + Eq + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn balance_Ledger_from_json(text: &str) -> study::balance::Ledger { study::balance::Ledger::from_json(text) }
fn balance_Ledger_to_json(receiver: &study::balance::Ledger) -> String { receiver.to_json() }
fn balance_Ledger_choose(receiver: &study::balance::Ledger, run: &str, orders: u32, now: u64, random: &mut scenes::Random) -> u32 { receiver.choose(run, orders, now, random) }
fn balance_Ledger_set(receiver: &mut study::balance::Ledger, run: &str, slot: Option<study::balance::Slot>) { receiver.set(run, slot) }

fn balance_Slot(value: study::balance::Slot) { let _: u32 = value.order; let _: Option<u64> = value.expires; let _ = study::balance::Slot { order: value.order, expires: value.expires }; }
fn balance_Slot_traits<'de>(value: study::balance::Slot) -> impl Auto + Clone + Copy + Eq + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn balance_linked_order(study: &study::format::Study, number: u32) -> u32 { study::balance::linked_order(study, number) }

fn balance_pool(study: &study::format::Study) -> String { study::balance::pool(study) }

fn best_language<'a>(offered: &[&'a str], wanted: &[&str]) -> Option<&'a str> { study::best_language(offered, wanted) }

fn check_Checked(value: study::check::Checked) { let _: Option<study::check::Ready> = value.ready; let _: Vec<study::check::Problem> = value.problems; let _ = study::check::Checked { ready: value.ready, problems: value.problems }; }
fn check_Checked_traits(value: study::check::Checked) -> impl Auto + Clone + PartialEq + Debug { value }

const _: usize = study::check::MAX_IMAGE_BYTES;

fn check_Problem(value: study::check::Problem) { let _: study::check::Severity = value.severity; let _: String = value.path; let _: String = value.message; let _: String = value.fix; }
fn check_Problem_traits(value: study::check::Problem) -> impl Auto + Clone + Eq + PartialEq + serde::Serialize + Debug + std::fmt::Display { value }

fn check_Read<'a>(value: PhantomData<study::check::Read<'a>>) -> PhantomData<dyn FnMut(&str) -> Result<Vec<u8>, String> + 'a> { value }

fn check_Ready(value: study::check::Ready) { let _: std::sync::Arc<study::Bundle> = value.bundle; let _: study::format::Codes = value.codes; let _ = study::check::Ready { bundle: value.bundle, codes: value.codes }; }
fn check_Ready_traits(value: study::check::Ready) -> impl Auto + Clone + PartialEq + Debug { value }

fn check_Severity(value: study::check::Severity) { match value { study::check::Severity::Error => {} study::check::Severity::Warning => {} } const _: () = assert!(study::check::Severity::Error as isize == 0); const _: () = assert!(study::check::Severity::Warning as isize == 1); }
fn check_Severity_traits(value: study::check::Severity) -> impl Auto + Clone + Copy + Eq + Ord + PartialEq + PartialOrd + serde::Serialize + Debug { value }

const _: &str = study::check::TEMPLATE_MARK;

fn check_check(bytes: &[u8], read: &mut study::check::Read<'_>) -> study::check::Checked { study::check::check(bytes, read) }

fn check_check_map(bytes: &[u8]) -> Vec<study::check::Problem> { study::check::check_map(bytes) }

fn check_image_type(bytes: &[u8]) -> Option<&'static str> { study::check::image_type(bytes) }

const _: usize = study::check::json::MAX_BYTES;

const _: usize = study::check::json::MAX_DEPTH;

fn check_json_Unreadable(value: study::check::json::Unreadable) { let _: String = value.message; let _: &'static str = value.fix; let _ = study::check::json::Unreadable { message: value.message, fix: value.fix }; }
fn check_json_Unreadable_traits(value: study::check::json::Unreadable) -> impl Auto + Clone + Eq + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

fn check_json_decode(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>, String> { study::check::json::decode(bytes) }

fn check_json_parse(bytes: &[u8]) -> Result<serde_json::Value, study::check::json::Unreadable> { study::check::json::parse(bytes) }

fn check_json_parse_with(parser: fn(&str) -> Option<serde_json::Value>) { study::check::json::parse_with(parser) }

fn check_json_read<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, String> { study::check::json::read::<T>(bytes) }

fn check_json_text(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>, study::check::json::Unreadable> { study::check::json::text(bytes) }

fn check_read_file<T: schemars::JsonSchema + serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, Vec<study::check::Problem>> { study::check::read_file::<T>(bytes) }

fn controller_Controller(value: study::controller::Controller) {}
fn controller_Controller_traits(value: study::controller::Controller) -> impl Auto + Clone + Debug { value }
fn controller_Controller_new(study: &study::check::Ready, launch: study::controller::Launch) -> study::controller::Controller { study::controller::Controller::new(study, launch) }
fn controller_Controller_resume(stored: &study::controller::Stored, launch: &study::controller::Launch, now: study::controller::Now) -> Result<(study::controller::Controller, Vec<study::controller::Effect>), String> { study::controller::Controller::resume(stored, launch, now) }
fn controller_Controller_handle(receiver: &mut study::controller::Controller, event: study::controller::Event, now: study::controller::Now) -> Vec<study::controller::Effect> { receiver.handle(event, now) }
fn controller_Controller_screen<'receiver>(receiver: &'receiver study::controller::Controller) -> study::controller::Screen<'receiver> { receiver.screen() }
fn controller_Controller_pages<'receiver>(receiver: &'receiver study::controller::Controller) -> Vec<study::Page<'receiver>> { receiver.pages() }
fn controller_Controller_bundle<'receiver>(receiver: &'receiver study::controller::Controller) -> &'receiver std::sync::Arc<study::Bundle> { receiver.bundle() }
fn controller_Controller_wording<'receiver>(receiver: &'receiver study::controller::Controller) -> &'receiver std::sync::Arc<study::Wording> { receiver.wording() }
fn controller_Controller_equipment<'receiver>(receiver: &'receiver study::controller::Controller) -> Option<&'receiver study::format::Equipment> { receiver.equipment() }
fn controller_Controller_statements(receiver: &study::controller::Controller) -> Vec<String> { receiver.statements() }
fn controller_Controller_run<'receiver>(receiver: &'receiver study::controller::Controller) -> Option<&'receiver study::controller::Run> { receiver.run() }
fn controller_Controller_id<'receiver>(receiver: &'receiver study::controller::Controller) -> Option<&'receiver str> { receiver.id() }
fn controller_Controller_is_pilot(receiver: &study::controller::Controller) -> bool { receiver.is_pilot() }
fn controller_Controller_exit<'receiver>(receiver: &'receiver study::controller::Controller) -> Option<&'receiver study::format::Exit> { receiver.exit() }
fn controller_Controller_exit_awaits_download(receiver: &study::controller::Controller) -> bool { receiver.exit_awaits_download() }

fn controller_Effect(value: study::controller::Effect) { match value { study::controller::Effect::Save => {} study::controller::Effect::SaveState => {} study::controller::Effect::SaveChunk(field_0) => { let _: Box<study::controller::StoredChunk> = field_0; } study::controller::Effect::Assign(field_0) => { let _: study::delivery::collector::OrderRequest = field_0; } study::controller::Effect::Send => {} study::controller::Effect::EndJatos => {} study::controller::Effect::Wake(field_0) => { let _: u64 = field_0; } study::controller::Effect::Forget(field_0) => { let _: study::delivery::RunKey = field_0; } study::controller::Effect::Recall(field_0) => { let _: study::delivery::RunKey = field_0; } _ => {} } }
fn controller_Effect_traits(value: study::controller::Effect) -> impl Auto + Clone + PartialEq + Debug { value }

fn controller_Event(value: study::controller::Event) { match value { study::controller::Event::Language(field_0) => { let _: String = field_0; } study::controller::Event::Equipped(field_0) => { let _: study::format::Equipment = field_0; } study::controller::Event::Rebound(field_0) => { let _: Vec<study::log::KeyBinding> = field_0; } study::controller::Event::Consent(field_0) => { let _: Vec<String> = field_0; } study::controller::Event::Decline => {} study::controller::Event::Assigned(field_0) => { let _: Result<u32, String> = field_0; } study::controller::Event::Answer { step, question, value } => { let _: usize = step; let _: String = question; let _: Option<study::format::Response> = value; } study::controller::Event::Start(field_0) => { let _: usize = field_0; } study::controller::Event::Offered(field_0) => { let _: usize = field_0; } study::controller::Event::Choose { step, turn, action } => { let _: usize = step; let _: usize = turn; let _: scenes::line::Action = action; } study::controller::Event::Name { step, turn, expression } => { let _: usize = step; let _: usize = turn; let _: emotion::Expression = expression; } study::controller::Event::Chunk(field_0, field_1) => { let _: usize = field_0; let _: Box<scenes::dungeon::DungeonChunk> = field_1; } study::controller::Event::Measured { step, window, face, reduced_motion } => { let _: usize = step; let _: study::log::Size = window; let _: study::log::Size = face; let _: bool = reduced_motion; } study::controller::Event::SceneOver(field_0) => { let _: usize = field_0; } study::controller::Event::Next(field_0) => { let _: usize = field_0; } study::controller::Event::Paused(field_0, field_1) => { let _: study::log::PauseReason = field_0; let _: bool = field_1; } study::controller::Event::Sent(field_0, field_1) => { let _: u32 = field_0; let _: Result<(), study::delivery::Failure> = field_1; } study::controller::Event::Wake => {} study::controller::Event::Retry => {} study::controller::Event::Downloaded => {} study::controller::Event::Withdraw => {} study::controller::Event::Recalled(field_0) => { let _: Result<(), study::delivery::Failure> = field_0; } _ => {} } }
fn controller_Event_traits(value: study::controller::Event) -> impl Auto + Clone + PartialEq + Debug { value }

fn controller_Handover(value: study::controller::Handover) { match value { study::controller::Handover::DownloadOnly => {} study::controller::Handover::Sending => {} study::controller::Handover::Delivered => {} study::controller::Handover::Failing(field_0) => { let _: String = field_0; } } }
fn controller_Handover_traits(value: study::controller::Handover) -> impl Auto + Clone + Eq + PartialEq + Debug { value }

fn controller_Launch(value: study::controller::Launch) { let _: std::collections::BTreeMap<String, String> = value.parameters; let _: bool = value.served; let _: bool = value.simulated; let _: study::log::Size = value.screen; let _: Vec<String> = value.languages; let _: bool = value.reduced_motion; let _: study::format::Equipment = value.equipment; }
fn controller_Launch_traits(value: study::controller::Launch) -> impl Auto + Clone + Debug { value }
fn controller_Launch_new(random: [u8; 48]) -> study::controller::Launch { study::controller::Launch::new(random) }
fn controller_Launch_simulated(seed: scenes::Seed) -> study::controller::Launch { study::controller::Launch::simulated(seed) }
fn controller_Launch_flag(receiver: &study::controller::Launch, name: &str) -> bool { receiver.flag(name) }
fn controller_Launch_pilot(receiver: &study::controller::Launch) -> Option<study::log::Pilot> { receiver.pilot() }
fn controller_Launch_identity(receiver: &study::controller::Launch, study: &study::format::Study) -> Option<String> { receiver.identity(study) }

fn controller_Now(value: study::controller::Now) { let _: u64 = value.ms; let _: u64 = value.unix_ms; let _ = study::controller::Now { ms: value.ms, unix_ms: value.unix_ms }; }
fn controller_Now_traits(value: study::controller::Now) -> impl Auto + Clone + Copy + Default + Eq + PartialEq + Debug { value }

fn controller_Recall(value: study::controller::Recall) { match value { study::controller::Recall::NeverSent => {} study::controller::Recall::Erasing => {} study::controller::Recall::Erased => {} study::controller::Recall::Overwritten => {} study::controller::Recall::Unreachable => {} study::controller::Recall::Beyond { certainly } => { let _: bool = certainly; } } }
fn controller_Recall_traits(value: study::controller::Recall) -> impl Auto + Clone + Copy + Eq + PartialEq + Debug { value }

fn controller_Run(value: study::controller::Run) {}
fn controller_Run_traits(value: study::controller::Run) -> impl Auto + Clone + Debug { value }
fn controller_Run_handover(receiver: &study::controller::Run) -> Option<study::controller::Handover> { receiver.handover() }
fn controller_Run_order_request(receiver: &study::controller::Run) -> study::delivery::collector::OrderRequest { receiver.order_request() }
fn controller_Run_is_paused(receiver: &study::controller::Run) -> bool { receiver.is_paused() }
fn controller_Run_log<'receiver>(receiver: &'receiver study::controller::Run) -> &'receiver study::log::Log { receiver.log() }
fn controller_Run_key<'receiver>(receiver: &'receiver study::controller::Run) -> &'receiver study::delivery::RunKey { receiver.key() }
fn controller_Run_index(receiver: &study::controller::Run) -> usize { receiver.index() }
fn controller_Run_is_over(receiver: &study::controller::Run) -> bool { receiver.is_over() }
fn controller_Run_is_playing(receiver: &study::controller::Run) -> bool { receiver.is_playing() }
fn controller_Run_draft<'receiver>(receiver: &'receiver study::controller::Run, question: &str) -> Option<&'receiver study::format::Response> { receiver.draft(question) }
fn controller_Run_questions(receiver: &study::controller::Run) -> Vec<study::format::Question> { receiver.questions() }
fn controller_Run_is_in_game(receiver: &study::controller::Run) -> bool { receiver.is_in_game() }
fn controller_Run_attempts(receiver: &study::controller::Run) -> u32 { receiver.attempts() }
fn controller_Run_state(receiver: &study::controller::Run) -> String { receiver.state() }

fn controller_Screen<'a>(value: study::controller::Screen<'a>) { match value { study::controller::Screen::Page(field_0, field_1) => { let _: usize = field_0; let _: study::Page<'a> = field_1; } study::controller::Screen::Waiting => {} study::controller::Screen::Declined => {} study::controller::Screen::Withdrawn(field_0) => { let _: study::controller::Recall = field_0; } } }
fn controller_Screen_traits<'a>(value: study::controller::Screen<'a>) -> impl Auto + Clone + PartialEq + Debug { value }

fn controller_Stored(value: study::controller::Stored) { let _: String = value.state; let _: String = value.log; let _: Vec<String> = value.chunks; let _ = study::controller::Stored { state: value.state, log: value.log, chunks: value.chunks }; }
fn controller_Stored_traits<'de>(value: study::controller::Stored) -> impl Auto + Clone + Default + Eq + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn controller_StoredChunk(value: study::controller::StoredChunk) {}
fn controller_StoredChunk_traits<'de>(value: study::controller::StoredChunk) -> impl Auto + Clone + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn controller_StoredChunk_tick(receiver: &study::controller::StoredChunk) -> u32 { receiver.tick() }
fn controller_StoredChunk_to_json(receiver: &study::controller::StoredChunk) -> String { receiver.to_json() }

fn delivery_Failure(value: study::delivery::Failure) { match value { study::delivery::Failure::Passing(field_0) => { let _: String = field_0; } study::delivery::Failure::Refused(field_0) => { let _: String = field_0; } study::delivery::Failure::Erased => {} study::delivery::Failure::Behind(field_0) => { let _: u32 = field_0; } } }
fn delivery_Failure_traits(value: study::delivery::Failure) -> impl Auto + Clone + Eq + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

fn delivery_Reply(value: study::delivery::Reply) { let _: u16 = value.status; let _: String = value.body; let _ = study::delivery::Reply { status: value.status, body: value.body }; }
fn delivery_Reply_traits(value: study::delivery::Reply) -> impl Auto + Clone + Eq + PartialEq + Debug { value }

fn delivery_Request(value: study::delivery::Request) { let _: &'static str = value.method; let _: String = value.url; let _: Option<String> = value.bearer; let _: String = value.body; let _ = study::delivery::Request { method: value.method, url: value.url, bearer: value.bearer, body: value.body }; }
fn delivery_Request_traits(value: study::delivery::Request) -> impl Auto + Clone + Eq + PartialEq + Debug { value }

fn delivery_Route(value: study::delivery::Route) { match value { study::delivery::Route::Download => {} study::delivery::Route::Collector { url } => { let _: String = url; } study::delivery::Route::Datapipe(field_0) => { let _: study::delivery::datapipe::Experiment = field_0; } study::delivery::Route::Jatos => {} } }
fn delivery_Route_traits<'de>(value: study::delivery::Route) -> impl Auto + Clone + Eq + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn delivery_RunKey(value: study::delivery::RunKey) { let _: String = value.id; let _: String = value.secret; let _: study::delivery::Route = value.route; let _ = study::delivery::RunKey { id: value.id, secret: value.secret, route: value.route }; }
fn delivery_RunKey_traits<'de>(value: study::delivery::RunKey) -> impl Auto + Clone + Eq + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn delivery_RunKey_to_json(receiver: &study::delivery::RunKey) -> String { receiver.to_json() }

fn delivery_collector_Erased(value: study::delivery::collector::Erased) { let _: String = value.erased; let _ = study::delivery::collector::Erased { erased: value.erased }; }
fn delivery_collector_Erased_traits<'de>(value: study::delivery::collector::Erased) -> impl Auto + Clone + Eq + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn delivery_collector_Listed(value: study::delivery::collector::Listed) { let _: String = value.id; let _: String = value.study; let _: u32 = value.revision; let _: study::log::Status = value.status; let _: u64 = value.bytes; let _ = study::delivery::collector::Listed { id: value.id, study: value.study, revision: value.revision, status: value.status, bytes: value.bytes }; }
fn delivery_collector_Listed_traits<'de>(value: study::delivery::collector::Listed) -> impl Auto + Clone + Eq + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn delivery_collector_Order(value: study::delivery::collector::Order) { let _: u32 = value.order; let _ = study::delivery::collector::Order { order: value.order }; }
fn delivery_collector_Order_traits<'de>(value: study::delivery::collector::Order) -> impl Auto + Clone + Eq + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn delivery_collector_OrderRequest(value: study::delivery::collector::OrderRequest) { let _: String = value.pool; let _: u32 = value.orders; let _: u32 = value.slot_minutes; let _ = study::delivery::collector::OrderRequest { pool: value.pool, orders: value.orders, slot_minutes: value.slot_minutes }; }
fn delivery_collector_OrderRequest_traits<'de>(value: study::delivery::collector::OrderRequest) -> impl Auto + Clone + Eq + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn delivery_collector_Receipt(value: study::delivery::collector::Receipt) { let _: String = value.id; let _: u32 = value.revision; let _: String = value.sha256; let _: bool = value.complete; let _ = study::delivery::collector::Receipt { id: value.id, revision: value.revision, sha256: value.sha256, complete: value.complete }; }
fn delivery_collector_Receipt_traits<'de>(value: study::delivery::collector::Receipt) -> impl Auto + Clone + Eq + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn delivery_collector_Refusal(value: study::delivery::collector::Refusal) { let _: String = value.refused; let _: String = value.message; let _ = study::delivery::collector::Refusal { refused: value.refused, message: value.message }; }
fn delivery_collector_Refusal_traits<'de>(value: study::delivery::collector::Refusal) -> impl Auto + Clone + Eq + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn delivery_collector_erase(url: &str, key: &study::delivery::RunKey) -> study::delivery::Request { study::delivery::collector::erase(url, key) }

fn delivery_collector_order(url: &str, key: &study::delivery::RunKey, wanted: &study::delivery::collector::OrderRequest) -> study::delivery::Request { study::delivery::collector::order(url, key, wanted) }

fn delivery_collector_read_erase(reply: &study::delivery::Reply) -> Result<(), study::delivery::Failure> { study::delivery::collector::read_erase(reply) }

fn delivery_collector_read_order(reply: &study::delivery::Reply) -> Result<u32, study::delivery::Failure> { study::delivery::collector::read_order(reply) }

fn delivery_collector_read_upload(sent: &study::delivery::Request, revision: u32, reply: &study::delivery::Reply) -> Result<(), study::delivery::Failure> { study::delivery::collector::read_upload(sent, revision, reply) }

fn delivery_collector_upload(url: &str, key: &study::delivery::RunKey, log: String) -> study::delivery::Request { study::delivery::collector::upload(url, key, log) }

fn delivery_datapipe_Experiment(value: study::delivery::datapipe::Experiment) { let _: String = value.id; let _: String = value.url; let _: bool = value.include_recruiter_ids; let _ = study::delivery::datapipe::Experiment { id: value.id, url: value.url, include_recruiter_ids: value.include_recruiter_ids }; }
fn delivery_datapipe_Experiment_traits<'de>(value: study::delivery::datapipe::Experiment) -> impl Auto + Clone + Eq + PartialEq + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn delivery_datapipe_Experiment_order(receiver: &study::delivery::datapipe::Experiment) -> study::delivery::Request { receiver.order() }
fn delivery_datapipe_Experiment_upload(receiver: &study::delivery::datapipe::Experiment, log: &study::log::Log, attempt: u32) -> Result<study::delivery::Request, study::delivery::Failure> { receiver.upload(log, attempt) }

fn delivery_datapipe_read_order(reply: &study::delivery::Reply) -> Result<u32, study::delivery::Failure> { study::delivery::datapipe::read_order(reply) }

fn delivery_datapipe_read_upload(reply: &study::delivery::Reply) -> Result<(), study::delivery::Failure> { study::delivery::datapipe::read_upload(reply) }

fn format_Analysis(value: study::format::Analysis) { let _: Vec<study::format::PlannedTest> = value.primary; let _: study::format::Correction = value.correction; let _: f64 = value.alpha; let _: Option<f64> = value.smallest_effect; let _: study::format::Exclusions = value.exclude; let _: Option<study::format::Paper> = value.replicates; }
fn format_Analysis_traits<'de>(value: study::format::Analysis) -> impl Auto + Clone + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Assigner(value: study::format::Assigner) { match value { study::format::Assigner::Auto => {} study::format::Assigner::Random => {} study::format::Assigner::Collector => {} study::format::Assigner::Links => {} study::format::Assigner::Datapipe => {} study::format::Assigner::Jatos => {} _ => {} } }
fn format_Assigner_traits<'de>(value: study::format::Assigner) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_AssignmentSettings(value: study::format::AssignmentSettings) { let _: study::format::Assigner = value.method; let _: u32 = value.slot_minutes; }
fn format_AssignmentSettings_traits<'de>(value: study::format::AssignmentSettings) -> impl Auto + Clone + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Codes(value: study::format::Codes) { let _: study::format::Exit = value.completed; let _: study::format::Exit = value.undelivered; let _: study::format::Exit = value.declined; let _: study::format::Exit = value.withdrawn; }
fn format_Codes_traits<'de>(value: study::format::Codes) -> impl Auto + Clone + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Condition(value: study::format::Condition) { let _: String = value.id; let _: String = value.label; let _: Option<scenes::line::Faces> = value.faces; let _: Option<String> = value.mind; }
fn format_Condition_traits<'de>(value: study::format::Condition) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Correction(value: study::format::Correction) { match value { study::format::Correction::None => {} study::format::Correction::Bonferroni => {} study::format::Correction::Holm => {} } const _: () = assert!(study::format::Correction::None as isize == 0); const _: () = assert!(study::format::Correction::Bonferroni as isize == 1); const _: () = assert!(study::format::Correction::Holm as isize == 2); }
fn format_Correction_traits<'de>(value: study::format::Correction) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Delivery(value: study::format::Delivery) { match value { study::format::Delivery::Auto => {} study::format::Delivery::Download => {} study::format::Delivery::Collector { url } => { let _: String = url; } study::format::Delivery::Datapipe { experiment_id, url, include_recruiter_ids } => { let _: String = experiment_id; let _: String = url; let _: bool = include_recruiter_ids; } study::format::Delivery::Jatos => {} _ => {} } }
fn format_Delivery_traits<'de>(value: study::format::Delivery) -> impl Auto + Clone + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Design(value: study::format::Design) { let _: study::format::DesignKind = value.kind; let _: study::format::Orders = value.orders; let _: u32 = value.repeats; let _: bool = value.match_seeds; }
fn format_Design_traits<'de>(value: study::format::Design) -> impl Auto + Clone + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_DesignKind(value: study::format::DesignKind) { match value { study::format::DesignKind::Within => {} study::format::DesignKind::Between => {} } const _: () = assert!(study::format::DesignKind::Within as isize == 0); const _: () = assert!(study::format::DesignKind::Between as isize == 1); }
fn format_DesignKind_traits<'de>(value: study::format::DesignKind) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Equipment(value: study::format::Equipment) { let _: study::log::Size = value.window; let _: Vec<study::format::InputDevice> = value.input; let _ = study::format::Equipment { window: value.window, input: value.input }; }
fn format_Equipment_traits(value: study::format::Equipment) -> impl Auto + Clone + Default + Eq + PartialEq + Debug { value }

fn format_Exclusions(value: study::format::Exclusions) { let _: bool = value.incomplete; let _: bool = value.attention; let _: bool = value.valence; let _: Option<f64> = value.faster_than_seconds; let _: Option<f64> = value.hidden_longer_than_seconds; }
fn format_Exclusions_traits<'de>(value: study::format::Exclusions) -> impl Auto + Clone + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Exit(value: study::format::Exit) { let _: Option<String> = value.code; let _: Option<String> = value.redirect; }
fn format_Exit_traits<'de>(value: study::format::Exit) -> impl Auto + Clone + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Front(value: study::format::Front) { let _: Vec<study::format::Language> = value.languages; let _: Vec<study::format::Offer> = value.studies; let _: Vec<study::format::Offer> = value.examples; }
fn format_Front_traits<'de>(value: study::format::Front) -> impl Auto + Clone + Default + Eq + PartialEq + serde::Deserialize<'de> + Debug { value }

fn format_InputDevice(value: study::format::InputDevice) { match value { study::format::InputDevice::Keyboard => {} study::format::InputDevice::Gamepad => {} study::format::InputDevice::Touch => {} } const _: () = assert!(study::format::InputDevice::Keyboard as isize == 0); const _: () = assert!(study::format::InputDevice::Gamepad as isize == 1); const _: () = assert!(study::format::InputDevice::Touch as isize == 2); }
fn format_InputDevice_traits<'de>(value: study::format::InputDevice) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Instrument(value: study::format::Instrument) { let _: Option<String> = value.schema; let _: u32 = value.version; let _: String = value.credit; let _: Vec<study::format::Question> = value.questions; }
fn format_Instrument_traits<'de>(value: study::format::Instrument) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Language(value: study::format::Language) { let _: String = value.code; let _: Option<String> = value.translation; }
fn format_Language_traits<'de>(value: study::format::Language) -> impl Auto + Clone + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn format_Language_locale(receiver: &study::format::Language) -> String { receiver.locale() }

fn format_Locale(value: study::format::Locale) { let _: Option<String> = value.schema; let _: u32 = value.version; let _: String = value.name; let _: bool = value.right_to_left; let _: String = value.note; let _: std::collections::BTreeMap<String, String> = value.words; let _: std::collections::BTreeMap<String, String> = value.texts; }
fn format_Locale_traits<'de>(value: study::format::Locale) -> impl Auto + Clone + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

const _: usize = study::format::MAX_PERMUTED_CONDITIONS;

fn format_Markdown(value: study::format::Markdown) { match value { study::format::Markdown::Whole(field_0) => { let _: String = field_0; } study::format::Markdown::Paragraphs(field_0) => { let _: Vec<String> = field_0; } } }
fn format_Markdown_traits<'de>(value: study::format::Markdown) -> impl Auto + Clone + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn format_Markdown_source(receiver: &study::format::Markdown) -> String { receiver.source() }

fn format_Measure(value: study::format::Measure) { match value { study::format::Measure::Valence => {} study::format::Measure::Frequency => {} study::format::Measure::Recognition => {} study::format::Measure::Believability => {} study::format::Measure::Predictability => {} _ => {} } }
fn format_Measure_traits<'de>(value: study::format::Measure) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Offer(value: study::format::Offer) { let _: String = value.study; let _: String = value.title; let _: String = value.about; }
fn format_Offer_traits<'de>(value: study::format::Offer) -> impl Auto + Clone + Eq + PartialEq + serde::Deserialize<'de> + Debug { value }

fn format_Orders(value: study::format::Orders) { match value { study::format::Orders::Permutations => {} study::format::Orders::LatinSquare => {} } const _: () = assert!(study::format::Orders::Permutations as isize == 0); const _: () = assert!(study::format::Orders::LatinSquare as isize == 1); }
fn format_Orders_traits<'de>(value: study::format::Orders) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Paper(value: study::format::Paper) { match value { study::format::Paper::Manavalan2015 => {} study::format::Paper::Vieira2021 => {} } const _: () = assert!(study::format::Paper::Manavalan2015 as isize == 0); const _: () = assert!(study::format::Paper::Vieira2021 as isize == 1); }
fn format_Paper_traits<'de>(value: study::format::Paper) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_PlannedTest(value: study::format::PlannedTest) { let _: String = value.item; let _: study::format::Test = value.test; let _: Vec<String> = value.conditions; }
fn format_PlannedTest_traits<'de>(value: study::format::PlannedTest) -> impl Auto + Clone + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Question(value: study::format::Question) { let _: String = value.id; let _: String = value.text; let _: bool = value.required; let _: Option<study::format::Response> = value.expect; let _: Option<study::format::Stimulus> = value.show; let _: Option<study::format::Measure> = value.measures; let _: study::format::QuestionKind = value.kind; }
fn format_Question_traits<'de>(value: study::format::Question) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
const _: usize = study::format::Question::MAX_TEXT;
fn format_Question_options<'receiver>(receiver: &'receiver study::format::Question) -> &'receiver [String] { receiver.options() }
fn format_Question_label<'receiver>(receiver: &'receiver study::format::Question, point: u32) -> Option<&'receiver str> { receiver.label(point) }
fn format_Question_objection(receiver: &study::format::Question, response: Option<&study::format::Response>) -> Option<String> { receiver.objection(response) }
fn format_Question_objection_in(receiver: &study::format::Question, wording: &study::Wording, response: Option<&study::format::Response>) -> Option<String> { receiver.objection_in(wording, response) }
fn format_Question_passed_by(receiver: &study::format::Question, response: Option<&study::format::Response>) -> Option<bool> { receiver.passed_by(response) }
fn format_Question_translated(receiver: &study::format::Question, wording: &study::Wording) -> study::format::Question { receiver.translated(wording) }

fn format_QuestionKind(value: study::format::QuestionKind) { match value { study::format::QuestionKind::Likert { points, labels } => { let _: u32 = points; let _: Vec<String> = labels; } study::format::QuestionKind::Single { options, shuffle, ordered } => { let _: Vec<String> = options; let _: bool = shuffle; let _: bool = ordered; } study::format::QuestionKind::Multiple { options, shuffle } => { let _: Vec<String> = options; let _: bool = shuffle; } study::format::QuestionKind::Number { min, max, whole } => { let _: Option<f64> = min; let _: Option<f64> = max; let _: bool = whole; } study::format::QuestionKind::ShortText => {} study::format::QuestionKind::LongText => {} _ => {} } }
fn format_QuestionKind_traits<'de>(value: study::format::QuestionKind) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Recruiter(value: study::format::Recruiter) { let _: Vec<String> = value.parameters; let _: study::format::Codes = value.codes; }
fn format_Recruiter_traits<'de>(value: study::format::Recruiter) -> impl Auto + Clone + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Requirements(value: study::format::Requirements) { let _: u32 = value.min_width; let _: u32 = value.min_height; let _: Vec<study::format::InputDevice> = value.input; }
fn format_Requirements_traits<'de>(value: study::format::Requirements) -> impl Auto + Clone + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn format_Requirements_is_empty(receiver: &study::format::Requirements) -> bool { receiver.is_empty() }
fn format_Requirements_fits_window(receiver: &study::format::Requirements, equipment: &study::format::Equipment) -> bool { receiver.fits_window(equipment) }
fn format_Requirements_fits_input(receiver: &study::format::Requirements, equipment: &study::format::Equipment) -> bool { receiver.fits_input(equipment) }

fn format_Response(value: study::format::Response) { match value { study::format::Response::Number(field_0) => { let _: f64 = field_0; } study::format::Response::Text(field_0) => { let _: String = field_0; } study::format::Response::Choices(field_0) => { let _: Vec<String> = field_0; } } }
fn format_Response_traits<'de>(value: study::format::Response) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn format_Response_number(receiver: &study::format::Response) -> Option<f64> { receiver.number() }
fn format_Response_is_blank(receiver: &study::format::Response) -> bool { receiver.is_blank() }

fn format_Step(value: study::format::Step) { let _: Option<String> = value.id; let _: String = value.title; let _: study::format::Markdown = value.text; let _: Vec<String> = value.only; let _: study::format::StepKind = value.kind; }
fn format_Step_traits<'de>(value: study::format::Step) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_StepKind(value: study::format::StepKind) { match value { study::format::StepKind::Consent { items, minimum_age } => { let _: Vec<String> = items; let _: Option<u32> = minimum_age; } study::format::StepKind::Text => {} study::format::StepKind::Questionnaire { instrument, subject, questions, shuffle } => { let _: Option<String> = instrument; let _: String = subject; let _: Vec<study::format::Question> = questions; let _: bool = shuffle; } study::format::StepKind::Line { cast, file, settings } => { let _: String = cast; let _: Option<String> = file; let _: Box<scenes::line::LineSettings> = settings; } study::format::StepKind::Dungeon { settings, watch } => { let _: Box<scenes::dungeon::DungeonSettings> = settings; let _: Option<String> = watch; } study::format::StepKind::Faces { cast, expressions, people_each, size_px } => { let _: String = cast; let _: Vec<emotion::Expression> = expressions; let _: u32 = people_each; let _: u32 = size_px; } study::format::StepKind::Repeat { steps } => { let _: Vec<study::format::Step> = steps; } study::format::StepKind::Debrief => {} study::format::StepKind::Done => {} _ => {} } }
fn format_StepKind_traits<'de>(value: study::format::StepKind) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn format_StepKind_name(receiver: &study::format::StepKind) -> &'static str { receiver.name() }
fn format_StepKind_is_scene(receiver: &study::format::StepKind) -> bool { receiver.is_scene() }
fn format_StepKind_collects(receiver: &study::format::StepKind) -> bool { receiver.collects() }

fn format_Stimulus(value: study::format::Stimulus) { let _: emotion::Expression = value.expression; }
fn format_Stimulus_traits<'de>(value: study::format::Stimulus) -> impl Auto + Clone + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn format_Study(value: study::format::Study) { let _: Option<String> = value.schema; let _: u32 = value.version; let _: String = value.id; let _: String = value.title; let _: String = value.contact; let _: String = value.credit; let _: Vec<study::format::Language> = value.languages; let _: study::format::Requirements = value.requires; let _: Vec<study::format::Condition> = value.conditions; let _: study::format::Design = value.design; let _: study::format::AssignmentSettings = value.assignment; let _: study::format::Delivery = value.delivery; let _: study::format::Recruiter = value.recruiter; let _: bool = value.lab_mode; let _: Vec<study::format::Step> = value.steps; let _: study::format::Analysis = value.analysis; }
fn format_Study_traits<'de>(value: study::format::Study) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn format_Study_all_steps<'receiver>(receiver: &'receiver study::format::Study) -> Vec<(String, &'receiver study::format::Step)> { receiver.all_steps() }
fn format_Study_condition<'receiver>(receiver: &'receiver study::format::Study, id: &str) -> Option<&'receiver study::format::Condition> { receiver.condition(id) }
fn format_Study_orders(receiver: &study::format::Study) -> Vec<Vec<String>> { receiver.orders() }
fn format_Study_step_ids(receiver: &study::format::Study) -> Vec<String> { receiver.step_ids() }
fn format_Study_pages<'receiver>(receiver: &'receiver study::format::Study, order: &[String]) -> Vec<study::Page<'receiver>> { receiver.pages(order) }

fn format_Test(value: study::format::Test) { match value { study::format::Test::Anova => {} study::format::Test::Friedman => {} study::format::Test::PairedT => {} study::format::Test::Wilcoxon => {} study::format::Test::WelchAnova => {} study::format::Test::KruskalWallis => {} study::format::Test::WelchT => {} study::format::Test::MannWhitney => {} } const _: () = assert!(study::format::Test::Anova as isize == 0); const _: () = assert!(study::format::Test::Friedman as isize == 1); const _: () = assert!(study::format::Test::PairedT as isize == 2); const _: () = assert!(study::format::Test::Wilcoxon as isize == 3); const _: () = assert!(study::format::Test::WelchAnova as isize == 4); const _: () = assert!(study::format::Test::KruskalWallis as isize == 5); const _: () = assert!(study::format::Test::WelchT as isize == 6); const _: () = assert!(study::format::Test::MannWhitney as isize == 7); }
fn format_Test_traits<'de>(value: study::format::Test) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn format_Test_is_within(receiver: study::format::Test) -> bool { receiver.is_within() }
fn format_Test_is_pairwise(receiver: study::format::Test) -> bool { receiver.is_pairwise() }

const _: u32 = study::format::VERSION;

fn format_is_id(text: &str) -> bool { study::format::is_id(text) }

fn log_Answer(value: study::log::Answer) { let _: String = value.question; let _: Option<study::format::Response> = value.value; let _: Option<u64> = value.response_ms; let _: Vec<String> = value.options; let _: Option<bool> = value.passed; }
fn log_Answer_traits<'de>(value: study::log::Answer) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn log_Assignment(value: study::log::Assignment) { let _: Vec<String> = value.order; let _: u32 = value.index; let _: study::format::Assigner = value.method; let _: Option<u32> = value.link; let _: Option<study::log::Fallback> = value.fallback; let _: String = value.pool; }
fn log_Assignment_traits<'de>(value: study::log::Assignment) -> impl Auto + Clone + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn log_Choice(value: study::log::Choice) { let _: u32 = value.beat; let _: scenes::line::Action = value.offered; let _: scenes::line::Action = value.action; let _: u64 = value.response_ms; }
fn log_Choice_traits<'de>(value: study::log::Choice) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn log_Display(value: study::log::Display) { let _: u64 = value.at_ms; let _: study::log::Size = value.window; let _: study::log::Size = value.face; let _: bool = value.reduced_motion; let _ = study::log::Display { at_ms: value.at_ms, window: value.window, face: value.face, reduced_motion: value.reduced_motion }; }
fn log_Display_traits<'de>(value: study::log::Display) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

const _: &str = study::log::FORMAT;

fn log_Fallback(value: study::log::Fallback) { let _: study::format::Assigner = value.from; let _: String = value.reason; let _ = study::log::Fallback { from: value.from, reason: value.reason }; }
fn log_Fallback_traits<'de>(value: study::log::Fallback) -> impl Auto + Clone + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn log_KeyBinding(value: study::log::KeyBinding) { let _: String = value.action; let _: String = value.code; let _: String = value.label; let _ = study::log::KeyBinding { action: value.action, code: value.code, label: value.label }; }
fn log_KeyBinding_traits<'de>(value: study::log::KeyBinding) -> impl Auto + Clone + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn log_Log(value: study::log::Log) { let _: String = value.format; let _: u32 = value.version; let _: String = value.id; let _: u32 = value.revision; let _: study::log::Status = value.status; let _: bool = value.simulated; let _: Option<study::log::Pilot> = value.pilot; let _: String = value.release; let _: study::log::Rules = value.rules; let _: String = value.started_at; let _: scenes::Seed = value.seed; let _: Option<study::log::Assignment> = value.assignment; let _: std::collections::BTreeMap<String, String> = value.recruiter; let _: study::log::Size = value.screen; let _: Option<String> = value.language; let _: Option<bool> = value.reduced_motion; let _: Vec<study::log::KeyBinding> = value.keys; let _: Vec<study::log::StepRecord> = value.steps; let _: Vec<study::log::Pause> = value.pauses; let _: String = value.study_hash; let _: std::sync::Arc<study::Bundle> = value.as_run; }
fn log_Log_traits<'de>(value: study::log::Log) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn log_Log_parse(bytes: &[u8]) -> Result<study::log::Log, study::log::LogError> { study::log::Log::parse(bytes) }
fn log_Log_to_json(receiver: &study::log::Log) -> String { receiver.to_json() }
fn log_Log_file_name(receiver: &study::log::Log) -> String { receiver.file_name() }
fn log_Log_wording(receiver: &study::log::Log) -> study::Wording { receiver.wording() }
fn log_Log_order<'receiver>(receiver: &'receiver study::log::Log) -> &'receiver [String] { receiver.order() }

fn log_LogError(value: study::log::LogError) { match value { study::log::LogError::TooLarge => {} study::log::LogError::NotJson(field_0) => { let _: String = field_0; } study::log::LogError::Foreign => {} study::log::LogError::Newer(field_0) => { let _: u32 = field_0; } study::log::LogError::Damaged(field_0) => { let _: String = field_0; } _ => {} } }
fn log_LogError_traits(value: study::log::LogError) -> impl Auto + Clone + Eq + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

const _: usize = study::log::MAX_BYTES;

fn log_Naming(value: study::log::Naming) { let _: String = value.person; let _: emotion::Expression = value.shown; let _: emotion::Expression = value.named; let _: u64 = value.response_ms; }
fn log_Naming_traits<'de>(value: study::log::Naming) -> impl Auto + Clone + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn log_Pause(value: study::log::Pause) { let _: u32 = value.step; let _: study::log::PauseReason = value.reason; let _: u64 = value.at_ms; let _: Option<u64> = value.duration_ms; }
fn log_Pause_traits<'de>(value: study::log::Pause) -> impl Auto + Clone + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn log_PauseReason(value: study::log::PauseReason) { match value { study::log::PauseReason::Hidden => {} study::log::PauseReason::Menu => {} study::log::PauseReason::Reload => {} } const _: () = assert!(study::log::PauseReason::Hidden as isize == 0); const _: () = assert!(study::log::PauseReason::Menu as isize == 1); const _: () = assert!(study::log::PauseReason::Reload as isize == 2); }
fn log_PauseReason_traits<'de>(value: study::log::PauseReason) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn log_Pilot(value: study::log::Pilot) { let _: f64 = value.speed; let _: bool = value.autoplay; let _ = study::log::Pilot { speed: value.speed, autoplay: value.autoplay }; }
fn log_Pilot_traits<'de>(value: study::log::Pilot) -> impl Auto + Clone + Copy + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn log_Rules(value: study::log::Rules) { let _: u32 = value.line; let _: u32 = value.dungeon; }
fn log_Rules_traits<'de>(value: study::log::Rules) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
const _: study::log::Rules = study::log::Rules::CURRENT;

fn log_SceneRecord(value: study::log::SceneRecord) { let _: u32 = value.rules_version; let _: u64 = value.started_ms; let _: u32 = value.restarts; let _: Option<scenes::line::LineRecord> = value.line; let _: Vec<study::log::Choice> = value.choices; let _: Option<scenes::dungeon::DungeonRecord> = value.dungeon; }
fn log_SceneRecord_traits<'de>(value: study::log::SceneRecord) -> impl Auto + Clone + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn log_SceneRecord_actions(receiver: &study::log::SceneRecord) -> Vec<scenes::line::Action> { receiver.actions() }

fn log_Size(value: study::log::Size) { let _: u32 = value.width; let _: u32 = value.height; let _ = study::log::Size { width: value.width, height: value.height }; }
fn log_Size_traits<'de>(value: study::log::Size) -> impl Auto + Clone + Copy + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn log_Status(value: study::log::Status) { match value { study::log::Status::InProgress => {} study::log::Status::Complete => {} } const _: () = assert!(study::log::Status::InProgress as isize == 0); const _: () = assert!(study::log::Status::Complete as isize == 1); }
fn log_Status_traits<'de>(value: study::log::Status) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn log_StepRecord(value: study::log::StepRecord) { let _: String = value.id; let _: String = value.kind; let _: Option<u32> = value.trial; let _: Option<String> = value.condition; let _: Option<scenes::Seed> = value.seed; let _: u64 = value.started_ms; let _: Option<u64> = value.ended_ms; let _: u64 = value.paused_ms; let _: Vec<String> = value.agreed; let _: Vec<study::log::Answer> = value.answers; let _: Vec<study::log::Naming> = value.faces; let _: Vec<study::log::Display> = value.displays; let _: Option<study::log::SceneRecord> = value.scene; }
fn log_StepRecord_traits<'de>(value: study::log::StepRecord) -> impl Auto + Clone + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

const _: u32 = study::log::VERSION;

fn log_read_run_id(text: &str) -> Option<String> { study::log::read_run_id(text) }

fn log_run_id(random: [u8; 16]) -> String { study::log::run_id(random) }

fn markdown_Element(value: study::markdown::Element) { let _: &'static str = value.tag; let _: String = value.target; let _: Vec<study::markdown::Node> = value.children; let _ = study::markdown::Element { tag: value.tag, target: value.target, children: value.children }; }
fn markdown_Element_traits(value: study::markdown::Element) -> impl Auto + Clone + Eq + PartialEq + Debug { value }

fn markdown_Node(value: study::markdown::Node) { match value { study::markdown::Node::Text(field_0) => { let _: String = field_0; } study::markdown::Node::Element(field_0) => { let _: study::markdown::Element = field_0; } } }
fn markdown_Node_traits(value: study::markdown::Node) -> impl Auto + Clone + Eq + PartialEq + Debug { value }

fn markdown_parse(source: &str) -> Vec<study::markdown::Node> { study::markdown::parse(source) }

fn robot_Answers<'a>(value: PhantomData<study::robot::Answers<'a>>) -> PhantomData<dyn FnMut(&study::format::Question, &study::Page<'_>, &study::log::Log) -> Option<study::format::Response> + 'a> { value }

fn robot_Robot(value: study::robot::Robot) { let _: scenes::dungeon::Skill = value.skill; let _: study::controller::Now = value.now; let _ = study::robot::Robot { skill: value.skill, now: value.now }; }
fn robot_Robot_traits(value: study::robot::Robot) -> impl Auto + Clone + Debug { value }
fn robot_Robot_new(skill: scenes::dungeon::Skill, unix_ms: u64) -> study::robot::Robot { study::robot::Robot::new(skill, unix_ms) }
fn robot_Robot_step(receiver: &mut study::robot::Robot, controller: &mut study::controller::Controller, answers: &mut study::robot::Answers<'_>) -> Result<Option<Vec<study::controller::Effect>>, String> { receiver.step(controller, answers) }
fn robot_Robot_finish(receiver: &mut study::robot::Robot, controller: &mut study::controller::Controller, answers: &mut study::robot::Answers<'_>) -> Result<study::log::Log, String> { receiver.finish(controller, answers) }

fn robot_any_answer(question: &study::format::Question, random: &mut scenes::Random) -> study::format::Response { study::robot::any_answer(question, random) }

fn robot_at_random(seed: scenes::Seed) -> impl FnMut(&study::format::Question, &study::Page<'_>, &study::log::Log) -> Option<study::format::Response> { study::robot::at_random(seed) }

fn schemas() -> Vec<(&'static str, serde_json::Value)> { study::schemas() }

fn sha256_hex(bytes: &[u8]) -> String { study::sha256_hex(bytes) }

fn shapes() -> serde_json::Value { study::shapes() }

fn verify(log: &study::log::Log) -> Result<study::Verified, study::VerifyError> { study::verify(log) }
