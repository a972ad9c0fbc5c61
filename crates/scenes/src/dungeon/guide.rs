//! Finds the way onward, for the game's hints and for bots.

use super::game::Game;
use super::geometry::Tile;
use super::map::{Content, Feature};

/// The next thing to do on the way out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Errand {
    /// What to go to: a sword, a lever, an enemy, a chest or the exit.
    pub goal: Feature,
    /// The tiles to walk over, from the goal back to the next step. It may cross logs and brambles.
    pub route: Vec<Tile>,
}

impl Game {
    /// The nearest thing that the hero must do to get out.
    pub fn errand(&self) -> Option<Errand> {
        self.exit_errand().or_else(|| self.nearest_errand(false))
    }

    pub(super) fn exit_errand(&self) -> Option<Errand> {
        let route = self.route_to(|tile| self.feature(tile) == Feature::Exit)?;
        Some(Errand { goal: Feature::Exit, route })
    }

    /// The nearest sword, lever or enemy that is still to be dealt with; for the `curious`, chests too.
    pub(super) fn nearest_errand(&self, curious: bool) -> Option<Errand> {
        let armed = self.hero.sword.is_some();
        let mut goals = self.ground.like(None);
        for prop in self.props.iter().filter(|prop| prop.used.is_none()) {
            let wanted = match prop.feature {
                Feature::Sword => !armed,
                Feature::Chest(content) => curious || (!armed && content == Content::Sword),
                Feature::Lever(_) => true,
                _ => false,
            };
            goals.set(prop.tile, wanted.then_some(prop.feature));
        }
        for enemy in self.enemies.iter().filter(|enemy| armed && enemy.is_alive()) {
            goals.set(
                enemy.at.tile(),
                Some(Feature::Enemy { species: enemy.species, stronger: enemy.stronger }),
            );
        }
        let route = self.route_to(|tile| goals.get(tile).flatten().is_some())?;
        Some(Errand { goal: goals.get(*route.first()?)??, route })
    }

    pub(super) fn route_to(&self, goal: impl Fn(Tile) -> bool) -> Option<Vec<Tile>> {
        let open = |tile| match self.feature(tile) {
            Feature::Log => true,
            Feature::Bramble => self.hero.sword.is_some(),
            feature => feature.is_open(),
        };
        self.ground.route(self.hero.at.tile(), open, goal)
    }
}
