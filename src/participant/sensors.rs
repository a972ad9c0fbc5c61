//! Tells the controller about the device: what it has, and how large the faces are.

use std::cell::Cell;
use std::rc::Rc;

use affectarium_study::controller::Event;
use affectarium_study::log::Size;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use super::driver::Driver;
use crate::browser::device;

pub struct Sensors {
    driver: Driver,
    typed: Cell<bool>,
    pending: Cell<Option<Timeout>>,
}

impl Sensors {
    /// They listen for as long as the page lives.
    pub fn start(driver: &Driver) -> Rc<Self> {
        let sensors =
            Rc::new(Self { driver: driver.clone(), typed: Cell::new(false), pending: Cell::new(None) });
        let listen = |target: &web_sys::EventTarget, name: &'static str| {
            let sensors = sensors.clone();
            EventListener::new(target, name, move |event| sensors.hear(event)).forget();
        };
        ["resize", "keydown", "gamepadconnected", "gamepaddisconnected"]
            .into_iter()
            .for_each(|it| listen(&window(), it));
        device::motion_setting().iter().for_each(|setting| listen(setting, "change"));
        sensors.report_equipment();
        sensors
    }

    fn hear(&self, event: &web_sys::Event) {
        let key = event.dyn_ref::<KeyboardEvent>();
        // A keyboard on the screen gives its keys no place.
        self.typed.set(self.typed.get() || key.is_some_and(|key| !key.code().is_empty()));
        self.report_equipment();
        if key.is_none() && self.driver.controller().run().is_some() {
            self.measure_in(300);
        }
    }

    fn report_equipment(&self) {
        let controller = self.driver.controller();
        if !controller.bundle().study.requires.is_empty() {
            let now = device::equipment(self.typed.get());
            let is_news = controller.equipment() != Some(&now);
            // A game's log is copied if anything else holds the controller.
            drop(controller);
            if is_news {
                self.driver.send(Event::Equipped(now));
            }
        }
    }

    /// A stage needs a frame to fit itself to the window.
    pub fn measure_in(&self, ms: u32) {
        let driver = self.driver.clone();
        self.pending.set(Some(Timeout::new(ms, move || {
            let step = driver.controller().run().map(|run| run.index());
            let Some((step, face)) = step.zip(document().query_selector("main [data-face]").ok().flatten())
            else {
                return;
            };
            let face = Size {
                width: face.client_width().unsigned_abs(),
                height: face.client_height().unsigned_abs(),
            };
            let (window, reduced_motion) = (device::window_size(), device::prefers_reduced_motion());
            driver.send(Event::Measured { step, window, face, reduced_motion });
        })));
    }
}
