//! The social model: each row of its table, liking, the theory of mind, saving, and what must always hold.

use affectarium_emotion::Face;
use affectarium_emotion::social::Emotion::{self, *};
use affectarium_emotion::social::{
    Effect, Event, EventId, Feeling, MAX_OPEN_PROSPECTS, Resource, Settings, SocialError, Society, Who,
};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;

const ANN: Who = Who(0);
const BOB: Who = Who(1);
const CY: Who = Who(2);
const GOLD: Resource = Resource(0);

/// Three strangers who all care about gold.
fn town() -> Society {
    let mut town = Society::default();
    town.resource("gold");
    for name in ["Ann", "Bob", "Cy"] {
        let who = town.add(name);
        town.set_weight(who, GOLD, 0.8).unwrap();
    }
    town
}

fn gold(who: Who, change: f64) -> Effect {
    Effect::outcome(who, GOLD, change)
}

fn felt(town: &Society, who: Who) -> Vec<Emotion> {
    let mut emotions: Vec<_> = town.feelings(who).unwrap().iter().map(|it| it.emotion).collect();
    emotions.sort();
    emotions
}

fn feeling(town: &Society, who: Who, emotion: Emotion) -> Option<Feeling> {
    town.feelings(who).unwrap().into_iter().find(|it| it.emotion == emotion)
}

fn lead(town: &Society, who: Who) -> (Emotion, Option<Who>) {
    town.strongest(who).unwrap().map(|it| (it.emotion, it.toward)).unwrap()
}

#[test]
fn an_outcome_brings_joy_or_distress_by_weight_times_change() {
    for (change, emotion) in [(0.1, Joy), (-0.1, Distress)] {
        let mut town = town();
        let event = town.tell(Event::new(&[gold(ANN, change)]).seen_by(&[BOB])).unwrap();
        let [only] = town.feelings(ANN).unwrap()[..] else { panic!("{:?}", felt(&town, ANN)) };
        assert_eq!((only.emotion, only.event, only.resource), (emotion, event, Some(GOLD)));
        // 0.8 × 0.1 is what is felt at half strength.
        assert!((only.intensity - 0.5).abs() < 1e-12);
        assert_eq!(felt(&town, BOB), []);
    }
}

#[test]
fn a_prospect_brings_hope_or_fear_and_its_end_one_of_four() {
    for (change, came, before, after) in [
        (0.5, 0.5, Hope, vec![Joy, Satisfaction]),
        (-0.5, -0.5, Fear, vec![Distress, FearsConfirmed]),
        (0.5, 0.0, Hope, vec![Disappointment]),
        (-0.5, 0.0, Fear, vec![Relief]),
        (-0.5, -0.1, Fear, vec![Distress, Relief]),
    ] {
        let mut town = town();
        let offer = town.tell(Event::new(&[Effect::prospect(ANN, GOLD, change, 0.6)])).unwrap();
        assert_eq!(felt(&town, ANN), [before]);
        let effects = Vec::from_iter((came != 0.0).then(|| gold(ANN, came)));
        town.tell(Event::new(&effects).settles(offer)).unwrap();
        assert_eq!(felt(&town, ANN), after);
        assert_eq!(lead(&town, ANN).0.face(), after.last().unwrap().face());
    }
}

#[test]
fn anothers_outcome_is_felt_by_liking() {
    for (liking, change, emotion) in
        [(0.6, 0.5, HappyFor), (0.6, -0.5, Pity), (-0.6, 0.5, Resentment), (-0.6, -0.5, Gloating)]
    {
        let mut town = town();
        town.set_liking(ANN, BOB, liking).unwrap();
        let mut unseen = town.clone();
        town.tell(Event::new(&[gold(BOB, change)]).seen_by(&[ANN, CY])).unwrap();
        assert_eq!((felt(&town, ANN), lead(&town, ANN).1), (vec![emotion], Some(BOB)));
        assert_eq!(felt(&town, CY), [], "a stranger");
        unseen.tell(Event::new(&[gold(BOB, change)])).unwrap();
        assert_eq!(felt(&unseen, ANN), []);
    }
}

