//! A parametric portrait rig: action units in, SVG out.
//!
//! A [`Look`] says who is drawn and a [`Pose`] says what their face is doing.
//!
//! ```
//! use affectarium_face::{Expression, Look, Pose, svg};
//!
//! let portrait = svg(&Look::hero(), &Pose::of(Expression::Hope, 0.8));
//! assert!(portrait.starts_with("<svg"));
//! ```

mod action_units;
mod cast;
mod cast_file;
mod colour;
mod draw;
mod expressions;
mod look;
mod mien;
mod motion;
mod number;
mod path;
mod pose;
mod shape;

pub use affectarium_emotion::{Affect, Expression, Face};
pub use cast::{Cast, Person};
pub use cast_file::{Actor, CastFile};
pub use colour::{Colour, NotAColour};
pub use draw::{shapes, svg};
pub use look::{Beard, Glasses, Hair, Look, Outfit};
pub use mien::{Mien, Undrawable};
pub use pose::Pose;
pub use shape::{Attribute, Shape};
