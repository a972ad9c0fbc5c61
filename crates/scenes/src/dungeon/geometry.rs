//! Places on the map. One unit is one tile; x grows to the east and y to the south.

use std::ops::{Add, Mul, Sub};

/// A place or a direction, in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Eastward.
    pub x: f64,
    /// Southward.
    pub y: f64,
}

impl Point {
    /// The point (x, y).
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The distance from the origin.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The straight distance to another point.
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// The same direction at length 1, or no direction for the origin.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 1e-9 { self * (1.0 / length) } else { Self::default() }
    }

    /// The tile that holds this point.
    pub fn tile(self) -> Tile {
        Tile { x: libm::floor(self.x) as i32, y: libm::floor(self.y) as i32 }
    }

    pub(super) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn turned(self, radians: f64) -> Self {
        let (sin, cos) = libm::sincos(radians);
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A square of the map, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Tile {
    /// The middle of the square.
    pub fn centre(self) -> Point {
        Point::new(f64::from(self.x) + 0.5, f64::from(self.y) + 0.5)
    }

    /// The tile so many columns and rows away.
    pub fn offset(self, x: i32, y: i32) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    pub(super) fn neighbours(self) -> [Self; 4] {
        [self.offset(0, -1), self.offset(1, 0), self.offset(0, 1), self.offset(-1, 0)]
    }

    /// This tile and the eight around it.
    pub(super) fn block(self) -> impl Iterator<Item = Self> {
        (-1..=1).flat_map(move |y| (-1..=1).map(move |x| self.offset(x, y)))
    }

    /// The point of the square that is nearest to `point`.
    pub(super) fn nearest(self, point: Point) -> Point {
        let (x, y) = (f64::from(self.x), f64::from(self.y));
        Point::new(point.x.clamp(x, x + 1.0), point.y.clamp(y, y + 1.0))
    }
}

/// One value for each tile.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Grid<T> {
    pub width: i32,
    pub height: i32,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn filled(width: i32, height: i32, value: T) -> Self {
        Self { width, height, cells: vec![value; (width * height) as usize] }
    }

    /// A grid of the same size.
    pub fn like<U: Copy>(&self, value: U) -> Grid<U> {
        Grid::filled(self.width, self.height, value)
    }

    fn index(&self, tile: Tile) -> Option<usize> {
        ((0..self.width).contains(&tile.x) && (0..self.height).contains(&tile.y))
            .then(|| (tile.y * self.width + tile.x) as usize)
    }

    pub fn get(&self, tile: Tile) -> Option<T> {
        self.index(tile).map(|index| self.cells[index])
    }

    pub fn set(&mut self, tile: Tile, value: T) {
        if let Some(index) = self.index(tile) {
            self.cells[index] = value;
        }
    }

    /// Every tile, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<T> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Tile { x, y }))
    }

    /// The shortest walk over `open` tiles from `from` to the nearest `goal`, which need not be open itself.
    /// The goal comes first and the next step last; `from` is left out unless it is the goal.
    pub fn route(
        &self,
        from: Tile,
        open: impl Fn(Tile) -> bool,
        goal: impl Fn(Tile) -> bool,
    ) -> Option<Vec<Tile>> {
        if goal(from) {
            return Some(vec![from]);
        }
        let mut seen = self.like(false);
        seen.set(from, true);
        // Each visited tile, with the index of the one it was reached from.
        let mut visited = vec![(from, 0)];
        let mut head = 0;
        while let Some(&(tile, _)) = visited.get(head) {
            for next in tile.neighbours() {
                if seen.get(next) != Some(false) {
                    continue;
                }
                seen.set(next, true);
                if goal(next) {
                    let mut route = vec![next];
                    while head != 0 {
                        route.push(visited[head].0);
                        head = visited[head].1;
                    }
                    return Some(route);
                }
                if open(next) {
                    visited.push((next, head));
                }
            }
            head += 1;
        }
        None
    }

    /// The `open` tiles that a walk from `from` can reach, nearest first.
    pub fn flood(&self, from: Tile, open: impl Fn(Tile) -> bool) -> Vec<Tile> {
        let mut seen = self.like(false);
        seen.set(from, true);
        let mut visited = vec![from];
        let mut head = 0;
        while let Some(&tile) = visited.get(head) {
            for next in tile.neighbours() {
                if seen.get(next) == Some(false) && open(next) {
                    seen.set(next, true);
                    visited.push(next);
                }
            }
            head += 1;
        }
        visited
    }
}

/// Whether the segment crosses no `blocked` tile between its two ends' own tiles.
pub(super) fn line_is_clear(from: Point, to: Point, blocked: impl Fn(Tile) -> bool) -> bool {
    let (mut tile, last, delta) = (from.tile(), to.tile(), to - from);
    // The share of the segment at which it next leaves a column or a row.
    let leaves =
        |cell: i32, start: f64, delta: f64| (f64::from(cell + i32::from(delta > 0.0)) - start) / delta;
    while tile != last {
        let sideways = tile.y == last.y
            || (tile.x != last.x && leaves(tile.x, from.x, delta.x) < leaves(tile.y, from.y, delta.y));
        if sideways {
            tile.x += (last.x - tile.x).signum();
        } else {
            tile.y += (last.y - tile.y).signum();
        }
        if tile != last && blocked(tile) {
            return false;
        }
    }
    true
}

/// The half-width of every body against the map. It lets the largest enemy through a gap of one tile.
pub(super) const GIRTH: f64 = 0.32;

/// Whether a body can walk the segment without brushing a `blocked` tile.
pub(super) fn lane_is_clear(from: Point, to: Point, blocked: impl Fn(Tile) -> bool) -> bool {
    let along = (to - from).unit();
    let side = Point::new(-along.y, along.x) * (GIRTH - 0.04);
    line_is_clear(from + side, to + side, &blocked) && line_is_clear(from - side, to - side, &blocked)
}

/// Where a body ends up after a step. It slides along walls and around corners, and never enters a blocked tile.
pub(super) fn slide(from: Point, step: Point, blocked: impl Fn(Tile) -> bool) -> Point {
    let longest = GIRTH * 0.9;
    let mut at = from + if step.length() > longest { step.unit() * longest } else { step };
    let middle = at.tile();
    // Sides before corners, or the seams of a straight wall would catch the body.
    let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| middle.offset(x, y));
    for tile in middle.neighbours().into_iter().chain(corners) {
        let away = at - tile.nearest(at);
        if away.dot(away) < GIRTH * GIRTH && blocked(tile) {
            at = at + away.unit() * (GIRTH - away.length());
        }
    }
    if blocked(at.tile()) && at.tile() != from.tile() { from } else { at }
}

/// The direction in which to follow a route, cutting corners where there is room. Drops the steps passed.
pub(super) fn steer(at: Point, route: &mut Vec<Tile>, blocked: impl Fn(Tile) -> bool) -> Point {
    while let [.., after, next] = route[..] {
        let near = at.distance(after.centre()) < 4.0;
        let shortcut = near && !blocked(next) && lane_is_clear(at, after.centre(), &blocked);
        if !shortcut && at.tile() != next {
            break;
        }
        route.pop();
    }
    route.last().map_or_else(Point::default, |next| (next.centre() - at).unit())
}
