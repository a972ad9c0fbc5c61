//! Corrections for the number of tests.

/// Each p times the number of tests, up to 1.
pub fn bonferroni(p: &[f64]) -> Vec<f64> {
    p.iter().map(|one| (one * p.len() as f64).min(1.0)).collect()
}

/// Holm's step-down p values, in the order given.
pub fn holm(p: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p.len()).collect();
    order.sort_by(|&a, &b| p[a].total_cmp(&p[b]));
    let (mut corrected, mut floor) = (vec![1.0; p.len()], 0.0_f64);
    for (passed, index) in order.into_iter().enumerate() {
        floor = floor.max(p[index] * (p.len() - passed) as f64).min(1.0);
        corrected[index] = floor;
    }
    corrected
}
