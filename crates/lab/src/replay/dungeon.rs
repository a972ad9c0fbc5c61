//! A game again, beside what each other condition's hero would have shown on the same inputs.

use std::cell::RefCell;
use std::rc::Rc;

use affectarium_emotion::Expression;
use affectarium_emotion::hero::{Beliefs, Feeling};
use affectarium_scenes::dungeon::{
    Content, DungeonRecord, DungeonSetup, Event, Replay, TICKS_PER_SECOND, World,
};
use affectarium_study::Visit;
use affectarium_study::format::Condition;
use affectarium_web::stage::dungeon::DungeonReplay;
use yew::prelude::*;

use super::mood::mood_table;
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

fn prepare(props: &SceneProps) -> Result<Scene, String> {
    let Visit { record, page, seed, bundle, .. } = props.visit()?;
    let record = record.scene.as_ref().and_then(|scene| scene.dungeon.clone());
    let (Some(record), Some(trial)) = (record, page.trial) else {
        return Err("it holds no game".into());
    };
    let hero = |condition: &Condition| {
        let setup = bundle.dungeon_setup(page.step, condition, seed)?;
        let replay = Replay::new(&setup, &record).map_err(|error| error.to_string())?.into();
        Ok::<_, String>(Hero { condition: condition.id.clone(), setup: setup.into(), replay })
    };
    let others = bundle.study.conditions.iter().filter(|other| other.mind != trial.condition.mind);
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
pub fn DungeonTrial(props: &SceneProps) -> Html {
    let scene = use_memo((), |()| prepare(props));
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

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

fn reasons(condition: &str, world: &World, record: &DungeonRecord) -> Html {
    let mind = world.mind_behind_face();
    let account = mind.account();
    let explanation = mind.explain();
    let beliefs = world.mind().beliefs().map(|beliefs| beliefs_table(condition, &beliefs));
    let Some(felt) = world.shown() else {
        let why = if explanation.is_some() { "Nothing is in sight." } else { account.passive_rule };
        return html! {
            <><p class="feeling">{ face_label(Expression::Neutral) }{ " No emotion. " }{ why }</p>{ beliefs }</>
        };
    };
    let (about, magnitude_rule) = match world.active() {
        Some(active) => {
            let cause = cause(world, record, active.source).unwrap_or("what has just happened");
            (format!("held after {cause}"), account.active_rule)
        }
        None => {
            let focus = explanation.as_ref().and_then(|explanation| explanation.focus.as_ref());
            let thing = focus.map_or("thing".into(), |focus| spaced(&focus.kind));
            (format!("about the {thing} in sight"), account.passive_rule)
        }
    };
    let [mood, magnitude] = [felt.mood.get(), felt.magnitude.get()].map(|value| number(value, 2));
    let health = explanation.map(|explanation| format!(", at {} health", percent(explanation.health.get())));
    html! {
        <>
            <p class="feeling">
                { face_label(felt.face) }
                { format!(" Mood {mood} and magnitude {magnitude}, {about}. {}", account.face_rule(felt)) }
            </p>
            { mood_table(&format!("Mood terms ({condition}){}", health.unwrap_or_default()), &account) }
            <p class="muted">{ magnitude_rule }</p>
            { beliefs }
        </>
    }
}

fn beliefs_table(condition: &str, beliefs: &Beliefs) -> Html {
    let chest = vec!["chest".into(), format!("{} hold something good", percent(beliefs.chest)).into()];
    let enemies = beliefs.enemies.iter().map(|(kind, bands)| {
        let chances: Vec<String> = bands.iter().map(|&chance| percent(chance)).collect();
        vec![spaced(kind).into(), chances.join(", ").into()]
    });
    let head = ["Kind", "Chances; for enemies, by damage band from least to most"];
    table(&format!("Beliefs ({condition})"), &head, [chest].into_iter().chain(enemies))
}
