//! A study's events as JSON Lines, for a model that runs elsewhere.

use std::collections::BTreeMap;

use affectarium_emotion::Affect;
use affectarium_scenes::dungeon::{TICKS_PER_SAMPLE, TICKS_PER_SECOND};
use affectarium_scenes::plot::{Character, Event};
use serde::Serialize;

use super::{Engine, Take, Timeline};
use crate::Bundle;
use crate::format::Condition;
use crate::log::ModelFault;

/// A hero's mind is recorded only at samples, so its answer to an event is up to this many seconds later.
const MIND_LAG: f64 = (TICKS_PER_SAMPLE as f64 - 0.5) / TICKS_PER_SECOND as f64;

#[derive(Serialize)]
struct Line<'a> {
    stimulus: &'a str,
    #[serde(flatten)]
    event: &'a Event,
    /// On a stimulus's first line.
    #[serde(skip_serializing_if = "Option::is_none")]
    characters: Option<&'a [Character]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    felt: Option<BTreeMap<&'a str, Affect>>,
}

impl Bundle {
    /// A line for each event of each stimulus. A scene without fixed stimuli gives one sample. With a condition, only
    /// its scenes are listed, and each line also says what everyone then feels.
    #[doc(hidden)]
    pub async fn events(
        &self,
        condition: Option<&Condition>,
        engine: &mut impl Engine,
    ) -> Result<String, String> {
        let mut lines = String::new();
        for take in self.takes(1)? {
            let timeline = match condition {
                Some(condition) if !take.step.is_shown_in(condition) => continue,
                Some(condition) => Some(felt(&take, condition, engine).await?),
                None => None,
            };
            let lag = condition.and_then(Condition::mind_file).map_or(0.0, |_| MIND_LAG);
            let plot = take.plot()?;
            for (index, event) in plot.events().enumerate() {
                let felt = timeline.as_ref().map(|timeline| {
                    let ids = plot.characters.iter().map(|character| character.id.as_str());
                    let after = |id| timeline.after(id, event.id, event.seconds + lag);
                    ids.map(|id| (id, after(id).map(|it| it.cue.affect.clone()).unwrap_or_default()))
                        .collect()
                });
                let characters = (index == 0).then_some(&*plot.characters);
                let line = Line { stimulus: &take.staging.name, event, characters, felt };
                lines += &(serde_json::to_string(&line).map_err(|error| error.to_string())? + "\n");
            }
        }
        Ok(lines)
    }
}

async fn felt(take: &Take<'_>, condition: &Condition, engine: &mut impl Engine) -> Result<Timeline, String> {
    let study = &take.staging.bundle.study;
    let performance = take.performer(condition)?.perform(engine).await;
    let Some(ModelFault { seconds, message, line }) = performance.fault else {
        return Ok(Timeline::new(&performance.cues, &study.emotions));
    };
    let model = study.script_of(condition).unwrap_or(&condition.id);
    let line = line.map(|line| format!(": line {line}")).unwrap_or_default();
    Err(format!("{model}{line}: {message} ({seconds:.1} s into {})", take.staging.name))
}
