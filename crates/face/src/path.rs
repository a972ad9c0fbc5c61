//! Outlines: smooth lines through points, as the commands of an SVG path.

use crate::number::Number;

pub(crate) type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Rounded {
    x: Number,
    y: Number,
}

impl From<Point> for Rounded {
    fn from((x, y): Point) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Command {
    Move(Rounded),
    Line(Rounded),
    Curve {
        leave: Rounded,
        arrive: Rounded,
        to: Rounded,
    },
    /// A curve that leaves as the last one arrived.
    Smooth {
        arrive: Rounded,
        to: Rounded,
    },
    /// Half an oval, clockwise.
    Arc {
        radii: Rounded,
        to: Rounded,
    },
    Close,
}

/// The data of an SVG path.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Path(Vec<Command>);

impl Path {
    /// A smooth line through the points.
    pub fn through(points: &[Point]) -> Self {
        Self::with_room(points.len()).and(points)
    }

    /// Adds a separate smooth line.
    pub fn and(mut self, points: &[Point]) -> Self {
        self.0.push(Command::Move(points[0].into()));
        self.spline(points.len(), |i| points[i])
    }

    /// Turns a corner and goes on smoothly through the points.
    pub fn then(mut self, points: &[Point]) -> Self {
        self.0.push(Command::Line(points[0].into()));
        self.spline(points.len(), |i| points[i])
    }

    /// The area between two lines that run the same way.
    pub fn between(top: &[Point], bottom: &[Point]) -> Self {
        let back = |i: usize| bottom[bottom.len() - 1 - i];
        let mut path = Self::with_room(top.len() + bottom.len()).and(top);
        path.0.push(Command::Line(back(0).into()));
        path.spline(bottom.len(), back).closed()
    }

    /// A smooth closed outline.
    pub fn round(points: &[Point]) -> Self {
        let at = |i: usize| points[i % points.len()];
        let mut path = Self::with_room(points.len() + 1);
        path.0.push(Command::Move(at(1).into()));
        for i in 0..points.len() {
            path.segment([at(i), at(i + 1), at(i + 2), at(i + 3)], i == 0);
        }
        path.closed()
    }

    /// A closed outline that bulges between neighbouring points, which go clockwise.
    pub fn scalloped(points: &[Point], bulge: f64) -> Self {
        let mut path = Self::with_room(points.len() + 1);
        path.0.push(Command::Move(points[0].into()));
        for (from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            let out = ((to.1 - from.1) * bulge, (from.0 - to.0) * bulge);
            path.0.push(Command::Curve {
                leave: (from.0 + out.0, from.1 + out.1).into(),
                arrive: (to.0 + out.0, to.1 + out.1).into(),
                to: to.into(),
            });
        }
        path.closed()
    }

    pub fn closed(mut self) -> Self {
        self.0.push(Command::Close);
        self
    }

    /// An empty path that can take so many commands, and be closed, without growing.
    fn with_room(commands: usize) -> Self {
        Self(Vec::with_capacity(commands + 1))
    }

    /// Goes on from the first of `count` points, where the path already stands.
    fn spline(mut self, count: usize, point: impl Fn(usize) -> Point) -> Self {
        let at = |i: usize| point(i.min(count - 1));
        for i in 0..count - 1 {
            self.segment([at(i.saturating_sub(1)), at(i), at(i + 1), at(i + 2)], i == 0);
        }
        self
    }

    /// One Catmull-Rom segment. After the first, SVG's shorthand implies the leading handle.
    fn segment(&mut self, [before, from, to, after]: [Point; 4], first: bool) {
        let arrive = (to.0 - (after.0 - from.0) / 6.0, to.1 - (after.1 - from.1) / 6.0).into();
        self.0.push(if first {
            let leave = (from.0 + (to.0 - before.0) / 6.0, from.1 + (to.1 - before.1) / 6.0).into();
            Command::Curve { leave, arrive, to: to.into() }
        } else {
            Command::Smooth { arrive, to: to.into() }
        });
    }

    pub fn write(&self, text: &mut String) {
        for &command in &self.0 {
            match command {
                Command::Move(to) => write_points('M', &[to], text),
                Command::Line(to) => write_points('L', &[to], text),
                Command::Curve { leave, arrive, to } => write_points('C', &[leave, arrive, to], text),
                Command::Smooth { arrive, to } => write_points('S', &[arrive, to], text),
                Command::Arc { radii, to } => {
                    write_points('A', &[radii], text);
                    text.push_str(" 0 0 1");
                    write_points(' ', &[to], text);
                }
                Command::Close => text.push('Z'),
            }
        }
    }
}

fn write_points(letter: char, points: &[Rounded], text: &mut String) {
    for (index, point) in points.iter().enumerate() {
        text.push(if index == 0 { letter } else { ' ' });
        point.x.write(text);
        text.push(',');
        point.y.write(text);
    }
}

pub(crate) fn oval((x, y): Point, radii: Point) -> Path {
    let left = (x - radii.0, y).into();
    let right = (x + radii.0, y).into();
    let half = |to| Command::Arc { radii: radii.into(), to };
    Path(vec![Command::Move(left), half(right), half(left), Command::Close])
}

/// The points on the viewer's left (`side` −1) or right (1), given those on the right.
pub(crate) fn on<const N: usize>(side: f64, points: [Point; N]) -> [Point; N] {
    points.map(|(x, y)| (side * x, y))
}

/// A whole symmetrical line from left to right, given its right half from the middle outward.
pub(crate) fn mirrored(half: &[Point]) -> Vec<Point> {
    half[1..].iter().rev().map(|&(x, y)| (-x, y)).chain(half.iter().copied()).collect()
}
