//! What is compared, and who gets what.

use affectarium_scenes::line::Faces;
use affectarium_study::format::{
    Assigner, Condition, Delivery, DesignKind, MAX_PERMUTED_CONDITIONS, Model, Orders, Study,
};

use super::Writer;
use crate::document::Block;
use crate::table::Factor;
use crate::{apa, counted};

const ACORE: &str = "faces set by ACORE (Manavalan, Bulitko and Spetch, 2015)";
const NEUTRAL: &str = "always neutral faces";
const BALANCED: &str =
    "by a server, each to the one with the fewest finished or active participants, ties at random";
const RANDOM: &str = "faces drawn at random from joy, hope, fear and distress";

fn shuffled(of: &str) -> String {
    format!("the faces of {of}, shuffled so as not to follow the events")
}

fn mind(file: &str) -> String {
    format!("faces set by the hero's mind in {file} (after Vieira, 2021)")
}

/// Where a condition's faces come from.
fn faces(condition: &Condition) -> Option<String> {
    Some(match (&condition.model, condition.faces, &condition.mind) {
        (Some(Model::Acore), ..) | (None, Some(Faces::Acore), _) => ACORE.into(),
        (Some(Model::Neutral), ..) | (None, Some(Faces::Neutral), _) => NEUTRAL.into(),
        (Some(Model::Random), ..) | (None, Some(Faces::Random), _) => RANDOM.into(),
        (None, Some(Faces::Shuffled), _) => shuffled("ACORE"),
        (Some(Model::Shuffled { of, .. }), ..) => shuffled(of),
        (Some(Model::Social { .. }), ..) => {
            "faces set by a social appraisal model (after Ortony, Clore and Collins, 1988)".into()
        }
        (Some(Model::Mind { file, .. }), ..) | (None, _, Some(file)) => mind(file),
        (Some(Model::Script { file, .. }), ..) => format!("faces set by the script {file}"),
        (Some(Model::Track { file, .. }), ..) => format!("faces read from the table {file}"),
        _ => return None,
    })
}

fn condition(condition: &Condition) -> String {
    let label = Some(&condition.label).filter(|it| !it.is_empty()).map(|it| format!(" (“{it}”)"));
    let settings = condition.set.iter().map(|(key, value)| format!("{key} set to {value}"));
    let parts = Vec::from_iter(faces(condition).into_iter().chain(settings));
    let colon = if parts.is_empty() { "" } else { ": " };
    format!("{}{}{colon}{}.", condition.id, label.unwrap_or_default(), parts.join("; "))
}

fn kind(design: DesignKind) -> &'static str {
    if design == DesignKind::Within { "within" } else { "between" }
}

impl Writer<'_> {
    /// The design in one sentence.
    pub(super) fn design_sentence(&self) -> String {
        let (catalogue, was) = (self.catalogue, self.was());
        let factor = |it: &Factor| {
            format!(
                "{} ({}: {}; {} subjects)",
                it.levels.len(),
                it.name,
                it.levels.join(", "),
                kind(it.design)
            )
        };
        match &catalogue.crossed[..] {
            [] => {
                let (count, ids) = (
                    counted(catalogue.conditions.len(), "condition"),
                    Vec::from_iter(catalogue.condition_ids().map(String::from)),
                );
                format!(
                    "The design {was} {} subjects, with {count}: {}.",
                    kind(catalogue.factors()[0].design),
                    apa::listed(&ids)
                )
            }
            factors => {
                format!("The design {was} {}.", Vec::from_iter(factors.iter().map(factor)).join(" × "))
            }
        }
    }

    pub(super) fn design(&self) -> Vec<Block> {
        let mut blocks = vec![Block::Text(self.design_sentence())];
        let Some(study) = self.bundle().map(|bundle| &bundle.study) else {
            return [
                blocks,
                vec![Block::Gap("what each condition was, and how participants were assigned".into())],
            ]
            .concat();
        };
        let levels = Vec::from_iter(study.factors.iter().flat_map(|factor| &factor.levels).map(condition));
        blocks.push(Block::List(if levels.is_empty() {
            study.conditions.iter().map(condition).collect()
        } else {
            levels
        }));
        blocks.push(Block::Text(self.allocation(study).join(" ")));
        let is_own = |it: &&Condition| matches!(it.model, Some(Model::Script { .. } | Model::Track { .. }));
        blocks.extend(
            study.conditions.iter().find(is_own).map(|_| Block::Gap("how your own model works".into())),
        );
        blocks
    }

    fn allocation(&self, study: &Study) -> Vec<String> {
        let (each, orders) = (study.groups().first().map_or(0, Vec::len), self.catalogue.orders.len());
        let mut all = Vec::new();
        if study.written_steps().iter().any(|(_, step)| study.is_repeated(step)) {
            let times = match study.design.repeats {
                1 => "once".into(),
                2 => "twice".into(),
                times => format!("{times} times"),
            };
            let how = match study.design.orders {
                _ if each == 1 => String::new(),
                Orders::Permutations if each <= MAX_PERMUTED_CONDITIONS => {
                    ", in one of all the possible orders".into()
                }
                Orders::Permutations | Orders::LatinSquare => {
                    ", in an order from a balanced Latin square".into()
                }
            };
            all.push(format!(
                "Each participant {} {} {times}{how}.",
                self.verb("saw", "see"),
                counted(each, "condition")
            ));
        }
        let has_collector = matches!(study.delivery, Delivery::Collector { .. });
        let by = match study.assignment.method {
            Assigner::Links => "by numbered links, in shuffled blocks",
            Assigner::Datapipe => "in turn, by DataPipe's counter",
            Assigner::Collector | Assigner::Jatos => BALANCED,
            Assigner::Auto if has_collector => BALANCED,
            Assigner::Auto if study.delivery == Delivery::Auto && !self.is_past => {
                "by the collector, to the least filled, if it serves the study, and otherwise at random"
            }
            // Only the logs know.
            Assigner::Auto if study.delivery == Delivery::Auto && self.was_balanced => BALANCED,
            _ => "at random",
        };
        let what = if each == 1 { "conditions" } else { "sequences" };
        all.extend(
            (orders > 1)
                .then(|| format!("Participants {} assigned to the {orders} {what} {by}.", self.were())),
        );
        all.extend(
            self.catalogue
                .stratum
                .iter()
                .map(|id| format!("Assignment {} stratified by the answer to “{id}”.", self.was())),
        );
        all.extend(study.design.match_seeds.then(|| {
            format!("Within a repeat, the conditions {} the same events.", self.verb("showed", "show"))
        }));
        all
    }
}
