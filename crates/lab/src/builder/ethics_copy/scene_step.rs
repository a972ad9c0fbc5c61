//! What it takes to print a step that is a scene.

use std::sync::Arc;

use affectarium_study::format::Step;
use affectarium_study::{Bundle, Wording};
use affectarium_web::Rehearsal;

use super::stills::Stills;

/// One step that is a scene.
pub struct Scene<'a> {
    pub rehearsal: &'a Rehearsal,
    pub bundle: &'a Bundle,
    pub wording: &'a Arc<Wording>,
    pub stills: &'a Stills,
    pub step: &'a Step,
    pub id: &'a str,
}
