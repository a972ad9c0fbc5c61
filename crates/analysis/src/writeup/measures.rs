//! The questions and scales.

use affectarium_study::kinds::question::Values;

use super::{Writer, either};
use crate::apa;
use crate::catalogue::{Asked, Origin};
use crate::document::Block;

fn answer(asked: &Asked) -> String {
    let quoted = |options: &[String]| Vec::from_iter(options.iter().map(|option| format!("“{option}”")));
    match asked.question.values() {
        Values::Scale(scale) => {
            let end = |rating: f64| {
                let label = scale.labels.iter().find(|it| it.0 == rating).map(|it| format!(" (“{}”)", it.1));
                apa::short(rating) + &label.unwrap_or_default()
            };
            format!("rated from {} to {}", end(scale.least), end(scale.most))
        }
        Values::Number { .. } => "a number".into(),
        Values::One { options, .. } => format!("one of {}", either(&quoted(options))),
        Values::Several { options } => format!("any of {}", apa::listed(&quoted(options))),
        Values::Ranked { options } => format!("a ranking of {}", apa::listed(&quoted(options))),
        Values::Text => "free text".into(),
    }
}

impl Writer<'_> {
    fn measure(&self, asked: &Asked) -> String {
        let id = &asked.question.id;
        if let Some(scale) = self.catalogue.scales.iter().find(|scale| scale.score.id == *id) {
            let reversed = Some(&scale.score.reversed).filter(|it| !it.is_empty());
            let reversed = reversed.map(|items| format!(", with {} reversed", apa::listed(items)));
            return format!(
                "{id}: the mean of {}{}.",
                apa::listed(&scale.score.items),
                reversed.unwrap_or_default()
            );
        }
        match asked.origin {
            _ if self.bundle().is_none() => format!("{id}."),
            Origin::Marks | Origin::Wins(_) => format!("{id}: {}.", asked.question.text.to_lowercase()),
            Origin::Answers | Origin::Branch | Origin::Scale => {
                let check =
                    if asked.question.expect.is_some() { "; a check with one right answer" } else { "" };
                let branch = if asked.origin == Origin::Branch { "; asked only of some" } else { "" };
                format!("{id}: “{}”, {}{check}{branch}.", asked.wording(), answer(asked))
            }
        }
    }

    /// The planned outcomes with their items, the trials' other measures, and those outside the trials.
    pub(super) fn measures(&self) -> Vec<Block> {
        let catalogue = self.catalogue;
        let planned_scales =
            || catalogue.scales.iter().map(|it| &it.score).filter(|it| catalogue.is_planned(&it.id));
        let group = |asked: &Asked| match &asked.question.id {
            id if catalogue.is_planned(id) || planned_scales().any(|scale| scale.items.contains(id)) => 0,
            _ if !asked.conditions.is_empty() => 1,
            _ => 2,
        };
        let leads =
            ["The planned outcomes", "The further measures of a trial", "The questions outside the trials"];
        let mut blocks = Vec::new();
        for (index, mut lead) in leads.into_iter().enumerate() {
            if index == 1 && blocks.is_empty() {
                lead = "The measures of a trial";
            }
            let mut asked = Vec::from_iter(catalogue.asked.iter().filter(|asked| group(asked) == index));
            asked.sort_by_key(|asked| !catalogue.is_planned(&asked.question.id));
            if !asked.is_empty() {
                let items = asked.into_iter().map(|asked| self.measure(asked)).collect();
                blocks.extend([Block::Text(format!("{lead} {}:", self.were())), Block::List(items)]);
            }
        }
        blocks
            .extend(self.bundle().is_none().then(|| Block::Gap("each question's wording and scale".into())));
        blocks
    }
}
