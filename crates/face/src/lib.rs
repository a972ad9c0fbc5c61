//! A parametric portrait rig: action units in, SVG out.
