//! The line's rules and conditions. The program's tests run the reference traces.

use affectarium_emotion::{Expression, Unit};
use affectarium_scenes::Seed;
use affectarium_scenes::line::{
    self, Action, BeatKind, Expect, Faces, LineFile, LineRecord, LineSettings, Outcome, RandomFaces,
    ScriptError, Standing, Table,
};

fn cast() -> Vec<String> {
    (0..18).map(|index| format!("Person {index}")).collect()
}

fn lines(settings: LineSettings, faces: Faces, count: u64) -> Vec<LineRecord> {
    (0..count).map(|seed| line::play(&settings, &cast(), faces, Seed(seed))).collect()
}

fn standings(records: &[LineRecord]) -> impl Iterator<Item = &Standing> {
    records.iter().flat_map(|record| &record.beats).flat_map(|beat| &beat.line)
}

#[test]
fn conditions_differ_in_the_faces_shown_alone() {
    let acore = lines(LineSettings::default(), Faces::Acore, 50);
    for faces in [Faces::Neutral, Faces::Random] {
        let mut other = lines(LineSettings::default(), faces, 50);
        assert_ne!(other, acore);
        let people = other.iter_mut().flat_map(|record| &mut record.beats).flat_map(|beat| &mut beat.line);
        people.for_each(|person| person.shown = person.face);
        assert_eq!(other, acore);
    }
}

#[test]
fn control_is_neutral_and_random_is_uniform_over_four() {
    let control = lines(LineSettings::default(), Faces::Neutral, 20);
    assert!(standings(&control).all(|person| person.shown == Expression::Neutral));
    let random = lines(LineSettings::default(), Faces::Random, 300);
    let total = standings(&random).count() as f64;
    for face in [Expression::Joy, Expression::Hope, Expression::Fear, Expression::Distress] {
        let share = standings(&random).filter(|person| person.shown == face).count() as f64 / total;
        assert!((share - 0.25).abs() < 0.015, "{face}: {share}");
    }
}

#[test]
fn random_faces_can_wait_for_a_change() {
    let settings = LineSettings { random_faces: RandomFaces::OnChange, ..LineSettings::default() };
    for record in lines(settings, Faces::Random, 30) {
        for pair in record.beats.windows(2) {
            for after in &pair[1].line {
                let before = pair[0].line.iter().find(|before| before.id == after.id).unwrap();
                assert!(before.face != after.face || before.shown == after.shown);
            }
        }
    }
}

#[test]
fn lines_have_the_documented_liveliness() {
    let all = lines(LineSettings { min_passes: 0, ..LineSettings::default() }, Faces::Acore, 4000);
    let mean = |count: fn(&LineRecord) -> u32| f64::from(all.iter().map(count).sum::<u32>()) / 4000.0;
    assert!((mean(LineRecord::passes) - 2.9).abs() < 0.1);
    assert!((mean(LineRecord::protests) - 1.2).abs() < 0.1);
    assert!((mean(|record| u32::from(record.passes() < 2)) - 0.125).abs() < 0.025);
    let winners =
        || standings(&all).filter(|it| it.action == Action::Pass && it.outcome == Some(Outcome::Won));
    let joyful = winners().filter(|winner| winner.face == Expression::Joy).count();
    assert!(joyful as f64 / winners().count() as f64 > 0.99);
}

#[test]
fn dull_lines_are_redrawn_and_nobody_stands_twice() {
    let records = lines(LineSettings::default(), Faces::Acore, 200);
    assert!(records.iter().any(|record| record.redraws > 0));
    for record in records {
        assert!(record.passes() >= 2);
        let names: std::collections::BTreeSet<_> = record.people.iter().map(|member| &member.name).collect();
        assert_eq!(names.len(), 6);
    }
}

#[test]
fn remarks_come_in_the_three_situations() {
    for record in lines(LineSettings::default(), Faces::Acore, 50) {
        let said = |text: &str| {
            let records = std::slice::from_ref(&record);
            standings(records).filter(|person| person.remark.as_deref() == Some(text)).count()
        };
        let people = record.beats.iter().flat_map(|beat| &beat.line);
        let won = people.filter(|it| it.action == Action::Pass && it.outcome == Some(Outcome::Won)).count();
        assert_eq!(said("Can I get a copy of Destiny?"), 6);
        assert_eq!(said("Stop! Where are you going? You shall not pass!"), record.passes() as usize);
        assert_eq!(said("Not fair! I will get back at you!"), won);
    }
}

#[test]
fn graded_faces_stay_within_full_strength() {
    let records = lines(LineSettings { graded: true, ..LineSettings::default() }, Faces::Acore, 20);
    let totals: Vec<f64> =
        standings(&records).map(|person| person.blend.unwrap().each().iter().map(|it| it.1).sum()).collect();
    assert!(totals.iter().all(|total| (0.0..=1.0 + 1e-12).contains(total)));
    assert!(totals.iter().any(|total| (0.2..0.8).contains(total)));
}

