//! What a simulation says about a study that has not been run.

use affectarium_stats as stats;
use serde_json::{Value, json};

use super::Simulation;
use super::power::{Curve, TARGET};
use crate::document::{Block, Document, Section, plot};
use crate::methods::method;
use crate::{apa, counted, pairs};

const NOTICE: &str = "SIMULATED DATA. A program gave these answers from the stated effects, so they are no evidence about people.";

impl Simulation {
    fn notices(&self) -> Vec<String> {
        [NOTICE.into()].into_iter().chain(self.failures()).collect()
    }

    /// The shortest, median and longest run.
    fn minutes(&self) -> Option<[f64; 3]> {
        let all = || self.minutes.iter().copied();
        Some([all().reduce(f64::min)?, stats::median(&self.minutes).ok()?, all().reduce(f64::max)?])
    }

    fn visible(&self) -> Vec<([&str; 2], f64)> {
        let conditions: Vec<&str> = self.catalogue.condition_ids().collect();
        let compared = pairs(&conditions).zip(&self.differences).filter(|(_, [_, all])| *all > 0);
        compared.map(|((a, b), [differing, all])| ([*a, *b], *differing as f64 / *all as f64)).collect()
    }

    /// The duration, the visible differences, the power curves and the faces at each kind of event, from the work done so far.
    pub fn document(&self) -> Document {
        let mut stated = Section::new("What was assumed");
        let symbol = if self.catalogue.within { "dz" } else { "d" };
        let effects = self.effects.iter().map(|it| {
            vec![it.condition.clone(), it.item.clone().unwrap_or("every rating".into()), apa::two(it.size)]
        });
        stated.table(
            "Stated effects, against a condition with none",
            &["Condition", "Question", symbol],
            effects,
        );
        if self.assumed {
            stated.add(Block::Note, "No effect was stated, so the first condition got the study's smallest effect of interest, or else 0.5.");
        }
        let mut length = Section::new("How long it takes");
        if let Some([least, median, most]) = self.minutes() {
            let runs = counted(self.minutes.len(), "simulated participant");
            length.add(
                Block::Text,
                format!(
                    "The median of {runs} was {median:.1} minutes, with a range of {least:.1} to {most:.1}."
                ),
            );
            length.add(Block::Note, "Bots read 240 words a minute and play at three levels of skill. Time a few people before you set the pay.");
        }
        let mut visible = Section::new("How often the conditions look different");
        let rows =
            self.visible().into_iter().map(|(pair, share)| vec![pair.join(" vs "), apa::percent(share)]);
        visible.table(
            "Each scene, replayed under both conditions",
            &["Conditions", "Time with a different face"],
            rows,
        );
        if self.differences.iter().any(|[_, compared]| *compared == 0) {
            visible.add(Block::Note, "Conditions that share no scene have no common moments to compare.");
        }
        let mut sections = vec![stated, length, visible, self.power_section()];
        let mut notices = self.notices();
        notices.extend(self.repertoire.notice(&self.visible()));
        sections.extend(self.repertoire.section(&self.visible()));
        sections.retain(|section| !section.blocks.is_empty());
        Document { title: format!("Simulation: {}", self.catalogue.title), notices, sections }
    }

    fn power_section(&self) -> Section {
        let (power, mut section) = (&self.power, Section::new("Power"));
        if power.curves.is_empty() {
            section.add(
                Block::Text,
                "The study has no test of a rating between conditions, so there is no power curve.",
            );
            return section;
        }
        let unplanned = if self.catalogue.plan.primary.is_empty() {
            " The study file plans no test, so this is a t test of its first rating."
        } else {
            ""
        };
        section.add(Block::Text, format!("Each test was run on {} simulated samples of each size. The noncentral t gives the exact power of one t test, as a check.{unplanned}", power.samples));
        for curve in &power.curves {
            let test = method(curve.planned.kind()).naming().name;
            let title = format!("{}: {test}, {}", curve.planned.item, curve.title);
            let mut lines = vec![("as planned", power.simulated(curve, true))];
            lines.extend(power.is_corrected().then(|| ("uncorrected", power.simulated(curve, false))));
            lines.extend(curve.effect.map(|effect| ("noncentral t", power.exact(effect))));
            section.add(Block::Heading, &title);
            section.blocks.extend(self.advice(curve).map(Block::Text));
            section.blocks.push(Block::Figures(vec![plot::power(&title, &power.sizes, &lines)]));
            let head: Vec<&str> =
                ["Participants"].into_iter().chain(lines.iter().map(|line| line.0)).collect();
            let row = |(index, size): (usize, &u32)| {
                [size.to_string()]
                    .into_iter()
                    .chain(lines.iter().map(|line| apa::bounded(line.1[index], 3)))
                    .collect()
            };
            section.table("Power by number of participants", &head, power.sizes.iter().enumerate().map(row));
        }
        section
    }

