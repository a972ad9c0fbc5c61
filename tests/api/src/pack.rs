use std::fmt::Debug;
use std::marker::PhantomData;

use crate::Auto;

const _: &str = pack::COLLECTOR_TAG;

fn Files(value: PhantomData<pack::Files>) -> PhantomData<std::collections::BTreeMap<String, Vec<u8>>> { value }

fn Jzip(value: pack::Jzip) { let _: Vec<u8> = value.bytes; let _: Vec<study::check::Problem> = value.warnings; let _ = pack::Jzip { bytes: value.bytes, warnings: value.warnings }; }
fn Jzip_traits(value: pack::Jzip) -> impl Auto { value }

fn assets(page: &[u8]) -> std::collections::BTreeSet<String> { pack::assets(page) }

fn check_study(files: &pack::Files, name: &str) -> Result<study::check::Checked, String> { pack::check_study(files, name) }

fn draft_Draft(value: pack::draft::Draft) { let _: Option<String> = value.file_name; }
fn draft_Draft_traits(value: pack::draft::Draft) -> impl Clone + Default + Unpin + Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value }
fn draft_Draft_steps(receiver: &pack::draft::Draft) -> Vec<pack::draft::Place> { receiver.steps() }
fn draft_Draft_questions(receiver: &pack::draft::Draft, step: &pack::draft::Place) -> Vec<pack::draft::Place> { receiver.questions(step) }
fn draft_Draft_fresh_id(receiver: &pack::draft::Draft, stem: &str) -> String { receiver.fresh_id(stem) }
fn draft_Draft_duplicate(receiver: &mut pack::draft::Draft, entry: &pack::draft::Place) -> pack::draft::Place { receiver.duplicate(entry) }
fn draft_Draft_rename(receiver: &mut pack::draft::Draft, entry: &pack::draft::Place, id: &str) { receiver.rename(entry, id) }
fn draft_Draft_change_kind(receiver: &mut pack::draft::Draft, place: &pack::draft::Place, blank: &serde_json::Value) { receiver.change_kind(place, blank) }
fn draft_Draft_set_design(receiver: &mut pack::draft::Draft, kind: &str) { receiver.set_design(kind) }
fn draft_Draft_prose(receiver: &pack::draft::Draft, place: &pack::draft::Place) -> String { receiver.prose(place) }
fn draft_Draft_set_prose(receiver: &mut pack::draft::Draft, place: &pack::draft::Place, text: &str) { receiver.set_prose(place, text) }
fn draft_Draft_set_photo(receiver: &mut pack::draft::Draft, place: &pack::draft::Place, bytes: Vec<u8>) -> Result<(), String> { receiver.set_photo(place, bytes) }
fn draft_Draft_discard_unused(receiver: &mut pack::draft::Draft, path: &str) { receiver.discard_unused(path) }
fn draft_Draft_is_among(given: &[(String, Vec<u8>)]) -> bool { pack::draft::Draft::is_among(given) }
fn draft_Draft_open(given: Vec<(String, Vec<u8>)>) -> Result<pack::draft::Draft, String> { pack::draft::Draft::open(given) }
fn draft_Draft_add(receiver: &mut pack::draft::Draft, given: Vec<(String, Vec<u8>)>) -> Result<Vec<String>, String> { receiver.add(given) }
fn draft_Draft_to_files(receiver: &pack::draft::Draft) -> pack::Files { receiver.to_files() }
fn draft_Draft_setting(receiver: &pack::draft::Draft, place: &pack::draft::Place) -> pack::draft::Setting { receiver.setting(place) }
fn draft_Draft_new(study: Vec<u8>) -> pack::draft::Draft { pack::draft::Draft::new(study) }
fn draft_Draft_name(receiver: &pack::draft::Draft) -> String { receiver.name() }
fn draft_Draft_own<'receiver>(receiver: &'receiver pack::draft::Draft) -> &'receiver std::collections::BTreeMap<String, std::rc::Rc<pack::draft::File>> { receiver.own() }
fn draft_Draft_is_same(receiver: &pack::draft::Draft, other: &pack::draft::Draft) -> bool { receiver.is_same(other) }
fn draft_Draft_restore(receiver: &mut pack::draft::Draft, earlier: &pack::draft::Draft) { receiver.restore(earlier) }
fn draft_Draft_put(receiver: &mut pack::draft::Draft, path: &str, bytes: Vec<u8>) { receiver.put(path, bytes) }
fn draft_Draft_discard(receiver: &mut pack::draft::Draft, path: &str) { receiver.discard(path) }
fn draft_Draft_lend(receiver: &mut pack::draft::Draft, path: &str, bytes: Vec<u8>) { receiver.lend(path, bytes) }
fn draft_Draft_file<'receiver>(receiver: &'receiver pack::draft::Draft, path: &str) -> Option<&'receiver std::rc::Rc<pack::draft::File>> { receiver.file(path) }
fn draft_Draft_study<'receiver>(receiver: &'receiver pack::draft::Draft) -> &'receiver [u8] { receiver.study() }
fn draft_Draft_get<'receiver>(receiver: &'receiver pack::draft::Draft, place: &pack::draft::Place) -> &'receiver serde_json::Value { receiver.get(place) }
fn draft_Draft_text<'receiver>(receiver: &'receiver pack::draft::Draft, place: &pack::draft::Place) -> &'receiver str { receiver.text(place) }
fn draft_Draft_entries(receiver: &pack::draft::Draft, list: &pack::draft::Place) -> Vec<pack::draft::Place> { receiver.entries(list) }
fn draft_Draft_is_kind(receiver: &pack::draft::Draft, place: &pack::draft::Place, kind: &str) -> bool { receiver.is_kind(place, kind) }
fn draft_Draft_set(receiver: &mut pack::draft::Draft, place: &pack::draft::Place, value: serde_json::Value) { receiver.set(place, value) }
fn draft_Draft_remove(receiver: &mut pack::draft::Draft, place: &pack::draft::Place) { receiver.remove(place) }
fn draft_Draft_insert(receiver: &mut pack::draft::Draft, list: &pack::draft::Place, index: usize, value: serde_json::Value) -> pack::draft::Place { receiver.insert(list, index, value) }
fn draft_Draft_shift(receiver: &mut pack::draft::Draft, entry: &pack::draft::Place, index: usize) -> pack::draft::Place { receiver.shift(entry, index) }

