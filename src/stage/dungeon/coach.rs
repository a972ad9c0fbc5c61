//! Teaches the controls when each is needed, and shows a lost player the way. It reads only the game, so it
//! says the same under every mind, and it never speaks of the hero's feelings.

use affectarium_scenes::dungeon::{
    Conduct, Content, Ending, Errand, Event, Feature, Game, Point, Stance, TICKS_PER_SECOND,
};

use super::input::Action;

/// Without progress for this long, the way onward is marked.
const LOST_TICKS: u32 = 8 * TICKS_PER_SECOND;
const NEWS_TICKS: u32 = 150;
const TRAIL_TILES: usize = 8;

/// A line of advice: the id of its words, and the button that `{key}` in them stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint(pub &'static str, pub Option<Action>);

#[derive(Debug, Default)]
pub struct Coach {
    dummy_hit: bool,
    chest_opened: bool,
    blocks: u32,
    defeats: u32,
    progress: u32,
    news: Option<(u32, &'static str)>,
    errand: Option<Errand>,
    errand_until: u32,
}

impl Coach {
    pub fn note(&mut self, tick: u32, event: Event) {
        self.dummy_hit |= matches!(event, Event::DummyHit { .. });
        self.chest_opened |= matches!(event, Event::ChestOpened { .. });
        self.blocks += u32::from(matches!(event, Event::Blocked { .. }));
        self.defeats += u32::from(matches!(event, Event::EnemyDefeated { .. }));
        let news = match event {
            Event::FriendFell { .. } => "news.friends",
            Event::SwordTaken { .. } => "news.sword",
            Event::DoorOpened { .. } => "news.door",
            Event::CheckpointReached { .. } => "news.checkpoint",
            Event::ChestOpened { content: Content::Sword, .. } => "news.better_sword",
            Event::ChestOpened { content: Content::Potion, .. } => "news.potion",
            Event::ChestOpened { content: Content::Trap, .. } => "news.trap",
            Event::EnemyHit { .. }
            | Event::HeroHit { .. }
            | Event::BrambleCut { .. }
            | Event::ChestSeen { .. } => {
                return self.progress = tick;
            }
            _ => return,
        };
        (self.progress, self.news) = (tick, Some((tick, news)));
    }

    /// Looks for the way onward, a few times a second.
    pub fn survey(&mut self, game: &Game) {
        if game.tick() >= self.errand_until {
            (self.errand, self.errand_until) = (game.errand(), game.tick() + 15);
        }
    }

    /// The id of its words, and how many monsters are left in the room.
    pub fn objective(&self, game: &Game) -> (&'static str, usize) {
        let left = game.enemies_left(game.hero().room);
        let id = match self.errand.as_ref().map(|errand| errand.goal) {
            Some(Feature::Sword | Feature::Chest(_)) => "goal.sword",
            Some(Feature::Lever(_)) => "goal.lever",
            Some(Feature::Enemy { .. }) if left > 0 => "goal.monsters",
            Some(Feature::Enemy { .. }) => "goal.room",
            _ => "goal.exit",
        };
        (id, left)
    }

    /// The next few tiles of the way, if the player seems lost.
    pub fn trail(&self, game: &Game) -> Vec<Point> {
        let lost = game.tick() - self.progress > LOST_TICKS && game.sightings().is_empty();
        let route = self.errand.iter().filter(|_| lost).flat_map(|errand| errand.route.iter().rev());
        route.take(TRAIL_TILES).map(|tile| tile.centre()).collect()
    }

    pub fn hint(&self, game: &Game) -> Option<Hint> {
        let say = |text| Some(Hint(text, None));
        match (game.ending(), game.hero().stance) {
            (Some(Ending::Exit), _) => return say("news.exit"),
            (Some(Ending::TimeLimit), _) => return say("news.time"),
            (_, Stance::Fallen) => return say("news.fallen"),
            _ => {}
        }
        let news = self.news.filter(|(tick, _)| game.tick() - tick < NEWS_TICKS);
        self.urgent_lesson(game).or(news.and_then(|(_, text)| say(text))).or_else(|| self.lesson(game))
    }

