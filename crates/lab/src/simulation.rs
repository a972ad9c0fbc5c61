//! Sending bots through a study, for a forecast or for a sample to look around in.

use std::rc::Rc;

use affectarium_analysis::{Assumptions, Simulation, StatedEffect, Work};
use affectarium_lab_model::holdings::Load;
use affectarium_study::check::Ready;
use affectarium_study::format::Condition;
use affectarium_web::browser::sandbox::Sandbox;

use crate::forecast::Forecast;
use crate::origin::Origin;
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
    let mut load = Load::default();
    let (mut participant, mut engine) = (0, Sandbox::default());
    while let Some(work) = simulation.step_with(&mut engine).await.map_err(unfit)? {
        if let Work::Log(log) = work {
            load.add_simulated(&log, Origin::Simulated { simulation: again.clone(), participant });
            participant += 1;
        } else if extent == Extent::Sample {
            break;
        }
        let done = match extent {
            Extent::Sample => f64::from(participant) / f64::from(assumptions.participants),
            Extent::Power => simulation.progress(),
        };
        job.pace(done).await?;
    }
    Ok(Forecast { study, assumptions, document: simulation.document(), data: Rc::new(load.into()) })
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
        let forecast = simulate(job, study.into(), assumptions, Extent::Sample).await?;
        job.lab.change(|state| state.holdings.show_sample(forecast.data));
        address::go_to("results");
        Ok(String::new())
    });
}
