//! Sending bots through a study, for a forecast or for a sample to look around in.

use std::rc::Rc;

use affectarium_analysis::{Assumptions, Simulation, StatedEffect, Work};
use affectarium_study::check::Ready;
use affectarium_study::format::Condition;

use crate::data::Data;
use crate::forecast::Forecast;
use crate::state::{Job, Lab};
use crate::{address, site_studies};

const SAMPLE_SIZE: u32 = 24;
/// How much higher the sample's first condition is rated.
const SAMPLE_EFFECT: f64 = 0.8;

/// How far a simulation goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// It ends with the last participant.
    Sample,
    /// It goes on to estimate the planned tests' power.
    Power,
}

pub async fn simulate(
    job: &Job,
    study: Rc<Ready>,
    assumptions: Assumptions,
    extent: Extent,
) -> Result<Forecast, String> {
    let unfit = |error| format!("The study can't be simulated: {error}.");
    let mut simulation = Simulation::new(&study, &assumptions).map_err(unfit)?;
    // A second one gives any participant's log again, so that none has to be kept.
    let again = Rc::new(Simulation::new(&study, &assumptions).map_err(unfit)?);
    let mut data = Data::default();
    while let Some(work) = simulation.step().map_err(unfit)? {
        if let Work::Log(log) = work {
            data.add_simulated(&log, &again);
        } else if extent == Extent::Sample {
            break;
        }
        let done = match extent {
            Extent::Sample => data.origins.len() as f64 / f64::from(assumptions.participants),
            Extent::Power => simulation.progress(),
        };
        job.pace(done).await?;
    }
    Ok(Forecast { study, assumptions, document: simulation.document(), data: data.into() })
}

pub fn stated(condition: &Condition, size: f64) -> StatedEffect {
    StatedEffect { item: None, condition: condition.id.clone(), size }
}

/// Loads a simulated sample of one of this site's studies, and shows its results.
pub fn sample(lab: &Lab, name: String) {
    lab.work("Simulating participants", async move |job| {
        let study = site_studies::of_site(&name).await?;
        let favoured = study.bundle.study.conditions.first();
        let mut assumptions = Assumptions::default();
        assumptions.participants = SAMPLE_SIZE;
        assumptions.effects.extend(favoured.map(|condition| stated(condition, SAMPLE_EFFECT)));
        job.lab.adopt(simulate(job, study.into(), assumptions, Extent::Sample).await?.data);
        address::go_to("results");
        Ok(String::new())
    });
}
