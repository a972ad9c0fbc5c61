//! Degenerate data gives a reason, never NaN or a panic.
#![cfg(not(target_arch = "wasm32"))]

use affectarium_stats::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn a_test_that_cannot_be_computed_says_why() {
    assert_eq!(paired_t(&[1.0], &[2.0]), Err(Undefined::TooFew { needed: 2, found: 1 }));
    assert_eq!(paired_t(&[1.0, 2.0], &[2.0, 3.0]), Err(Undefined::ConstantDifferences));
    assert_eq!(wilcoxon(&[1.0, 2.0], &[1.0, 2.0]), Err(Undefined::NoDifferences));
    assert_eq!(wilcoxon(&[1.0, 2.0], &[1.0]), Err(Undefined::Unpaired));
    assert_eq!(shapiro_wilk(&[0.1; 9]), Err(Undefined::NoVariance));
    assert_eq!(welch_t(&[1.0, 2.0], &[3.0]), Err(Undefined::SmallGroup { needed: 2, found: 1 }));
    assert_eq!(friedman(&[&[1.0, 2.0]]), Err(Undefined::OneCondition));
    assert_eq!(mean(&[1.0, f64::NAN]), Err(Undefined::OutOfRange));
    assert_eq!(exact_mann_whitney(9.0, 200, 200), Err(Undefined::TooMany));
    let twins = repeated_anova(&[&[1.0, 2.0, 4.0, 7.0], &[1.0, 2.0, 4.0, 7.0], &[3.0, 1.0, 5.0, 2.0]]);
    assert_eq!(twins.unwrap().mauchly, Err(Undefined::Singular));
}

#[test]
fn rounding_neither_breaks_a_tie_nor_makes_variance() {
    let (a, b) = ([14.0, 4.0, 20.0, 7.0, 11.0, 5.0], [13.0, 3.0, 19.0, 8.0, 9.0, 5.0]);
    let thirds = |sums: [f64; 6]| sums.map(|sum| sum / 3.0);
    assert_eq!(wilcoxon(&thirds(a), &thirds(b)), wilcoxon(&a, &b));
    assert_eq!(paired_t(&thirds(a)[..3], &thirds(b)[..3]), Err(Undefined::ConstantDifferences));
}

fn value() -> impl Strategy<Value = f64> {
    let odd = prop::sample::select(vec![0.0, 1e-300, 1e-9, 1.0 + 1e-10, 1e49, -1e300, f64::NAN]);
    prop_oneof![20 => (1..4).prop_map(f64::from), 1 => odd]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn every_result_is_finite(rows in prop::collection::vec([value(), value(), value()], 0..7)) {
        let [a, b, c] = [0, 1, 2].map(|column| rows.iter().map(|row| row[column]).collect::<Vec<_>>());
        let all: [&[f64]; 3] = [&a, &b, &c];
        let t = [paired_t(&a, &b), welch_t(&a, &b)]
            .map(|test| test.map(|it| (it, it.interval(), it.effect(), it.equivalence(0.3, 0.05))));
        let chi = [friedman(&all), kruskal_wallis(&all)].map(|test| test.map(|it| (it, it.effect())));
        let f = (repeated_anova(&all).map(|it| (it, it.test.effect())), welch_anova(&all).map(|it| (it, it.effect())));
        let ranks = (wilcoxon(&a, &b), mann_whitney(&a, &b), kendall_tau_b(&a, &b));
        let printed = format!("{:?}", (mean(&a), median(&a), spread(&a), shapiro_wilk(&a), t, chi, f, ranks));
        prop_assert!(!printed.contains("NaN") && !printed.contains("inf"), "{printed}");
    }
}