#[test]
fn an_act_is_judged_by_what_it_does_to_others() {
    for (change, actor, onlooker, object) in [
        (0.5, Pride, Admiration, [Joy, Admiration, Gratitude]),
        (-0.5, Shame, Reproach, [Distress, Reproach, Anger]),
    ] {
        let mut town = town();
        town.tell(Event::new(&[gold(BOB, change)]).by(ANN).seen_by(&[CY])).unwrap();
        assert_eq!((felt(&town, ANN), felt(&town, CY)), (vec![actor], vec![onlooker]));
        assert_eq!((felt(&town, BOB), lead(&town, BOB)), (object.into(), (object[2], Some(ANN))));
        assert_eq!(lead(&town, CY).1, Some(ANN));
    }
    let mut town = town();
    town.tell(Event::new(&[gold(ANN, 0.5)]).by(ANN).seen_by(&[BOB])).unwrap();
    assert_eq!((felt(&town, ANN), felt(&town, BOB)), (vec![Joy], vec![]), "it does nothing to others");
}

#[test]
fn ones_own_act_with_its_outcome_is_a_compound_that_leads_its_parts() {
    for (change, all) in [(0.5, [Joy, Pride, Gratification]), (-0.5, [Distress, Shame, Remorse])] {
        let mut town = town();
        town.tell(Event::new(&[gold(ANN, change), gold(BOB, change)]).by(ANN)).unwrap();
        assert_eq!((felt(&town, ANN), lead(&town, ANN).0), (all.into(), all[2]));
        let shown = town.affect(ANN).unwrap().emotions;
        assert!(
            all[..2].iter().all(|part| 0.0 < shown[part.name()] && shown[part.name()] < shown[all[2].name()])
        );
    }
}

#[test]
fn an_event_may_say_how_praiseworthy_it_is() {
    let (mut excused, mut lie) = (town(), town());
    excused.tell(Event::new(&[gold(BOB, -0.5)]).by(ANN).praise(0.0)).unwrap();
    assert_eq!((felt(&excused, ANN), felt(&excused, BOB)), (vec![], vec![Distress]));
    lie.tell(Event::new(&[]).by(ANN).to(BOB).praise(-0.8)).unwrap();
    assert_eq!((felt(&lie, ANN), felt(&lie, BOB)), (vec![Shame], vec![Reproach]));
}

#[test]
fn meeting_someone_strongly_liked_or_disliked_is_felt_once() {
    for (liking, emotions) in [(0.9, vec![Love]), (-0.9, vec![Hate]), (0.5, vec![])] {
        let mut town = town();
        town.set_liking(ANN, BOB, liking).unwrap();
        for (seconds, emotions) in [(0.0, &emotions), (60.0, &vec![]), (600.0, &emotions)] {
            town.advance(seconds).unwrap();
            town.tell(Event::new(&[]).by(BOB).to(ANN)).unwrap();
            assert_eq!((&felt(&town, ANN), felt(&town, BOB)), (emotions, vec![]));
        }
    }
}

#[test]
fn there_are_22_emotions_and_each_has_a_face() {
    assert_eq!(Emotion::ALL.len(), 22);
    assert!(Emotion::ALL.iter().all(|it| it.face() != Face::Neutral && json!(it) == it.name()));
}

#[test]
fn gratitude_and_anger_change_liking_and_so_what_follows() {
    for (change, later) in [(0.5, Pity), (-0.5, Gloating)] {
        let mut town = town();
        town.tell(Event::new(&[gold(ANN, change)]).by(BOB).seen_by(&[CY])).unwrap();
        assert!(town.liking(ANN, BOB).unwrap() * change > 0.1);
        assert_eq!([town.liking(BOB, ANN), town.liking(CY, BOB)], [Ok(0.0), Ok(0.0)]);
        town.advance(60.0).unwrap();
        town.tell(Event::new(&[gold(BOB, -0.5)]).seen_by(&[ANN])).unwrap();
        assert_eq!(felt(&town, ANN), [later]);
    }
}

#[test]
fn pity_follows_a_wrong_belief_until_it_is_unlearnt() {
    let mut town = town();
    town.set_weight(BOB, GOLD, 0.0).unwrap();
    town.set_liking(ANN, BOB, 0.6).unwrap();
    let mut pities = Vec::new();
    for _ in 0..40 {
        town.tell(Event::new(&[gold(BOB, -0.2)]).seen_by(&[ANN])).unwrap();
        assert_eq!(felt(&town, BOB), [], "he doesn't mind");
        pities.extend(feeling(&town, ANN, Pity));
        town.advance(60.0).unwrap();
    }
    assert!((pities[0].belief.unwrap() - 0.65).abs() < 1e-12, "she takes him to be like herself");
    assert!(pities.len() < 40 && pities.is_sorted_by(|a, b| a.intensity > b.intensity));
    let minds = |who| town.theory(who, BOB).unwrap().posterior("minds gold", &[]).unwrap()[0];
    assert!(minds(ANN) < 0.01 && minds(CY) > 0.6, "only those who saw it have learnt");
}

