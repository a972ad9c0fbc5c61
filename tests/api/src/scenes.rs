use std::fmt::Debug;

use crate::Auto;

fn Mismatch(value: scenes::Mismatch) { let _: String = value.at; let _: String = value.detail; let _ = scenes::Mismatch { at: value.at, detail: value.detail }; }
fn Mismatch_traits(value: scenes::Mismatch) -> impl Auto + Clone + Eq + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

fn Random(value: scenes::Random) {}
fn Random_traits(value: scenes::Random) -> impl Auto + Clone + Eq + PartialEq + Debug { value }
fn Random_uniform(receiver: &mut scenes::Random) -> f64 { receiver.uniform() }
fn Random_below(receiver: &mut scenes::Random, bound: u32) -> u32 { receiver.below(bound) }
fn Random_normal(receiver: &mut scenes::Random) -> f64 { receiver.normal() }
fn Random_shuffle<T>(receiver: &mut scenes::Random, items: &mut [T]) { receiver.shuffle::<T>(items) }

fn Seed(value: scenes::Seed) { let _: u64 = value.0; let _ = scenes::Seed(value.0); }
fn Seed_traits(value: String) -> impl From<scenes::Seed> { value }
fn Seed_traits_2<'de>(value: scenes::Seed) -> impl Auto + Clone + Copy + Eq + Ord + PartialEq + PartialOrd + TryFrom<String, Error = String> + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn Seed_stream(receiver: scenes::Seed, purpose: &str) -> scenes::Random { receiver.stream(purpose) }
fn Seed_derive(receiver: scenes::Seed, purpose: &str) -> scenes::Seed { receiver.derive(purpose) }

fn TraceError(value: scenes::TraceError) {}
fn TraceError_traits(value: scenes::TraceError) -> impl Auto + Clone + Eq + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

fn dungeon_Attack(value: scenes::dungeon::Attack) { match value { scenes::dungeon::Attack::Stab => {} scenes::dungeon::Attack::Swirl => {} scenes::dungeon::Attack::Bolt => {} } const _: () = assert!(scenes::dungeon::Attack::Stab as isize == 0); const _: () = assert!(scenes::dungeon::Attack::Swirl as isize == 1); const _: () = assert!(scenes::dungeon::Attack::Bolt as isize == 2); }
fn dungeon_Attack_traits<'de>(value: scenes::dungeon::Attack) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn dungeon_BeliefUpdate(value: scenes::dungeon::BeliefUpdate) { let _: u32 = value.tick; let _: f64 = value.chest; let _: std::collections::BTreeMap<String, Vec<f64>> = value.enemies; let _ = scenes::dungeon::BeliefUpdate { tick: value.tick, chest: value.chest, enemies: value.enemies }; }
fn dungeon_BeliefUpdate_traits<'de>(value: scenes::dungeon::BeliefUpdate) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn dungeon_Bolt(value: scenes::dungeon::Bolt) { let _: scenes::dungeon::Point = value.at; let _: scenes::dungeon::Point = value.velocity; let _: bool = value.stronger; let _: bool = value.reflected; }
fn dungeon_Bolt_traits(value: scenes::dungeon::Bolt) -> impl Auto + Clone + PartialEq + Debug { value }

fn dungeon_Bot(value: scenes::dungeon::Bot) {}
fn dungeon_Bot_traits(value: scenes::dungeon::Bot) -> impl Auto + Clone + Debug { value }
fn dungeon_Bot_new(skill: scenes::dungeon::Skill, seed: scenes::Seed) -> scenes::dungeon::Bot { scenes::dungeon::Bot::new(skill, seed) }
fn dungeon_Bot_input(receiver: &mut scenes::dungeon::Bot, game: &scenes::dungeon::Game) -> scenes::dungeon::Input { receiver.input(game) }

fn dungeon_ChunkError(value: scenes::dungeon::ChunkError) {}
fn dungeon_ChunkError_traits(value: scenes::dungeon::ChunkError) -> impl Auto + Clone + Eq + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

fn dungeon_Conduct(value: scenes::dungeon::Conduct) { match value { scenes::dungeon::Conduct::Lurking => {} scenes::dungeon::Conduct::Startled => {} scenes::dungeon::Conduct::Chasing => {} scenes::dungeon::Conduct::WindingUp(field_0) => { let _: scenes::dungeon::Attack = field_0; } scenes::dungeon::Conduct::Striking(field_0) => { let _: scenes::dungeon::Attack = field_0; } scenes::dungeon::Conduct::Recovering => {} scenes::dungeon::Conduct::Staggered => {} scenes::dungeon::Conduct::Dead => {} } }
fn dungeon_Conduct_traits(value: scenes::dungeon::Conduct) -> impl Auto + Clone + Copy + Eq + PartialEq + Debug { value }

fn dungeon_Content(value: scenes::dungeon::Content) { match value { scenes::dungeon::Content::Sword => {} scenes::dungeon::Content::Potion => {} scenes::dungeon::Content::Trap => {} } const _: () = assert!(scenes::dungeon::Content::Sword as isize == 0); const _: () = assert!(scenes::dungeon::Content::Potion as isize == 1); const _: () = assert!(scenes::dungeon::Content::Trap as isize == 2); }
fn dungeon_Content_traits<'de>(value: scenes::dungeon::Content) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn dungeon_Device(value: scenes::dungeon::Device) { match value { scenes::dungeon::Device::Keyboard => {} scenes::dungeon::Device::Gamepad => {} scenes::dungeon::Device::Touch => {} scenes::dungeon::Device::Bot => {} } const _: () = assert!(scenes::dungeon::Device::Keyboard as isize == 0); const _: () = assert!(scenes::dungeon::Device::Gamepad as isize == 1); const _: () = assert!(scenes::dungeon::Device::Touch as isize == 2); const _: () = assert!(scenes::dungeon::Device::Bot as isize == 3); }
fn dungeon_Device_traits<'de>(value: scenes::dungeon::Device) -> impl Auto + Clone + Copy + Eq + Ord + PartialEq + PartialOrd + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn dungeon_Device_name(receiver: scenes::dungeon::Device) -> &'static str { receiver.name() }

