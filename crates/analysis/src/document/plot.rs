//! The plots. Their colours can be told apart with the common kinds of colour blindness.

use affectarium_emotion::{Expression, Face};
use affectarium_scenes::{Random, Seed};
use affectarium_stats as stats;

use super::Figure;
use super::svg::{INK, LETTER, MUTED, Svg, WIDTH, round_step, shortened};
use crate::apa;
use crate::results::item::Item;
use crate::results::manipulation::Manipulation;
use crate::results::recognition::Confusion;

const ACCENT: &str = "#1f5f6b";
const CONTRAST: &str = "#b3541e";
/// More lines than this hide each other, and only make the file large.
const MAX_PEOPLE_DRAWN: usize = 400;
const MAX_POINTS: i32 = 17;

/// The colour of an expression in every plot.
pub fn colour(expression: Expression) -> &'static str {
    face_colour(expression.into())
}

/// The same for any face.
pub fn face_colour(face: Face) -> &'static str {
    match face {
        Face::Neutral => "#dcd7cd",
        Face::Joy => "#e69f00",
        Face::Hope => "#009e73",
        Face::Fear => "#6a3d9a",
        Face::Distress => "#c8401a",
        Face::Relief => "#56b4e9",
        Face::Anger => "#7a0c2e",
        Face::Surprise => "#f0e442",
        Face::Disgust => "#5c6b12",
        Face::Contempt => "#3b3b3b",
        Face::Shame => "#cc79a7",
        Face::Pride => "#0072b2",
        _ => "#8b8478",
    }
}

/// A strip that stretches to any size, with one bar for each moment's face and height, from 0 to 1.
pub fn face_timeline(moments: &[(Expression, f64)]) -> String {
    face_strip(&moments.iter().map(|&(expression, height)| (expression.into(), height)).collect::<Vec<_>>())
}

/// The same for any faces.
pub fn face_strip(moments: &[(Face, f64)]) -> String {
    let (mut bars, mut at) = (String::new(), 0);
    for same in moments.chunk_by(|a, b| a.0 == b.0 && (a.1 * 20.0).round() == (b.1 * 20.0).round()) {
        let (fill, height) = (face_colour(same[0].0), (same[0].1.clamp(0.0, 1.0) * 20.0).round());
        bars += &format!(r#"<path d="M{at} 20v-{height}h{}V20z" fill="{fill}"/>"#, same.len());
        at += same.len();
    }
    let frame = r#"preserveAspectRatio="none" shape-rendering="crispEdges" aria-hidden="true""#;
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} 20" {frame}>{bars}</svg>"#, at.max(1))
}

