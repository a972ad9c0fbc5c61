//! A study in the words of a paper. Each sentence follows from the study file or the data, and the rest is a gap.

mod design;
mod materials;
mod measures;
mod method;
mod plan;
mod preregistration;
mod procedure;

use affectarium_study::Bundle;

use crate::catalogue::Catalogue;
pub use preregistration::Preregistration;

/// A study that is to be run, or has been.
struct Writer<'a> {
    catalogue: &'a Catalogue,
    is_past: bool,
    /// Whether a collector gave out the orders, which the study file may leave open.
    was_balanced: bool,
}

impl<'a> Writer<'a> {
    /// Nothing for a table of ratings.
    fn bundle(&self) -> Option<&'a Bundle> {
        self.catalogue.bundle.as_deref()
    }

    /// A verb in the right tense, from its past and its infinitive.
    fn verb(&self, past: &str, infinitive: &str) -> String {
        if self.is_past { past.into() } else { format!("will {infinitive}") }
    }

    fn was(&self) -> String {
        self.verb("was", "be")
    }

    fn were(&self) -> String {
        self.verb("were", "be")
    }
}

/// "a, b or c".
fn either(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