fn dungeon_DeviceTicks(value: scenes::dungeon::DeviceTicks) { let _: u32 = value.keyboard; let _: u32 = value.gamepad; let _: u32 = value.touch; let _: u32 = value.bot; }
fn dungeon_DeviceTicks_traits<'de>(value: scenes::dungeon::DeviceTicks) -> impl Auto + Clone + Copy + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn dungeon_DungeonChunk(value: scenes::dungeon::DungeonChunk) { let _: u32 = value.after_tick; let _: scenes::dungeon::DungeonRecord = value.added; let _ = scenes::dungeon::DungeonChunk { after_tick: value.after_tick, added: value.added }; }
fn dungeon_DungeonChunk_traits<'de>(value: scenes::dungeon::DungeonChunk) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn dungeon_DungeonRecord(value: scenes::dungeon::DungeonRecord) { let _: u32 = value.version; let _: u32 = value.rules_version; let _: u32 = value.ticks; let _: Option<scenes::dungeon::Ending> = value.ending; let _: scenes::dungeon::DeviceTicks = value.devices; let _: u32 = value.frames; let _: u32 = value.dropped_frames; let _: Vec<scenes::dungeon::PortraitSize> = value.portrait; let _: scenes::dungeon::InputTable = value.inputs; let _: Vec<scenes::dungeon::TimedEvent> = value.events; let _: scenes::dungeon::EmotionTable = value.passive; let _: scenes::dungeon::EmotionTable = value.active; let _: Vec<scenes::dungeon::BeliefUpdate> = value.beliefs; }
fn dungeon_DungeonRecord_traits<'de>(value: scenes::dungeon::DungeonRecord) -> impl Auto + Clone + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn dungeon_DungeonRecord_append(receiver: &mut scenes::dungeon::DungeonRecord, chunk: scenes::dungeon::DungeonChunk) -> Result<(), scenes::dungeon::ChunkError> { receiver.append(chunk) }
fn dungeon_DungeonRecord_duration_seconds(receiver: &scenes::dungeon::DungeonRecord) -> f64 { receiver.duration_seconds() }
fn dungeon_DungeonRecord_main_device(receiver: &scenes::dungeon::DungeonRecord) -> Option<scenes::dungeon::Device> { receiver.main_device() }
fn dungeon_DungeonRecord_samples(receiver: &scenes::dungeon::DungeonRecord) -> impl Iterator<Item = scenes::dungeon::Sample> { receiver.samples() }

fn dungeon_DungeonSettings(value: scenes::dungeon::DungeonSettings) { let _: String = value.map; let _: scenes::dungeon::PortraitSettings = value.portrait; let _: scenes::dungeon::Tuning = value.tuning; let _: f64 = value.time_limit_seconds; let _: f64 = value.sight_range; let _ = scenes::dungeon::DungeonSettings { map: value.map, portrait: value.portrait, tuning: value.tuning, time_limit_seconds: value.time_limit_seconds, sight_range: value.sight_range }; }
fn dungeon_DungeonSettings_traits<'de>(value: scenes::dungeon::DungeonSettings) -> impl Auto + Clone + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn dungeon_DungeonSettings_problems(receiver: &scenes::dungeon::DungeonSettings) -> Vec<scenes::dungeon::SettingProblem> { receiver.problems() }

fn dungeon_DungeonSetup(value: scenes::dungeon::DungeonSetup) { let _: scenes::dungeon::DungeonSettings = value.settings; let _: scenes::dungeon::Map = value.map; let _: emotion::hero::MindFile = value.mind; let _: scenes::Seed = value.seed; let _ = scenes::dungeon::DungeonSetup { settings: value.settings, map: value.map, mind: value.mind, seed: value.seed }; }
fn dungeon_DungeonSetup_traits(value: scenes::dungeon::DungeonSetup) -> impl Auto + Clone + PartialEq + Debug { value }

fn dungeon_EmotionTable(value: scenes::dungeon::EmotionTable) { let _: Vec<Option<f64>> = value.mood; let _: Vec<Option<f64>> = value.magnitude; let _: Vec<Option<emotion::Expression>> = value.face; }
fn dungeon_EmotionTable_traits<'de>(value: scenes::dungeon::EmotionTable) -> impl Auto + Clone + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn dungeon_Ending(value: scenes::dungeon::Ending) { match value { scenes::dungeon::Ending::Exit => {} scenes::dungeon::Ending::TimeLimit => {} } const _: () = assert!(scenes::dungeon::Ending::Exit as isize == 0); const _: () = assert!(scenes::dungeon::Ending::TimeLimit as isize == 1); }
fn dungeon_Ending_traits<'de>(value: scenes::dungeon::Ending) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn dungeon_Enemy(value: scenes::dungeon::Enemy) { let _: u32 = value.id; let _: scenes::dungeon::Species = value.species; let _: bool = value.stronger; let _: scenes::dungeon::Point = value.at; let _: scenes::dungeon::Point = value.was; let _: scenes::dungeon::Point = value.facing; let _: f64 = value.health; let _: scenes::dungeon::Conduct = value.conduct; let _: u32 = value.since; let _: u32 = value.until; let _: Option<u32> = value.hurt; }
fn dungeon_Enemy_traits(value: scenes::dungeon::Enemy) -> impl Auto + Clone + PartialEq + Debug { value }
const _: f64 = scenes::dungeon::Enemy::STAB_REACH;
fn dungeon_Enemy_is_alive(receiver: &scenes::dungeon::Enemy) -> bool { receiver.is_alive() }
fn dungeon_Enemy_radius(receiver: &scenes::dungeon::Enemy) -> f64 { receiver.radius() }
fn dungeon_Enemy_swirl_reach(receiver: &scenes::dungeon::Enemy) -> f64 { receiver.swirl_reach() }

fn dungeon_Errand(value: scenes::dungeon::Errand) { let _: scenes::dungeon::Feature = value.goal; let _: Vec<scenes::dungeon::Tile> = value.route; }
fn dungeon_Errand_traits(value: scenes::dungeon::Errand) -> impl Auto + Clone + PartialEq + Debug { value }

