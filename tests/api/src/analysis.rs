use std::fmt::Debug;

use crate::Auto;

fn Assumptions(value: analysis::Assumptions) { let _: u32 = value.participants; let _: u64 = value.seed; let _: Vec<analysis::StatedEffect> = value.effects; }
fn Assumptions_traits(value: analysis::Assumptions) -> impl Auto + Clone + Default + PartialEq + Debug { value }

fn Cohort(value: analysis::Cohort) { let _: String = value.study; let _: String = value.title; let _: String = value.version; let _: usize = value.real; let _: usize = value.simulated; let _: usize = value.pilot; }
fn Cohort_traits(value: analysis::Cohort) -> impl Auto + Clone + Eq + PartialEq + serde::Serialize + Debug { value }

fn Document(value: analysis::Document) {}
fn Document_traits(value: analysis::Document) -> impl Auto + Clone + Default + PartialEq + Debug { value }
fn Document_to_html(receiver: &analysis::Document) -> String { receiver.to_html() }
fn Document_to_html_fragment(receiver: &analysis::Document) -> String { receiver.to_html_fragment() }
fn Document_to_text(receiver: &analysis::Document) -> String { receiver.to_text() }

fn Error(value: analysis::Error) { match value { analysis::Error::NoData => {} analysis::Error::NoRealRuns { simulated, pilot } => { let _: usize = simulated; let _: usize = pilot; } analysis::Error::Unfit(field_0) => { let _: String = field_0; } _ => {} } }
fn Error_traits(value: analysis::Error) -> impl Auto + Clone + Eq + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

fn ExportFile(value: analysis::ExportFile) { let _: String = value.name; let _: Vec<u8> = value.bytes; }
fn ExportFile_traits(value: analysis::ExportFile) -> impl Auto + Clone + Eq + PartialEq + Debug { value }

fn Exports<'a>(value: analysis::Exports<'a>) {}
fn Exports_traits<'a>(value: analysis::Exports<'a>) -> impl Auto { value }
fn Exports_new<'a>(report: &'a analysis::Report, recruiter_ids: bool) -> analysis::Exports<'a> { analysis::Exports::new(report, recruiter_ids) }
fn Exports_prefix<'a>(receiver: &analysis::Exports<'a>) -> String { receiver.prefix() }
fn Exports_tables<'a>(receiver: &analysis::Exports<'a>) -> Vec<analysis::ExportFile> { receiver.tables() }
fn Exports_report<'a>(receiver: &analysis::Exports<'a>) -> analysis::ExportFile { receiver.report() }
fn Exports_psych_ds<'a>(receiver: &analysis::Exports<'a>) -> analysis::ExportFile { receiver.psych_ds() }
fn Exports_all<'a>(receiver: &analysis::Exports<'a>) -> Vec<analysis::ExportFile> { receiver.all() }
fn Exports_all_zipped<'a>(receiver: &analysis::Exports<'a>) -> analysis::ExportFile { receiver.all_zipped() }

fn Intake(value: analysis::Intake) {}
fn Intake_traits(value: analysis::Intake) -> impl Auto + Clone + Default + Debug { value }
fn Intake_add(receiver: &mut analysis::Intake, piece: analysis::Piece) { receiver.add(piece) }
fn Intake_add_log(receiver: &mut analysis::Intake, name: &str, log: &study::log::Log) { receiver.add_log(name, log) }
fn Intake_withdraw(receiver: &mut analysis::Intake, id: &str) { receiver.withdraw(id) }
fn Intake_skipped<'receiver>(receiver: &'receiver analysis::Intake) -> &'receiver [analysis::Remark] { receiver.skipped() }
fn Intake_notes<'receiver>(receiver: &'receiver analysis::Intake) -> &'receiver [analysis::Remark] { receiver.notes() }
fn Intake_duplicates(receiver: &analysis::Intake) -> usize { receiver.duplicates() }
fn Intake_cohorts(receiver: &analysis::Intake) -> Vec<analysis::Cohort> { receiver.cohorts() }

const _: u64 = analysis::MAX_FILE_BYTES;

fn Options(value: analysis::Options) { let _: Option<String> = value.study; let _: bool = value.pool_versions; let _: bool = value.include_pilot; let _: bool = value.include_simulated; let _: std::collections::BTreeMap<analysis::Rule, analysis::Switch> = value.rules; let _: std::collections::BTreeMap<String, bool> = value.participants; let _: Option<String> = value.by; }
fn Options_traits(value: analysis::Options) -> impl Auto + Clone + Default + PartialEq + Debug { value }

fn Piece(value: analysis::Piece) { let _: String = value.name; let _: Result<Vec<u8>, String> = value.content; let _ = analysis::Piece { name: value.name, content: value.content }; }
fn Piece_traits(value: analysis::Piece) -> impl Auto + Clone + Debug { value }

fn Remark(value: analysis::Remark) { let _: String = value.file; let _: String = value.reason; }
fn Remark_traits(value: analysis::Remark) -> impl Auto + Clone + Eq + PartialEq + serde::Serialize + Debug { value }

