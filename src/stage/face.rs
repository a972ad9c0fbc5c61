//! Drawn portraits. Each fills the width of its parent, is square, and has a transparent background.

use std::{cell::RefCell, rc::Rc};

use affectarium_face::{Expression, Look, Pose};
use gloo::render::{AnimationFrame, request_animation_frame};
use web_sys::Element;
use yew::prelude::*;

use super::easel::Easel;
use crate::browser::device::prefers_reduced_motion;

/// What a [`Face`] shows.
#[derive(PartialEq, Properties)]
pub struct FaceProps {
    /// Who is drawn.
    pub look: Rc<Look>,
    /// What their face is doing.
    pub pose: Pose,
}

/// A portrait in exactly the given pose. To animate it, give it a new pose at each frame.
#[function_component]
pub fn Face(props: &FaceProps) -> Html {
    let (node, easel) = (use_node_ref(), use_mut_ref(|| None));
    use_effect_with((node.clone(), props.look.clone(), props.pose), move |(node, look, pose)| {
        paint(&easel, node, look, pose)
    });
    html! { <div class="face" ref={node} aria-hidden="true" /> }
}

/// What an [`ExpressionLoop`] shows.
#[derive(PartialEq, Properties)]
pub struct ExpressionLoopProps {
    /// The expression to be rated. Nothing in the page names it. It is read once.
    pub expression: Expression,
    /// Its accessible name.
    pub label: String,
}

/// The hero's portrait, going from neutral into an expression and back, endlessly.
pub struct ExpressionLoop(Rc<Frames>);

impl Component for ExpressionLoop {
    type Message = ();
    type Properties = ExpressionLoopProps;

    fn create(context: &Context<Self>) -> Self {
        let expression = context.props().expression;
        Self(Rc::new(Frames {
            node: NodeRef::default(),
            easel: RefCell::default(),
            look: Look::hero(),
            expression,
            pending: RefCell::default(),
        }))
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let label = context.props().label.clone();
        html! { <div class="face" ref={&self.0.node} data-face="" role="img" aria-label={label} /> }
    }

    fn rendered(&mut self, _: &Context<Self>, first: bool) {
        if first {
            self.0.draw(0.0);
            self.0.request(None);
        }
    }
}

/// Rises smoothly from 0 to 1 while `t` goes from `start` to `end`.
pub(crate) fn ease(t: f64, start: f64, end: f64) -> f64 {
    let t = ((t - start) / (end - start)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn paint(easel: &RefCell<Option<Easel>>, node: &NodeRef, look: &Look, pose: &Pose) {
    if let Some(element) = node.cast::<Element>() {
        easel.borrow_mut().get_or_insert_with(|| Easel::new(element)).paint(look, pose);
    }
}

const LOOP_MS: f64 = 4000.0;
const ONSET_MS: f64 = 600.0;

/// The change of expression is the stimulus, so a `calm` loop keeps it and drops only the added movement.
fn looped(expression: Expression, time_ms: f64, calm: bool) -> Pose {
    let since_ms = time_ms % LOOP_MS - ONSET_MS;
    let intensity = ease(since_ms, 0.0, 450.0) - ease(since_ms, 2600.0, 3200.0);
    let pose = Pose::of(expression, intensity);
    if calm { pose } else { pose.with_motion(expression, intensity, since_ms).with_idle(time_ms, 0) }
}

/// Draws at every frame, outside Yew's rendering, until it is dropped.
struct Frames {
    node: NodeRef,
    easel: RefCell<Option<Easel>>,
    look: Look,
    expression: Expression,
    pending: RefCell<Option<AnimationFrame>>,
}

impl Frames {
    fn draw(&self, time_ms: f64) {
        // A page that is not to be used, as on paper, shows the expression at its height.
        let still =
            self.node.cast::<Element>().is_some_and(|it| matches!(it.closest("[inert]"), Ok(Some(_))));
        let pose = match still {
            true => Pose::of(self.expression, 1.0),
            false => looped(self.expression, time_ms, prefers_reduced_motion()),
        };
        paint(&self.easel, &self.node, &self.look, &pose);
    }

    fn request(self: &Rc<Self>, start_ms: Option<f64>) {
        let frames = Rc::downgrade(self);
        self.pending.replace(Some(request_animation_frame(move |now_ms| {
            if let Some(frames) = frames.upgrade() {
                let start_ms = start_ms.unwrap_or(now_ms);
                frames.draw(now_ms - start_ms);
                frames.request(Some(start_ms));
            }
        })));
    }
}
