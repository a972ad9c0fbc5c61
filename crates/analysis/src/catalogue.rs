//! What a study compared and asked, whether it is known from a log or inferred from a ratings file.

use std::collections::{BTreeMap, BTreeSet};

use affectarium_emotion::Face;
use affectarium_study::Bundle;
use affectarium_study::format::{Analysis, Condition, DesignKind, Measure, Question};
use affectarium_study::kinds::question::{Scale, Values};
use serde_json::{Value, json};

use crate::Error;
use crate::table::Factor;

/// The place of the study's conditions among the [`Catalogue::factors`].
pub const CONDITION: usize = 0;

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
    pub within: bool,
    pub asked: Vec<Asked>,
    pub plan: Analysis,
    /// Every order that may be given, once; none for a ratings file.
    pub orders: Vec<Vec<String>>,
    /// The link's parameter that tells people apart.
    pub recruiter_id: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Asked {
    pub question: Question,
    /// The conditions in which it is asked; none outside the repeat.
    pub conditions: Vec<String>,
}

impl Catalogue {
    pub fn of(bundle: &Bundle) -> Self {
        let study = &bundle.study;
        let (mut asked, mut stimuli) = (Vec::new(), Vec::new());
        for ((_, step), id) in study.all_steps().into_iter().zip(study.step_ids()) {
            let shown_in = study
                .conditions
                .iter()
                .filter(|condition| study.is_repeated(step) && step.is_shown_in(condition));
            let conditions: Vec<String> = shown_in.map(|condition| condition.id.clone()).collect();
            let variables = step.kind.typed().variables(bundle, &id).into_iter();
            asked.extend(variables.map(|question| Asked { question, conditions: conditions.clone() }));
            stimuli.extend(step.stimuli.iter().map(|stimulus| stimulus.name(&id)));
        }
        // The study lists its orders once for each way to deal the stimuli.
        let (mut orders, mut listed) = (study.orders(), BTreeSet::new());
        orders.retain(|order| listed.insert(order.clone()));
        let scripted = study.conditions.iter().filter(|it| study.script_of(it).is_some());
        Self {
            id: study.id.clone(),
            title: study.title.clone(),
            conditions: study.conditions.iter().map(|it| (it.id.clone(), it.label.clone())).collect(),
            shown: study.conditions.iter().map(|it| (it.id.clone(), source_of_faces(bundle, it))).collect(),
            scripted: scripted.map(|it| it.id.clone()).collect(),
            stimuli,
            within: study.design.kind == DesignKind::Within,
            asked,
            plan: study.analysis.clone(),
            orders,
            recruiter_id: study.recruiter.parameters.first().cloned(),
        }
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
        vec![Factor { design, levels: self.condition_ids().map(String::from).collect() }]
    }

    /// The questions whose answers are compared between conditions.
    pub fn items(&self) -> impl Iterator<Item = &Asked> {
        self.asked.iter().filter(|asked| {
            let planned = self.plan.primary.iter().any(|test| test.item == asked.question.id);
            !asked.conditions.is_empty() && asked.is_numeric() && (asked.question.expect.is_none() || planned)
        })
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

/// A condition's short forms and its model, with each file's content in place of its path.
fn source_of_faces(bundle: &Bundle, condition: &Condition) -> Value {
    let mut model = json!(condition.model);
    if let Some(path) = model["file"].as_str() {
        model["file"] = json!(bundle.files.get(path));
        model["emotions"] = json!(bundle.study.emotions);
    }
    json!([condition.faces, condition.mind.as_ref().and_then(|path| bundle.files.get(path)), model])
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

    /// Its scale, if it is a rating.
    pub fn scale(&self) -> Option<Scale<'_>> {
        self.question.values().scale()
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
