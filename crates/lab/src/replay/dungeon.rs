//! A game again, beside what each other condition's hero would have shown on the same inputs.

use std::cell::RefCell;
use std::rc::Rc;

use affectarium_emotion::Expression;
use affectarium_emotion::hero::{Feeling, Term};
use affectarium_scenes::dungeon::{
    Content, DungeonRecord, DungeonSetup, Event, Replay, TICKS_PER_SECOND, World,
};
use affectarium_study::format::Condition;
use affectarium_study::log::Log;
use affectarium_web::stage::dungeon::DungeonReplay;
use yew::prelude::*;

use super::scene::{SceneProps, number, unplayable};
use super::transport::{Timelines, controls, face_label, use_clock};
use crate::widgets::table;

/// One condition's hero. The first is the one that the participant saw.
struct Hero {
    condition: String,
    setup: Rc<DungeonSetup>,
    replay: RefCell<Replay>,
}

struct Scene {
    record: Rc<DungeonRecord>,
    heroes: Vec<Hero>,
    timelines: Timelines,
}

fn prepare(log: &Log, step: usize) -> Result<Scene, String> {
    let (study, played) = (&log.as_run.study, &log.steps[step]);
    let page = study.pages(log.order()).into_iter().nth(step).ok_or("the study has no such step")?;
    let record = played.scene.as_ref().and_then(|scene| scene.dungeon.clone());
    let (Some(record), Some(seed), Some(trial)) = (record, played.seed, page.trial) else {
        return Err("it holds no game".into());
    };
    let hero = |condition: &Condition| {
        let setup = log.as_run.dungeon_setup(page.step, condition, seed)?;
        let replay = Replay::new(&setup, &record).map_err(|error| error.to_string())?.into();
        Ok::<_, String>(Hero { condition: condition.id.clone(), setup: setup.into(), replay })
    };
    let others = study.conditions.iter().filter(|other| other.mind != trial.condition.mind);
    let heroes: Vec<Hero> =
        [hero(trial.condition)?].into_iter().chain(others.filter_map(|other| hero(other).ok())).collect();
    let strip = |hero: &Hero| {
        // A faint emotion still needs a bar that can be seen.
        let bar = |felt: Feeling| (felt.face, 0.2 + 0.8 * felt.magnitude.get());
        let moments = record
            .samples()
            .map(|it| hero.replay.borrow_mut().seek(it.tick).shown().map_or((Expression::Neutral, 0.2), bar));
        (hero.condition.clone(), moments.collect())
    };
    Ok(Scene { timelines: Timelines::new(heroes.iter().map(strip).collect()), record: record.into(), heroes })
}

#[function_component]
pub fn DungeonTrial(SceneProps { log, step }: &SceneProps) -> Html {
    let scene = use_memo((), |()| prepare(log, *step));
    let clock = use_clock(scene.iter().map(|scene| scene.record.duration_seconds() * 1000.0).sum());
    let Scene { record, heroes, timelines } = match &*scene {
        Ok(scene) => scene,
        Err(cause) => return unplayable(cause),
    };
    let tick = (clock.time_ms / 1000.0 * f64::from(TICKS_PER_SECOND)).round() as u32;
    let picture =
        |hero: &Hero| html! { <DungeonReplay setup={hero.setup.clone()} record={record.clone()} {tick} /> };
    // The game's own view draws the other portrait, so that the two move by the very same rules.
    let other = |hero: &Hero| {
        html! {
            <figure class="portrait-only">
                <div aria-hidden="true">{ picture(hero) }</div>
                <figcaption><strong>{ &hero.condition }</strong>{ " on the same inputs. The participant did not see this." }</figcaption>
            </figure>
        }
    };
    let why = |(index, hero): (usize, &Hero)| {
        html! {
            <section class="reasons">
                <h2>{ format!("Why this face: {}{}", hero.condition, if index == 0 { ", as seen" } else { "" }) }</h2>
                { reasons(&hero.condition, hero.replay.borrow_mut().seek(tick), record) }
            </section>
        }
    };
    html! {
        <>
            <div class="replay-dungeon"><div>{ picture(&heroes[0]) }</div><div>{ for heroes[1..].iter().map(other) }</div></div>
            { controls(&clock, timelines) }
            <div class="lab-columns">{ for heroes.iter().enumerate().map(why) }</div>
        </>
    }
}

