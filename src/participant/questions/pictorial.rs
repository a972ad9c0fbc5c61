//! Five faces to choose from.

use std::rc::Rc;

use affectarium_face::{self as rig, Look, Pose};
use affectarium_study::kinds::question::pictorial::{Dimension, Pictorial};
use yew::html;

use super::control::{Control, Field};
use crate::participant::ui;
use crate::stage::face::Face;

/// `level` runs from −1 to 1.
fn pose(dimension: Dimension, level: f64) -> Pose {
    let face = match (dimension, level < 0.0) {
        (Dimension::Valence, true) => rig::Face::Distress,
        (Dimension::Valence, false) => rig::Face::Joy,
        (Dimension::Arousal, false) => rig::Face::Surprise,
        (Dimension::Arousal, true) => {
            let mut drowsy = Pose::default();
            (drowsy.eyes_closed, drowsy.head_nod, drowsy.shoulders) = (-0.9 * level, -0.4 * level, level);
            return drowsy;
        }
    };
    Pose::of_faces(&[(face, level.abs())])
}

pub fn control(&Pictorial { dimension, .. }: &Pictorial, field: &Field) -> Control {
    let [low, high] = match dimension {
        Dimension::Valence => ["answer.unpleasant", "answer.pleasant"],
        Dimension::Arousal => ["answer.calm", "answer.excited"],
    };
    let look = Rc::new(Look::hero());
    let point = |(end, rating): (&str, u8)| {
        let face =
            html! { <Face look={look.clone()} pose={pose(dimension, f64::from(rating) / 2.0 - 1.5)} /> };
        let words = if end.is_empty() { "" } else { field.wording.say(end) };
        field.point(
            rating.into(),
            &[
                face,
                ui::say("span", "visually-hidden", &format!("{rating} ")),
                ui::say("span", "point-label", words),
            ],
        )
    };
    let points: Vec<_> = [low, "", "", "", high].into_iter().zip(1..).map(point).collect();
    Control::points(ui::element("div", "scale labelled pictorial", &points))
}