fn dungeon_Event(value: scenes::dungeon::Event) { match value { scenes::dungeon::Event::RoomEntered { room } => { let _: u32 = room; } scenes::dungeon::Event::FriendFell { id } => { let _: u32 = id; } scenes::dungeon::Event::SwordTaken { id } => { let _: u32 = id; } scenes::dungeon::Event::Swung => {} scenes::dungeon::Event::Jumped => {} scenes::dungeon::Event::DummyHit { id } => { let _: u32 = id; } scenes::dungeon::Event::Shoved { id } => { let _: u32 = id; } scenes::dungeon::Event::BrambleCut { id } => { let _: u32 = id; } scenes::dungeon::Event::LeverPulled { id } => { let _: u32 = id; } scenes::dungeon::Event::DoorOpened { id } => { let _: u32 = id; } scenes::dungeon::Event::CheckpointReached { id } => { let _: u32 = id; } scenes::dungeon::Event::ChestSeen { id } => { let _: u32 = id; } scenes::dungeon::Event::ChestOpened { id, content, health } => { let _: u32 = id; let _: scenes::dungeon::Content = content; let _: f64 = health; } scenes::dungeon::Event::EnemySeen { id, kind, stronger } => { let _: u32 = id; let _: scenes::dungeon::Species = kind; let _: bool = stronger; } scenes::dungeon::Event::ChaseBegan { id } => { let _: u32 = id; } scenes::dungeon::Event::ChaseEnded { id } => { let _: u32 = id; } scenes::dungeon::Event::WoundUp { id, attack } => { let _: u32 = id; let _: scenes::dungeon::Attack = attack; } scenes::dungeon::Event::Attacked { id, attack } => { let _: u32 = id; let _: scenes::dungeon::Attack = attack; } scenes::dungeon::Event::Blocked { id } => { let _: u32 = id; } scenes::dungeon::Event::HeroHit { id, kind, damage, health } => { let _: u32 = id; let _: scenes::dungeon::Species = kind; let _: f64 = damage; let _: f64 = health; } scenes::dungeon::Event::EnemyHit { id, health } => { let _: u32 = id; let _: f64 = health; } scenes::dungeon::Event::EnemyDefeated { id, kind } => { let _: u32 = id; let _: scenes::dungeon::Species = kind; } scenes::dungeon::Event::HeroDied { id } => { let _: u32 = id; } scenes::dungeon::Event::Respawned => {} scenes::dungeon::Event::Ended { ending } => { let _: scenes::dungeon::Ending = ending; } } }
fn dungeon_Event_traits<'de>(value: scenes::dungeon::Event) -> impl Auto + Clone + Copy + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn dungeon_Feature(value: scenes::dungeon::Feature) { match value { scenes::dungeon::Feature::Wall => {} scenes::dungeon::Feature::Floor => {} scenes::dungeon::Feature::Rock => {} scenes::dungeon::Feature::Tree => {} scenes::dungeon::Feature::Water => {} scenes::dungeon::Feature::Log => {} scenes::dungeon::Feature::Bramble => {} scenes::dungeon::Feature::Arch => {} scenes::dungeon::Feature::Gate => {} scenes::dungeon::Feature::Door(field_0) => { let _: u8 = field_0; } scenes::dungeon::Feature::Lever(field_0) => { let _: u8 = field_0; } scenes::dungeon::Feature::Start => {} scenes::dungeon::Feature::Exit => {} scenes::dungeon::Feature::Checkpoint => {} scenes::dungeon::Feature::Sword => {} scenes::dungeon::Feature::Chest(field_0) => { let _: scenes::dungeon::Content = field_0; } scenes::dungeon::Feature::Enemy { species, stronger } => { let _: scenes::dungeon::Species = species; let _: bool = stronger; } scenes::dungeon::Feature::Dummy => {} scenes::dungeon::Feature::Brazier => {} scenes::dungeon::Feature::Table => {} scenes::dungeon::Feature::Friend => {} scenes::dungeon::Feature::Soldier => {} } }
fn dungeon_Feature_traits(value: scenes::dungeon::Feature) -> impl Auto + Clone + Copy + Eq + PartialEq + Debug { value }

fn dungeon_Game(value: scenes::dungeon::Game) {}
fn dungeon_Game_traits(value: scenes::dungeon::Game) -> impl Clone + PartialEq + Unpin + Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value }
fn dungeon_Game_new(settings: &scenes::dungeon::DungeonSettings, map: &scenes::dungeon::Map, seed: scenes::Seed) -> scenes::dungeon::Game { scenes::dungeon::Game::new(settings, map, seed) }
fn dungeon_Game_step<'receiver>(receiver: &'receiver mut scenes::dungeon::Game, input: scenes::dungeon::Input) -> &'receiver [scenes::dungeon::Event] { receiver.step(input) }
fn dungeon_Game_blocks_sight(receiver: &scenes::dungeon::Game, tile: scenes::dungeon::Tile) -> bool { receiver.blocks_sight(tile) }
fn dungeon_Game_sight_range(receiver: &scenes::dungeon::Game) -> f64 { receiver.sight_range() }
fn dungeon_Game_map<'receiver>(receiver: &'receiver scenes::dungeon::Game) -> &'receiver scenes::dungeon::Map { receiver.map() }
fn dungeon_Game_tick(receiver: &scenes::dungeon::Game) -> u32 { receiver.tick() }
fn dungeon_Game_hero<'receiver>(receiver: &'receiver scenes::dungeon::Game) -> &'receiver scenes::dungeon::Hero { receiver.hero() }
fn dungeon_Game_enemies<'receiver>(receiver: &'receiver scenes::dungeon::Game) -> &'receiver [scenes::dungeon::Enemy] { receiver.enemies() }
fn dungeon_Game_bolts<'receiver>(receiver: &'receiver scenes::dungeon::Game) -> &'receiver [scenes::dungeon::Bolt] { receiver.bolts() }
fn dungeon_Game_props<'receiver>(receiver: &'receiver scenes::dungeon::Game) -> &'receiver [scenes::dungeon::Prop] { receiver.props() }
fn dungeon_Game_sightings<'receiver>(receiver: &'receiver scenes::dungeon::Game) -> &'receiver [scenes::dungeon::Sighting] { receiver.sightings() }
fn dungeon_Game_has_seen(receiver: &scenes::dungeon::Game, id: u32) -> bool { receiver.has_seen(id) }
fn dungeon_Game_place_of(receiver: &scenes::dungeon::Game, id: u32) -> scenes::dungeon::Point { receiver.place_of(id) }
fn dungeon_Game_enemy<'receiver>(receiver: &'receiver scenes::dungeon::Game, id: u32) -> Option<&'receiver scenes::dungeon::Enemy> { receiver.enemy(id) }
fn dungeon_Game_events<'receiver>(receiver: &'receiver scenes::dungeon::Game) -> &'receiver [scenes::dungeon::Event] { receiver.events() }
fn dungeon_Game_ticks_left(receiver: &scenes::dungeon::Game) -> u32 { receiver.ticks_left() }
fn dungeon_Game_ending(receiver: &scenes::dungeon::Game) -> Option<scenes::dungeon::Ending> { receiver.ending() }
fn dungeon_Game_errand(receiver: &scenes::dungeon::Game) -> Option<scenes::dungeon::Errand> { receiver.errand() }
fn dungeon_Game_within_reach<'receiver>(receiver: &'receiver scenes::dungeon::Game) -> Option<&'receiver scenes::dungeon::Prop> { receiver.within_reach() }
fn dungeon_Game_enemies_left(receiver: &scenes::dungeon::Game, room: u32) -> usize { receiver.enemies_left(room) }

