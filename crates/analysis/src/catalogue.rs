//! What a study compared and asked, whether it is known from a log or inferred from a ratings file.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use affectarium_emotion::Face;
use affectarium_study::Bundle;
use affectarium_study::format::{self, Analysis, Condition, DesignKind, Measure, Question, Step};
use affectarium_study::kinds::question::{Scale, Values};
use affectarium_study::kinds::step::Typed;
use serde_json::{Value, json};

use crate::Error;
use crate::scales::Scored;
use crate::table::{Factor, combinations};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Catalogue {
    pub id: String,
    pub title: String,
    /// Each condition's id and label, in the study's order.
    pub conditions: Vec<(String, String)>,
    /// All that decides each condition's faces.
    pub shown: BTreeMap<String, Value>,
    /// The conditions whose faces come from a script.
    pub scripted: Vec<String>,
    /// The name of every stimulus in a pool.
    pub stimuli: Vec<String>,
    /// Whether anyone sees several conditions.
    pub within: bool,
    /// What makes the conditions, in a factorial design.
    pub crossed: Vec<Factor>,
    /// Each is among `asked` too.
    pub scales: Vec<Scored>,
    /// Whether a step or a question has a `when`, and whether a step screens people out.
    pub branches: bool,
    pub screens: bool,
    /// The question by whose answers the orders are balanced.
    pub stratum: Option<String>,
    pub asked: Vec<Asked>,
    pub plan: Analysis,
    /// Every order that may be given, once; none for a ratings file.
    pub orders: Vec<Vec<String>>,
    /// The link's parameter that tells people apart.
    pub recruiter_id: Option<String>,
    /// The study itself; none for a ratings file.
    pub bundle: Option<Arc<Bundle>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Asked {
    pub question: Question,
    /// The conditions in which it is asked; none outside the repeat.
    pub conditions: Vec<String>,
    pub origin: Origin,
}

/// Where a variable's values come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Answers,
    /// Answers, if its `when` or its step's holds.
    Branch,
    /// A scale's items.
    Scale,
    /// A count of marked moments.
    Marks,
    /// The share that a condition won, of so many choices between two.
    Wins(usize),
}

impl Catalogue {
    pub fn of(bundle: &Bundle) -> Self {
        let study = &bundle.study;
        let mut stimuli = Vec::new();
        for ((_, step), id) in study.all_steps().into_iter().zip(study.step_ids()) {
            let named: Vec<String> = step.stimuli.iter().map(|stimulus| stimulus.name(&id)).collect();
            unite(&mut stimuli, if study.is_repeated(step) { &named } else { &[] }, Clone::clone);
        }
        let steps = study.written_steps().into_iter().map(|(_, step)| step);
        let asked: Vec<Asked> = steps
            .clone()
            .zip(study.written_ids())
            .flat_map(|(step, id)| variables(bundle, step, &id))
            .collect();
        let factor = |it: &format::Factor| Factor {
            name: it.id.clone(),
            design: it.kind,
            levels: it.levels.iter().map(|level| level.id.clone()).collect(),
        };
        // The study lists its orders once for each way to deal the stimuli.
        let (mut orders, mut listed) = (study.orders(), BTreeSet::new());
        orders.retain(|order| listed.insert(order.clone()));
        let scripted = study.conditions.iter().filter(|it| study.script_of(it).is_some());
        let mut catalogue = Self {
            id: study.id.clone(),
            title: study.title.clone(),
            conditions: study.conditions.iter().map(|it| (it.id.clone(), it.label.clone())).collect(),
            shown: study.conditions.iter().map(|it| (it.id.clone(), source_of_faces(bundle, it))).collect(),
            scripted: scripted.map(|it| it.id.clone()).collect(),
            stimuli,
            within: study.design.kind == DesignKind::Within,
            crossed: study.factors.iter().map(factor).collect(),
            scales: Vec::new(),
            branches: asked.iter().any(|asked| asked.origin == Origin::Branch),
            screens: steps.clone().any(|step| matches!(step.kind.typed(), Typed::ScreenOut(_))),
            stratum: study.assignment.stratify_by.clone(),
            asked,
            plan: study.analysis.clone(),
            orders,
            recruiter_id: study.recruiter.parameters.first().cloned(),
            bundle: Some(bundle.clone().into()),
        };
        // `check` has refused a scale that can't be added.
        bundle.scales().into_iter().for_each(|(_, scale)| drop(catalogue.add_scale(scale, None)));
        catalogue
    }