    fn urgent_lesson(&self, game: &Game) -> Option<Hint> {
        let press = |id| Some(Hint(id, Some(Action::Interact)));
        let swings_back =
            game.props().iter().any(|prop| prop.feature == Feature::Dummy && prop.used.is_some());
        let any = |wanted: fn(Conduct) -> bool| game.enemies().iter().any(|enemy| wanted(enemy.conduct));
        match game.within_reach().map(|prop| prop.feature) {
            Some(Feature::Lever(_)) => press("hint.lever"),
            Some(_) => press("hint.chest"),
            None if swings_back && self.blocks == 0 => Some(Hint("hint.swings", Some(Action::Block))),
            None if self.blocks < 3 && self.defeats > 0 && any(|it| matches!(it, Conduct::WindingUp(_))) => {
                Some(Hint("hint.block", Some(Action::Block)))
            }
            None if self.defeats == 0 && any(|it| it != Conduct::Lurking) && game.hero().sword.is_some() => {
                Some(Hint("hint.attack", Some(Action::Attack)))
            }
            None => None,
        }
    }

    fn lesson(&self, game: &Game) -> Option<Hint> {
        let hero = game.hero();
        let near = |feature, range| {
            let standing = game.props().iter().filter(|prop| prop.feature == feature && prop.used.is_none());
            standing.into_iter().any(|prop| hero.at.distance(prop.tile.centre()) < range)
        };
        let ahead = |feature| {
            let route = self.errand.iter().flat_map(|errand| errand.route.iter().rev().take(3));
            route.into_iter().any(|&tile| game.map().feature(tile) == feature)
        };
        Some(if near(Feature::Bramble, 2.4) && hero.sword.is_none() {
            Hint("hint.unarmed", None)
        } else if near(Feature::Bramble, 2.4) && ahead(Feature::Bramble) {
            Hint("hint.brambles", Some(Action::Attack))
        } else if ahead(Feature::Log) {
            Hint("hint.jump", Some(Action::Jump))
        } else if near(Feature::Dummy, 3.5) && hero.sword.is_some() && !self.dummy_hit {
            Hint("hint.dummy", Some(Action::Attack))
        } else if !self.chest_opened && game.sightings().iter().any(|seen| game.enemy(seen.id).is_none()) {
            Hint("hint.approach", None)
        } else if near(Feature::Gate, 2.5) {
            Hint("hint.gate", None)
        } else if hero.sword.is_none() && hero.at.distance(hero.checkpoint) < 2.5 {
            Hint("hint.walk", Some(Action::Right))
        } else {
            return None;
        })
    }
}

#[cfg(test)]
mod tests {
    use affectarium_scenes::dungeon::{Bot, Input, Skill, World};
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::super::animation::tests::setup;
    use super::*;

    const LEVEL: &str = include_str!("../../../static/maps/chests-first.txt");

    #[wasm_bindgen_test(unsupported = test)]
    fn the_first_room_teaches_every_control() {
        let setup = setup(LEVEL);
        let (mut world, mut bot) = (World::new(&setup).unwrap(), Bot::new(Skill::Novice, setup.seed));
        let (mut coach, mut taught) = (Coach::default(), Vec::new());
        while world.game().hero().room == 1 {
            world.step(bot.input(world.game()));
            let game = world.game();
            game.events().iter().for_each(|&event| coach.note(game.tick(), event));
            coach.survey(game);
            taught.extend(coach.hint(game).and_then(|hint| hint.1));
        }
        for action in [Action::Right, Action::Attack, Action::Block, Action::Jump, Action::Interact] {
            assert!(taught.contains(&action), "{action:?}");
        }
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn a_player_who_gets_nowhere_is_shown_the_way() {
        let mut world = World::new(&setup(LEVEL)).unwrap();
        let mut coach = Coach::default();
        coach.survey(world.game());
        assert_eq!((coach.objective(world.game()).0, coach.trail(world.game())), ("goal.sword", vec![]));
        (0..=LOST_TICKS).for_each(|_| world.step(Input::default()));
        let end = coach.trail(world.game()).last().unwrap().tile();
        assert_eq!(world.game().map().feature(end), Feature::Sword);
    }
}