fn Report(value: analysis::Report) {}
fn Report_traits(value: analysis::Report) -> impl Auto { value }
fn Report_to_json(receiver: &analysis::Report) -> serde_json::Value { receiver.to_json() }
fn Report_new(intake: &analysis::Intake, options: &analysis::Options) -> Result<analysis::Report, analysis::Error> { analysis::Report::new(intake, options) }
fn Report_cohorts<'receiver>(receiver: &'receiver analysis::Report) -> &'receiver [analysis::Cohort] { receiver.cohorts() }
fn Report_standings<'receiver>(receiver: &'receiver analysis::Report) -> &'receiver [analysis::Standing] { receiver.standings() }
fn Report_rule(receiver: &analysis::Report, rule: analysis::Rule) -> (analysis::Switch, analysis::Switch) { receiver.rule(rule) }
fn Report_groupings<'receiver>(receiver: &'receiver analysis::Report) -> impl Iterator<Item = (&'receiver str, &'receiver str, bool)> { receiver.groupings() }
fn Report_notices(receiver: &analysis::Report) -> Vec<String> { receiver.notices() }
fn Report_document(receiver: &analysis::Report) -> analysis::Document { receiver.document() }
fn Report_flow(receiver: &analysis::Report) -> analysis::Document { receiver.flow() }
fn Report_trial(receiver: &analysis::Report, id: &str, trial: u32) -> analysis::Document { receiver.trial(id, trial) }

fn Rule(value: analysis::Rule) { match value { analysis::Rule::Incomplete => {} analysis::Rule::Attention => {} analysis::Rule::Valence => {} analysis::Rule::TooFast => {} analysis::Rule::Hidden => {} _ => {} } }
fn Rule_traits(value: analysis::Rule) -> impl Auto + Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Debug { value }
const _: &[analysis::Rule] = analysis::Rule::ALL;
fn Rule_name(receiver: analysis::Rule) -> &'static str { receiver.name() }
fn Rule_label(receiver: analysis::Rule) -> &'static str { receiver.label() }
fn Rule_has_limit(receiver: analysis::Rule) -> bool { receiver.has_limit() }

const _: &str = analysis::STYLE;

fn Simulation(value: analysis::Simulation) {}
fn Simulation_traits(value: analysis::Simulation) -> impl Auto { value }
fn Simulation_document(receiver: &analysis::Simulation) -> analysis::Document { receiver.document() }
fn Simulation_to_json(receiver: &analysis::Simulation) -> serde_json::Value { receiver.to_json() }
fn Simulation_new(study: &study::check::Ready, assumptions: &analysis::Assumptions) -> Result<analysis::Simulation, analysis::Error> { analysis::Simulation::new(study, assumptions) }
fn Simulation_participant(receiver: &analysis::Simulation, index: u32) -> Result<study::log::Log, analysis::Error> { receiver.participant(index) }
fn Simulation_step(receiver: &mut analysis::Simulation) -> Result<Option<analysis::Work>, analysis::Error> { receiver.step() }
fn Simulation_progress(receiver: &analysis::Simulation) -> f64 { receiver.progress() }

fn Standing(value: analysis::Standing) { let _: String = value.id; let _: String = value.source; let _: Vec<String> = value.order; let _: Vec<(analysis::Rule, String)> = value.breaches; let _: bool = value.counts; let _: bool = value.by_hand; }
fn Standing_traits(value: analysis::Standing) -> impl Auto + Clone + PartialEq + Debug { value }

fn StatedEffect(value: analysis::StatedEffect) { let _: Option<String> = value.item; let _: String = value.condition; let _: f64 = value.size; let _ = analysis::StatedEffect { item: value.item, condition: value.condition, size: value.size }; }
fn StatedEffect_traits(value: analysis::StatedEffect) -> impl Auto + Clone + PartialEq + Debug { value }

fn Switch(value: analysis::Switch) { match value { analysis::Switch::Off => {} analysis::Switch::On => {} analysis::Switch::Seconds(field_0) => { let _: f64 = field_0; } } }
fn Switch_traits(value: analysis::Switch) -> impl Auto + Clone + Copy + PartialEq + Debug { value }

fn Unpack<'a>(value: analysis::Unpack<'a>) {}
fn Unpack_traits(value: analysis::Unpack<'_>) -> impl Iterator<Item = analysis::Piece> { value }
fn Unpack_traits_2<'a>(value: analysis::Unpack<'a>) -> impl Unpin { value }
fn Unpack_named<'a>(receiver: analysis::Unpack<'a>, name: &'a str) -> impl Iterator<Item = analysis::Piece> + 'a { receiver.named(name) }
fn Unpack_progress<'a>(receiver: &analysis::Unpack<'a>) -> f64 { receiver.progress() }

fn Work(value: analysis::Work) { match value { analysis::Work::Log(field_0) => { let _: Box<study::log::Log> = field_0; } analysis::Work::Power => {} _ => {} } }
fn Work_traits(value: analysis::Work) -> impl Auto + Clone + Debug { value }

fn capitalised(text: &str) -> String { analysis::capitalised(text) }

fn colour(expression: emotion::Expression) -> &'static str { analysis::colour(expression) }

fn counted(count: usize, noun: &str) -> String { analysis::counted(count, noun) }

fn face_timeline(moments: &[(emotion::Expression, f64)]) -> String { analysis::face_timeline(moments) }

fn is_hidden(name: &str) -> bool { analysis::is_hidden(name) }

fn unpack<'a>(name: &str, file: impl std::io::Read + std::io::Seek + 'a) -> analysis::Unpack<'a> { analysis::unpack(name, file) }
