//! The approximate intervals hold the true effect about as often as they claim, on data like a rating study's.

use affectarium_scenes::{Random, Seed};
use affectarium_stats::*;

const SAMPLES: u32 = 2000;

/// Three conditions' ratings on a seven-point scale, each `shift` above the one before.
fn ratings(n: usize, shift: f64, paired: bool, random: &mut Random) -> [Vec<f64>; 3] {
    let levels: Vec<f64> = (0..n).map(|_| random.normal()).collect();
    [0.0, 1.0, 2.0].map(|condition| {
        let rate = |&level: &f64| {
            4.0 + condition * shift + random.normal() + if paired { level } else { random.normal() }
        };
        levels.iter().map(rate).map(|latent| latent.round().clamp(1.0, 7.0)).collect()
    })
}

#[test]
fn rank_effects_intervals_cover() {
    type Estimate = fn(&[Vec<f64>; 3]) -> Computed<Effect>;
    let methods: [(&str, bool, Estimate); 5] = [
        ("Wilcoxon", true, |[a, b, _]| Ok(wilcoxon(a, b)?.effect)),
        ("Mann–Whitney", false, |[a, b, _]| Ok(mann_whitney(a, b)?.effect)),
        ("Kendall", true, |[a, b, _]| {
            Ok(kendall_tau_b(&a.iter().map(|&x| f64::from(x > 4.0)).collect::<Vec<_>>(), b)?.tau)
        }),
        ("Friedman", true, |[a, b, c]| Ok(friedman(&[a, b, c])?.effect())),
        ("Kruskal–Wallis", false, |[a, b, c]| Ok(kruskal_wallis(&[a, b, c])?.effect())),
    ];
    let random = &mut Seed(1).stream("coverage");
    for ((name, paired, estimate), (n, shift)) in
        methods.iter().flat_map(|it| [(12, 1.0), (27, 0.3)].map(|plan| (it, plan)))
    {
        let truth = estimate(&ratings(50_000, shift, *paired, random)).unwrap().size;
        let covers = |it: &Effect| it.interval.is_some_and(|it| it.low <= truth && truth <= it.high);
        let covered = (0..SAMPLES)
            .filter_map(|_| estimate(&ratings(n, shift, *paired, random)).ok())
            .filter(covers)
            .count();
        let share = covered as f64 / f64::from(SAMPLES);
        println!("{name}, n = {n}: {share}");
        assert!((0.935..0.999).contains(&share), "{name}, n = {n}: {share}");
    }
}

#[test]
fn bradley_terry_intervals_cover_when_each_person_has_tastes_of_their_own() {
    let random = &mut Seed(2).stream("coverage");
    let mut covers = || {
        let mut choices = Vec::new();
        for chooser in 0..24 {
            let liking = [(); 3].map(|()| 1.5 * random.normal());
            for turn in 0..12 {
                let mut pair = [turn % 3, (turn + 1) % 3];
                random.shuffle(&mut pair);
                let first_won = f64::from(liking[pair[0]] - liking[pair[1]] > random.normal());
                choices.push(Preference { chooser, pair, first_won });
            }
        }
        let Interval { low, high } = bradley_terry(3, &choices).unwrap().strengths[0].interval();
        low <= 0.0 && 0.0 <= high
    };
    let share = (0..SAMPLES).filter(|_| covers()).count() as f64 / f64::from(SAMPLES);
    assert!((0.935..0.975).contains(&share), "{share}");
}
