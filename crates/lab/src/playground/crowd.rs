//! Thousands of ACORE agents, live. A stall moves through them, and those near it may push in.

use std::cell::RefCell;
use std::rc::Rc;

use affectarium_analysis::colour;
use affectarium_emotion::Expression;
use affectarium_emotion::acore::DECAY;
use affectarium_emotion::crowd::{Action, Crowd, CrowdError};
use affectarium_scenes::{Random, Seed};
use affectarium_web::browser::now_ms;
use gloo::timers::callback::Interval;
use gloo::utils::window;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, ImageData};
use yew::prelude::*;

use super::controls::{choices, slider};
use crate::replay::face_label;
use crate::widgets::button;

const WIDTH: usize = 1280;
const HEIGHT: usize = 640;
/// The pixels across one person, and how many people that makes.
const SIZES: [(usize, &str); 3] = [(20, "2,048"), (10, "8,192"), (4, "51,200")];
const BEAT_MS: u32 = 500;
const RANK: usize = 2;
/// How far from the stall a place is worth half as much, in pixels.
const REACH: f64 = 230.0;
const FACES: [Expression; 5] =
    [Expression::Neutral, Expression::Hope, Expression::Fear, Expression::Joy, Expression::Distress];

#[derive(Clone, Copy, PartialEq)]
struct Rules {
    shame: f64,
    chance: f64,
}

struct Square {
    crowd: Crowd,
    cell: usize,
    random: Random,
    beats: u32,
    /// Where the visitor holds the stall.
    held: Option<(f64, f64)>,
    engine_ms: f64,
}

impl Square {
    fn new(cell: usize) -> Result<Self, CrowdError> {
        let (mut crowd, mut random) =
            (Crowd::new(WIDTH / cell * (HEIGHT / cell), 3)?, Seed(1).stream("crowd"));
        for resource in 0..3 {
            crowd.set_weights(
                resource,
                &Vec::from_iter((0..crowd.agents()).map(|_| random.uniform() as f32)),
            )?;
        }
        Ok(Self { crowd, cell, random, beats: 0, held: None, engine_ms: 0.0 })
    }

    fn stall(&self) -> (f64, f64) {
        let turn = f64::from(self.beats) * 0.06;
        self.held.unwrap_or((
            WIDTH as f64 * (0.5 + 0.3 * turn.sin()),
            HEIGHT as f64 * (0.5 + 0.2 * (2.0 * turn).sin()),
        ))
    }

    /// The top left corner of a person's cell.
    fn corner(&self, agent: usize) -> (usize, usize) {
        (agent % (WIDTH / self.cell) * self.cell, agent / (WIDTH / self.cell) * self.cell)
    }

    /// A round has three beats, as in the line: people choose whether to push past their neighbour, those
    /// neighbours see it coming, and each push succeeds or fails.
    fn beat(&mut self, Rules { shame, chance }: Rules) -> Result<(), CrowdError> {
        let (nothing, push, pushed) = (Action::new(&[0.0; 3], 1.0)?, [-0.05, -shame, 1.0], [0.0, 0.0, -1.0]);
        let (agents, choices) = (self.crowd.agents(), self.crowd.choices());
        // Everyone pushes past the one before them, unless that one is pushing too.
        let victim = |pusher: usize| {
            pusher.checked_sub(1).filter(|&ahead| choices[pusher] == 1 && choices[ahead] == 0)
        };
        let (mut which, started) = (vec![0; agents], now_ms());
        match self.beats % 3 {
            0 => {
                let (x, y) = self.stall();
                let stake = |(left, top): (usize, usize)| {
                    0.5_f64.powf(((left as f64 - x).hypot(top as f64 - y) / REACH).powi(2)) as f32
                };
                self.crowd
                    .set_stakes(RANK, &Vec::from_iter((0..agents).map(|agent| stake(self.corner(agent)))))?;
                self.crowd.step(&[nothing, Action::new(&push, chance)?], DECAY)?;
            }
            1 => {
                which.copy_from_slice(choices);
                (0..agents).filter_map(victim).for_each(|ahead| which[ahead] = 2);
                self.crowd.appraise(
                    &[nothing, Action::new(&push, chance)?, Action::new(&pushed, chance)?],
                    &which,
                    DECAY,
                )?;
            }
            _ => {
                for pusher in (0..agents).filter(|&agent| choices[agent] == 1) {
                    let won = self.random.uniform() < chance;
                    which[pusher] = if won { 1 } else { 2 };
                    victim(pusher).filter(|_| won).into_iter().for_each(|ahead| which[ahead] = 3);
                }
                let [won, failed, lost] =
                    [push, [push[0], push[1], 0.0], pushed].map(|it| Action::new(&it, 1.0));
                self.crowd.appraise(&[nothing, won?, failed?, lost?], &which, DECAY)?;
            }
        }
        self.engine_ms += now_ms() - started;
        self.beats += 1;
        Ok(())
    }

    fn draw(&self, canvas: &HtmlCanvasElement) -> Option<()> {
        let (sprites, mut pixels) =
            (Expression::ALL.map(|face| sprite(face, self.cell)), vec![0; WIDTH * HEIGHT * 4]);
        for (agent, face) in self.crowd.faces().enumerate() {
            let (left, top) = self.corner(agent);
            for (row, line) in sprites[face as usize].chunks(self.cell * 4).enumerate() {
                pixels[((top + row) * WIDTH + left) * 4..][..line.len()].copy_from_slice(line);
            }
        }
        let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.dyn_into().ok()?;
        context
            .put_image_data(
                &ImageData::new_with_u8_clamped_array(Clamped(&pixels), WIDTH as u32).ok()?,
                0.0,
                0.0,
            )
            .ok()
    }
}

