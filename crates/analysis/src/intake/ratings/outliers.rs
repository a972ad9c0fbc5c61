//! Values that are likelier to be a code for a missing rating, or a slip, than a rating.

/// What codebooks use, with either sign. Of the other negative digits, any that stands alone is suspect too.
const CODES: [f64; 14] = [9., 66., 77., 88., 97., 98., 99., 777., 888., 997., 998., 999., 9999., 99999.];
/// How many different values are pointed out.
pub const MOST_NAMED: usize = 5;
/// Fewer values say nothing of a scale.
const FEWEST: usize = 4;
/// How many times the width of the middle 80% a value may lie outside of it.
const REACH: f64 = 3.0;
/// Whole ratings that nearly all agree still come from a scale of several points.
const NARROWEST_SCALE: f64 = 3.0;

/// Those of one item's values that lie far from the others, each once.
pub fn among(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let like_code =
        |value: f64| CODES.contains(&value.abs()) || (value.fract() == 0.0 && (-8.0..0.0).contains(&value));
    // A code can be frequent, so it is measured against the values that are none.
    let others: Vec<f64> = values.iter().copied().filter(|&value| !like_code(value)).collect();
    if others.len() < FEWEST {
        return Vec::new();
    }
    let (lowest, highest) = (others[0], others[others.len() - 1]);
    let trimmed = others.len().div_ceil(10);
    let (low, high) = (others[trimmed], others[others.len() - 1 - trimmed]);
    let whole = others.iter().all(|value| value.fract() == 0.0);
    let width = if whole { (high - low).max(NARROWEST_SCALE) } else { high - low };
    let is_slip = |value: f64| width > 0.0 && (low - value).max(value - high) > REACH * width;
    values.dedup();
    // On a scale from −3 to 3, the negative points lead up to the others without a gap.
    let is_code = |value: f64| {
        let gap = values.iter().filter(|&&other| other.abs() < value.abs() || !like_code(other));
        let gap = gap.map(|other| (other - value).abs()).fold(f64::INFINITY, f64::min);
        let outside = value < lowest || value > highest;
        outside && gap >= 2.0 && gap >= (highest - lowest) / 4.0
    };
    let suspect = |&value: &f64| is_slip(value) || (like_code(value) && is_code(value));
    values.iter().copied().filter(suspect).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(ordinary: &[f64], more: &[f64]) -> Vec<f64> {
        among(ordinary.iter().chain(more).copied())
    }

    #[test]
    fn codes_and_slips_are_found_however_often_they_occur() {
        let likert = [1., 2., 3., 3., 4., 4., 5., 5., 6., 6., 7., 7.];
        for odd in [-99., -9., -1., 9., 99., 999., 55., 1250.] {
            assert_eq!(with(&likert, &[odd]), [odd]);
        }
        assert_eq!(with(&likert, &[-99.; 30]), [-99.]);
        assert_eq!(with(&likert, &[-99., -98., 999.]), [-99., -98., 999.]);
        assert_eq!(with(&[0., 20., 35., 50., 80., 100.], &[-99., 999.]), [-99., 999.]);
    }

    #[test]
    fn the_ends_of_ordinary_scales_are_not() {
        assert_eq!(with(&[0., 1., 1., 2., 3.], &[-3., -2., -1.]), [0.; 0]);
        assert_eq!(with(&[7.; 30], &[1., 6.]), [0.; 0]);
        assert_eq!(with(&[2., 4., 5., 7., 8.], &[9.]), [0.; 0]);
        assert_eq!(with(&[5., 20., 35., 50., 80., 91.], &[66., 99.]), [0.; 0]);
    }
}