#[test]
fn someone_harmed_or_helped_twice_expects_it_of_that_person_alone() {
    for (change, emotion, state) in [(-0.3, Fear, 1), (0.3, Hope, 0)] {
        let mut town = town();
        let approached = |town: &mut Society, by| {
            town.advance(200.0).unwrap();
            town.tell(Event::new(&[]).by(by).to(ANN)).unwrap();
            feeling(town, ANN, emotion).map(|it| it.toward)
        };
        town.tell(Event::new(&[gold(ANN, change)]).by(BOB)).unwrap();
        assert_eq!(approached(&mut town, BOB), None);
        town.tell(Event::new(&[gold(ANN, change)]).by(BOB)).unwrap();
        assert_ne!(lead(&town, ANN).0, emotion, "what has happened comes first");
        assert_eq!(approached(&mut town, CY), None);
        assert_eq!(approached(&mut town, BOB), Some(Some(BOB)));
        let chance = town.theory(ANN, BOB).unwrap().posterior("conduct", &[("target", "me")]).unwrap()[state];
        assert!((feeling(&town, ANN, emotion).unwrap().belief.unwrap() - chance).abs() < 1e-12);
    }
}

#[test]
fn a_reputation_is_learnt_from_what_is_done_to_others() {
    let mut town = town();
    for _ in 0..8 {
        town.tell(Event::new(&[gold(CY, -0.3)]).by(BOB).seen_by(&[ANN])).unwrap();
    }
    town.advance(200.0).unwrap();
    town.tell(Event::new(&[]).by(BOB).to(ANN)).unwrap();
    assert_eq!(
        town.affect(ANN).unwrap().why.unwrap(),
        "Ann fears the next move of Bob, and is 79% sure that it will harm."
    );
}

#[test]
fn emotions_halve_and_the_mood_outlasts_them() {
    let mut town = town();
    for _ in 0..5 {
        town.tell(Event::new(&[gold(ANN, -0.5)]).by(BOB)).unwrap();
    }
    let (anger, mood) = (feeling(&town, ANN, Anger).unwrap().intensity, town.mood(ANN).unwrap());
    assert!(mood.pleasure < -0.3 && mood.arousal > 0.0);
    town.advance(4.0).unwrap();
    assert!((feeling(&town, ANN, Anger).unwrap().intensity - anger / 2.0).abs() < 1e-12);
    town.advance(56.0).unwrap();
    assert_eq!(felt(&town, ANN), []);
    assert!((town.mood(ANN).unwrap().pleasure - mood.pleasure / 2.0).abs() < 1e-12);
    let affect = town.affect(ANN).unwrap();
    assert!(affect.valence.unwrap() < -0.15 && affect.why.unwrap().contains("bad mood"));
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let (mut town, nobody) = (town(), Who(9));
    let errors = [
        town.tell(Event::new(&[gold(ANN, 1.0), gold(nobody, 1.0)])).map(drop),
        town.tell(Event::new(&[gold(ANN, 1.0)]).seen_by(&[nobody])).map(drop),
        town.tell(Event::new(&[Effect::outcome(ANN, Resource(3), 1.0)])).map(drop),
        town.tell(Event::new(&[gold(ANN, f64::NAN)])).map(drop),
        town.tell(Event::new(&[Effect::prospect(ANN, GOLD, 1.0, 1.5)])).map(drop),
        town.tell(Event::new(&[]).by(ANN).praise(2.0)).map(drop),
        town.tell(Event::new(&[]).settles(EventId(1))).map(drop),
        town.set_weight(ANN, GOLD, -1.0),
        town.set_liking(ANN, ANN, 1.0),
        town.set_liking(ANN, nobody, 1.0),
        town.advance(-1.0),
    ];
    assert!(errors.iter().all(Result::is_err), "{errors:?}");
    assert_eq!(
        errors[4].clone().unwrap_err().to_string(),
        "a certainty must be a number from 0 to 1, not 1.5"
    );
    assert_eq!(town, self::town());
    let mut settings = Settings::default();
    settings.half_life_seconds = 0.0;
    assert!(matches!(Society::new(settings), Err(SocialError::Range { name: "half_life_seconds", .. })));
}

