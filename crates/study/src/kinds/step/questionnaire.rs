//! A page of questions.

use std::collections::BTreeMap;

use affectarium_scenes::Seed;

use super::{Flow, Kind, Measures, Turn, Typed};
use crate::check::{Checker, Code, Files};
use crate::controller::{Draft, Event};
use crate::format::{Instrument, Past, Question, Score, Step};
use crate::log::{Answer, StepRecord};
use crate::robot::{MS_PER_ACTION, Player, Script, reading_ms};
use crate::{Bundle, Visit, Wording};

/// It has none: answers are drafts, which the controller keeps for any step.
pub type Input = super::NoInput;

/// See [`StepKind::Questionnaire`](super::StepKind::Questionnaire).
pub struct Questionnaire<'a> {
    pub(super) instrument: Option<&'a str>,
    pub(super) subject: &'a str,
    pub(super) questions: &'a [Question],
    pub(super) shuffle: bool,
}

pub(super) fn the_character() -> String {
    "the character".into()
}

/// A question as one participant gets it.
struct Asked {
    question: Question,
    has_shuffled_options: bool,
}

impl Questionnaire<'_> {
    fn instrument(&self, bundle: &Bundle) -> Option<Instrument> {
        bundle.file(self.instrument?).ok()
    }

    /// As the files have them, the instrument's first.
    fn written(&self, bundle: &Bundle) -> Vec<Question> {
        let mut all = self.instrument(bundle).map(|instrument| instrument.questions).unwrap_or_default();
        all.extend_from_slice(self.questions);
        all
    }

    fn worded(&self, bundle: &Bundle, wording: &Wording) -> Vec<Question> {
        let subject = wording.translate(self.subject);
        let word = |question: &Question| {
            let question = question.translated(wording);
            Question { text: with_subject(&question.text, subject), ..question }
        };
        self.written(bundle).iter().map(word).collect()
    }

    fn asked(&self, bundle: &Bundle, wording: &Wording, seed: Seed) -> Vec<Asked> {
        let mut questions = self.worded(bundle, wording);
        if self.shuffle {
            seed.stream("questions").shuffle(&mut questions);
        }
        let ask = |question: Question| {
            let shuffled =
                question.kind.typed().shuffled(&mut seed.stream(&format!("options of {}", question.id)));
            match shuffled {
                Some(kind) => Asked { question: Question { kind, ..question }, has_shuffled_options: true },
                None => Asked { question, has_shuffled_options: false },
            }
        };
        questions.into_iter().map(ask).collect()
    }

    /// The questions in a participant's language and order, and with their options in it.
    pub fn on_show(&self, visit: &Visit, wording: &Wording) -> Vec<Question> {
        self.asked(visit.bundle, wording, visit.seed).into_iter().map(|asked| asked.question).collect()
    }
}

/// For each of a page's questions: whether its `when` holds. The answer to one that is not asked counts for nothing.
pub(crate) fn asked(questions: &[Question], past: Past, drafts: &BTreeMap<String, Draft>) -> Vec<bool> {
    let (mut above, mut asked) = (Vec::new(), Vec::new());
    for question in questions {
        let is_asked = past.holds(&question.when, &above);
        above.push((question.id.as_str(), drafts.get(&question.id).filter(|_| is_asked).map(|it| &it.value)));
        asked.push(is_asked);
    }
    asked
}

fn with_subject(text: &str, subject: &str) -> String {
    let Some(rest) = text.strip_prefix("{subject}") else { return text.replace("{subject}", subject) };
    let mut letters = subject.chars();
    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
    capital.chain(letters).collect::<String>() + &rest.replace("{subject}", subject)
}

