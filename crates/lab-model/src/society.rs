//! The playground's three people, and what can be done among them.

use affectarium_emotion::social::{Effect, Event, EventId, Resource, Settings, SocialError, Society, Who};
use serde::{Deserialize, Serialize};

/// All that they gain and lose.
pub const MONEY: Resource = Resource(0);
/// Everyone.
pub const PEOPLE: [Who; 3] = [Who(0), Who(1), Who(2)];
/// Each deed takes this long.
const DEED_SECONDS: f64 = 4.0;

/// What one of them does, or what befalls them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    /// Gives the other money.
    Gives,
    /// Takes theirs.
    Steals,
    /// Comes up to them.
    Approaches,
    /// May win.
    Bets,
    /// Gains by chance, which settles their bet if they have one.
    Wins,
    /// Loses by chance, likewise.
    Loses,
    /// Lets a minute pass.
    Waits,
}

/// How they begin, and all that has happened. The rest follows from these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Town {
    /// How much each cares about money.
    pub weights: [f64; 3],
    /// How each likes each at first.
    pub likes: [[f64; 3]; 3],
    /// What was done, by whom and to whom.
    pub deeds: Vec<(Deed, Who, Who)>,
}

impl Default for Town {
    /// The third likes the second, and not the first.
    fn default() -> Self {
        Self { weights: [0.8; 3], likes: [[0.0; 3], [0.0, 0.0, 0.5], [-0.4, 0.5, 0.0]], deeds: Vec::new() }
    }
}

impl Town {
    /// As things stand after its deeds.
    pub fn society(&self, names: [&str; 3]) -> Result<Society, SocialError> {
        let mut society = Society::new(Settings::default())?;
        society.resource("money");
        names.iter().for_each(|name| _ = society.add(name));
        for (who, (weight, likes)) in PEOPLE.into_iter().zip(self.weights.into_iter().zip(self.likes)) {
            society.set_weight(who, MONEY, weight)?;
            for (other, liking) in PEOPLE.into_iter().zip(likes).filter(|it| it.0 != who) {
                society.set_liking(who, other, liking)?;
            }
        }
        let mut bets: Vec<(Who, EventId)> = Vec::new();
        for &(deed, by, to) in &self.deeds {
            society.advance(if deed == Deed::Waits { 60.0 } else { DEED_SECONDS })?;
            let money = |who, change| Effect::outcome(who, MONEY, change);
            let effects = match deed {
                Deed::Gives => vec![money(to, 0.5), money(by, -0.1)],
                Deed::Steals => vec![money(to, -0.5), money(by, 0.3)],
                Deed::Approaches => Vec::new(),
                Deed::Bets => vec![Effect::prospect(by, MONEY, 0.8, 0.5)],
                Deed::Wins => vec![money(by, 0.8)],
                Deed::Loses => vec![money(by, -0.5)],
                Deed::Waits => continue,
            };
            let mut event = Event::new(&effects).seen_by(&PEOPLE);
            match deed {
                Deed::Gives | Deed::Steals | Deed::Approaches => event = event.by(by).to(to),
                Deed::Wins | Deed::Loses => {
                    event.settles = bets.iter().position(|bet| bet.0 == by).map(|at| bets.remove(at).1)
                }
                Deed::Bets | Deed::Waits => {}
            }
            let id = society.tell(event)?;
            bets.extend((deed == Deed::Bets).then_some((by, id)));
        }
        Ok(society)
    }
}
