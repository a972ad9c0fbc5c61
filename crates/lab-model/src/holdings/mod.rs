//! What is loaded, excluded and refused.
//!
//! Only the loads are stored, with the experimenter's corrections and choices. The runs, the refusals, the duplicates
//! and the report are worked out from those after each change, so nothing can linger from data that has gone.

mod choices;
mod collection;
mod load;
mod tables;

use std::rc::Rc;

use affectarium_analysis::{Error, Options, Report};

pub use choices::Choice;
use choices::Choices;
pub use collection::{Change, Collection, Loaded, NoTable};
pub use load::{Load, Place};
pub use tables::{Correction, Table};

/// Some data, the choices made about it, and what follows from the two.
struct Analysis<O> {
    collection: Rc<Collection<O>>,
    choices: Choices,
    options: Options,
    report: Result<Rc<Report>, Error>,
}

impl<O> Analysis<O> {
    fn new(collection: Rc<Collection<O>>, choices: Choices) -> Self {
        let mut analysis =
            Self { collection, choices, options: Options::default(), report: Err(Error::NoData) };
        analysis.refresh();
        analysis
    }

    fn refresh(&mut self) {
        let (options, report) = self.choices.analyse(self.collection.intake());
        self.options = options;
        self.report = report.map(Rc::new);
    }
}

/// People's data, and perhaps a simulated sample in front of it. The two never mix.
///
/// `O` says where a piece can be had again, for a replay.
pub struct Holdings<O> {
    own: Analysis<O>,
    sample: Option<Analysis<O>>,
}

impl<O> Default for Holdings<O> {
    fn default() -> Self {
        Self { own: Analysis::new(Rc::default(), Choices::default()), sample: None }
    }
}

impl<O: Clone> Holdings<O> {
    fn shown(&self) -> &Analysis<O> {
        self.sample.as_ref().unwrap_or(&self.own)
    }

    /// The data on show.
    pub fn collection(&self) -> &Rc<Collection<O>> {
        &self.shown().collection
    }

    /// The choices that apply to the study on show.
    pub fn options(&self) -> &Options {
        &self.shown().options
    }

    /// Its report, or why there is none.
    pub fn report(&self) -> Result<Rc<Report>, Error> {
        self.shown().report.clone()
    }

    /// Whether a sample is on show.
    pub fn shows_sample(&self) -> bool {
        self.sample.is_some()
    }

    /// Whether the experimenter has loaded anything, be it on show or behind a sample.
    pub fn has_own_data(&self) -> bool {
        !self.own.collection.loads().is_empty()
    }

    /// Whether closing the page would lose exclusions that were made by hand in that data.
    pub fn has_exclusions(&self) -> bool {
        self.own.choices.has_exclusions()
    }

    /// Takes in a load. A sample makes way.
    pub fn add(&mut self, load: Load<O>) -> Change {
        self.sample = None;
        let change = Rc::make_mut(&mut self.own.collection).add(load);
        self.own.refresh();
        change
    }

    /// Takes out one of the experimenter's [loads](Collection::loads).
    pub fn remove(&mut self, index: usize) {
        Rc::make_mut(&mut self.own.collection).remove(index);
        self.own.refresh();
    }

    /// Reads one of the experimenter's [tables](Collection::tables) in another way.
    pub fn correct(&mut self, table: &Table, correction: Correction) -> Result<(), NoTable> {
        let outcome = Rc::make_mut(&mut self.own.collection).correct(table, correction);
        self.own.refresh();
        outcome
    }

    /// Puts a sample in front of the experimenter's data.
    pub fn show_sample(&mut self, sample: Rc<Collection<O>>) {
        self.sample = Some(Analysis::new(sample, Choices::for_sample()));
    }

    /// Goes back to the experimenter's data, as it was left.
    pub fn close_sample(&mut self) {
        self.sample = None;
    }

    /// Makes a choice about the data on show.
    pub fn choose(&mut self, choice: Choice) {
        let shown = self.sample.as_mut().unwrap_or(&mut self.own);
        shown.choices.make(choice, shown.collection.intake());
        shown.refresh();
    }
}
