//! A pose as the 52 blend shapes of ARKit. Their left is the character's own, which is the viewer's right.

use std::collections::BTreeMap;

use affectarium_face::Pose;

/// Every shape's weight, from 0 to 1. Those that the rig has nothing for are 0.
pub fn weights(pose: &Pose) -> BTreeMap<String, f64> {
    let single = [
        ("browInnerUp", pose.inner_brow_raise),
        ("cheekPuff", 0.0),
        ("jawForward", 0.0),
        // ARKit's jaw opens much further than the rig's, and is all that parts the lips.
        ("jawOpen", 0.5 * pose.jaw_drop + 0.05 * pose.lips_part * (1.0 - pose.lip_tighten)),
        ("mouthClose", 0.0),
        ("mouthFunnel", pose.lip_pucker * pose.lips_part),
        ("mouthPucker", pose.lip_pucker * (1.0 - pose.lips_part)),
        ("mouthRollLower", 0.3 * pose.lip_tighten.max(pose.lip_press)),
        ("mouthRollUpper", 0.3 * pose.lip_tighten.max(pose.lip_press)),
        ("mouthShrugLower", pose.chin_raise),
        ("mouthShrugUpper", 0.3 * pose.chin_raise),
        ("tongueOut", pose.tongue_show * pose.lips_part),
    ];
    let clench = pose.lip_tighten * pose.lips_part;
    let paired = |outward: f64, smirk: f64| {
        [
            ("browDown", pose.brow_lower * (1.0 - smirk)),
            ("browOuterUp", pose.outer_brow_raise + 0.5 * smirk),
            ("cheekSquint", pose.cheek_raise),
            ("eyeBlink", pose.eyes_closed),
            ("eyeLookDown", pose.gaze_y),
            ("eyeLookIn", -outward),
            ("eyeLookOut", outward),
            ("eyeLookUp", -pose.gaze_y),
            ("eyeSquint", pose.lid_tighten),
            ("eyeWide", pose.upper_lid_raise),
            ("jaw", 0.0),
            ("mouth", 0.2 * smirk),
            ("mouthDimple", smirk),
            ("mouthFrown", pose.lip_corner_depress * (1.0 - smirk)),
            ("mouthLowerDown", 0.3 * pose.lips_part + 0.4 * clench),
            ("mouthPress", pose.lip_press.max(pose.lip_tighten - clench)),
            ("mouthSmile", pose.smile + 0.5 * smirk),
            ("mouthStretch", pose.lip_stretch),
            ("mouthUpperUp", pose.upper_lip_raise + 0.4 * clench),
            ("noseSneer", pose.nose_wrinkle),
        ]
    };
    let sides = [
        ("", &single[..]),
        ("Left", &paired(pose.gaze_x, pose.smirk)),
        ("Right", &paired(-pose.gaze_x, 0.0)),
    ];
    let named = sides.into_iter().flat_map(|(side, shapes)| {
        // Adding zero turns −0 into 0.
        shapes.iter().map(move |(name, weight)| (format!("{name}{side}"), weight.clamp(0.0, 1.0) + 0.0))
    });
    named.collect()
}
