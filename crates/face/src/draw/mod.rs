//! Draws a look in a pose.

use crate::{Colour, Look, Pose};

/// A standalone square SVG portrait with a transparent background. It holds no ids, so a page may show many.
pub fn svg(look: &Look, pose: &Pose) -> String {
    let pose = pose.clamped();
    let skin = look.skin;
    let ink = skin.glazed(Colour::hex(0x604030)).mix(Colour::hex(0), 1.0 - skin.lightness());
    let brow = -20.0 - 10.0 * pose.inner_brow_raise;
    let lip = 40.0 + 20.0 * (pose.smile - pose.lip_corner_depress);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-100 -100 200 200"><ellipse rx="60" ry="78" fill="{skin}"/><path d="M-40-20L-10 {brow}M40-20L10 {brow}M-24 0v4M24 0v4M-22 40Q0 {lip} 22 40" fill="none" stroke="{ink}" stroke-width="6" stroke-linecap="round"/></svg>"#
    )
}