fn spaced(kind: &str) -> String {
    kind.replace('_', " ")
}

/// What began the emotion that is being held.
fn cause(world: &World, record: &DungeonRecord, source: u32) -> Option<&'static str> {
    let past = record.events.iter().rev().skip_while(|it| it.tick > world.game().tick());
    let learns = world.mind().beliefs().is_some();
    past.into_iter().find_map(|it| match it.event {
        Event::ChestOpened { id, content: Content::Trap, .. } if id == source => {
            Some("opening a trapped chest")
        }
        Event::ChestOpened { id, .. } if id == source => Some("finding something good in a chest"),
        Event::EnemyDefeated { id, .. } if id == source => Some("defeating an enemy"),
        Event::HeroDied { id } if id == source => Some("being killed"),
        Event::HeroHit { id, .. } if id == source && !learns => Some("being hit"),
        _ => None,
    })
}

fn reasons(condition: &str, world: &World, record: &DungeonRecord) -> Html {
    let explanation = world.mind().explain();
    let focus = explanation.as_ref().and_then(|it| it.focus.as_ref()).map(|focus| spaced(&focus.kind));
    let about = match (world.active(), &focus) {
        (Some(active), _) => {
            format!("held after {}", cause(world, record, active.source).unwrap_or("what has just happened"))
        }
        (None, focus) => format!("about the {} in sight", focus.as_deref().unwrap_or("thing")),
    };
    let feeling = match world.shown() {
        Some(felt) => html! {
            <>{ face_label(felt.face) }{ format!(" Mood {} and magnitude {}, {about}.", number(felt.mood.get(), 2), number(felt.magnitude.get(), 2)) }</>
        },
        None => html! { <>{ face_label(Expression::Neutral) }{ " No emotion." }</> },
    };
    let (Some(explanation), Some(beliefs)) = (explanation, world.mind().beliefs()) else {
        return html! { <><p class="feeling">{ feeling }</p><p class="muted">{ "This hero has no memory and no expectations. He only reacts to what has just happened." }</p></> };
    };
    let percent = |share: f64| format!("{:.0}%", share * 100.0);
    let term = |term: &Term| {
        let why = match term.damage {
            Some(damage) => format!("{} damage to come", percent(damage.to_come)),
            None => format!("a {} is likelier", if term.positive { "good item" } else { "trap" }),
        };
        let signed = format!("{}{}", if term.positive { "+" } else { "−" }, number(term.confidence, 2));
        vec![spaced(&term.kind).into(), signed.into(), why.into()]
    };
    let chest = vec!["chest".into(), format!("{} hold something good", percent(beliefs.chest)).into()];
    let enemies = beliefs.enemies.iter().map(|(kind, bands)| {
        vec![
            spaced(kind).into(),
            bands.iter().map(|&chance| percent(chance)).collect::<Vec<_>>().join(", ").into(),
        ]
    });
    html! {
        <>
            <p class="feeling">{ feeling }</p>
            <p>{ format!("Focus: {}. Health: {}. Mood now: {}.", focus.as_deref().unwrap_or("nothing in sight"), percent(explanation.health.get()), number(explanation.mood.get(), 2)) }</p>
            { table(&format!("Beliefs ({condition})"), &["Kind", "Chances; for enemies, by damage band from least to most"], [chest].into_iter().chain(enemies)) }
            if !explanation.terms.is_empty() {
                { table(&format!("Mood terms ({condition})"), &["Kind", "Signed confidence", "Because"], explanation.terms.iter().map(term)) }
                <p class="muted">{ "The mood is the sum of these terms over the sum of their sizes. An enemy counts as positive while health exceeds the damage to come." }</p>
            }
        </>
    }
}