fn dungeon_Hero(value: scenes::dungeon::Hero) { let _: scenes::dungeon::Point = value.at; let _: scenes::dungeon::Point = value.was; let _: scenes::dungeon::Point = value.facing; let _: f64 = value.health; let _: Option<scenes::dungeon::Sword> = value.sword; let _: scenes::dungeon::Stance = value.stance; let _: u32 = value.since; let _: Option<u32> = value.jumped; let _: bool = value.on_log; let _: Option<u32> = value.hurt; let _: u32 = value.room; let _: scenes::dungeon::Point = value.checkpoint; let _: u32 = value.deaths; }
fn dungeon_Hero_traits(value: scenes::dungeon::Hero) -> impl Auto + Clone + PartialEq + Debug { value }
const _: u32 = scenes::dungeon::Hero::SWING_TICKS;
const _: u32 = scenes::dungeon::Hero::JUMP_TICKS;

fn dungeon_Input(value: scenes::dungeon::Input) { let _: i8 = value.x; let _: i8 = value.y; let _: bool = value.attack; let _: bool = value.block; let _: bool = value.jump; let _: bool = value.interact; let _ = scenes::dungeon::Input { x: value.x, y: value.y, attack: value.attack, block: value.block, jump: value.jump, interact: value.interact }; }
fn dungeon_Input_traits(value: scenes::dungeon::Input) -> impl Auto + Clone + Copy + Default + Eq + PartialEq + Debug { value }
fn dungeon_Input_towards(direction: scenes::dungeon::Point) -> scenes::dungeon::Input { scenes::dungeon::Input::towards(direction) }

fn dungeon_InputTable(value: scenes::dungeon::InputTable) { let _: Vec<u32> = value.tick; let _: Vec<i8> = value.x; let _: Vec<i8> = value.y; let _: Vec<u8> = value.attack; let _: Vec<u8> = value.block; let _: Vec<u8> = value.jump; let _: Vec<u8> = value.interact; }
fn dungeon_InputTable_traits<'de>(value: scenes::dungeon::InputTable) -> impl Auto + Clone + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn dungeon_InputTable_at(receiver: &scenes::dungeon::InputTable, tick: u32) -> scenes::dungeon::Input { receiver.at(tick) }

fn dungeon_Map(value: scenes::dungeon::Map) {}
fn dungeon_Map_traits(value: scenes::dungeon::Map) -> impl Auto + Clone + PartialEq + Debug { value }
fn dungeon_Map_width(receiver: &scenes::dungeon::Map) -> i32 { receiver.width() }
fn dungeon_Map_height(receiver: &scenes::dungeon::Map) -> i32 { receiver.height() }
fn dungeon_Map_feature(receiver: &scenes::dungeon::Map, tile: scenes::dungeon::Tile) -> scenes::dungeon::Feature { receiver.feature(tile) }
fn dungeon_Map_features(receiver: &scenes::dungeon::Map) -> impl Iterator<Item = (scenes::dungeon::Tile, scenes::dungeon::Feature)> { receiver.features() }
fn dungeon_Map_room(receiver: &scenes::dungeon::Map, tile: scenes::dungeon::Tile) -> u32 { receiver.room(tile) }
fn dungeon_Map_parse(text: &str) -> Result<scenes::dungeon::Map, Vec<scenes::dungeon::MapProblem>> { scenes::dungeon::Map::parse(text) }

fn dungeon_MapProblem(value: scenes::dungeon::MapProblem) { let _: u32 = value.line; let _: u32 = value.column; let _: String = value.message; let _: String = value.fix; let _ = scenes::dungeon::MapProblem { line: value.line, column: value.column, message: value.message, fix: value.fix }; }
fn dungeon_MapProblem_traits(value: scenes::dungeon::MapProblem) -> impl Auto + Clone + Eq + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

fn dungeon_Point(value: scenes::dungeon::Point) { let _: f64 = value.x; let _: f64 = value.y; let _ = scenes::dungeon::Point { x: value.x, y: value.y }; }
fn dungeon_Point_traits(value: scenes::dungeon::Point) -> impl Auto + Clone + Copy + Default + PartialEq + Debug + std::ops::Add<Output = scenes::dungeon::Point> + std::ops::Mul<f64, Output = scenes::dungeon::Point> + std::ops::Sub<Output = scenes::dungeon::Point> { value }
const fn dungeon_Point_new(x: f64, y: f64) -> scenes::dungeon::Point { scenes::dungeon::Point::new(x, y) }
fn dungeon_Point_length(receiver: scenes::dungeon::Point) -> f64 { receiver.length() }
fn dungeon_Point_distance(receiver: scenes::dungeon::Point, other: scenes::dungeon::Point) -> f64 { receiver.distance(other) }
fn dungeon_Point_unit(receiver: scenes::dungeon::Point) -> scenes::dungeon::Point { receiver.unit() }
fn dungeon_Point_tile(receiver: scenes::dungeon::Point) -> scenes::dungeon::Tile { receiver.tile() }