/// From rust through grey to teal, for a place from −1 to 1.
fn shade(place: f64) -> String {
    let end = if place < 0.0 { [150.0, 62.0, 16.0] } else { [22.0, 84.0, 97.0] };
    let [r, g, b] = [0, 1, 2].map(|at| (226.0 + (end[at] - 226.0) * place.abs()) as u8);
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// Stacked bars of how often each point of the scale was chosen.
pub fn likert(item: &Item, stamp: Option<&str>) -> Option<Figure> {
    let (low, high) =
        item.scale().filter(|(low, high)| (1..MAX_POINTS).contains(&(high - low)) && item.n > 0)?;
    let place = |point: i32| 2.0 * f64::from(point - low) / f64::from(high - low) - 1.0;
    let mut svg = Svg::new(&item.asked.wording(), "Percent of answers at each point of the scale", stamp);
    for cell in &item.answers.cells {
        let all = cell.values.len();
        svg.text((12.0, svg.y + 2.0), "start", INK, &shortened(&cell.name, 36));
        svg.text((WIDTH - 12.0, svg.y + 2.0), "end", MUTED, &crate::counted(all, "answer"));
        let (mut x, y) = (12.0, svg.y + 13.0);
        for point in low..=high {
            let chosen = cell.values.iter().filter(|&&answer| answer == f64::from(point)).count();
            let share = chosen as f64 / all.max(1) as f64;
            let width = share * (WIDTH - 24.0);
            svg.rectangle((x, y), ((width - 1.0).max(width / 2.0), 28.0), &shade(place(point)));
            if width > 2.6 * LETTER {
                let ink = if place(point).abs() > 0.7 { "#fff" } else { "#000" };
                svg.text((x + width / 2.0, y + 14.0), "middle", ink, &apa::fixed(share * 100.0, 0));
            }
            x += width;
        }
        svg.y += 54.0;
    }
    svg.legend((low..=high).map(|point| (point.to_string(), shade(place(point)))));
    let labels = item.asked.scale().map(|scale| scale.labels).unwrap_or_default();
    let label =
        |point: i32| labels.iter().find(|(rating, _)| *rating == f64::from(point)).map(|(_, label)| label);
    if let Some((first, last)) = label(low).zip(label(high)) {
        let ends = format!("{low} = {}, {high} = {}", shortened(first, 23), shortened(last, 23));
        svg.text((12.0, svg.y + 7.0), "start", MUTED, &ends);
        svg.y += 19.0;
    }
    Some(svg.finish(format!("{}-answers", item.id())))
}

/// Means with their intervals, over each participant's line or dot.
pub fn means(item: &Item, stamp: Option<&str>) -> Option<Figure> {
    let intervals: Vec<_> = item
        .ratings
        .cells
        .iter()
        .map(|cell| stats::spread(&cell.values).ok().map(|it| it.interval))
        .collect();
    let declared = item.asked.ends();
    let ends = declared.or(item.scale().map(|(low, high)| [low, high].map(f64::from))).into_iter().flatten();
    let limits = intervals.iter().flatten().flat_map(|it| [it.low, it.high]).filter(|_| declared.is_none());
    let values: Vec<f64> =
        item.ratings.cells.iter().flat_map(|cell| cell.values.clone()).chain(ends).chain(limits).collect();
    let range = (values.iter().copied().reduce(f64::min)?, values.iter().copied().reduce(f64::max)?);
    let stride = Some(item.n.div_ceil(MAX_PEOPLE_DRAWN)).filter(|stride| *stride > 0)?;
    // Only then is a row of the cells one participant.
    let within = item.factor().is_within() && !item.is_incomplete;
    let who = if stride == 1 { "participant".into() } else { format!("one in {stride} participants") };
    let subtitle = format!(
        "Means with 95% intervals; a {} for each {who}, slightly jittered",
        if within { "line" } else { "dot" }
    );
    let cut = intervals.iter().flatten().any(|it| it.low < range.0 || it.high > range.1);
    let subtitle = subtitle + if cut { ". An arrow marks an interval that runs past the scale" } else { "" };
    let mut svg = Svg::new(&item.asked.wording(), &subtitle, stamp);
    let (top, axis) = (svg.y, svg.axis(range, 190.0, tick));
    let (bottom, column) = (svg.y, (WIDTH - 66.0) / item.ratings.cells.len() as f64);
    let (x, y) =
        (|index: usize| 52.0 + column * (index as f64 + 0.5), |value| axis(value).clamp(top, bottom));
    let opacity = (1.6 / ((item.n / stride) as f64).sqrt()).clamp(0.07, 0.45);
    let mut random = Seed(0).stream("jitter");
    let jitter = |random: &mut Random, reach: f64| (2.0 * random.uniform() - 1.0) * reach;
    for row in (0..item.n).step_by(stride) {
        let (dx, dy) =
            (jitter(&mut random, if within { 5.0 } else { column / 5.0 }), jitter(&mut random, 3.0));
        let rated = item
            .ratings
            .cells
            .iter()
            .enumerate()
            .filter_map(|(index, cell)| Some((index, *cell.values.get(row)?)));
        let points: Vec<_> = rated.map(|(index, value)| (x(index) + dx, y(value) + dy)).collect();
        match within && points.len() > 1 {
            true => svg.line(&points, ACCENT, 1.2, opacity),
            false => points.iter().for_each(|&point| svg.dot(point, 2.5, ACCENT, opacity + 0.15)),
        }
    }
    for (index, (cell, interval)) in item.ratings.cells.iter().zip(intervals).enumerate() {
        let x = x(index);
        if let Some(it) = interval {
            svg.line(&[(x, y(it.low)), (x, y(it.high))], CONTRAST, 2.2, 1.0);
            for end in [it.low, it.high] {
                // An end beyond the scale gets an arrow, so that the cut isn't taken for the limit.
                let barb = 7.0 * (y(end) - axis(end)).clamp(-1.0, 1.0);
                svg.line(
                    &[(x - 8.0, y(end) + barb), (x, y(end)), (x + 8.0, y(end) + barb)],
                    CONTRAST,
                    2.2,
                    1.0,
                );
            }
        }
        stats::mean(&cell.values).into_iter().for_each(|mean| svg.dot((x, y(mean)), 4.0, CONTRAST, 1.0));
        svg.text(
            (x, bottom + 16.0),
            "middle",
            INK,
            &shortened(&cell.name, ((column / LETTER) as usize).max(2)),
        );
    }
    svg.y += 26.0;
    Some(svg.finish(format!("{}-means", item.id())))
}

pub(super) fn tick(value: f64) -> String {
    if value.abs() >= 1e5 { format!("{value:.0e}") } else { ((value * 1e6).round() / 1e6 + 0.0).to_string() }
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// The share of each face over the course of a scene.
pub fn timeline(check: &Manipulation, stamp: Option<&str>) -> Figure {
    let subtitle = format!("Share of each face, averaged over {}", crate::counted(check.n, "participant"));
    let mut svg = Svg::new(&format!("Faces over a scene: {}", check.condition), &subtitle, stamp);
    let (y, width) = (svg.axis((0.0, 1.0), 130.0, percent), (WIDTH - 66.0) / check.timeline.len() as f64);
    for (stretch, shares) in check.timeline.iter().enumerate() {
        let (all, mut below) = (shares.iter().sum::<f64>().max(1e-9), 0.0);
        // Neutral goes on top, so that the emotions stand on the axis.
        for (face, share) in Face::ALL.iter().copied().zip(shares).rev().filter(|it| *it.1 > 0.0) {
            let (x, top) = (52.0 + width * stretch as f64, below + share / all);
            svg.rectangle((x, y(top)), (width - 0.8, y(below) - y(top)), face_colour(face));
            below = top;
        }
    }
    svg.text((52.0, svg.y + 12.0), "start", MUTED, "start");
    svg.text((WIDTH - 14.0, svg.y + 12.0), "end", MUTED, "end");
    svg.y += 28.0;
    let shown = check.seen.iter().filter(|seen| seen.time_on_screen > 0.0);
    svg.legend(shown.map(|seen| (seen.face.to_string(), face_colour(seen.face).into())));
    svg.finish(format!("faces-{}", check.condition))
}

/// Power against the number of participants, for up to three named curves.
pub fn power(title: &str, sizes: &[u32], curves: &[(&str, Vec<f64>)]) -> Figure {
    let mut svg =
        Svg::new(title, "Chance of a significant result, at the stated effects", Some("SIMULATED DATA"));
    let step = round_step(f64::from(sizes.last().copied().unwrap_or(1)) / 6.0).max(1.0);
    let ticks = (f64::from(sizes.last().copied().unwrap_or(1)) / step).ceil();
    let (x, y) = (|n: f64| 52.0 + (WIDTH - 74.0) * n / (ticks * step), svg.axis((0.0, 1.0), 160.0, percent));
    svg.line(&[(52.0, y(0.8)), (WIDTH - 14.0, y(0.8))], MUTED, 1.0, 0.6);
    for n in (0..=ticks as u32).map(|tick| f64::from(tick) * step) {
        svg.text((x(n), svg.y + 12.0), "middle", MUTED, &n.to_string());
    }
    svg.text((x(ticks * step / 2.0), svg.y + 29.0), "middle", MUTED, "participants");
    let styles = [(ACCENT, 2.5), (CONTRAST, 1.5), ("#8b8478", 1.5)];
    for ((_, powers), (colour, width)) in curves.iter().zip(styles).rev() {
        let points: Vec<_> = sizes.iter().zip(powers).map(|(&n, &power)| (x(n.into()), y(power))).collect();
        svg.line(&points, colour, width, 1.0);
        points.iter().for_each(|&point| svg.dot(point, width + 0.5, colour, 1.0));
    }
    svg.y += 44.0;
    svg.legend(curves.iter().zip(styles).map(|((name, _), (colour, _))| (name.to_string(), colour.into())));
    svg.finish(title.into())
}

/// A grid of what each expression was taken for.
pub fn confusion(step: &str, it: &Confusion, stamp: Option<&str>) -> Figure {
    let subtitle = "Percent of the faces in each row that were given each column's name";
    let (mut svg, faces) =
        (Svg::new("What each expression was taken for", subtitle, stamp), it.expressions());
    let (left, height) = (68.0, 36.0);
    let width = (WIDTH - 8.0 - left) / faces.len() as f64;
    let x = |column: usize| left + column as f64 * width;
    // Names too wide for their columns take turns on several lines.
    let lines = if faces.len() <= 6 { 1 } else { (8.0 * LETTER / width).ceil() as usize };
    for (column, named) in faces.iter().enumerate() {
        let y = svg.y + 2.0 + 15.0 * (column % lines) as f64;
        svg.text((x(column) + width / 2.0, y), "middle", MUTED, named.name());
    }
    svg.y += 15.0 * (lines - 1) as f64;
    svg.y += 14.0;
    for &shown in &faces {
        svg.text((left - 6.0, svg.y + height / 2.0), "end", INK, shown.name());
        for (column, &named) in faces.iter().enumerate() {
            let share = it.share(shown, named);
            svg.rectangle(
                (x(column), svg.y),
                (width - 2.0, height - 2.0),
                &shade(if shown == named { share } else { -share }),
            );
            let ink = if share > 0.7 { "#fff" } else { "#000" };
            svg.text(
                (x(column) + width / 2.0 - 1.0, svg.y + height / 2.0 - 1.0),
                "middle",
                ink,
                &apa::fixed(share * 100.0, 0),
            );
        }
        svg.y += height;
    }
    svg.finish(format!("confusion-{step}"))
}
