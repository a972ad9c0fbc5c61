use affectarium_emotion::social::Emotion;
use affectarium_lab_model::society::{Deed, PEOPLE, Town};

fn leading(deeds: &[Deed]) -> [Option<Emotion>; 3] {
    let town =
        Town { deeds: deeds.iter().map(|&deed| (deed, PEOPLE[0], PEOPLE[1])).collect(), ..Town::default() };
    let society = town.society(["Ann", "Bob", "Cy"]).unwrap();
    PEOPLE.map(|who| society.strongest(who).unwrap().map(|feeling| feeling.emotion))
}

#[test]
fn what_the_playground_suggests_trying_comes_true() {
    use Deed::*;
    assert_eq!(leading(&[]), [None; 3]);
    assert_eq!(leading(&[Steals])[1], Some(Emotion::Anger));
    assert_eq!(leading(&[Steals, Steals, Waits, Approaches])[1], Some(Emotion::Fear));
    assert_eq!(leading(&[Bets, Wins])[0], Some(Emotion::Joy));
    assert_eq!(leading(&[Bets, Loses])[0], Some(Emotion::Disappointment));
    assert_eq!(leading(&[Loses])[2], Some(Emotion::Gloating));
}
