//! The hero's arms, which are also found lying about.

use affectarium_scenes::dungeon::Sword;

use super::pen::Pen;

/// A sword that points along x from its grip.
pub fn sword(pen: &Pen, sword: Sword) {
    pen.limb("M-4 0h6", "#6b4426", 2.0);
    if sword == Sword::Better {
        pen.glow(16.0, 0.0, 20.0, "#8fe3ff", 0.45);
        pen.shape("M4-3.2h21l7 3.2-7 3.2H4z", "#d4f5ff");
        pen.line("M6 0h20", "#58b8e8", 1.2);
        pen.limb("M5-6Q2 0 5 6", "#f2c14e", 2.0);
    } else {
        pen.shape("M4-2.4h16l5 2.4-5 2.4H4z", "#d5dae0");
        pen.line("M6 0h13", "#98a1ad", 0.9);
        pen.limb("M3.5-4.5v9", "#a8843f", 1.8);
    }
}

pub fn shield(pen: &Pen) {
    pen.shape("M-7-8Q0-11 7-8Q8 5 0 10Q-8 5-7-8z", "#c9ced6");
    pen.fill("M-5-6.5Q0-8.6 5-6.5Q5.6 3.5 0 7.5Q-5.6 3.5-5-6.5z", "#8a5a36");
    pen.ball(0.0, -1.0, 2.2, 2.2, "#f2c14e");
}
