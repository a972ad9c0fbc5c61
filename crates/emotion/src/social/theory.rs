//! What one character believes of another. It is a small Bayesian network, of how the other treats people and what they mind about,
//! whose rows are kept only once something has been learnt.

use serde::{Deserialize, Serialize};

use super::Settings;
use crate::network::{Network, Node, Row, learn_row};

/// A prior is worth this many observations.
const EXPERIENCE: f64 = 2.0;
/// Someone whose weight for a resource is at least this is seen to mind what becomes of it.
pub(super) const SHOWS_FROM: f64 = 0.3;

/// One row of two states: "yes" and "no", or "helps" and "harms".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Belief {
    chances: [f64; 2],
    experience: f64,
}

impl Belief {
    pub const EVEN: Self = Self { chances: [0.5; 2], experience: EXPERIENCE };

    /// That a stranger minds about something, held by someone who gives it this weight themselves.
    pub fn projected(own_weight: f64, settings: &Settings) -> Self {
        let chance = 0.5 + settings.projection.get() * (own_weight - 0.5);
        Self { chances: [chance, 1.0 - chance], ..Self::EVEN }
    }

    /// That of the first state.
    pub fn chance(&self) -> f64 {
        self.chances[0]
    }

    /// `weight` is how much of an observation it is.
    pub fn learn(&mut self, is_first: bool, weight: f64, settings: &Settings) {
        learn_row(&mut self.chances, &mut self.experience, settings.fading.get(), (!is_first).into(), weight);
    }

    pub fn is_sound(&self) -> bool {
        let [first, second] = self.chances;
        first >= 0.0
            && second >= 0.0
            && (first + second - 1.0).abs() < 1e-6
            && self.experience.is_finite()
            && self.experience > 0.0
    }

    fn row(&self, given: &str, settings: &Settings) -> Row {
        Row {
            experience: self.experience,
            fading: settings.fading.get(),
            ..Row::new(&[given], &self.chances)
        }
    }
}

/// How someone treats the believer, and how they treat others.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Conduct {
    pub me: Belief,
    pub another: Belief,
}

impl Conduct {
    pub const UNKNOWN: Self = Self { me: Belief::EVEN, another: Belief::EVEN };

    pub fn learn(&mut self, helped: bool, was_me: bool, settings: &Settings) {
        let (met, other) =
            if was_me { (&mut self.me, &mut self.another) } else { (&mut self.another, &mut self.me) };
        met.learn(helped, 1.0, settings);
        other.learn(helped, settings.carry_over.get(), settings);
    }
}

/// The whole network. `minds` has a belief for each resource, by its name.
pub(super) fn network(conduct: Conduct, minds: &[(&str, Belief)], settings: &Settings) -> Network {
    let treats = vec![conduct.me.row("me", settings), conduct.another.row("another", settings)];
    let mut nodes = vec![
        Node::root("target", &["me", "another"], &[0.5; 2]),
        Node::new("conduct", &["helps", "harms"], &["target"], treats),
    ];
    for (resource, belief) in minds {
        let row = Row { given: Vec::new(), ..belief.row("", settings) };
        nodes.push(Node::new(&format!("minds {resource}"), &["yes", "no"], &[], vec![row]));
    }
    Network::new(nodes).expect("a society's beliefs are sound, and its resources have names of their own")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_kept_rows_learn_as_the_whole_network_does() {
        let (settings, mut conduct, mut minds) = (Settings::default(), Conduct::UNKNOWN, Belief::EVEN);
        let mut whole = network(conduct, &[("gold", minds)], &settings);
        for (helped, was_me) in [(false, true), (false, false), (true, false), (false, true), (true, true)] {
            conduct.learn(helped, was_me, &settings);
            minds.learn(helped, 1.0, &settings);
            let case = [("conduct", if helped { "helps" } else { "harms" })];
            let given = [("target", if was_me { "me" } else { "another" })];
            whole.learn_given(&case, &given, settings.carry_over.get()).unwrap();
            whole.learn(&[("minds gold", if helped { "yes" } else { "no" })]).unwrap();
            assert_eq!(network(conduct, &[("gold", minds)], &settings), whole);
        }
    }
}