fn dungeon_PortraitPlace(value: scenes::dungeon::PortraitPlace) { match value { scenes::dungeon::PortraitPlace::Left => {} scenes::dungeon::PortraitPlace::Right => {} } const _: () = assert!(scenes::dungeon::PortraitPlace::Left as isize == 0); const _: () = assert!(scenes::dungeon::PortraitPlace::Right as isize == 1); }
fn dungeon_PortraitPlace_traits<'de>(value: scenes::dungeon::PortraitPlace) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn dungeon_PortraitSettings(value: scenes::dungeon::PortraitSettings) { let _: scenes::dungeon::PortraitPlace = value.place; let _: f64 = value.size; let _ = scenes::dungeon::PortraitSettings { place: value.place, size: value.size }; }
fn dungeon_PortraitSettings_traits<'de>(value: scenes::dungeon::PortraitSettings) -> impl Auto + Clone + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn dungeon_PortraitSize(value: scenes::dungeon::PortraitSize) { let _: u32 = value.tick; let _: u32 = value.width; let _: u32 = value.height; let _ = scenes::dungeon::PortraitSize { tick: value.tick, width: value.width, height: value.height }; }
fn dungeon_PortraitSize_traits<'de>(value: scenes::dungeon::PortraitSize) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn dungeon_Prop(value: scenes::dungeon::Prop) { let _: u32 = value.id; let _: scenes::dungeon::Tile = value.tile; let _: scenes::dungeon::Feature = value.feature; let _: Option<u32> = value.used; }
fn dungeon_Prop_traits(value: scenes::dungeon::Prop) -> impl Auto + Clone + PartialEq + Debug { value }
const _: u32 = scenes::dungeon::Prop::DUMMY_TICKS;
const _: f64 = scenes::dungeon::Prop::DUMMY_REACH;

const _: u32 = scenes::dungeon::RULES_VERSION;

fn dungeon_Recording(value: scenes::dungeon::Recording) { let _: u32 = value.version; let _: u32 = value.rules_version; let _: bool = value.simulated; let _: scenes::Seed = value.seed; let _: u32 = value.ticks; let _: u32 = value.events; let _: scenes::dungeon::InputTable = value.inputs; }
fn dungeon_Recording_traits<'de>(value: scenes::dungeon::Recording) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn dungeon_Recording_of(record: &scenes::dungeon::DungeonRecord, seed: scenes::Seed) -> scenes::dungeon::Recording { scenes::dungeon::Recording::of(record, seed) }
fn dungeon_Recording_play(receiver: &scenes::dungeon::Recording, setup: &scenes::dungeon::DungeonSetup) -> Result<scenes::dungeon::DungeonRecord, scenes::dungeon::SetupError> { receiver.play(setup) }
fn dungeon_Recording_fits(receiver: &scenes::dungeon::Recording, setup: &scenes::dungeon::DungeonSetup) -> bool { receiver.fits(setup) }

fn dungeon_Replay(value: scenes::dungeon::Replay) {}
fn dungeon_Replay_traits(value: scenes::dungeon::Replay) -> impl Clone + Unpin + Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value }
fn dungeon_Replay_new(setup: &scenes::dungeon::DungeonSetup, record: &scenes::dungeon::DungeonRecord) -> Result<scenes::dungeon::Replay, scenes::dungeon::SetupError> { scenes::dungeon::Replay::new(setup, record) }
fn dungeon_Replay_seek<'receiver>(receiver: &'receiver mut scenes::dungeon::Replay, tick: u32) -> &'receiver scenes::dungeon::World { receiver.seek(tick) }
fn dungeon_Replay_world<'receiver>(receiver: &'receiver scenes::dungeon::Replay) -> &'receiver scenes::dungeon::World { receiver.world() }

fn dungeon_Sample(value: scenes::dungeon::Sample) { let _: u32 = value.tick; let _: Option<scenes::dungeon::SampledEmotion> = value.passive; let _: Option<scenes::dungeon::SampledEmotion> = value.active; let _ = scenes::dungeon::Sample { tick: value.tick, passive: value.passive, active: value.active }; }
fn dungeon_Sample_traits(value: scenes::dungeon::Sample) -> impl Auto + Clone + Copy + PartialEq + Debug { value }
fn dungeon_Sample_face(receiver: &scenes::dungeon::Sample) -> emotion::Expression { receiver.face() }

fn dungeon_SampledEmotion(value: scenes::dungeon::SampledEmotion) { let _: f64 = value.mood; let _: f64 = value.magnitude; let _: emotion::Expression = value.face; let _ = scenes::dungeon::SampledEmotion { mood: value.mood, magnitude: value.magnitude, face: value.face }; }
fn dungeon_SampledEmotion_traits(value: scenes::dungeon::SampledEmotion) -> impl Auto + Clone + Copy + PartialEq + Debug { value }

fn dungeon_Session(value: scenes::dungeon::Session) {}
fn dungeon_Session_traits(value: scenes::dungeon::Session) -> impl Clone + Unpin + Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value }
fn dungeon_Session_new(setup: &scenes::dungeon::DungeonSetup) -> Result<scenes::dungeon::Session, scenes::dungeon::SetupError> { scenes::dungeon::Session::new(setup) }
fn dungeon_Session_resume(setup: &scenes::dungeon::DungeonSetup, record: &scenes::dungeon::DungeonRecord) -> Result<scenes::dungeon::Session, scenes::Mismatch> { scenes::dungeon::Session::resume(setup, record) }
fn dungeon_Session_step(receiver: &mut scenes::dungeon::Session, input: scenes::dungeon::Input, device: scenes::dungeon::Device) { receiver.step(input, device) }
fn dungeon_Session_note_frame(receiver: &mut scenes::dungeon::Session, dropped: u32) { receiver.note_frame(dropped) }
fn dungeon_Session_note_portrait(receiver: &mut scenes::dungeon::Session, width: u32, height: u32) { receiver.note_portrait(width, height) }
fn dungeon_Session_unsaved_ticks(receiver: &scenes::dungeon::Session) -> u32 { receiver.unsaved_ticks() }
fn dungeon_Session_take_chunk(receiver: &mut scenes::dungeon::Session) -> Option<scenes::dungeon::DungeonChunk> { receiver.take_chunk() }
fn dungeon_Session_world<'receiver>(receiver: &'receiver scenes::dungeon::Session) -> &'receiver scenes::dungeon::World { receiver.world() }
fn dungeon_Session_is_over(receiver: &scenes::dungeon::Session) -> bool { receiver.is_over() }

fn dungeon_SettingProblem(value: scenes::dungeon::SettingProblem) { let _: String = value.path; let _: String = value.message; let _ = scenes::dungeon::SettingProblem { path: value.path, message: value.message }; }
fn dungeon_SettingProblem_traits(value: scenes::dungeon::SettingProblem) -> impl Auto + Clone + Eq + PartialEq + std::error::Error + Debug + std::fmt::Display { value }
fn dungeon_SettingProblem_traits_2(value: scenes::dungeon::SetupError) -> impl From<scenes::dungeon::SettingProblem> { value }

