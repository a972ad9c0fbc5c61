//! A simulated participant, who goes through the real controller and the real scenes.

use affectarium_scenes::dungeon::{self, DungeonChunk, Skill};
use affectarium_scenes::line::Action;
use affectarium_scenes::{Random, Seed};

use crate::controller::{Controller, Effect, Event, Now, Screen};
use crate::format::{Question, QuestionKind, Response, StepKind};
use crate::log::Log;
use crate::{Page, controller::Run};

/// An adult's silent reading, in milliseconds a word.
const MS_PER_WORD: u64 = 250;
/// Deciding and clicking.
const MS_PER_ACTION: u64 = 2000;
/// How often a robot is told which expression it sees; otherwise it guesses. It says nothing about any face.
const KNOWS_A_FACE: f64 = 0.7;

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
        let mut script = match (controller.run(), &page.step.kind) {
            (_, StepKind::Done) => return Ok(None),
            (None, _) => vec![(0, Event::Consent(controller.statements()))],
            (Some(run), kind) if kind.is_scene() => self.scene(run, index, &page)?,
            (Some(run), StepKind::Faces { expressions, .. }) => {
                let faces = run
                    .log()
                    .as_run
                    .faces_to_name(page.step, page.seed(&run.log().as_run.study, run.log().seed));
                let mut random = run.log().seed.stream("naming");
                let name = |(turn, (_, shown)): (usize, (_, _))| {
                    let guess = expressions[random.below(expressions.len() as u32) as usize];
                    let expression = if random.uniform() < KNOWS_A_FACE { shown } else { guess };
                    (MS_PER_ACTION, Event::Name { step: index, turn, expression })
                };
                faces.into_iter().enumerate().map(name).collect()
            }
            (Some(run), _) => {
                let answer = |question: Question| {
                    let value = answers(&question, &page, run.log());
                    let ms =
                        reading_ms(&question.text) + MS_PER_ACTION + typing_ms(&question, value.as_ref());
                    (ms, Event::Answer { step: index, question: question.id, value })
                };
                run.questions().into_iter().map(answer).chain([(0, Event::Next(index))]).collect()
            }
        };
        script[0].0 += reading_ms(&page.step.text.source()) + MS_PER_ACTION;
        let mut effects = Vec::new();
        for (ms, event) in script {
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

    /// A scene's events, each after a wait.
    fn scene(&self, run: &Run, index: usize, page: &Page) -> Result<Vec<(u64, Event)>, String> {
        let bundle = &run.log().as_run;
        let seed = page.seed(&bundle.study, run.log().seed);
        let condition = page.trial.ok_or("a scene needs a condition")?.condition;
        let mut script = vec![(0, Event::Start(index))];
        match &page.step.kind {
            StepKind::Line { settings, .. } => {
                let (mut random, mut actions) = (seed.stream("choices"), Vec::new());
                let beats = loop {
                    let (record, offered) = bundle.play_line(page.step, condition, seed, &actions)?;
                    let Some(offered) = offered else { break record.beats.len() as u64 };
                    let action = if random.below(2) == 0 { offered } else { Action::Wait };
                    script.push((0, Event::Offered(index)));
                    script.push((MS_PER_ACTION, Event::Choose { step: index, turn: actions.len(), action }));
                    actions.push(action);
                };
                script.push(((beats + 1) * u64::from(settings.beat_ms), Event::SceneOver(index)));
            }
            StepKind::Dungeon { .. } => {
                let setup = bundle.dungeon_setup(page.step, condition, seed)?;
                let played = match bundle.recording(page.step)? {
                    Some(recording) => recording.play(&setup),
                    None => dungeon::play(&setup, self.skill),
                };
                let added = played.map_err(|error| error.to_string())?;
                let ms = (added.duration_seconds() * 1000.0) as u64;
                script.push((ms, Event::Chunk(index, Box::new(DungeonChunk { after_tick: 0, added }))));
                script.push((0, Event::SceneOver(index)));
            }
            _ => {}
        }
        Ok(script)
    }
}

fn reading_ms(text: &str) -> u64 {
    text.split_whitespace().count() as u64 * MS_PER_WORD
}

fn typing_ms(question: &Question, value: Option<&Response>) -> u64 {
    match (&question.kind, value) {
        (QuestionKind::LongText, Some(_)) => 30_000,
        (QuestionKind::ShortText, Some(_)) => 8_000,
        _ => 0,
    }
}

/// Any answer that the question takes; for an attention check, the one expected.
pub fn any_answer(question: &Question, random: &mut Random) -> Response {
    let option = |random: &mut Random, options: &[String]| {
        options[random.below(options.len() as u32) as usize].clone()
    };
    question.expect.clone().unwrap_or_else(|| match &question.kind {
        QuestionKind::Likert { points, .. } => Response::Number(f64::from(1 + random.below(*points))),
        QuestionKind::Single { options, .. } => Response::Text(option(random, options)),
        QuestionKind::Multiple { options, .. } => Response::Choices(vec![option(random, options)]),
        QuestionKind::Number { min, max, .. } => {
            let least = min.unwrap_or(max.map_or(0.0, |max| max - 40.0));
            let most = max.unwrap_or(f64::INFINITY).min(least + 40.0);
            Response::Number((least + random.uniform() * (most - least)).floor().max(least.ceil()).min(most))
        }
        QuestionKind::ShortText | QuestionKind::LongText => Response::Text("(simulated answer)".into()),
    })
}

/// Answers every question at random.
pub fn at_random(seed: Seed) -> impl FnMut(&Question, &Page, &Log) -> Option<Response> {
    let mut random = seed.stream("answers");
    move |question, _, _| Some(any_answer(question, &mut random))
}
