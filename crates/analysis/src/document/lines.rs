//! Plots with a line for each level or condition.

use affectarium_stats as stats;

use super::Figure;
use super::plot::{percent, tick};
use super::svg::{INK, LETTER, MUTED, Svg, WIDTH, round_step, shortened};
use crate::results::item::Item;
use crate::results::marks::{BIN_MS, Course};

/// They can be told apart with the common kinds of colour blindness.
const COLOURS: [&str; 8] =
    ["#1f5f6b", "#d55e00", "#56b4e9", "#6a3d9a", "#e69f00", "#009e73", "#cc79a7", "#3b3b3b"];

fn colour(line: usize) -> &'static str {
    COLOURS[line % COLOURS.len()]
}

/// Means with their intervals: the first factor along the axis, and a line for each combination of the others. If
/// those are too many, the later factors are averaged over.
pub fn interaction(item: &Item, stamp: Option<&str>) -> Option<Figure> {
    let factors = &item.ratings.factors;
    let lines = |kept: usize| factors[1..kept].iter().map(|factor| factor.levels.len()).product::<usize>();
    let kept = (3..=factors.len()).rfind(|&kept| lines(kept) <= COLOURS.len()).unwrap_or(2);
    let (data, lines) = (item.ratings.collapsed(&Vec::from_iter(0..kept)), lines(kept));
    let ends =
        |values: &[f64]| Some((stats::mean(values).ok()?, stats::spread(values).ok().map(|it| it.interval)));
    let cells: Vec<_> = data.cells.iter().map(|cell| ends(&cell.values)).collect();
    let values =
        || cells.iter().flatten().flat_map(|(mean, it)| it.map_or([*mean; 2], |it| [it.low, it.high]));
    let range = (values().reduce(f64::min)?, values().reduce(f64::max)?);
    let subtitle = format!(
        "Means with 95% intervals, by {}",
        data.effect_name(&Vec::from_iter(0..kept)).replace(':', " and ")
    );
    let mut svg = Svg::new(&item.asked.wording(), &subtitle, stamp);
    let (y, column) = (svg.axis(range, 190.0, tick), (WIDTH - 66.0) / factors[0].levels.len() as f64);
    let x = |level: usize| 52.0 + column * (level as f64 + 0.5);
    for line in 0..lines {
        let (shift, mut points) = ((line as f64 - (lines - 1) as f64 / 2.0) * 7.0, Vec::new());
        for (level, cell) in cells.iter().skip(line).step_by(lines).enumerate() {
            let (Some((mean, interval)), x) = (cell, x(level) + shift) else { continue };
            interval
                .iter()
                .for_each(|it| svg.line(&[(x, y(it.low)), (x, y(it.high))], colour(line), 1.6, 1.0));
            svg.dot((x, y(*mean)), 4.0, colour(line), 1.0);
            points.push((x, y(*mean)));
        }
        svg.line(&points, colour(line), 2.2, 1.0);
    }
    for (level, name) in factors[0].levels.iter().enumerate() {
        svg.text(
            (x(level), svg.y + 16.0),
            "middle",
            INK,
            &shortened(name, ((column / LETTER) as usize).max(2)),
        );
    }
    svg.y += 32.0;
    let others = &factors[1..kept];
    let names =
        crate::table::combinations(others).into_iter().map(|levels| crate::table::cell_name(others, &levels));
    svg.legend(names.enumerate().map(|(line, name)| (name, colour(line).into())));
    Some(svg.finish(format!("{}-interaction", item.id())))
}

/// One stimulus's marks over time, with a line for each condition.
pub fn marks(courses: &[Course], stamp: Option<&str>) -> Figure {
    let (first, bin) = (&courses[0], f64::from(BIN_MS) / 1000.0);
    let subtitle = if first.is_dial {
        "The dial's mean, from wrong to right"
    } else {
        "Share of people who marked each stretch of 2 s"
    };
    let mut svg = Svg::new(&format!("Marks over time: {}", first.stimulus), subtitle, stamp);
    let highest = courses
        .iter()
        .flat_map(|it| &it.means)
        .fold(if first.is_dial { 1.0 } else { 0.2 }, |most: f64, &it| most.max(it));
    let seconds = courses.iter().map(|it| it.means.len()).max().unwrap_or(0).max(1) as f64 * bin;
    let (x, y) =
        (|time: f64| 52.0 + (WIDTH - 74.0) * time / seconds, svg.axis((0.0, highest), 130.0, percent));
    let step = round_step(seconds / 6.0);
    for time in (0..=(seconds / step) as u32).map(|tick| f64::from(tick) * step) {
        svg.text((x(time), svg.y + 12.0), "middle", MUTED, &format!("{} s", tick(time)));
    }
    for (line, course) in courses.iter().enumerate() {
        let points: Vec<_> = course
            .means
            .iter()
            .zip(0..)
            .map(|(&mean, at)| (x((f64::from(at) + 0.5) * bin), y(mean)))
            .collect();
        svg.line(&points, colour(line), 2.0, 0.9);
    }
    svg.y += 28.0;
    svg.legend(courses.iter().enumerate().map(|(line, it)| (it.condition.into(), colour(line).into())));
    svg.finish(format!("marks-{}", first.stimulus))
}
