//! Floors, walls and water, tile by tile.

use affectarium_scenes::dungeon::{Feature, Map, Point, Tile};

use super::pen::{FOOTING, INK, Pen, Scatter, TILE};
use super::scenery;
use super::viewport::between;
use crate::stage::dungeon::theme::{Theme, theme};

/// Painted from the first to the last, since strokes spill over their tile.
const LAYERS: [fn(&mut Brush); 8] = [ground, flooring, litter, bank, water, wall, crown, fixed];
pub const LAYER_COUNT: i32 = LAYERS.len() as i32;

/// Paints one of the layers on a tile.
pub fn paint(pen: &Pen, map: &Map, layer: i32, tile: Tile) {
    let scatter = Scatter::new(tile.x * 8 + layer, tile.y);
    let mut brush = Brush { pen, map, tile, theme: theme(map, tile), scatter };
    // Most layers leave most tiles alone, and need not touch the canvas at all.
    let wanted = match layer {
        0 => true,
        1 | 2 => !brush.wall(0, 0),
        3 | 4 => brush.is(0, 0, Feature::Water),
        5 | 6 => brush.wall(0, 0),
        _ => matches!(map.feature(tile), Feature::Log | Feature::Soldier | Feature::Rock | Feature::Brazier),
    };
    if wanted {
        pen.on(Point::new(tile.x.into(), tile.y.into()), || LAYERS[layer as usize](&mut brush));
    }
}

/// Paints one layer of one tile, whose top left corner is the origin.
struct Brush<'a> {
    pen: &'a Pen,
    map: &'a Map,
    tile: Tile,
    theme: &'static Theme,
    scatter: Scatter,
}

impl Brush<'_> {
    fn is(&self, x: i32, y: i32, feature: Feature) -> bool {
        self.map.feature(self.tile.offset(x, y)) == feature
    }

    fn wall(&self, x: i32, y: i32) -> bool {
        self.is(x, y, Feature::Wall)
    }

    fn spot(&mut self) -> (f64, f64) {
        (self.scatter.between(3.0, 37.0), self.scatter.between(3.0, 37.0))
    }

    /// A block of stone with a lit upper edge.
    fn block(&self, [x, y, width, height]: [f64; 4], colour: &'static str) {
        self.pen.rect(x + 0.7, y + 0.7, width - 1.4, height - 1.4, colour);
        self.pen.rect(x + 0.7, y + 0.7, width - 1.4, 1.2, "#ffffff22");
        self.pen.rect(x + 0.7, y + height - 2.2, width - 1.4, 1.5, "#00000022");
    }
}

fn fixed(brush: &mut Brush) {
    brush.pen.on(Point::new(0.5, 0.5) + FOOTING, || scenery::fixed(brush.pen, brush.map, brush.tile));
}

fn ground(brush: &mut Brush) {
    brush.pen.rect(0.0, 0.0, TILE, TILE, brush.theme.ground);
}

fn flooring(brush: &mut Brush) {
    let Brush { pen, theme, .. } = *brush;
    if theme.built {
        let layouts: [&[[f64; 4]]; 4] = [
            &[[0.0, 0.0, 40.0, 40.0]],
            &[[0.0, 0.0, 40.0, 20.0], [0.0, 20.0, 24.0, 20.0], [24.0, 20.0, 16.0, 20.0]],
            &[[0.0, 0.0, 18.0, 40.0], [18.0, 0.0, 22.0, 22.0], [18.0, 22.0, 22.0, 18.0]],
            &[[0.0, 0.0, 22.0, 18.0], [22.0, 0.0, 18.0, 18.0], [0.0, 18.0, 40.0, 22.0]],
        ];
        for &slab in brush.scatter.pick(&layouts) {
            let colour = brush.scatter.pick(&theme.mottle);
            brush.block(slab, colour);
        }
    } else {
        pen.fade(0.55);
        for _ in 0..3 {
            let ((x, y), size) = (brush.spot(), brush.scatter.between(7.0, 17.0));
            pen.oval(x, y, size, size * 0.55, brush.scatter.pick(&theme.mottle));
        }
    }
}

fn litter(brush: &mut Brush) {
    let Brush { pen, theme, .. } = *brush;
    for _ in 0..4 {
        let ((x, y), chance) = (brush.spot(), brush.scatter.unit());
        let trinket = brush.scatter.pick(&theme.trinkets);
        pen.at(x, y, || match (theme.built, (chance * 100.0) as u32) {
            (false, 0..45) | (true, 0..5) => pen.line("M-3 0l-1-4M0 0v-6M3 0l2-4", theme.growth, 1.2),
            (false, 45..53) => {
                pen.line("M0 0v-4", theme.growth, 1.0);
                pen.fill("M0-8l1.3 1.7 1.7 1.3-1.7 1.3L0-2l-1.3-1.7L-3-5l1.7-1.3z", trinket);
            }
            (false, 53..57) | (true, 5..10) => {
                pen.oval(0.0, 0.8, 3.0, 1.7, "#00000030");
                pen.oval(0.0, 0.0, 2.6, 1.7, theme.stone[1]);
            }
            (true, 10..17) => {
                pen.turn(chance * 300.0);
                pen.line("M-7-3l4 3 3-1 4 4 4 0M0-1l2-4", "#00000045", 0.8);
            }
            (true, 17..24) => pen.glow(0.0, 0.0, 15.0, theme.growth, 0.6),
            (true, 24..40) => pen.oval(0.0, 0.0, 1.0, 0.7, trinket),
            _ => {}
        });
    }
    for depth in [3.0, 6.0, 10.0, 15.0] {
        let sides = [((0, -1), [0.0, 0.0, TILE, depth]), ((-1, 0), [0.0, 0.0, depth * 0.6, TILE])];
        for (_, [x, y, width, height]) in sides.into_iter().filter(|&((x, y), _)| brush.wall(x, y)) {
            pen.rect(x, y, width, height, "#0a08141c");
        }
    }
}