fn dungeon_SetupError(value: scenes::dungeon::SetupError) { match value { scenes::dungeon::SetupError::Setting(field_0) => { let _: scenes::dungeon::SettingProblem = field_0; } scenes::dungeon::SetupError::Mind(field_0) => { let _: emotion::hero::MindError = field_0; } scenes::dungeon::SetupError::UnknownEnemy(field_0) => { let _: &'static str = field_0; } _ => {} } }
fn dungeon_SetupError_traits(value: scenes::dungeon::SetupError) -> impl Auto + Clone + From<emotion::hero::MindError> + From<scenes::dungeon::SettingProblem> + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

fn dungeon_Sighting(value: scenes::dungeon::Sighting) { let _: u32 = value.id; let _: scenes::dungeon::Point = value.at; }
fn dungeon_Sighting_traits(value: scenes::dungeon::Sighting) -> impl Auto + Clone + Copy + PartialEq + Debug { value }

fn dungeon_Skill(value: scenes::dungeon::Skill) { match value { scenes::dungeon::Skill::Novice => {} scenes::dungeon::Skill::Casual => {} scenes::dungeon::Skill::Expert => {} } const _: () = assert!(scenes::dungeon::Skill::Novice as isize == 0); const _: () = assert!(scenes::dungeon::Skill::Casual as isize == 1); const _: () = assert!(scenes::dungeon::Skill::Expert as isize == 2); }
fn dungeon_Skill_traits(value: scenes::dungeon::Skill) -> impl Auto + Clone + Copy + Eq + PartialEq + Debug { value }
const _: [scenes::dungeon::Skill; 3] = scenes::dungeon::Skill::ALL;

fn dungeon_Species(value: scenes::dungeon::Species) { match value { scenes::dungeon::Species::Rat => {} scenes::dungeon::Species::Beholder => {} } const _: () = assert!(scenes::dungeon::Species::Rat as isize == 0); const _: () = assert!(scenes::dungeon::Species::Beholder as isize == 1); }
fn dungeon_Species_traits<'de>(value: scenes::dungeon::Species) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn dungeon_Species_name(receiver: scenes::dungeon::Species) -> &'static str { receiver.name() }

fn dungeon_Stance(value: scenes::dungeon::Stance) { match value { scenes::dungeon::Stance::Ready => {} scenes::dungeon::Stance::Swinging => {} scenes::dungeon::Stance::Blocking => {} scenes::dungeon::Stance::Fallen => {} } const _: () = assert!(scenes::dungeon::Stance::Ready as isize == 0); const _: () = assert!(scenes::dungeon::Stance::Swinging as isize == 1); const _: () = assert!(scenes::dungeon::Stance::Blocking as isize == 2); const _: () = assert!(scenes::dungeon::Stance::Fallen as isize == 3); }
fn dungeon_Stance_traits(value: scenes::dungeon::Stance) -> impl Auto + Clone + Copy + Eq + PartialEq + Debug { value }

fn dungeon_Sword(value: scenes::dungeon::Sword) { match value { scenes::dungeon::Sword::First => {} scenes::dungeon::Sword::Better => {} } const _: () = assert!(scenes::dungeon::Sword::First as isize == 0); const _: () = assert!(scenes::dungeon::Sword::Better as isize == 1); }
fn dungeon_Sword_traits(value: scenes::dungeon::Sword) -> impl Auto + Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Debug { value }

const _: u32 = scenes::dungeon::TICKS_PER_SECOND;

fn dungeon_Tile(value: scenes::dungeon::Tile) { let _: i32 = value.x; let _: i32 = value.y; let _ = scenes::dungeon::Tile { x: value.x, y: value.y }; }
fn dungeon_Tile_traits(value: scenes::dungeon::Tile) -> impl Auto + Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Debug { value }
fn dungeon_Tile_centre(receiver: scenes::dungeon::Tile) -> scenes::dungeon::Point { receiver.centre() }
fn dungeon_Tile_offset(receiver: scenes::dungeon::Tile, x: i32, y: i32) -> scenes::dungeon::Tile { receiver.offset(x, y) }

fn dungeon_TimedEvent(value: scenes::dungeon::TimedEvent) { let _: u32 = value.tick; let _: scenes::dungeon::Event = value.event; let _ = scenes::dungeon::TimedEvent { tick: value.tick, event: value.event }; }
fn dungeon_TimedEvent_traits<'de>(value: scenes::dungeon::TimedEvent) -> impl Auto + Clone + Copy + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn dungeon_Tuning(value: scenes::dungeon::Tuning) { let _: f64 = value.hero_speed; let _: f64 = value.sword_damage; let _: f64 = value.better_sword_damage; let _: f64 = value.trap_damage; let _: f64 = value.potion_healing; let _: f64 = value.mercy; let _: f64 = value.enemy_sight_range; let _: f64 = value.enemy_patience_seconds; let _: f64 = value.wind_up_seconds; let _: f64 = value.rat_speed; let _: f64 = value.rat_health; let _: f64 = value.rat_damage; let _: f64 = value.stronger_rat_health; let _: f64 = value.stronger_rat_damage; let _: f64 = value.beholder_speed; let _: f64 = value.beholder_health; let _: f64 = value.beholder_damage; let _: f64 = value.stronger_beholder_health; let _: f64 = value.stronger_beholder_damage; let _ = scenes::dungeon::Tuning { hero_speed: value.hero_speed, sword_damage: value.sword_damage, better_sword_damage: value.better_sword_damage, trap_damage: value.trap_damage, potion_healing: value.potion_healing, mercy: value.mercy, enemy_sight_range: value.enemy_sight_range, enemy_patience_seconds: value.enemy_patience_seconds, wind_up_seconds: value.wind_up_seconds, rat_speed: value.rat_speed, rat_health: value.rat_health, rat_damage: value.rat_damage, stronger_rat_health: value.stronger_rat_health, stronger_rat_damage: value.stronger_rat_damage, beholder_speed: value.beholder_speed, beholder_health: value.beholder_health, beholder_damage: value.beholder_damage, stronger_beholder_health: value.stronger_beholder_health, stronger_beholder_damage: value.stronger_beholder_damage }; }
fn dungeon_Tuning_traits<'de>(value: scenes::dungeon::Tuning) -> impl Auto + Clone + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn dungeon_World(value: scenes::dungeon::World) {}
fn dungeon_World_traits(value: scenes::dungeon::World) -> impl Clone + Unpin + Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { value }
fn dungeon_World_new(setup: &scenes::dungeon::DungeonSetup) -> Result<scenes::dungeon::World, scenes::dungeon::SetupError> { scenes::dungeon::World::new(setup) }
fn dungeon_World_step(receiver: &mut scenes::dungeon::World, input: scenes::dungeon::Input) { receiver.step(input) }
fn dungeon_World_game<'receiver>(receiver: &'receiver scenes::dungeon::World) -> &'receiver scenes::dungeon::Game { receiver.game() }
fn dungeon_World_mind<'receiver>(receiver: &'receiver scenes::dungeon::World) -> &'receiver emotion::hero::Mind { receiver.mind() }
fn dungeon_World_passive(receiver: &scenes::dungeon::World) -> Option<emotion::hero::Feeling> { receiver.passive() }
fn dungeon_World_active(receiver: &scenes::dungeon::World) -> Option<emotion::hero::Feeling> { receiver.active() }
fn dungeon_World_shown(receiver: &scenes::dungeon::World) -> Option<emotion::hero::Feeling> { receiver.shown() }

fn dungeon_play(setup: &scenes::dungeon::DungeonSetup, skill: scenes::dungeon::Skill) -> Result<scenes::dungeon::DungeonRecord, scenes::dungeon::SetupError> { scenes::dungeon::play(setup, skill) }

fn dungeon_verify(setup: &scenes::dungeon::DungeonSetup, record: &scenes::dungeon::DungeonRecord) -> Result<(), scenes::Mismatch> { scenes::dungeon::verify(setup, record) }

fn line_Action(value: scenes::line::Action) { match value { scenes::line::Action::Wait => {} scenes::line::Action::Pass => {} scenes::line::Action::Protest => {} scenes::line::Action::Buy => {} } const _: () = assert!(scenes::line::Action::Wait as isize == 0); const _: () = assert!(scenes::line::Action::Pass as isize == 1); const _: () = assert!(scenes::line::Action::Protest as isize == 2); const _: () = assert!(scenes::line::Action::Buy as isize == 3); }
fn line_Action_traits<'de>(value: scenes::line::Action) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn line_Action_name(receiver: scenes::line::Action) -> &'static str { receiver.name() }

fn line_Beat(value: scenes::line::Beat) { let _: scenes::line::BeatKind = value.beat; let _: Vec<scenes::line::Standing> = value.line; let _ = scenes::line::Beat { beat: value.beat, line: value.line }; }
fn line_Beat_traits<'de>(value: scenes::line::Beat) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn line_BeatKind(value: scenes::line::BeatKind) { match value { scenes::line::BeatKind::Intend => {} scenes::line::BeatKind::Respond => {} scenes::line::BeatKind::Resolve => {} scenes::line::BeatKind::Serve => {} } const _: () = assert!(scenes::line::BeatKind::Intend as isize == 0); const _: () = assert!(scenes::line::BeatKind::Respond as isize == 1); const _: () = assert!(scenes::line::BeatKind::Resolve as isize == 2); const _: () = assert!(scenes::line::BeatKind::Serve as isize == 3); }
fn line_BeatKind_traits<'de>(value: scenes::line::BeatKind) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn line_Choice(value: scenes::line::Choice) { let _: scenes::line::Action = value.action; let _: [f64; 3] = value.if_acting; let _: [f64; 3] = value.if_waiting; }
fn line_Choice_traits(value: scenes::line::Choice) -> impl Auto + Clone + Copy + PartialEq + Debug { value }

fn line_Expect(value: scenes::line::Expect) { match value { scenes::line::Expect::Table => {} scenes::line::Expect::Simulated => {} } const _: () = assert!(scenes::line::Expect::Table as isize == 0); const _: () = assert!(scenes::line::Expect::Simulated as isize == 1); }
fn line_Expect_traits<'de>(value: scenes::line::Expect) -> impl Auto + Clone + Copy + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn line_Faces(value: scenes::line::Faces) { match value { scenes::line::Faces::Acore => {} scenes::line::Faces::Neutral => {} scenes::line::Faces::Random => {} scenes::line::Faces::Shuffled => {} _ => {} } }
fn line_Faces_traits<'de>(value: scenes::line::Faces) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn line_LineFile(value: scenes::line::LineFile) { let _: Option<String> = value.schema; let _: u32 = value.version; let _: scenes::line::Table = value.table; let _: Vec<[emotion::Unit; 3]> = value.weights; }
fn line_LineFile_traits<'de>(value: scenes::line::LineFile) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn line_LineFile_new(table: scenes::line::Table, weights: Vec<[emotion::Unit; 3]>) -> scenes::line::LineFile { scenes::line::LineFile::new(table, weights) }

fn line_LineRecord(value: scenes::line::LineRecord) { let _: u32 = value.redraws; let _: Option<u32> = value.player; let _: Vec<scenes::line::Member> = value.people; let _: Vec<scenes::line::Beat> = value.beats; let _ = scenes::line::LineRecord { redraws: value.redraws, player: value.player, people: value.people, beats: value.beats }; }
fn line_LineRecord_traits<'de>(value: scenes::line::LineRecord) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn line_LineRecord_choice(receiver: &scenes::line::LineRecord, table: &scenes::line::Table, beat: usize, place: usize) -> Option<scenes::line::Choice> { receiver.choice(table, beat, place) }
fn line_LineRecord_passes(receiver: &scenes::line::LineRecord) -> u32 { receiver.passes() }
fn line_LineRecord_protests(receiver: &scenes::line::LineRecord) -> u32 { receiver.protests() }
fn line_LineRecord_compare(receiver: &scenes::line::LineRecord, recorded: &scenes::line::LineRecord) -> Result<(), scenes::Mismatch> { receiver.compare(recorded) }

fn line_LineScript(value: scenes::line::LineScript) { let _: Vec<[emotion::Unit; 3]> = value.weights; let _: Vec<emotion::Unit> = value.draws; let _: scenes::line::Table = value.table; let _ = scenes::line::LineScript { weights: value.weights, draws: value.draws, table: value.table }; }
fn line_LineScript_traits<'de>(value: scenes::line::LineScript) -> impl Auto + Clone + serde::Deserialize<'de> + Debug { value }

fn line_LineSettings(value: scenes::line::LineSettings) { let _: u32 = value.people; let _: u32 = value.min_passes; let _: u32 = value.beat_ms; let _: bool = value.graded; let _: emotion::Unit = value.graded_full_at; let _: scenes::line::RandomFaces = value.random_faces; let _: scenes::line::Remarks = value.remarks; let _: scenes::line::Table = value.table; let _: scenes::line::Expect = value.expect; let _: Vec<[emotion::Unit; 3]> = value.weights; let _: Option<u32> = value.participant_place; let _: String = value.participant_name; let _ = scenes::line::LineSettings { people: value.people, min_passes: value.min_passes, beat_ms: value.beat_ms, graded: value.graded, graded_full_at: value.graded_full_at, random_faces: value.random_faces, remarks: value.remarks, table: value.table, expect: value.expect, weights: value.weights, participant_place: value.participant_place, participant_name: value.participant_name }; }
fn line_LineSettings_traits<'de>(value: scenes::line::LineSettings) -> impl Auto + Clone + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn line_LineSettings_length(receiver: &scenes::line::LineSettings) -> u32 { receiver.length() }
fn line_LineSettings_with_file(receiver: &scenes::line::LineSettings, file: &scenes::line::LineFile) -> scenes::line::LineSettings { receiver.with_file(file) }

fn line_Member(value: scenes::line::Member) { let _: u32 = value.cast_index; let _: String = value.name; let _: [emotion::Unit; 3] = value.weights; let _ = scenes::line::Member { cast_index: value.cast_index, name: value.name, weights: value.weights }; }
fn line_Member_traits<'de>(value: scenes::line::Member) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn line_Outcome(value: scenes::line::Outcome) { match value { scenes::line::Outcome::Won => {} scenes::line::Outcome::Lost => {} } const _: () = assert!(scenes::line::Outcome::Won as isize == 0); const _: () = assert!(scenes::line::Outcome::Lost as isize == 1); }
fn line_Outcome_traits<'de>(value: scenes::line::Outcome) -> impl Auto + Clone + Copy + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

const _: [&str; 3] = scenes::line::RESOURCES;

const _: u32 = scenes::line::RULES_VERSION;

fn line_RandomFaces(value: scenes::line::RandomFaces) { match value { scenes::line::RandomFaces::EveryBeat => {} scenes::line::RandomFaces::OnChange => {} } const _: () = assert!(scenes::line::RandomFaces::EveryBeat as isize == 0); const _: () = assert!(scenes::line::RandomFaces::OnChange as isize == 1); }
fn line_RandomFaces_traits<'de>(value: scenes::line::RandomFaces) -> impl Auto + Clone + Copy + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn line_Remarks(value: scenes::line::Remarks) { let _: String = value.at_head; let _: String = value.being_passed; let _: String = value.just_passed; let _ = scenes::line::Remarks { at_head: value.at_head, being_passed: value.being_passed, just_passed: value.just_passed }; }
fn line_Remarks_traits<'de>(value: scenes::line::Remarks) -> impl Auto + Clone + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn line_ScriptError(value: scenes::line::ScriptError) { match value { scenes::line::ScriptError::OutOfDraws(field_0) => { let _: usize = field_0; } scenes::line::ScriptError::Length(field_0) => { let _: usize = field_0; } _ => {} } }
fn line_ScriptError_traits(value: scenes::line::ScriptError) -> impl Auto + Clone + Eq + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

fn line_Standing(value: scenes::line::Standing) { let _: u32 = value.id; let _: scenes::line::Action = value.action; let _: Option<scenes::line::Outcome> = value.outcome; let _: f64 = value.health; let _: f64 = value.reputation; let _: Vec<emotion::acore::Appraisal> = value.appraisals; let _: emotion::acore::Emotions = value.emotions; let _: emotion::Expression = value.face; let _: emotion::Expression = value.shown; let _: Option<emotion::acore::Emotions> = value.blend; let _: Option<String> = value.remark; let _ = scenes::line::Standing { id: value.id, action: value.action, outcome: value.outcome, health: value.health, reputation: value.reputation, appraisals: value.appraisals, emotions: value.emotions, face: value.face, shown: value.shown, blend: value.blend, remark: value.remark }; }
fn line_Standing_traits<'de>(value: scenes::line::Standing) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn line_Table(value: scenes::line::Table) { let _: emotion::Unit = value.pass_health_cost; let _: emotion::Unit = value.pass_reputation_cost; let _: emotion::Unit = value.protest_health_cost; let _: emotion::Unit = value.protest_reputation_cost; let _: emotion::Unit = value.unopposed_certainty; let _: emotion::Unit = value.opposed_certainty; let _: emotion::Unit = value.passed_certainty; let _: emotion::Unit = value.decay; let _: emotion::Unit = value.neutral_below; let _ = scenes::line::Table { pass_health_cost: value.pass_health_cost, pass_reputation_cost: value.pass_reputation_cost, protest_health_cost: value.protest_health_cost, protest_reputation_cost: value.protest_reputation_cost, unopposed_certainty: value.unopposed_certainty, opposed_certainty: value.opposed_certainty, passed_certainty: value.passed_certainty, decay: value.decay, neutral_below: value.neutral_below }; }
fn line_Table_traits<'de>(value: scenes::line::Table) -> impl Auto + Clone + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn line_play(settings: &scenes::line::LineSettings, cast: &[String], faces: scenes::line::Faces, seed: scenes::Seed) -> scenes::line::LineRecord { scenes::line::play(settings, cast, faces, seed) }

fn line_play_with(settings: &scenes::line::LineSettings, cast: &[String], faces: scenes::line::Faces, seed: scenes::Seed, choices: &[scenes::line::Action]) -> (scenes::line::LineRecord, Option<scenes::line::Action>) { scenes::line::play_with(settings, cast, faces, seed, choices) }

fn line_trace(script: &scenes::line::LineScript) -> Result<Vec<scenes::line::Beat>, scenes::line::ScriptError> { scenes::line::trace(script) }

fn trace(script: serde_json::Value) -> Result<Vec<serde_json::Value>, scenes::TraceError> { scenes::trace(script) }
