use std::fmt::Debug;
use std::marker::PhantomData;

use crate::Auto;

fn Beard(value: face::Beard) { match value { face::Beard::None => {} face::Beard::Stubble => {} face::Beard::Moustache => {} face::Beard::Goatee => {} face::Beard::Full => {} _ => {} } }
fn Beard_traits<'de>(value: face::Beard) -> impl Auto + Clone + Copy + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn Cast(value: face::Cast) { let _: Option<String> = value.schema; let _: u32 = value.version; let _: Vec<face::Person> = value.people; let _ = face::Cast { schema: value.schema, version: value.version, people: value.people }; }
fn Cast_traits<'de>(value: face::Cast) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
const _: u32 = face::Cast::VERSION;

fn Colour(value: face::Colour) {}
fn Colour_traits(value: String) -> impl From<face::Colour> { value }
fn Colour_traits_2<'de>(value: face::Colour) -> impl Auto + Clone + Copy + Eq + PartialEq + TryFrom<String, Error = face::NotAColour> + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug + std::fmt::Display + std::str::FromStr<Err = face::NotAColour> { value }
const fn Colour_hex(rgb: u32) -> face::Colour { face::Colour::hex(rgb) }

fn Expression(value: PhantomData<face::Expression>) -> PhantomData<emotion::Expression> { value }

fn Glasses(value: face::Glasses) { match value { face::Glasses::None => {} face::Glasses::Round => {} face::Glasses::Square => {} _ => {} } }
fn Glasses_traits<'de>(value: face::Glasses) -> impl Auto + Clone + Copy + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn Hair(value: face::Hair) { match value { face::Hair::Bald => {} face::Hair::Receding => {} face::Hair::Buzz => {} face::Hair::Parted => {} face::Hair::Quiff => {} face::Hair::Tousled => {} face::Hair::Pixie => {} face::Hair::Curls => {} face::Hair::Afro => {} face::Hair::Bob => {} face::Hair::Long => {} face::Hair::Waves => {} face::Hair::Bun => {} face::Hair::Ponytail => {} face::Hair::Braids => {} face::Hair::Locs => {} face::Hair::Headscarf => {} face::Hair::Turban => {} _ => {} } }
fn Hair_traits<'de>(value: face::Hair) -> impl Auto + Clone + Copy + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn Look(value: face::Look) { let _: u8 = value.age; let _: face::Colour = value.skin; let _: face::Hair = value.hair; let _: face::Colour = value.hair_colour; let _: face::Colour = value.eye_colour; let _: face::Beard = value.beard; let _: face::Glasses = value.glasses; let _: face::Outfit = value.outfit; let _: face::Colour = value.outfit_colour; let _: face::Colour = value.accent_colour; let _: emotion::Unit = value.face_width; let _: emotion::Unit = value.face_length; let _: emotion::Unit = value.jaw; let _: emotion::Unit = value.eye_size; let _: emotion::Unit = value.eye_crease; let _: emotion::Unit = value.brows; let _: emotion::Unit = value.nose_width; let _: emotion::Unit = value.nose_length; let _: emotion::Unit = value.lips; let _: Option<face::Colour> = value.lipstick; let _: bool = value.lashes; let _: bool = value.freckles; let _: bool = value.earrings; }
fn Look_traits<'de>(value: face::Look) -> impl Auto + Clone + Default + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn Look_hero() -> face::Look { face::Look::hero() }

fn NotAColour(value: face::NotAColour) {}
fn NotAColour_traits(value: face::NotAColour) -> impl Auto + Clone + Eq + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

fn Outfit(value: face::Outfit) { match value { face::Outfit::Tee => {} face::Outfit::Shirt => {} face::Outfit::Jacket => {} face::Outfit::Rollneck => {} face::Outfit::Hoodie => {} face::Outfit::Cloak => {} _ => {} } }
fn Outfit_traits<'de>(value: face::Outfit) -> impl Auto + Clone + Copy + Default + Eq + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }

fn Person(value: face::Person) { let _: String = value.name; let _: Option<face::Look> = value.look; let _: Option<std::collections::BTreeMap<emotion::Expression, String>> = value.photos; let _ = face::Person { name: value.name, look: value.look, photos: value.photos }; }
fn Person_traits<'de>(value: face::Person) -> impl Auto + Clone + PartialEq + schemars::JsonSchema + serde::Deserialize<'de> + serde::Serialize + Debug { value }
fn Person_photo<'receiver>(receiver: &'receiver face::Person, expression: emotion::Expression) -> Option<&'receiver str> { receiver.photo(expression) }

fn Pose(value: face::Pose) { let _: f64 = value.inner_brow_raise; let _: f64 = value.outer_brow_raise; let _: f64 = value.brow_lower; let _: f64 = value.upper_lid_raise; let _: f64 = value.cheek_raise; let _: f64 = value.lid_tighten; let _: f64 = value.smile; let _: f64 = value.lip_corner_depress; let _: f64 = value.chin_raise; let _: f64 = value.lip_pucker; let _: f64 = value.lip_stretch; let _: f64 = value.lips_part; let _: f64 = value.jaw_drop; let _: f64 = value.eyes_closed; let _: f64 = value.gaze_x; let _: f64 = value.gaze_y; let _: f64 = value.head_tilt; let _: f64 = value.head_nod; let _: f64 = value.shoulders; }
fn Pose_traits(value: face::Pose) -> impl Auto + Clone + Copy + Default + PartialEq + Debug { value }
fn Pose_with_idle(receiver: face::Pose, time_ms: f64, individual: u32) -> face::Pose { receiver.with_idle(time_ms, individual) }
fn Pose_with_motion(receiver: face::Pose, expression: emotion::Expression, intensity: f64, since_ms: f64) -> face::Pose { receiver.with_motion(expression, intensity, since_ms) }
fn Pose_of(expression: emotion::Expression, intensity: f64) -> face::Pose { face::Pose::of(expression, intensity) }
fn Pose_blend(parts: &[(emotion::Expression, f64)]) -> face::Pose { face::Pose::blend(parts) }
fn Pose_from_mood(mood: f64, magnitude: f64) -> face::Pose { face::Pose::from_mood(mood, magnitude) }
fn Pose_lerp(receiver: &face::Pose, other: &face::Pose, t: f64) -> face::Pose { receiver.lerp(other, t) }
fn Pose_with_gaze(receiver: face::Pose, x: f64, y: f64) -> face::Pose { receiver.with_gaze(x, y) }

fn svg(look: &face::Look, pose: &face::Pose) -> String { face::svg(look, pose) }