impl Kind for Questionnaire<'_> {
    fn flow(&self) -> Flow {
        Flow::Answer
    }

    fn gather(&self, path: &str, files: &mut Files) {
        if let Some(file) = self.instrument {
            files.json::<Instrument>(&format!("{path}.instrument"), file);
        }
    }

    fn check(&self, checker: &mut Checker) {
        match self.instrument {
            Some(file) => checker.knows_variables = checker.bundle.files.contains_key(file),
            None if self.questions.is_empty() => {
                let path = format!("{}.questions", checker.path);
                checker.problems.error(
                    Code::NoQuestions,
                    &path,
                    "there are no questions",
                    "Add some, or an instrument.",
                );
            }
            None => {}
        }
    }

    fn texts(&self, bundle: &Bundle, _: &Step) -> Vec<String> {
        let mut texts = Vec::new();
        for question in self.written(bundle) {
            texts.extend(question.text.contains("{subject}").then(|| self.subject.to_owned()));
            question.reworded(&mut |text| {
                texts.push(text.into());
                text.into()
            });
            texts.extend_from_slice(question.options());
        }
        texts
    }

    fn variables(&self, bundle: &Bundle, _: &str) -> Vec<Question> {
        self.worded(bundle, &Wording::default())
    }

    fn variable_path(&self, bundle: &Bundle, path: &str, index: usize) -> String {
        let shared = self.instrument(bundle).map_or(0, |instrument| instrument.questions.len());
        match index.checked_sub(shared) {
            Some(own) => format!("{path}.questions[{own}]"),
            None => format!("{}: questions[{index}]", self.instrument.unwrap_or_default()),
        }
    }

    fn finish(&self, turn: &mut Turn) -> bool {
        let answer = |(Asked { question, has_shuffled_options }, is_asked): (Asked, bool)| {
            let draft = turn.drafts.get(&question.id).filter(|_| is_asked);
            let value = draft.map(|draft| &draft.value);
            (!is_asked || question.objection(value).is_none()).then(|| Answer {
                question: question.id.clone(),
                value: value.cloned(),
                unshown: !is_asked,
                response_ms: draft.map(|draft| draft.response_ms),
                options: if has_shuffled_options { question.options().to_vec() } else { Vec::new() },
                passed: question.passed_by(value).filter(|_| is_asked),
            })
        };
        let all = self.asked(turn.bundle, &turn.bundle.wording(turn.language), turn.seed);
        let past = Past {
            study: &turn.bundle.study,
            order: turn.order,
            trial: turn.page.trial,
            steps: turn.earlier,
        };
        let shown = asked(&all.iter().map(|it| it.question.clone()).collect::<Vec<_>>(), past, turn.drafts);
        let Some(answers) = all.into_iter().zip(shown).map(answer).collect() else { return false };
        turn.record.answers = answers;
        true
    }

    fn robot(&self, visit: &Visit, player: &mut Player) -> Result<Script, String> {
        let mut script = Script::new();
        for question in self.on_show(visit, &player.log.wording()) {
            let value = (player.answers)(&question, &visit.page, player.log);
            let typing_ms = if value.is_some() { question.kind.typed().typing_ms() } else { 0 };
            let ms = reading_ms(&question.text) + MS_PER_ACTION + typing_ms;
            script.push((ms, Event::Answer { step: visit.index, question: question.id, value }));
        }
        script.push((0, Event::Next(visit.index)));
        Ok(script)
    }

    fn measures<'r>(&self, record: &'r StepRecord) -> Measures<'r> {
        Measures { answers: record.answers.as_slice().into(), ..Measures::default() }
    }
}

impl Bundle {
    /// A step's questions, its instrument's first, in the file's order and with `{subject}` filled in.
    pub fn questions(&self, step: &Step) -> Vec<Question> {
        self.questions_in(step, &Wording::default())
    }

    /// The same in a language. Options stay as the study file has them, since they are the values in the log.
    pub fn questions_in(&self, step: &Step, wording: &Wording) -> Vec<Question> {
        let Typed::Questionnaire(questionnaire) = step.kind.typed() else { return Vec::new() };
        questionnaire.worded(self, wording)
    }

    /// The scales of the study and of its instruments, each with where it is declared.
    #[doc(hidden)]
    pub fn scales(&self) -> Vec<(String, Score)> {
        let mut all = Vec::new();
        let mut add = |place: &str, scales: &[Score]| {
            all.extend(
                scales.iter().enumerate().map(|(index, it)| (format!("{place}scales[{index}]"), it.clone())),
            );
        };
        add("analysis.", &self.study.analysis.scales);
        for (_, step) in self.study.written_steps() {
            if let Typed::Questionnaire(page) = step.kind.typed()
                && let Some((file, instrument)) = page.instrument.zip(page.instrument(self))
            {
                add(&format!("{file}: "), &instrument.scales);
            }
        }
        all
    }

    /// The sources of what the study and its instruments quote.
    pub fn credits(&self) -> Vec<String> {
        let mut credits = vec![self.study.credit.clone()];
        for (_, step) in self.study.all_steps() {
            if let Typed::Questionnaire(questionnaire) = step.kind.typed()
                && let Some(instrument) = questionnaire.instrument(self)
                && !credits.contains(&instrument.credit)
            {
                credits.push(instrument.credit);
            }
        }
        credits.retain(|credit| !credit.is_empty());
        credits
    }
}
