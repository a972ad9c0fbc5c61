//! Every way in which a run can end, found by driving the controller there.

use std::mem::discriminant;

use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::Skill;
use affectarium_study::check::Ready;
use affectarium_study::controller::{Controller, Event, Handover, Launch, Now, Recall, Screen};
use affectarium_study::delivery::Failure;
use affectarium_study::format::{Delivery, Equipment};
use affectarium_study::robot::{Robot, at_random};

/// How a run has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// They finished, and their log stands thus.
    Finished(Handover),
    /// The same, once they have downloaded it and so earned their code.
    Downloaded(Handover),
    /// They did not consent.
    Declined,
    /// Their device lacks what the study needs.
    TurnedAway,
    /// They withdrew, and this became of their data.
    Withdrawn(Recall),
}

/// One of a study's last screens.
pub struct Ending {
    /// Which it is.
    pub end: End,
    /// A run that shows it.
    pub controller: Controller,
}

impl End {
    fn is_same_screen(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Finished(a), Self::Finished(b)) | (Self::Downloaded(a), Self::Downloaded(b)) => {
                discriminant(a) == discriminant(b)
            }
            (a, b) => a == b,
        }
    }
}

/// The endings that have been reached so far.
struct Search {
    found: Vec<Ending>,
    now: Now,
}

impl Search {
    fn after(&self, controller: &Controller, event: Event) -> Controller {
        let mut next = controller.clone();
        next.handle(event, self.now);
        next
    }

    fn note(&mut self, end: End, controller: &Controller) {
        if !self.found.iter().any(|ending| ending.end.is_same_screen(&end)) {
            self.found.push(Ending { end, controller: controller.clone() });
        }
    }

    /// From a last page whose upload, if it has one, is still unanswered.
    fn finish(&mut self, waiting: &Controller) {
        let revision = waiting.run().map_or(0, |run| run.log().revision);
        let answered = outcomes().map(|outcome| self.after(waiting, Event::Sent(revision, outcome)));
        let [delivered, failing] = &answered;
        for controller in [delivered, waiting, failing] {
            let Some(handover) = controller.run().and_then(|run| run.handover()) else { continue };
            self.note(End::Finished(handover.clone()), controller);
            if controller.exit_awaits_download() {
                self.note(End::Downloaded(handover), &self.after(controller, Event::Downloaded));
            }
            self.withdraw(controller);
        }
    }

    fn withdraw(&mut self, running: &Controller) {
        let waiting = self.after(running, Event::Withdraw);
        let mut reached = Vec::new();
        if waiting.screen() == Screen::Withdrawn(Recall::Erasing) {
            let unreachable = Err(Failure::Passing(String::new()));
            let outcomes = outcomes().into_iter().chain([unreachable]);
            reached.extend(outcomes.map(|outcome| self.after(&waiting, Event::Recalled(outcome))));
        }
        for controller in reached.iter().chain([&waiting]) {
            if let Screen::Withdrawn(recall) = controller.screen() {
                self.note(End::Withdrawn(recall), controller);
            }
        }
    }
}

/// What a service may answer.
fn outcomes() -> [Result<(), Failure>; 2] {
    [Ok(()), Err(Failure::Refused("the service's own reason stands here".into()))]
}

/// Each last screen that a participant who begins like this can reach, whether the study's service works, is slow
/// or fails. An automatic delivery is tried with and without a collector.
pub fn endings(study: &Ready, launch: &Launch) -> Result<Vec<Ending>, String> {
    let mut search = Search { found: Vec::new(), now: Now::default() };
    let mut unequipped = launch.clone();
    unequipped.simulated = false;
    unequipped.equipment = Equipment::default();
    let left = search.after(&Controller::new(study, unequipped), Event::TurnAway);
    if left.is_turned_away() {
        search.note(End::TurnedAway, &left);
    }
    let hosts: &[bool] =
        if study.bundle.study.delivery == Delivery::Auto { &[false, true] } else { &[false] };
    for &served in hosts {
        let mut launch = launch.clone();
        launch.served = served;
        let mut controller = Controller::new(study, launch);
        search.note(End::Declined, &search.after(&controller, Event::Decline));
        let mut robot = Robot::new(Skill::Expert, 0);
        let mut answers = at_random(Seed(0));
        while robot.step(&mut controller, &mut answers)?.is_some() {
            controller.handle(Event::Assigned(Ok(0)), robot.now);
            search.now = robot.now;
            search.withdraw(&controller);
        }
        search.finish(&controller);
    }
    search.found.sort_by_key(|ending| match ending.end {
        End::Finished(_) | End::Downloaded(_) => 0,
        End::Declined | End::TurnedAway => 1,
        End::Withdrawn(_) => 2,
    });
    Ok(search.found)
}