#[test]
fn verify_names_the_first_beat_that_differs() {
    let settings = LineSettings::default();
    let json = serde_json::to_string(&line::play(&settings, &cast(), Faces::Random, Seed(7))).unwrap();
    let mut record: LineRecord = serde_json::from_str(&json).unwrap();
    let verify = |record: &LineRecord| line::play(&settings, &cast(), Faces::Random, Seed(7)).compare(record);
    assert_eq!(verify(&record), Ok(()));
    record.beats.pop();
    assert_eq!(verify(&record).unwrap_err().at, format!("beat {}", record.beats.len() + 1));
    record.beats[2].line[1].shown = Expression::Neutral;
    assert_eq!(verify(&record).unwrap_err().at, "beat 3");
}

#[test]
fn a_script_without_enough_draws_is_refused() {
    let script = serde_json::from_str(r#"{"weights": [[1, 1, 1], [0, 0, 1]], "draws": []}"#).unwrap();
    assert_eq!(line::trace(&script), Err(ScriptError::OutOfDraws(0)));
}

#[test]
fn shuffled_faces_keep_their_amount_and_rate_but_not_their_owner() {
    let (acore, shuffled) = (
        lines(LineSettings::default(), Faces::Acore, 300),
        lines(LineSettings::default(), Faces::Shuffled, 300),
    );
    let sequences = |records: &[LineRecord]| -> Vec<Vec<Expression>> {
        let of = |record, id| standings(record).filter(|it| it.id == id).map(|it| it.shown).collect();
        records.chunks(1).flat_map(|record| (0..6).map(move |id| of(record, id))).collect()
    };
    let (own, dealt) = (sequences(&acore), sequences(&shuffled));
    for (own, dealt) in own.chunks(6).zip(dealt.chunks(6)) {
        let follows = |id: usize, other: usize| dealt[id].iter().zip(&own[other]).all(|(a, b)| a == b);
        assert!((0..6).all(|id| (0..6).any(|other| other != id && follows(id, other))));
    }
    let amount = |all: &[Vec<Expression>]| {
        all.iter().flatten().filter(|&&it| it != Expression::Neutral).count() as f64
    };
    let changes = |all: &[Vec<Expression>]| {
        all.iter().flat_map(|it| it.windows(2)).filter(|it| it[0] != it[1]).count() as f64
    };
    let ratios = [amount(&dealt) / amount(&own), changes(&dealt) / changes(&own)];
    assert!(ratios.iter().all(|ratio| (ratio - 1.0).abs() < 0.02), "{ratios:?}");
    let feeling = || standings(&shuffled).filter(|person| person.face != Expression::Neutral);
    let fitting =
        feeling().filter(|person| person.shown == person.face).count() as f64 / feeling().count() as f64;
    assert!(fitting < 0.2, "{fitting}");
}

#[test]
fn simulated_expectations_replace_the_tables() {
    let records =
        lines(LineSettings { expect: Expect::Simulated, ..LineSettings::default() }, Faces::Acore, 50);
    let setting_out =
        records.iter().flat_map(|record| &record.beats).filter(|beat| beat.beat == BeatKind::Intend);
    let mut passers = setting_out.flat_map(|beat| &beat.line).filter(|person| person.action == Action::Pass);
    let certainties =
        |person: &Standing| person.appraisals.iter().map(|it| it.certainty.get()).collect::<Vec<_>>();
    let first = certainties(passers.next().unwrap());
    assert!((0.5..0.95).contains(&first[2]) && first[0] < 0.9, "{first:?}");
    assert!(passers.all(|person| certainties(person) == first));
}

#[test]
fn fixed_weights_are_used_as_given() {
    let weights = vec![[0.2, 0.1, 0.9].map(Unit::clamped), [0.26, 0.17, 0.44].map(Unit::clamped)];
    let settings = LineSettings::default().with_file(&LineFile::new(Table::default(), weights.clone()));
    let record = line::play(&settings, &cast(), Faces::Acore, Seed(1));
    assert_eq!(record.people.iter().map(|member| member.weights).collect::<Vec<_>>(), weights);
    assert!((record.beats[0].line[1].emotions.hope - 0.209).abs() < 1e-12);
}

#[test]
fn a_participants_choices_are_obeyed_and_never_rewrite_the_past() {
    let settings = LineSettings { participant_place: Some(3), ..LineSettings::default() };
    let mut offers = Vec::new();
    for seed in 0..60 {
        let (mut choices, mut random) = (Vec::new(), Seed(seed).stream("test"));
        let play =
            |choices: &[Action]| line::play_with(&settings, &cast(), Faces::Random, Seed(seed), choices);
        while let (before, Some(offered)) = play(&choices) {
            let choice = if random.below(2) == 0 { offered } else { Action::Wait };
            choices.push(choice);
            offers.push(offered);
            let after = play(&choices).0;
            assert_eq!(
                (&after.people, &after.beats[..before.beats.len()]),
                (&before.people, &before.beats[..])
            );
            let player = after.beats[before.beats.len()].line.iter().find(|person| person.id == 2).unwrap();
            assert_eq!((player.action, player.shown), (choice, Expression::Neutral));
        }
        assert_eq!(play(&choices).0.beats.last().unwrap().line.len(), 1);
    }
    assert!(offers.contains(&Action::Pass) && offers.contains(&Action::Protest));
}
