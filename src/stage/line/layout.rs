//! Where things stand on a stage of a given size, in CSS pixels.
//!
//! A wide stage has the counter on the left and one row. A narrow one has the counter on top, and the queue
//! winds down the screen. Every row keeps a band above it for remarks and a lane below it for passers.

use super::story::Figure;

/// Below this size expressions stop being readable, so a cramped stage grows instead.
pub(super) const MIN_FACE: f64 = 96.0;
/// The least that someone gets who asks for smaller faces, because their screen has no room for readable ones.
const LAST_RESORT_FACE: f64 = 64.0;
const MAX_FACE: f64 = 184.0;
const MARGIN: f64 = 4.0;

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rect {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    /// The CSS that puts an element here.
    pub fn style(self) -> String {
        let Self { left, top, width, height } = self;
        format!("left:{left:.0}px;top:{top:.0}px;width:{width:.0}px;height:{height:.0}px")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layout {
    pub width: f64,
    pub height: f64,
    /// The side of a portrait, without its frame.
    pub face: f64,
    pub plan: Plan,
    /// The counter with its display.
    pub counter: Rect,
    /// Where the wall meets the floor.
    pub floor: f64,
    people: usize,
    columns: usize,
    /// The middle of the top edge of the head's portrait.
    head: Point,
    pitch: Point,
    lane: f64,
}

/// The ways to arrange a stage, from the roomiest to the tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Plan {
    /// One row, with the counter on its left.
    Beside,
    /// Rows below the counter.
    Below,
    /// The same, with a low counter, smaller text, and captions across the shoulders.
    Compact,
}

impl Layout {
    /// The layout with the largest faces that fits; failing that, the lowest with readable faces.
    pub fn new(width: f64, height: f64, people: usize) -> Self {
        let people = people.max(1);
        let largest = |(plan, columns): (Plan, usize)| {
            let faces = (MIN_FACE as u32..=MAX_FACE as u32).rev().step_by(2).map(f64::from);
            let mut layouts =
                faces.filter_map(|face| Self::with((width, height), people, plan, columns, face));
            layouts.find(|layout| layout.height <= height || layout.face == MIN_FACE)
        };
        // One row beside the counter is the easiest to follow, so it is worth somewhat smaller faces.
        let merit = |layout: &Self| match layout.plan {
            _ if layout.height > height => -layout.height,
            Plan::Beside => 1.4 * layout.face,
            Plan::Below => layout.face,
            Plan::Compact => 0.0,
        };
        let plans =
            (people.min(2)..=people).flat_map(|columns| [(Plan::Compact, columns), (Plan::Below, columns)]);
        let best = plans
            .chain([(Plan::Beside, people)])
            .filter_map(largest)
            .max_by(|a, b| merit(a).total_cmp(&merit(b)));
        // No screen is too narrow for two columns, but an element that is not yet laid out has no width.
        best.unwrap_or_else(|| Self::new(width.max(0.0) + MIN_FACE / 4.0, height, people))
    }

    /// The layout with the largest faces below [`MIN_FACE`] that fits, if there is one.
    pub fn shrunk(width: f64, height: f64, people: usize) -> Option<Self> {
        let faces = (LAST_RESORT_FACE as u32..MIN_FACE as u32).rev().map(f64::from);
        faces
            .flat_map(|face| (1..=people).rev().map(move |columns| (face, columns)))
            .filter_map(|(face, columns)| Self::with((width, height), people, Plan::Compact, columns, face))
            .find(|layout| layout.height <= height)
    }

    /// Whether all of it is within a room of this size.
    pub fn fits(&self, width: f64, height: f64) -> bool {
        self.width <= width && self.height <= height
    }

    /// `None` if the columns are too wide.
    fn with((width, height): Point, people: usize, plan: Plan, columns: usize, face: f64) -> Option<Self> {
        let rows = people.div_ceil(columns) as f64;
        let counter_on_top = plan != Plan::Beside;
        let (card, band) = (card_size(plan, face), band_height(plan, face));
        let across = columns as f64;
        let counter_width = 1.15 * face;

        let left = if counter_on_top { 0.0 } else { counter_width };
        let pitch = ((width - left - 2.0 * MARGIN) / across).min(1.45 * card.0);
        // Only the smallest faces may stand shoulder to shoulder.
        if pitch < card.0 * if face > MIN_FACE { 1.1 } else { 0.98 } {
            return None;
        }
        let left = left + (width - left - across * pitch) / 2.0;

        let least_lane = match (face > MIN_FACE, counter_on_top) {
            (false, _) => 0.0,
            (true, true) => 0.25 * face,
            (true, false) => card.1,
        };
        let least_wall = match plan {
            Plan::Beside => 0.0,
            Plan::Below => 0.55 * face,
            Plan::Compact => 0.25 * face,
        };
        let spare = (height - least_wall - rows * (band + card.1 + least_lane) - 2.0 * MARGIN - 1.0).max(0.0);
        let lane = if counter_on_top {
            (least_lane + 0.6 * spare / rows).min(0.45 * face)
        } else {
            (least_lane + spare).min(card.1)
        };
        let wall = least_wall + (spare - rows * (lane - least_lane)).min(0.6 * face);
        let top = wall + band + MARGIN;
        let (counter, floor) = if counter_on_top {
            (Rect { left: 0.0, top: 0.0, width, height: wall + 0.7 * band }, wall + 0.7 * band)
        } else {
            let counter = Rect {
                left: left - counter_width,
                top: top - 0.3 * face,
                width: counter_width - MARGIN,
                height: 1.6 * face,
            };
            (counter, top + 0.7 * face)
        };
        Some(Self {
            width,
            height: wall + rows * (band + card.1 + lane) + 2.0 * MARGIN,
            face,
            plan,
            counter,
            floor,
            people,
            columns,
            head: (left + pitch / 2.0, top),
            pitch: (pitch, band + card.1 + lane),
            lane,
        })
    }

    pub fn counter_on_top(&self) -> bool {
        self.plan != Plan::Beside
    }

    pub fn frame(&self) -> f64 {
        frame_width(self.face)
    }

    pub fn text(&self) -> f64 {
        text_size(self.plan, self.face)
    }

    /// The middle of the top edge of the portrait at a place.
    pub fn slot(&self, place: usize) -> Point {
        let (row, step) = (place / self.columns, place % self.columns);
        let column = if row % 2 == 0 { step } else { self.columns - 1 - step };
        (self.head.0 + column as f64 * self.pitch.0, self.head.1 + row as f64 * self.pitch.1)
    }

    /// The direction from a place to the one ahead of it, as a step along one axis.
    pub fn forward(&self, place: usize) -> Point {
        match (place / self.columns, place % self.columns) {
            (1.., 0) => (0.0, -1.0),
            (row, _) if row % 2 == 1 => (1.0, 0.0),
            _ => (-1.0, 0.0),
        }
    }

    /// The queue's course over the floor, from the head to the tail.
    pub fn course(&self) -> impl Iterator<Item = Point> {
        let drop = if self.counter_on_top() { 0.6 } else { 1.13 } * self.face;
        (0..self.people).map(move |place| self.slot(place)).map(move |(x, y)| (x, y + drop))
    }

    /// A person's portrait with its frame, name, health bar and caption.
    pub fn card(&self, figure: &Figure) -> Rect {
        let (width, height) = card_size(self.plan, self.face);
        let behind = figure.place.ceil().max(0.0) as usize;
        let rear = self.slot(behind);
        let ahead = behind.checked_sub(1).map_or((rear.0 - self.pitch.0, rear.1), |place| self.slot(place));
        let walked = behind as f64 - figure.place;
        let (mut x, mut y) = (rear.0 + (ahead.0 - rear.0) * walked, rear.1 + (ahead.1 - rear.1) * walked);

        if let Some(contest) = figure.contest {
            let forward = self.forward(contest);
            let gap = (self.pitch.0 - width).max(0.0);
            if forward.1 == 0.0 {
                // Only a passer who is wholly clear of the queue can draw level without hiding a face.
                let (reach, shove) = if self.lane >= height {
                    (0.6 * self.pitch.0, 0.16 * self.face)
                } else {
                    (gap, (0.6 * gap).min(14.0))
                };
                x += forward.0 * (figure.advance * reach + figure.jostle * shove);
                y += figure.aside * self.lane;
            } else {
                y -= figure.advance * (band_height(self.plan, self.face) + self.lane - 4.0)
                    + 5.0 * figure.jostle;
            }
        }
        Rect { left: x - width / 2.0, top: y - 0.07 * self.face * figure.hop, width, height }
    }

    /// The room for a remark above a place. Speakers are never neighbours, so it may be nearly two places wide.
    pub fn remark(&self, place: usize) -> Rect {
        let (x, y) = self.slot(place);
        let reach = self.pitch.0 - MARGIN;
        let edge = if self.counter_on_top() { MARGIN } else { self.counter.left + 0.9 * self.counter.width };
        let (left, right) = ((x - reach).max(edge), (x + reach).min(self.width - MARGIN));
        let height = band_height(self.plan, self.face);
        Rect { left, top: y - height, width: right - left, height }
    }

    /// The middle of a game on its way from the counter to the buyer's hand.
    pub fn game(&self, buyer: Rect, handed: f64) -> Point {
        let from = match self.counter_on_top() {
            true => (self.head.0, 0.45 * self.counter.height),
            false => {
                (self.counter.left + 0.3 * self.counter.width, self.counter.top + 0.45 * self.counter.height)
            }
        };
        let to = (buyer.left + 0.1 * self.face, buyer.top + 0.92 * self.face);
        // Sideways first and then down, or the reverse, so that it goes round the face.
        let across = if self.counter_on_top() { (2.5 * handed).min(1.0) } else { handed };
        let down = if self.counter_on_top() { handed * handed } else { handed };
        (from.0 + (to.0 - from.0) * across, from.1 + (to.1 - from.1) * down)
    }
}

fn frame_width(face: f64) -> f64 {
    (0.052 * face).round()
}

fn text_size(plan: Plan, face: f64) -> f64 {
    (7.0 + 0.062 * face).round() - f64::from(plan == Plan::Compact)
}

/// The stylesheet gives name and health bar 2.45 em, and a caption beneath them 1.3 em.
fn card_size(plan: Plan, face: f64) -> Point {
    let framed = face + 2.0 * frame_width(face);
    (framed, framed + text_size(plan, face) * if plan == Plan::Compact { 2.45 } else { 3.75 })
}

/// Two lines of text, with padding and a tail.
fn band_height(plan: Plan, face: f64) -> f64 {
    3.6 * text_size(plan, face)
}
