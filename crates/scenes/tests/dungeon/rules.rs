//! Tiny scenes, each with everything that happens in it.

use affectarium_emotion::Expression;
use affectarium_scenes::dungeon::{Attack, Content, DungeonSetup, Ending, Event, Input, Species, World};

use crate::setup;

const WAIT: Input = Input { x: 0, y: 0, attack: false, block: false, jump: false, interact: false };
const EAST: Input = Input { x: 1, ..WAIT };
const WEST: Input = Input { x: -1, ..WAIT };
const SOUTH: Input = Input { y: 1, ..WAIT };
const ATTACK: Input = Input { attack: true, ..WAIT };
const BLOCK: Input = Input { block: true, ..WAIT };
const JUMP: Input = Input { jump: true, ..WAIT };
const INTERACT: Input = Input { interact: true, ..WAIT };
const EXIT: Event = Event::Ended { ending: Ending::Exit };

struct Scene(World);

impl Scene {
    fn new(map: &str) -> Self {
        Self::tuned(map, |_| {})
    }

    fn tuned(map: &str, tune: impl FnOnce(&mut DungeonSetup)) -> Self {
        let mut setup = setup(map, 1);
        tune(&mut setup);
        Self(World::new(&setup).unwrap())
    }

    /// Holds an input for so many ticks, and gives all that happened.
    fn hold(&mut self, input: Input, ticks: u32) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..ticks {
            if self.0.game().ending().is_none() {
                self.0.step(input);
                events.extend(self.0.game().events());
            }
        }
        events
    }

    /// Holds an input until something happens.
    fn next(&mut self, input: Input) -> Vec<Event> {
        (0..1000).map(|_| self.hold(input, 1)).find(|events| !events.is_empty()).unwrap_or_default()
    }

    fn face(&self) -> Option<Expression> {
        self.0.shown().map(|feeling| feeling.face)
    }
}

fn seen(id: u32, kind: Species) -> Event {
    Event::EnemySeen { id, kind, stronger: false }
}

#[test]
fn a_lever_opens_its_door() {
    let mut scene = Scene::new("@.X.>\n#x");
    assert_eq!(scene.hold(EAST, 60), []);
    assert_eq!(scene.hold(INTERACT, 5), [Event::LeverPulled { id: 1001 }, Event::DoorOpened { id: 2 }]);
    assert_eq!(scene.hold(EAST, 60), [Event::RoomEntered { room: 2 }, EXIT]);
}

#[test]
fn a_bramble_needs_the_sword_and_a_log_a_jump() {
    let mut scene = Scene::new("!.@%._.>");
    assert_eq!(scene.hold(Input { attack: true, ..EAST }, 40), []);
    assert_eq!(scene.hold(WEST, 40), [Event::SwordTaken { id: 0 }]);
    assert_eq!(scene.hold(EAST, 60), []);
    assert_eq!(scene.hold(ATTACK, 10), [Event::Swung, Event::BrambleCut { id: 3 }]);
    assert_eq!(scene.hold(EAST, 120), []);
    assert_eq!(scene.hold(Input { jump: true, ..EAST }, 1), [Event::Jumped]);
    assert_eq!(scene.hold(EAST, 60), [EXIT]);
}

#[test]
fn a_jump_that_ends_on_a_log_does_not_trap_the_hero() {
    let mut scene = Scene::new("@_.>");
    assert_eq!(scene.hold(Input { jump: true, ..EAST }, 15), [Event::Jumped]);
    assert_eq!(scene.hold(WAIT, 60), []);
    assert!(scene.0.game().hero().on_log);
    assert_eq!(scene.hold(EAST, 60), [EXIT]);
}

#[test]
fn the_friends_fall_and_the_dummy_swings_back() {
    let mut scene = Scene::new(">f@!d");
    assert_eq!(scene.hold(EAST, 100), [Event::SwordTaken { id: 3 }, Event::FriendFell { id: 1 }]);
    for (guard, outcome) in [(BLOCK, Event::Blocked { id: 4 }), (WAIT, Event::Shoved { id: 4 })] {
        assert_eq!(scene.hold(ATTACK, 10), [Event::Swung, Event::DummyHit { id: 4 }]);
        assert_eq!(scene.hold(guard, 120), [outcome]);
    }
    assert_eq!((scene.0.game().hero().health, scene.face()), (1.0, None));
}

#[test]
fn the_first_chest_is_feared_and_its_sword_brings_relief() {
    let mut scene = Scene::new(">@.......S");
    assert_eq!((scene.hold(WAIT, 1), scene.face()), (vec![], None));
    assert_eq!(
        (scene.hold(EAST, 120), scene.face()),
        (vec![Event::ChestSeen { id: 9 }], Some(Expression::Fear))
    );
    assert_eq!(
        scene.hold(INTERACT, 120),
        [Event::ChestOpened { id: 9, content: Content::Sword, health: 1.0 }]
    );
    assert_eq!(scene.face(), Some(Expression::Relief));
    assert_eq!((scene.hold(WAIT, 1), scene.face()), (vec![], None));
}

#[test]
fn rocks_and_walls_block_sight_and_water_does_not() {
    for (map, events) in [(">@O.^", vec![]), (">@#.^", vec![]), (">@~.^", vec![Event::ChestSeen { id: 4 }])] {
        assert_eq!(Scene::new(map).hold(WAIT, 10), events);
    }
}

