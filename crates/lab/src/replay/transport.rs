//! A replay's clock and its controls: play, speed, and a scrubber over the emotion timelines.

use affectarium_analysis::{face_colour, face_strip};
use affectarium_emotion::Face;
use affectarium_lab_model::playing::Strip;
use affectarium_web::browser::now_ms;
use gloo::render::request_animation_frame;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::widgets::{button, select};

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// After a hidden tab or a stall, play carries on where it was.
const LONGEST_FRAME_MS: f64 = 250.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Clock {
    pub time_ms: f64,
    end_ms: f64,
    /// Among [`SPEEDS`].
    speed: usize,
    /// While playing: when it last moved.
    moved_ms: Option<f64>,
}

pub enum Control {
    Toggle,
    Frame,
    Seek(f64),
    Speed(usize),
}

impl Reducible for Clock {
    type Action = (Control, f64);

    fn reduce(self: std::rc::Rc<Self>, (control, now): Self::Action) -> std::rc::Rc<Self> {
        let mut next = *self;
        match (control, self.moved_ms) {
            (Control::Toggle, Some(_)) => next.moved_ms = None,
            (Control::Toggle, None) => {
                (next.time_ms, next.moved_ms) = (self.time_ms % self.end_ms, Some(now))
            }
            (Control::Frame, Some(before)) => {
                let passed = (now - before).clamp(0.01, LONGEST_FRAME_MS) * SPEEDS[self.speed];
                next.time_ms = (self.time_ms + passed).min(self.end_ms);
                next.moved_ms = (next.time_ms < self.end_ms).then_some(now);
            }
            (Control::Frame, None) => {}
            (Control::Seek(time_ms), _) => next.time_ms = time_ms.clamp(0.0, self.end_ms),
            (Control::Speed(speed), _) => next.speed = speed.min(SPEEDS.len() - 1),
        }
        next.into()
    }
}

#[hook]
pub fn use_clock(end_ms: f64, start_ms: f64) -> UseReducerHandle<Clock> {
    let end_ms = end_ms.max(1.0);
    let clock =
        use_reducer(|| Clock { time_ms: start_ms.clamp(0.0, end_ms), end_ms, speed: 2, moved_ms: None });
    let dispatcher = clock.dispatcher();
    use_effect_with(*clock, move |clock| {
        let frame = clock
            .moved_ms
            .map(|_| request_animation_frame(move |_| dispatcher.dispatch((Control::Frame, now_ms()))));
        move || drop(frame)
    });
    clock
}

/// Named strips of faces over the whole scene, drawn once.
pub struct Timelines {
    strips: Vec<(String, AttrValue)>,
    faces: Vec<Face>,
}

impl Timelines {
    /// Each moment is a face and its height.
    pub fn new(rows: Vec<(String, Strip)>) -> Self {
        let appears = |face: &Face| rows.iter().flat_map(|row| &row.1).any(|it| it.0 == *face && it.1 > 0.0);
        let faces = Face::ALL.iter().copied().filter(appears).collect();
        Self {
            strips: rows.into_iter().map(|(name, moments)| (name, face_strip(&moments).into())).collect(),
            faces,
        }
    }
}

pub fn face_label(face: impl Into<Face>) -> Html {
    let face = face.into();
    html! { <span class="face-label" style={format!("--colour: {}", face_colour(face))}>{ face.name() }</span> }
}

fn minutes(ms: f64) -> String {
    let tenths = (ms / 100.0) as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

pub fn controls(clock: &UseReducerHandle<Clock>, timelines: &Timelines) -> Html {
    let dispatcher = clock.dispatcher();
    let send = move |control| dispatcher.dispatch((control, now_ms()));
    let (toggle, pace) = (send.clone(), send.clone());
    let oninput = move |event: InputEvent| {
        send(Control::Seek(event.target_unchecked_into::<HtmlInputElement>().value_as_number()))
    };
    let (time, end) = (minutes(clock.time_ms), (clock.end_ms / 100.0).ceil() * 100.0);
    html! {
        <div class="transport">
            <div class="lab-row">
                { button(if clock.moved_ms.is_some() { "Pause" } else { "Play" }, "primary", move || toggle(Control::Toggle)) }
                { select("Speed", SPEEDS.iter().map(|speed| format!("{speed}×")).collect(), clock.speed, move |index| pace(Control::Speed(index))) }
                <span class="transport-time">{ format!("{time} of {}", minutes(clock.end_ms)) }</span>
                <span class="transport-legend">{ for timelines.faces.iter().copied().map(face_label) }</span>
            </div>
            <div class="timelines">
                <div>{ for timelines.strips.iter().map(|(name, _)| html! { <p>{ name }</p> }) }</div>
                <div class="strips" style={format!("--at: {:.2}%", 100.0 * clock.time_ms / clock.end_ms)}>
                    { for timelines.strips.iter().map(|(_, svg)| html! { <div>{ Html::from_html_unchecked(svg.clone()) }</div> }) }
                    <input type="range" aria-label="Time" aria-valuetext={time} min="0" max={end.to_string()} step="100" value={clock.time_ms.round().to_string()} {oninput} />
                </div>
            </div>
        </div>
    }
}
