//! A row of numbered radio buttons.

use affectarium_study::kinds::question::likert::Likert;

use super::control::{Control, Field};
use crate::participant::ui;

/// A longer scale than this wraps, and shows its labels under their points.
const ONE_ROW: u32 = 11;

pub fn control(likert: Likert, field: &Field) -> Control {
    let points = likert.points;
    // Otherwise the two or three labels stand beneath the row.
    let labels_each = likert.labels.len() > 3 || points > ONE_ROW;
    let point = |point: u32| {
        let class = if labels_each { "point-label" } else { "visually-hidden" };
        let label = likert.label(point).map(|label| ui::say("span", class, &format!(" {label}")));
        let number = likert.rating(point).to_string().replace('-', "−");
        let number = ui::tagged("span", &[("class", "point-number"), ("dir", "ltr")], &[ui::text(&number)]);
        field.point(likert.rating(point), &[number, label.unwrap_or_default()])
    };
    let class = match (points > ONE_ROW, labels_each) {
        (true, _) => "scale long",
        (false, true) => "scale labelled",
        (false, false) => "scale",
    };
    let middle = if points % 2 == 1 { points.div_ceil(2) } else { 0 };
    let anchors =
        [1, middle, points].map(|point| ui::say("span", "", likert.label(point).unwrap_or_default()));
    let html = ui::group(&[
        ui::element("div", class, &(1..=points).map(point).collect::<Vec<_>>()),
        ui::when(!labels_each, ui::tagged("div", &[("class", "anchors"), ("aria-hidden", "true")], &anchors)),
    ]);
    Control::points(html)
}
