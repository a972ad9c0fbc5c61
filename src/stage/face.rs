//! Drawn portraits. Each fills the width of its parent, is square, and has a transparent background.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use affectarium_face::{Expression, Look, Pose, shapes};
use web_sys::Element;
use yew::prelude::*;

use super::easing::ease;
use super::svg_patcher::SvgPatcher;
use crate::browser::device::prefers_reduced_motion;
use crate::browser::watch::EachFrame;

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
    let node = use_node_ref();
    let patcher = use_mut_ref(|| None);
    use_effect_with((node.clone(), props.look.clone(), props.pose), move |(node, look, pose)| {
        paint(&patcher, node, look, pose)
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
pub struct ExpressionLoop {
    node: NodeRef,
    frames: Option<EachFrame>,
}

impl Component for ExpressionLoop {
    type Message = ();
    type Properties = ExpressionLoopProps;

    fn create(_: &Context<Self>) -> Self {
        Self { node: NodeRef::default(), frames: None }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let label = context.props().label.clone();
        html! { <div class="face" ref={&self.node} data-face="" role="img" aria-label={label} /> }
    }

    fn rendered(&mut self, context: &Context<Self>, first: bool) {
        if !first {
            return;
        }
        let node = self.node.clone();
        let expression = context.props().expression;
        let patcher = RefCell::default();
        let look = Look::hero();
        let start_ms = OnceCell::new();
        let draw = move |time_ms| {
            // A page that is not to be used, as on paper, shows the expression at its height.
            let still =
                node.cast::<Element>().is_some_and(|face| matches!(face.closest("[inert]"), Ok(Some(_))));
            let pose = match still {
                true => Pose::of(expression, 1.0),
                false => looped(expression, time_ms, prefers_reduced_motion()),
            };
            paint(&patcher, &node, &look, &pose);
        };
        draw(0.0);
        self.frames =
            Some(EachFrame::new(Box::new(move |now_ms| draw(now_ms - start_ms.get_or_init(|| now_ms)))));
    }
}

fn paint(patcher: &RefCell<Option<SvgPatcher>>, node: &NodeRef, look: &Look, pose: &Pose) {
    if let Some(element) = node.cast::<Element>() {
        patcher.borrow_mut().get_or_insert_with(|| SvgPatcher::new(element)).patch(shapes(look, pose));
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