#[test]
fn a_rat_telegraphs_and_the_shield_or_a_jump_saves_the_hero() {
    let id = 1003;
    let mut scene = Scene::new(">\n@..r");
    assert_eq!(scene.next(WAIT), [Event::ChaseBegan { id }, seen(id, Species::Rat)]);
    let mut met = Vec::new();
    for _ in 0..8 {
        let [Event::WoundUp { attack, .. }] = scene.next(WAIT)[..] else { panic!("no wind-up") };
        assert_eq!(scene.hold(WAIT, 44), []);
        let attacked = Event::Attacked { id, attack };
        if attack == Attack::Swirl {
            assert_eq!(scene.hold(JUMP, 20), [Event::Jumped, attacked]);
        } else {
            assert_eq!(scene.hold(BLOCK, 20), [attacked, Event::Blocked { id }]);
        }
        met.push(attack);
    }
    assert!(met.contains(&Attack::Stab) && met.contains(&Attack::Swirl));
    assert_eq!(scene.0.game().hero().health, 1.0);
}

#[test]
fn the_shield_sends_a_bolt_back_and_the_last_defeat_opens_the_gate() {
    let (id, attack, kind) = (5, Attack::Bolt, Species::Beholder);
    let mut scene = Scene::tuned(">=@!.b", |setup| setup.settings.tuning.beholder_health = 2.0);
    assert_eq!(
        scene.hold(BLOCK, 200),
        [
            Event::ChaseBegan { id },
            seen(id, kind),
            Event::WoundUp { id, attack },
            Event::Attacked { id, attack },
            Event::Blocked { id },
            Event::EnemyHit { id, health: 0.0 },
            Event::EnemyDefeated { id, kind },
            Event::DoorOpened { id: 1 },
        ]
    );
}

#[test]
fn an_enemy_chases_around_a_wall_and_gives_up_without_sight() {
    let map = "r...@\n####.\n>....";
    let flee = |patience| {
        let mut scene = Scene::tuned(map, |setup| setup.settings.tuning.enemy_patience_seconds = patience);
        assert_eq!(scene.hold(SOUTH, 35), [Event::ChaseBegan { id: 0 }, seen(0, Species::Rat)]);
        assert_eq!(scene.hold(WEST, 45), []);
        (scene.next(WAIT), scene)
    };
    let (events, scene) = flee(10.0);
    assert!(matches!(events[..], [Event::WoundUp { id: 0, .. }]));
    assert_eq!(scene.0.game().place_of(0).tile().y, 2);
    let (events, mut scene) = flee(1.5);
    assert_eq!((events, scene.hold(WAIT, 300)), (vec![Event::ChaseEnded { id: 0 }], vec![]));
    assert_eq!(scene.0.game().place_of(0).tile().x, 0);
}

#[test]
fn only_a_healing_checkpoint_heals_and_only_once() {
    for (checkpoint, healed) in [('c', 0.85), ('H', 1.0)] {
        let mut scene = Scene::new(&format!(">@.....{checkpoint}...\n#^########^"));
        scene.hold(INTERACT, 1);
        assert_eq!(scene.0.game().hero().health, 0.85);
        assert!(scene.hold(EAST, 200).contains(&Event::CheckpointReached { id: 7 }));
        assert_eq!(scene.0.game().hero().health, healed);
        scene.hold(INTERACT, 1);
        let wounded = scene.0.game().hero().health;
        scene.hold(WEST, 90);
        assert!(wounded < healed && scene.0.game().hero().at.x < 8.0);
        assert_eq!(scene.0.game().hero().health, wounded);
    }
}

#[test]
fn death_returns_the_hero_to_the_checkpoint_with_his_memories() {
    let (id, kind) = (14, Species::Beholder);
    let mut scene = Scene::tuned(">@!..c........b", |setup| setup.settings.tuning.beholder_damage = 1.0);
    assert_eq!(scene.hold(EAST, 60), [Event::SwordTaken { id: 2 }, Event::CheckpointReached { id: 5 }]);
    assert_eq!(
        scene.hold(EAST, 122),
        [seen(id, kind), Event::ChaseBegan { id }, Event::WoundUp { id, attack: Attack::Bolt }]
    );
    assert_eq!(scene.hold(ATTACK, 10), [Event::Swung, Event::EnemyHit { id, health: 0.917 }]);
    assert_eq!(
        scene.next(WAIT),
        [
            Event::Attacked { id, attack: Attack::Bolt },
            Event::HeroHit { id, kind, damage: 1.0, health: 0.0 },
            Event::HeroDied { id }
        ]
    );
    let learnt = scene.0.mind().beliefs().unwrap();
    assert!(learnt.enemies["beholder"][3] > 0.6);
    assert_eq!(scene.next(EAST), [Event::Respawned]);
    let game = scene.0.game();
    assert_eq!((game.hero().at.tile().x, game.hero().health, game.enemies()[0].health), (5, 1.0, 1.0));
    assert_eq!(scene.0.mind().beliefs(), Some(learnt));
}

#[test]
fn a_fatal_trap_teaches_only_about_chests() {
    let mut scene = Scene::tuned(">@^", |setup| setup.settings.tuning.trap_damage = 1.0);
    let before = scene.0.mind().beliefs().unwrap();
    assert_eq!(
        scene.hold(INTERACT, 200),
        [
            Event::ChestOpened { id: 2, content: Content::Trap, health: 0.0 },
            Event::HeroDied { id: 2 },
            Event::Respawned
        ]
    );
    let after = scene.0.mind().beliefs().unwrap();
    assert!(after.chest < before.chest && after.enemies == before.enemies);
}
