//! Any page of a study, as a participant would see it, with nothing stored and nothing sent.

use std::collections::BTreeMap;
use std::rc::Rc;

use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::Skill;
use affectarium_scenes::line::Action;
use affectarium_study::check::Ready;
use affectarium_study::controller::{Controller, Effect, Event, Launch, Now, Screen};
use affectarium_study::format::{Equipment, InputDevice};
use affectarium_study::log::Size;
use affectarium_study::robot::{Robot, at_random};
use yew::prelude::*;

use crate::browser::storage::StorageKey;
use crate::participant::driver::{Driver, View};
use crate::participant::images::Images;
use crate::participant::setting::Setting;
use crate::participant::{ending, frame, identify, language, marker, needs, pretence, steps};

/// Enough to draw each of 24 conditions, all but surely.
const SEEDS: u64 = 2000;

/// A study in one language, ready to be shown.
pub struct Rehearsal {
    ready: Ready,
    images: Images,
    language: String,
    pilot: bool,
}

fn settle(controller: &mut Controller, mut effects: Vec<Effect>) {
    while let Some(effect) = effects.pop() {
        if let Some(event) = pretence::answer(&effect, controller) {
            effects.extend(controller.handle(event, Now::default()));
        }
    }
}

impl Rehearsal {
    /// `file` gives the bytes of the study's images, by path.
    pub async fn new(
        ready: Ready,
        language: &str,
        file: impl Fn(&str) -> Option<Vec<u8>>,
    ) -> Result<Self, String> {
        let images = ready.bundle.images.keys().filter_map(|path| Some((path.clone(), file(path)?)));
        Ok(Self {
            images: Images::decode(images.collect()).await?,
            ready,
            language: language.into(),
            pilot: true,
        })
    }

    /// With the address of each clip that the site doesn't have, by its path.
    pub fn with_clips(mut self, clips: impl IntoIterator<Item = (String, String)>) -> Self {
        Rc::make_mut(&mut self.images.urls).extend(clips);
        self
    }

    /// The address of an image or a clip.
    pub fn address(&self, path: &str) -> String {
        self.images.address(path)
    }

    /// As no pilot run, so that the last pages have the recruiter's codes. An unfinished language stays one,
    /// since only a pilot run can show it.
    pub fn with_codes(self) -> Self {
        let bundle = &self.ready.bundle;
        Self { pilot: !bundle.untranslated(&bundle.wording(&self.language)).is_empty(), ..self }
    }

    /// The study.
    pub fn study(&self) -> &Ready {
        &self.ready
    }

    /// The address of each image, by its path.
    pub fn images(&self) -> Rc<BTreeMap<String, String>> {
        self.images.urls.clone()
    }

    /// How the run of this seed begins.
    pub fn launch(&self, seed: u64) -> Launch {
        let mut launch = Launch::simulated(Seed(seed));
        // As a pilot it shows no codes; with `send` its last page is that of the study's own delivery.
        let parameters =
            [("pilot", if self.pilot { "1" } else { "0" }), ("send", "1"), ("lang", &self.language)];
        launch.parameters = parameters.map(|(name, value)| (name.into(), value.into())).into();
        let recorded = self.ready.bundle.study.recruiter.parameters.iter();
        launch.parameters.extend(recorded.map(|name| (name.clone(), "example".into())));
        let input = vec![InputDevice::Keyboard, InputDevice::Gamepad, InputDevice::Touch];
        launch.equipment = Equipment { window: Size { width: u32::MAX, height: u32::MAX }, input };
        launch
    }