/// A small round face in RGBA. Calm ones are pale, so that the others stand out.
fn sprite(face: Expression, cell: usize) -> Vec<u8> {
    let [_, red, green, blue] = u32::from_str_radix(&colour(face)[1..], 16).unwrap_or(0).to_be_bytes();
    let (radius, opacity) = (cell as f64 / 2.0, if face == Expression::Neutral { 110.0 } else { 255.0 });
    let pixel = |at: usize| {
        let [x, y] = [at % cell, at / cell].map(|it| (it as f64 + 0.5) / radius - 1.0);
        let cover = |inside: f64| (inside * radius + 0.5).clamp(0.0, 1.0);
        let eyes = 0.13 - (x.abs() - 0.33).hypot(y + 0.22);
        let mouth = match face {
            Expression::Fear => 0.22 - x.hypot(y - 0.38),
            _ => (0.08 - (y - 0.36 - f64::from(face.valence()) * (0.13 - 1.3 * x * x)).abs())
                .min(0.45 - x.abs()),
        };
        let light = if cell < 10 { 1.0 } else { 1.0 - 0.8 * cover(eyes.max(mouth)) };
        let [red, green, blue] = [red, green, blue].map(|it| (f64::from(it) * light) as u8);
        [red, green, blue, (opacity * cover(0.92 - x.hypot(y))) as u8]
    };
    (0..cell * cell).flat_map(pixel).collect()
}

#[function_component]
pub fn CrowdPlayground() -> Html {
    let (size, canvas, redraw) = (use_state(|| 0), use_node_ref(), use_force_update());
    let rules = use_mut_ref(|| Rules { shame: 0.4, chance: 0.5 });
    let calm = || {
        window().match_media("(prefers-reduced-motion: reduce)").ok().flatten().is_some_and(|it| it.matches())
    };
    let running = use_state(|| !calm());
    let square = use_memo(*size, |&size| {
        RefCell::new(Square::new(SIZES[size].0).expect("these sizes are within the limits"))
    });
    let beat = {
        let (square, rules, redraw) = (square.clone(), rules.clone(), redraw.clone());
        Rc::new(move || {
            square.borrow_mut().beat(*rules.borrow()).expect("the sliders keep the rules in range");
            redraw.force_update();
        })
    };
    use_effect_with((*size, *running), {
        let beat = beat.clone();
        move |&(_, running)| {
            let interval = running.then(|| Interval::new(BEAT_MS, move || beat()));
            move || drop(interval)
        }
    });
    let now = square.borrow();
    use_effect_with((*size, now.beats), {
        let (square, canvas) = (square.clone(), canvas.clone());
        move |_| _ = canvas.cast().and_then(|canvas| square.borrow().draw(&canvas))
    });
    let hold = |holding: bool| {
        let (square, redraw) = (square.clone(), redraw.clone());
        move |event: PointerEvent| {
            let scale =
                WIDTH as f64 / f64::from(event.target_unchecked_into::<Element>().client_width().max(1));
            square.borrow_mut().held =
                holding.then(|| (f64::from(event.offset_x()) * scale, f64::from(event.offset_y()) * scale));
            redraw.force_update();
        }
    };
    let rule = |label, entry: fn(&mut Rules) -> &mut f64| {
        let (rules, redraw, value) = (rules.clone(), redraw.clone(), *entry(&mut rules.borrow_mut()));
        slider(label, [0.0, 1.0], value, move |value| {
            *entry(&mut rules.borrow_mut()) = value;
            redraw.force_update();
        })
    };
    let counts = use_memo((*size, now.beats), |_| {
        let mut counts = [0; Expression::ALL.len()];
        now.crowd.faces().for_each(|face| counts[face as usize] += 1);
        counts
    });
    let (x, y) = now.stall();
    let stall = format!("left:{:.1}%;top:{:.1}%", 100.0 * x / WIDTH as f64, 100.0 * y / HEIGHT as f64);
    let (chosen, is_running) = (*size, *running);
    html! {
        <>
            <p class="play-about">{ "Everyone here has weights of their own and runs the same model as the line. The nearer the stall, the more it is worth pushing in. Point at the crowd to move the stall." }</p>
            <div class="actions">
                { button(if is_running { "Pause" } else { "Run" }, "primary", move || running.set(!is_running)) }
                { button("One beat", "", move || beat()) }
                { choices("How many people", SIZES.map(|size| format!("{} people", size.1)).into(), chosen, move |at| size.set(at)) }
            </div>
            <div class="play-crowd">
                <canvas ref={canvas} width={WIDTH.to_string()} height={HEIGHT.to_string()} role="img" aria-label="The crowd's faces, which are counted below"
                    onpointermove={hold(true)} onpointerdown={hold(true)} onpointerleave={hold(false)} />
                <span class={classes!("play-stall", now.held.is_none().then_some("roaming"))} style={stall}>{ "Stall" }</span>
            </div>
            <ul class="play-counts">{ for FACES.map(|face| html! { <li>{ face_label(face) }{ " " }<b>{ counts[face as usize] }</b></li> }) }</ul>
            <div class="lab-columns">
                { rule("Pushing in costs reputation", |rules| &mut rules.shame) }
                { rule("Chance that it works", |rules| &mut rules.chance) }
            </div>
            <p class="muted">{ format!("Beat {}. Working out everyone's emotions has taken {:.2} ms a beat, in this browser.", now.beats, now.engine_ms / f64::from(now.beats.max(1))) }</p>
        </>
    }
}