    /// For a preregistration: the effects assumed, and each test's power with `planned` participants.
    pub(crate) fn power_statement(&self, planned: Option<u32>) -> Vec<Block> {
        let power = &self.power;
        if power.curves.is_empty() || self.catalogue.plan.primary.is_empty() {
            return vec![Block::Gap("why that number is enough".into())];
        }
        let symbol = if self.catalogue.within { "dz" } else { "d" };
        let stated = self.effects.iter().filter(|it| it.size != 0.0).map(|it| {
            let item = it.item.as_ref().map(|item| format!(" on {item}")).unwrap_or_default();
            format!("{symbol} = {} for {}{item}", it.size, it.condition)
        });
        let stated = Some(apa::listed(&Vec::from_iter(stated))).filter(|it| !it.is_empty());
        let lead = format!(
            "Power was estimated from {} simulated samples, assuming {}:",
            power.samples,
            stated.map_or("no effect".into(), |it| format!("an effect of {it}, and none elsewhere"))
        );
        let index = planned.and_then(|planned| power.sizes.iter().rposition(|&size| size <= planned));
        let line = |curve: &Curve| {
            let outcome = match (index, power.needed_by_simulation(curve)) {
                _ if curve.effect == Some(0.0) => "no difference is assumed".into(),
                (Some(index), _) => {
                    format!(
                        "power {} with {} participants",
                        apa::bounded(power.simulated(curve, true)[index], 2),
                        power.sizes[index]
                    )
                }
                (None, Some(needed)) => format!("power .80 with about {needed} participants"),
                (None, None) => "power stays below .80".into(),
            };
            format!(
                "{}, {}, {}: {outcome}.",
                curve.planned.item,
                method(curve.planned.kind()).naming().name,
                curve.title
            )
        };
        vec![
            Block::Text(lead),
            Block::List(power.curves.iter().map(line).collect()),
            Block::Gap("why you assume this effect".into()),
        ]
    }

    fn advice(&self, curve: &Curve) -> Option<String> {
        let power = &self.power;
        let Some(effect) = curve.effect else {
            let target = TARGET * 100.0;
            return Some(match power.needed_by_simulation(curve) {
                Some(size) => {
                    format!("For {target:.0}% power as planned, this test needs about {size} participants.")
                }
                None => format!(
                    "With the stated effects, this test stays below {target:.0}% power up to {} participants.",
                    power.sizes.last()?
                ),
            });
        };
        let Some(alone) = power.needed(effect, false) else {
            return Some(
                "Next to no difference was stated here, so the curve shows the rate of false positives."
                    .into(),
            );
        };
        let corrected = power.needed(effect, true).filter(|_| power.is_corrected());
        let corrected =
            corrected.map(|n| format!(", or {n} at the correction's strictest level")).unwrap_or_default();
        Some(format!(
            "For {:.0}% power at an effect of {}, a t test needs {alone} participants{corrected}.",
            TARGET * 100.0,
            apa::fixed(effect, 3).trim_end_matches('0').trim_end_matches('.')
        ))
    }

    /// The numbers of [`Simulation::document`].
    pub fn to_json(&self) -> Value {
        let power = &self.power;
        let curve = |curve: &Curve| {
            json!({
                "item": curve.planned.item,
                "test": curve.planned.kind(),
                "conditions": curve.conditions,
                "effect": curve.effect,
                "participants": power.sizes,
                "as_planned": power.simulated(curve, true),
                "uncorrected": power.simulated(curve, false),
                "noncentral_t": curve.effect.map(|effect| power.exact(effect)),
                "needed_as_planned": power.needed_by_simulation(curve),
                "needed_uncorrected": curve.effect.and_then(|effect| power.needed(effect, false)),
                "needed_corrected": curve.effect.and_then(|effect| power.needed(effect, true)),
            })
        };
        json!({
            "format": "affectarium-simulation",
            "version": 1,
            "simulated": true,
            "notices": self.notices(),
            "study": self.catalogue.id,
            "participants": self.minutes.len(),
            "effects": self.effects.iter().map(|it| json!({ "item": it.item, "condition": it.condition, "size": it.size })).collect::<Value>(),
            "minutes": self.minutes().map(|[least, median, most]| json!({ "least": least, "median": median, "most": most })),
            "visibly_different": self.visible().into_iter().map(|(pair, share)| (pair.join(" vs "), share)).collect::<Value>(),
            "expression": self.repertoire.to_json(&self.visible()),
            "power_samples": power.samples,
            "power": power.curves.iter().map(curve).collect::<Value>(),
        })
    }
}
