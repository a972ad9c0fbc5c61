//! What a clip's page is given, and how it reports.

use affectarium_study::clips::Medium;
use affectarium_study::controller::Event;
use affectarium_study::kinds::step::Input;
use affectarium_study::kinds::step::media::{self, Viewing};
use yew::prelude::*;

use crate::participant::driver::View;

#[derive(PartialEq, Properties)]
pub struct Showing {
    pub view: View,
    pub address: String,
    /// Of a video or a sound.
    pub medium: Option<Medium>,
    /// Their text.
    pub captions: Option<String>,
    pub description: String,
    /// A picture's.
    pub seconds: f64,
}

impl View {
    pub(super) fn viewing(&self) -> Viewing {
        Viewing::of(self.run().visit().record)
    }

    pub(super) fn media_input(&self, input: media::Input) -> Event {
        Event::Input(self.run().index(), Input::Media(input))
    }

    /// Logs how things stand, and ends the step if that is all.
    pub(super) fn report(&self, viewing: &mut Viewing, is_over: bool) {
        viewing.reports += 1;
        self.driver.send(self.media_input(media::Input::Report(viewing.clone().into())));
        if is_over {
            self.driver.send(Event::SceneOver(self.run().index()));
        }
    }
}