#[test]
fn prospects_that_are_never_settled_are_forgotten_in_the_end() {
    let mut town = town();
    for _ in 0..=MAX_OPEN_PROSPECTS {
        town.tell(Event::new(&[Effect::prospect(ANN, GOLD, 0.5, 0.5)])).unwrap();
    }
    for (event, is_kept) in [(1, false), (2, true)] {
        town.tell(Event::new(&[]).settles(EventId(event))).unwrap();
        assert_eq!(feeling(&town, ANN, Disappointment).is_some(), is_kept);
    }
}

/// Tells an event of any shape, with numbers from the tiny to the largest allowed.
fn anything(town: &mut Society, random: &mut Pcg64, told: u32) {
    let mut below = |count: u32| random.next_u32() % count;
    let sizes = [0.0, 1e-300, 0.01, 0.3, 1.0, 1e12];
    let effects = Vec::from_iter((0..below(4)).map(|_| {
        let change = sizes[below(6) as usize] * [1.0, -1.0][below(2) as usize];
        Effect::prospect(Who(below(3)), Resource(below(2)), change, [0.0, 0.4, 1.0, 1.0][below(4) as usize])
    }));
    let mut event = Event::new(&effects).seen_by(&[ANN, BOB, CY, ANN]);
    [event.by, event.to] = [(); 2].map(|()| Some(Who(below(4))).filter(|who| who.0 < 3));
    event.settles = (told > 0 && below(3) == 0).then(|| EventId(told - below(told.min(4))));
    event.praise = (below(5) == 0).then(|| f64::from(below(3)) - 1.0);
    town.advance([0.0, 0.5, 5.0, 1e9][(below(16) as usize).min(4) % 4]).unwrap();
    town.tell(event).unwrap();
}

#[test]
fn whatever_happens_numbers_stay_in_range_nobody_pities_a_stranger_and_a_saved_society_goes_on_the_same() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..40 {
        let (mut town, mut random) = (town(), Pcg64::seed_from_u64(seed));
        town.resource("{them}");
        town.set_liking(ANN, BOB, [-1.0, 0.0, 1.0][seed as usize % 3]).unwrap();
        for told in 0..60 {
            let mut restored: Society = serde_json::from_str(&json!(town).to_string()).unwrap();
            let before = town.clone();
            anything(&mut restored, &mut random.clone(), told);
            anything(&mut town, &mut random, told);
            assert_eq!(restored, town);
            for who in [ANN, BOB, CY] {
                let (mood, affect) = (town.mood(who).unwrap(), town.affect(who).unwrap());
                let liking = town.liking(who, Who((who.0 + 1) % 3)).unwrap();
                assert!(
                    [mood.pleasure, mood.arousal, mood.dominance, liking].iter().all(|it| it.abs() <= 1.0)
                );
                assert!(affect.emotions.values().all(|it| (0.0..=1.0).contains(it)));
                for feeling in town.feelings(who).unwrap() {
                    seen.insert(feeling.emotion);
                    let sentence = town.explain(who, &feeling).unwrap();
                    assert!(
                        !sentence.contains("  ") && !sentence.contains(" ,") && !sentence.contains(" ."),
                        "{sentence}"
                    );
                    assert!((0.0..=1.0).contains(&feeling.intensity) && feeling.toward != Some(who));
                    if feeling.event.0 == told + 1 && [Pity, HappyFor].contains(&feeling.emotion) {
                        assert!(before.liking(who, feeling.toward.unwrap()).unwrap() > 0.0);
                    }
                }
            }
        }
    }
    assert_eq!(seen.len(), 22);
}

#[test]
fn a_stored_society_opens_and_a_damaged_one_is_refused() {
    let stored = include_str!("../../../tests/samples/v1/society.json");
    let town: Society = serde_json::from_str(stored).unwrap();
    assert_eq!(lead(&town, ANN), (Anger, Some(BOB)));
    assert_eq!(json!(town), serde_json::from_str::<serde_json::Value>(stored).unwrap());
    for (place, value, cause) in [
        ("/version", json!(2), "version 1, not 2"),
        ("/characters/0/relations/0/with", json!(7), "no character 7"),
        ("/characters/0/relations/0/conduct/me/chances", json!([2, 2]), "don't add up"),
        ("/characters/0/feelings/0/intensity", json!(3), "an intensity"),
        ("/characters/0/seconds", json!(1e6), "seconds"),
        ("/open/0/1/0/who", json!(7), "no character 7"),
    ] {
        let mut damaged = json!(town);
        *damaged.pointer_mut(place).unwrap() = value;
        let error = serde_json::from_value::<Society>(damaged).unwrap_err().to_string();
        assert!(error.contains(cause), "{place}: {error}");
    }
}