/// A pond's tile, rounded and joined to its neighbours, so many units inside its edge.
fn pond(brush: &Brush, inset: f64, colour: &'static str) {
    let wet = |x, y| brush.is(x, y, Feature::Water);
    let radius = 20.0 - inset;
    brush.pen.oval(20.0, 20.0, radius, radius, colour);
    for (joined, [x, y, width, height]) in [
        (wet(1, 0), [20.0, inset, TILE, 2.0 * radius]),
        (wet(0, 1), [inset, 20.0, 2.0 * radius, TILE]),
        (wet(1, 0) && wet(0, 1) && wet(1, 1), [20.0, 20.0, TILE, TILE]),
    ] {
        if joined {
            brush.pen.rect(x, y, width, height, colour);
        }
    }
}

fn bank(brush: &mut Brush) {
    pond(brush, -2.5, if brush.theme.built { brush.theme.stone[2] } else { "#8a7a52" });
}

fn water(brush: &mut Brush) {
    pond(brush, 0.5, "#2f6f8f");
}

fn wall(brush: &mut Brush) {
    let Brush { pen, theme, .. } = *brush;
    pen.rect(0.0, 0.0, TILE, TILE, theme.top);
    if brush.wall(0, 1) {
        return;
    }
    pen.rect(0.0, 4.0, TILE, 36.0, theme.face[2]);
    if theme.built {
        for (row, joints) in
            [&[0.0, 20.0, 40.0][..], &[0.0, 9.0, 31.0, 40.0], &[0.0, 20.0, 40.0]].iter().enumerate()
        {
            for pair in joints.windows(2) {
                let colour = brush.scatter.pick(&theme.face[..2]);
                brush.block([pair[0], 6.0 + 11.0 * row as f64, pair[1] - pair[0], 11.0], colour);
            }
        }
        if brush.scatter.unit() < 0.18 {
            pen.shape("M12 6h16v24l-8-5-8 5z", if theme.gloom > 0.6 { "#8c2438" } else { "#3f6a5a" });
            pen.fill("M20 11l4 5-4 5-4-5z", "#e2b95a");
        }
    } else {
        for rock in ["M1 39L0 16l7-8 7 7 1 24z", "M14 39l1-26 8-5 5 9-1 22z", "M27 39l2-25 7-6 4 9-1 22z"] {
            pen.fill(rock, brush.scatter.pick(&theme.face[..2]));
            pen.line(rock, theme.face[2], 1.4);
        }
        pen.at(brush.scatter.between(0.0, 18.0), brush.scatter.between(0.0, 8.0), || {
            pen.line("M3 24l6 1M14 29l6-2", theme.face[2], 1.0);
        });
    }
    pen.rect(0.0, 34.0, TILE, 6.0, "#0a081430");
    pen.rect(0.0, 39.0, TILE, 1.0, INK);
}

/// The top of a wall: a hedge of leaves outdoors, and a coping of stone indoors.
fn crown(brush: &mut Brush) {
    let Brush { pen, theme, .. } = *brush;
    let faced = !brush.wall(0, 1);
    let depth = if faced { 7.0 } else { TILE };
    if theme.built {
        for slab in [[0.0, 0.0, 26.0, 20.0], [26.0, 0.0, 14.0, 20.0], [0.0, 20.0, 40.0, 20.0]] {
            if !faced {
                let [x, y, width, height] = slab;
                pen.rect(
                    x + 1.0,
                    y + 1.0,
                    width - 2.0,
                    height - 2.0,
                    brush.scatter.pick(&["#ffffff06", "#ffffff0c"]),
                );
            }
        }
        let bare = |x| !brush.wall(x, 0) || (!faced && !brush.wall(x, 1));
        for (shows, edge) in [
            (faced, [0.0, 0.0, TILE, 7.0]),
            (!brush.wall(0, -1), [0.0, 0.0, TILE, 7.0]),
            (bare(-1), [0.0, 0.0, 7.0, depth]),
            (bare(1), [33.0, 0.0, 7.0, depth]),
        ] {
            if shows {
                pen.rect(edge[0] - 0.5, edge[1] - 0.5, edge[2] + 1.0, edge[3] + 1.0, INK);
                brush.block(edge, theme.stone[2]);
            }
        }
        return;
    }
    let rim = between(Tile { x: -1, y: -1 }, Tile { x: 1, y: 1 }).any(|it| !brush.wall(it.x, it.y));
    let rows: &[f64] = if faced { &[2.0] } else { &[9.0, 29.0] };
    for (&y, x) in rows.iter().flat_map(|y| [(y, 9.0), (y, 30.0)]) {
        // Deep in the wood the crowns may stray, but at its rim they must show where the hero can walk.
        let stray = if rim { 3.0 } else { 8.0 };
        pen.at(x + brush.scatter.between(-stray, stray), y + brush.scatter.between(-stray, stray), || {
            let size = brush.scatter.between(0.9, if rim { 1.15 } else { 1.6 });
            pen.scale(size, size);
            let bush = "M-12 4a6 6 0 0 1 0-10a7 7 0 0 1 11-5a7 7 0 0 1 12 5a6 6 0 0 1 0 11a7 7 0 0 1-11 4a7 7 0 0 1-12-5z";
            pen.fill(bush, theme.leaves[usize::from(rim)]);
            pen.line(bush, theme.top, 1.3);
            pen.line("M-8-4q2-4 6-3M2-6q4-1 5 3M-3 2q2-3 5-1", theme.leaves[usize::from(rim) + 1], 1.6);
        });
    }
}
