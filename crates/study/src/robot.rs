//! A simulated participant, who goes through the real controller and the real scenes.

use affectarium_scenes::dungeon::Skill;
use affectarium_scenes::{Random, Seed};

use crate::controller::{Controller, Effect, Event, Now, Run, Screen};
use crate::format::{Question, Response, StepKind, Study};
use crate::kinds::step::Input;
use crate::log::Log;
use crate::model::Part;
use crate::{Page, Visit};

/// An adult's silent reading, in milliseconds a word.
const MS_PER_WORD: u64 = 250;
/// Deciding and clicking.
pub(crate) const MS_PER_ACTION: u64 = 2000;

/// Events, each after a wait in milliseconds.
pub(crate) type Script = Vec<(u64, Event)>;

/// What a kind of step knows of the robot that it writes a script for.
#[doc(hidden)]
pub struct Player<'a, 'f> {
    pub(crate) skill: Skill,
    pub(crate) log: &'a Log,
    pub(crate) answers: &'a mut Answers<'f>,
}

/// Gives a question's answer, knowing its page and the log so far.
pub type Answers<'a> = dyn FnMut(&Question, &Page, &Log) -> Option<Response> + 'a;

/// A simulated participant, with a clock that moves on by how long a person might take.
#[derive(Clone, Debug)]
pub struct Robot {
    /// How well it plays the dungeon.
    pub skill: Skill,
    /// Its clock.
    pub now: Now,
}

impl Robot {
    /// A robot that begins at this calendar time.
    pub fn new(skill: Skill, unix_ms: u64) -> Self {
        Self { skill, now: Now { ms: 0, unix_ms } }
    }

    /// Does the page on show, and returns the effects to carry out; `None` if there is no page to do.
    pub fn step(
        &mut self,
        controller: &mut Controller,
        answers: &mut Answers,
    ) -> Result<Option<Vec<Effect>>, String> {
        let Screen::Page(index, page) = controller.screen() else { return Ok(None) };
        let mut script = match controller.run() {
            None => vec![(0, Event::Consent(controller.statements()))],
            Some(run) if run.is_over() => return Ok(None),
            Some(run) => {
                let visit = run.visit();
                visit.kind().robot(&visit, &mut Player { skill: self.skill, log: run.log(), answers })?
            }
        };
        script[0].0 += reading_ms(&page.step.text.source()) + MS_PER_ACTION;
        let mut effects = Vec::new();
        for (ms, event) in script {
            if let (Event::SceneOver(step), Some(part)) = (&event, performed(controller, &event)?) {
                effects.extend(controller.handle(Event::Input(*step, Input::Performed(part)), self.now));
            }
            self.now = Now { ms: self.now.ms + ms, unix_ms: self.now.unix_ms + ms };
            effects.extend(controller.handle(event, self.now));
        }
        match controller.screen() {
            Screen::Page(still, page) if still == index => {
                Err(format!("the step {} refused the robot's answers", page.id))
            }
            _ => Ok(Some(effects)),
        }
    }

    /// Does every page, leaving the effects undone. For runs that need no service.
    pub fn finish(&mut self, controller: &mut Controller, answers: &mut Answers) -> Result<Log, String> {
        while self.step(controller, answers)?.is_some() {
            controller.handle(Event::Assigned(Err("a simulated run asks no service".into())), self.now);
        }
        controller.run().map(|run| run.log().clone()).ok_or_else(|| "the run did not begin".into())
    }
}

/// Before `event` ends a scene: what its model showed. Scripts are left to [`Log::run_scripts`].
fn performed(controller: &Controller, event: &Event) -> Result<Option<Part>, String> {
    let visit = controller.run().filter(|_| matches!(event, Event::SceneOver(_))).map(Run::visit);
    let Some((take, visit)) = visit.filter(Visit::is_performed).and_then(|it| Some((it.take()?, it))) else {
        return Ok(None);
    };
    Ok(Some(Part { after: 0, added: take.performer(visit.page.condition()?)?.perform_alone() }))
}

pub(crate) fn reading_ms(text: &str) -> u64 {
    text.split_whitespace().count() as u64 * MS_PER_WORD
}

/// Any answer that the question takes; for an attention check, the one expected.
pub fn any_answer(question: &Question, random: &mut Random) -> Response {
    question.expect.clone().unwrap_or_else(|| question.kind.typed().any_answer(random))
}

/// The same, but one that doesn't help to screen the participant out of `study`, if a few tries find one.
#[doc(hidden)]
pub fn eligible_answer(question: &Question, study: &Study, random: &mut Random) -> Response {
    let screens = study.steps.iter().filter(|step| matches!(step.kind, StepKind::ScreenOut));
    let clauses = screens.flat_map(|step| &step.when).filter(|clause| clause.question == question.id);
    let mut answer = any_answer(question, random);
    for _ in 0..100 {
        if clauses.clone().any(|clause| clause.accepts(&answer)) {
            answer = any_answer(question, random);
        }
    }
    answer
}

/// Answers every question at random, and is not screened out.
pub fn at_random(seed: Seed) -> impl FnMut(&Question, &Page, &Log) -> Option<Response> {
    let mut random = seed.stream("answers");
    move |question, _, log| Some(eligible_answer(question, &log.as_run.study, &mut random))
}