    /// A run that a robot has taken as far as the step of this id, under `condition` if that is given.
    pub fn at(&self, step: &str, condition: Option<&str>) -> Result<Controller, String> {
        let wanted = |page: &affectarium_study::Page| {
            page.id == step && condition.zip(page.trial).is_none_or(|(id, trial)| trial.condition.id == id)
        };
        let ready = Ready { bundle: self.ready.bundle.showing(step).into(), codes: self.ready.codes.clone() };
        for seed in 0..SEEDS {
            let mut controller = Controller::new(&ready, self.launch(seed));
            let (mut robot, mut answers) = (Robot::new(Skill::Expert, 0), at_random(Seed(seed)));
            loop {
                if matches!(controller.screen(), Screen::Page(_, page) if wanted(&page)) {
                    return Ok(controller);
                }
                let hopeless = controller.run().is_some_and(|run| run.log().assignment.is_some())
                    && !controller.pages().iter().any(wanted);
                match if hopeless { None } else { robot.step(&mut controller, &mut answers)? } {
                    Some(effects) => settle(&mut controller, effects),
                    None => break,
                }
            }
        }
        Err(format!("No participant sees the step \"{step}\" in that condition."))
    }

    /// The same run after `event`.
    pub fn after(&self, mut controller: Controller, event: Event) -> Controller {
        let effects = controller.handle(event, Now::default());
        settle(&mut controller, effects);
        controller
    }

    fn setting(&self) -> Setting {
        let (images, storage_key) = (self.images.clone(), StorageKey::new("", true, None));
        let lab_mode = self.ready.bundle.study.lab_mode;
        Setting { pilot: None, images, storage: None, storage_key, lab_mode, lock: None, rehearsal: true }
    }

    /// The run as a whole page, to be carried on by hand.
    pub fn live(&self, controller: Controller) -> Html {
        frame::run(controller, self.setting(), Vec::new())
    }

    /// The page on show, only to be looked at.
    pub fn still(&self, controller: Controller) -> Html {
        self.sheet(controller, |view| frame::screen(view).1)
    }

    /// The dialog that asks whether to withdraw.
    pub fn withdrawal(&self, controller: Controller) -> Html {
        self.sheet(controller, |view| frame::asked(view, frame::WITHDRAW))
    }

    /// The dialog that stops a run whose device no longer has what the study requires, if it requires anything.
    pub fn interruption(&self, controller: Controller) -> Option<Html> {
        let controller = self.after(controller, Event::Equipped(Equipment::default()));
        let needs = self.ready.bundle.study.requires.needs(&Equipment::default(), controller.wording());
        (!needs.is_empty()).then(|| self.sheet(controller, needs::interruption))
    }

    /// The choice between `offered` and waiting, as someone who stands in a line is asked it.
    pub fn line_choice(&self, controller: Controller, offered: Action) -> Html {
        self.sheet(controller, |view| {
            html! { <div class="line-choice">{ steps::line::prompt(view, Some(offered), |_| Event::Wake) }</div> }
        })
    }

    /// The choice between two, for a run that is at a comparison.
    pub fn preference(&self, controller: Controller) -> Html {
        self.sheet(controller, |view| steps::comparison::question(view, &Default::default()))
    }

    /// The button or the dial, for a run that is at a step that takes marks.
    pub fn marker(&self, controller: Controller) -> Html {
        self.sheet(controller, |view| marker::bar(view, view.run().visit().page.step))
    }

    /// The sound check, for a run that is at a clip.
    pub fn sound_check(&self, controller: Controller) -> Html {
        self.sheet(controller, steps::media::sound_check::page)
    }

    /// What is said there when the clip has failed twice.
    pub fn clip_failure(&self, controller: Controller) -> Html {
        self.sheet(controller, |view| steps::media::failure(view, Callback::noop(), true))
    }

    /// The page that asks for the recruiter's id of this name.
    pub fn identification(&self, name: &str) -> Html {
        let wording = self.ready.bundle.wording(&self.language);
        let (lang, dir) = (wording.code().to_owned(), language::direction(&wording));
        html! { <div {lang} {dir} inert=true>{ identify::still(name, wording) }</div> }
    }

    /// What a tab says once another has taken its run.
    pub fn elsewhere(&self, controller: Controller) -> Html {
        self.sheet(controller, |view| ending::elsewhere(view, false))
    }

    fn sheet(&self, controller: Controller, draw: impl Fn(&View) -> Html) -> Html {
        let view = Driver::new(controller, self.setting()).view();
        let (lang, dir) = (view.wording().code().to_owned(), language::direction(view.wording()));
        html! { <div class="card" {lang} {dir} inert=true>{ draw(&view) }</div> }
    }
}