fn draft_File(value: pack::draft::File) {}
fn draft_File_traits(value: pack::draft::File) -> impl Auto + PartialEq + Debug { value }
fn draft_File_bytes<'receiver>(receiver: &'receiver pack::draft::File) -> &'receiver [u8] { receiver.bytes() }

const _: usize = pack::draft::MAX_ENTRIES;

const _: usize = pack::draft::MAX_TOTAL_BYTES;

fn draft_Place(value: pack::draft::Place) {}
fn draft_Place_traits(value: pack::draft::Place) -> impl Auto + Clone + Default + Eq + PartialEq + Debug + std::fmt::Display { value }
fn draft_Place_study(path: &str) -> pack::draft::Place { pack::draft::Place::study(path) }
fn draft_Place_file(path: &str) -> pack::draft::Place { pack::draft::Place::file(path) }
fn draft_Place_of_problem(path: &str) -> pack::draft::Place { pack::draft::Place::of_problem(path) }
fn draft_Place_file_path<'receiver>(receiver: &'receiver pack::draft::Place) -> &'receiver str { receiver.file_path() }
fn draft_Place_at(receiver: &pack::draft::Place, path: &str) -> pack::draft::Place { receiver.at(path) }
fn draft_Place_index(receiver: &pack::draft::Place, index: usize) -> pack::draft::Place { receiver.index(index) }
fn draft_Place_entry(receiver: &pack::draft::Place, key: &str) -> pack::draft::Place { receiver.entry(key) }
fn draft_Place_parent(receiver: &pack::draft::Place) -> pack::draft::Place { receiver.parent() }
fn draft_Place_position(receiver: &pack::draft::Place) -> Option<usize> { receiver.position() }
fn draft_Place_holds(receiver: &pack::draft::Place, other: &pack::draft::Place) -> bool { receiver.holds(other) }

const _: &str = pack::draft::STUDY;

fn draft_Setting(value: pack::draft::Setting) {}
fn draft_Setting_traits(value: pack::draft::Setting) -> impl Auto + Clone + Copy + Debug { value }
fn draft_Setting_about(receiver: pack::draft::Setting) -> &'static str { receiver.about() }
fn draft_Setting_fallback(receiver: pack::draft::Setting) -> &'static serde_json::Value { receiver.fallback() }
fn draft_Setting_takes(receiver: pack::draft::Setting, kind: &str) -> bool { receiver.takes(kind) }
fn draft_Setting_choices(receiver: pack::draft::Setting) -> Vec<(&'static str, &'static str)> { receiver.choices() }
fn draft_Setting_keys(receiver: pack::draft::Setting) -> Vec<&'static str> { receiver.keys() }

fn draft_is_left_out(path: &str) -> bool { pack::draft::is_left_out(path) }

fn draft_same_name(a: &str, b: &str) -> bool { pack::draft::same_name(a, b) }

fn draft_unzip(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>, String> { pack::draft::unzip(bytes) }

fn jzip(files: pack::Files, name: &str, random: fn() -> [u8; 16]) -> Result<pack::Jzip, String> { pack::jzip(files, name, random) }

fn keep_only(files: &mut pack::Files, study: &str) { pack::keep_only(files, study) }

fn links(study: &study::format::Study, name: &str, address: &str, count: u32) -> Vec<(String, Vec<String>)> { pack::links(study, name, address, count) }

fn recruiting_link(study: &study::format::Study, link: &str) -> String { pack::recruiting_link(study, link) }

fn study_link(address: &str, name: &str) -> String { pack::study_link(address, name) }

fn with_head(page: &[u8], tag: &str) -> Vec<u8> { pack::with_head(page, tag) }

fn zip<B: AsRef<[u8]>>(files: impl IntoIterator<Item = (String, B)>) -> Result<Vec<u8>, String> { pack::zip::<B>(files) }