    pub fn is_from_logs(&self) -> bool {
        !self.orders.is_empty()
    }

    pub fn asked(&self, id: &str) -> Option<&Asked> {
        self.asked.iter().find(|asked| asked.question.id == id)
    }

    pub fn condition_ids(&self) -> impl Iterator<Item = &str> {
        self.conditions.iter().map(|(id, _)| id.as_str())
    }

    /// What the study varies.
    pub fn factors(&self) -> Vec<Factor> {
        let design = if self.within { DesignKind::Within } else { DesignKind::Between };
        match self.crossed.is_empty() {
            true => vec![Factor::only(design, self.condition_ids().map(String::from).collect())],
            false => self.crossed.clone(),
        }
    }

    /// The pairs of conditions that are meant to differ in their faces alone: not in a setting, nor in another factor.
    pub fn rivals(&self) -> Vec<[String; 2]> {
        let cells: Vec<_> = self.condition_ids().zip(combinations(&self.factors())).collect();
        type Cell<'a> = (&'a str, Vec<usize>);
        let are_rivals = |((a, ours), (b, theirs)): &(&Cell, &Cell)| {
            let (Some(a), Some(b)) = (self.shown.get(*a), self.shown.get(*b)) else { return false };
            let factors = ours.iter().zip(theirs).filter(|(ours, theirs)| ours != theirs).count();
            a["set"] == b["set"] && (self.crossed.is_empty() || a != b && factors == 1)
        };
        crate::pairs(&cells).filter(are_rivals).map(|(a, b)| [a.0.into(), b.0.into()]).collect()
    }

    pub fn is_planned(&self, id: &str) -> bool {
        self.plan.primary.iter().any(|test| test.item == id)
    }

    /// Whether a question counts only through a scale's score.
    pub fn is_part_of_scale(&self, id: &str) -> bool {
        !self.is_planned(id)
            && self.scales.iter().any(|scale| scale.score.items.iter().any(|item| item == id))
    }

    /// The numbers that are given in trials.
    pub fn ratings(&self) -> impl Iterator<Item = &Asked> {
        self.asked.iter().filter(|asked| {
            let is_check = asked.question.expect.is_some() && !self.is_planned(&asked.question.id);
            !asked.conditions.is_empty() && asked.is_numeric() && !is_check
        })
    }

    /// Those of them that are compared between conditions.
    pub fn items(&self) -> impl Iterator<Item = &Asked> {
        self.ratings().filter(|asked| !self.is_part_of_scale(&asked.question.id))
    }

    /// The question of how often a face appeared.
    pub fn frequency_of(&self, face: Face) -> Option<&Asked> {
        let shown = |asked: &Asked| asked.question.show.as_ref().map(|show| Face::from(show.expression));
        self.asked
            .iter()
            .find(|it| it.question.measures == Some(Measure::Frequency) && shown(it) == Some(face))
    }

    /// Adds what another version of the study has. Answers on different scales can't be pooled.
    pub fn pool(&mut self, other: &Self) -> Result<(), Error> {
        let refuse = |why: String| Err(Error::Unfit(format!("these versions can't be pooled: {why}")));
        if self.within != other.within {
            return refuse("one is within subjects and another between".into());
        }
        if self.crossed != other.crossed || self.scales != other.scales {
            return refuse("their factors or their scales differ".into());
        }
        for (id, theirs) in &other.shown {
            if self.shown.entry(id.clone()).or_insert_with(|| theirs.clone()) != theirs {
                return refuse(format!("the condition \"{id}\" has other faces or another model in each"));
            }
        }
        for asked in &other.asked {
            match self.asked.iter_mut().find(|ours| ours.question.id == asked.question.id) {
                Some(ours) if ours.unit() != asked.unit() => {
                    return refuse(format!("they answer \"{}\" on different scales", asked.question.id));
                }
                Some(ours) => unite(&mut ours.conditions, &asked.conditions, Clone::clone),
                None => self.asked.push(asked.clone()),
            }
        }
        unite(&mut self.conditions, &other.conditions, |(id, _)| id.clone());
        unite(&mut self.orders, &other.orders, Clone::clone);
        unite(&mut self.scripted, &other.scripted, Clone::clone);
        unite(&mut self.stimuli, &other.stimuli, Clone::clone);
        Ok(())
    }
}

