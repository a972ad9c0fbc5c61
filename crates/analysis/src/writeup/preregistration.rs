//! A preregistration, under AsPredicted's headings and in their order.

use affectarium_study::check::Ready;

use super::Writer;
use crate::document::{Block, Document, Section};
use crate::{Assumptions, Error, Simulation, StatedEffect};

/// Where a power curve is centred when the study plans no number.
const USUAL_SAMPLE: u32 = 30;

/// What a study file commits to. Its power is estimated in small steps, so that a page can show progress.
pub struct Preregistration(Simulation);

impl Preregistration {
    /// With no `effects`, the first condition has the study's smallest effect of interest, or else 0.5.
    pub fn new(study: &Ready, effects: &[StatedEffect]) -> Result<Self, Error> {
        let participants = study.bundle.study.analysis.participants.unwrap_or(USUAL_SAMPLE);
        let assumptions = Assumptions { participants, effects: effects.into(), ..Assumptions::default() };
        Simulation::new(study, &assumptions).map(Self)
    }

    /// Does a few milliseconds of work, and gives the share that is done. `None` once all is.
    pub fn step(&mut self) -> Option<f64> {
        self.0.sample_power()
    }

    /// The preregistration, with the power as estimated so far.
    pub fn document(&self) -> Document {
        let catalogue = self.0.catalogue();
        let writer = Writer { catalogue, is_past: false, was_balanced: false };
        let (gap, text) = (|words: &str| Block::Gap(words.into()), |words: &str| Block::Text(words.into()));
        let planned = catalogue.plan.participants;
        let size = match planned {
            Some(count) => {
                Block::Text(format!("Recruitment will go on until {count} participants have finished."))
            }
            None => gap("the number of participants. Set “Participants to finish” in the analysis plan"),
        };
        let hash = writer.bundle().map(|bundle| bundle.hash()).unwrap_or_default();
        let fingerprint = format!(
            "The study “{}”, with its texts, models and analysis plan, has the SHA-256 hash {hash}. Each participant's log records the hash of the study that they took.",
            catalogue.id
        );
        let parts = [
            ("Data collection", vec![gap("whether any data have been collected for this study")]),
            (
                "Hypothesis",
                vec![gap("the main question, and what you predict"), Block::Text(writer.design_sentence())],
            ),
            ("Dependent variables", writer.measures()),
            ("Conditions", [writer.design(), writer.materials()].concat()),
            ("Analyses", writer.tests()),
            ("Outliers and exclusions", writer.planned_exclusions()),
            ("Sample size", [vec![size], self.0.power_statement(planned)].concat()),
            ("Other", vec![text(&fingerprint), gap("anything else that you wish to register")]),
        ];
        let section = |((title, blocks), number): ((&str, Vec<Block>), u32)| Section {
            blocks,
            ..Section::new(format!("{number}. {title}"))
        };
        Document {
            title: format!("Preregistration: {}", catalogue.title),
            notices: Vec::new(),
            sections: parts.into_iter().zip(1..).map(section).collect(),
        }
    }
}