/// What one step, as the file has it, measures.
fn variables(bundle: &Bundle, step: &Step, id: &str) -> Vec<Asked> {
    let (study, kind) = (&bundle.study, step.kind.typed());
    let ask = |question: Question, origin| {
        let clauses = || step.when.iter().chain(&question.when);
        let is_shown = |it: &&Condition| {
            study.is_repeated(step) && step.is_shown_in(it) && clauses().all(|clause| clause.admits(it))
        };
        let conditions = study.conditions.iter().filter(is_shown).map(|it| it.id.clone()).collect();
        let origin =
            if origin == Origin::Answers && clauses().next().is_some() { Origin::Branch } else { origin };
        Asked { question, conditions, origin }
    };
    let derived = step.derived(bundle, id).map(|question| match &kind {
        Typed::Comparison(comparison) => {
            let conditions: Vec<String> = comparison.compared(study).iter().map(|it| it.id.clone()).collect();
            let count = comparison.count.map_or(crate::pairs(&conditions).count(), |count| count as usize);
            Asked { question, conditions, origin: Origin::Wins(count) }
        }
        _ => ask(question, Origin::Marks),
    });
    kind.variables(bundle, id)
        .into_iter()
        .map(|question| ask(question, Origin::Answers))
        .chain(derived)
        .collect()
}

/// A condition's short forms and its model, with each file's content in place of its path.
fn source_of_faces(bundle: &Bundle, condition: &Condition) -> Value {
    let mut model = json!(condition.model);
    if let Some(path) = model["file"].as_str() {
        model["file"] = json!(bundle.files.get(path));
        model["emotions"] = json!(bundle.study.emotions);
    }
    json!({ "faces": condition.faces, "mind": condition.mind.as_ref().and_then(|path| bundle.files.get(path)), "model": model, "set": condition.set })
}

fn unite<T: Clone, K: PartialEq>(ours: &mut Vec<T>, theirs: &[T], key: impl Fn(&T) -> K) {
    let known: Vec<K> = ours.iter().map(&key).collect();
    ours.extend(theirs.iter().filter(|item| !known.contains(&key(item))).cloned());
}

impl Asked {
    pub fn is_numeric(&self) -> bool {
        self.question.values().is_numeric()
    }

    pub fn is_text(&self) -> bool {
        self.question.values() == Values::Text
    }

    pub fn is_ranking(&self) -> bool {
        matches!(self.question.values(), Values::Ranked { .. })
    }

    /// Its scale, if it is a rating.
    pub fn scale(&self) -> Option<Scale<'_>> {
        self.question.values().scale()
    }

    /// The lowest and the highest value of a rating, a score or a share.
    pub fn ends(&self) -> Option<[f64; 2]> {
        match (self.question.values(), self.origin) {
            (Values::Number { min, max, .. }, Origin::Scale | Origin::Wins(_)) => Some([min?, max?]),
            (values, _) => values.scale().map(|scale| [scale.least, scale.most]),
        }
    }

    pub fn middle(&self) -> Option<f64> {
        self.scale().map(|scale| scale.middle())
    }

    /// The question's text, with the face that it showed, since questions about faces read alike.
    pub fn wording(&self) -> String {
        let face = self.question.show.as_ref().map(|show| format!(" ({})", show.expression));
        self.question.text.clone() + &face.unwrap_or_default()
    }

    /// What must be the same for answers to be pooled.
    fn unit(&self) -> impl PartialEq + use<> {
        let ends = self.scale().map(|scale| (scale.least, scale.most));
        (std::mem::discriminant(&self.question.kind), ends, self.conditions.is_empty())
    }
}
