//! A game again, beside what each other condition's hero would have shown on the same inputs.

use std::cell::RefCell;
use std::rc::Rc;

use affectarium_emotion::Expression;
use affectarium_emotion::hero::Beliefs;
use affectarium_lab_model::playing::{Playing, Set};
use affectarium_scenes::dungeon::{Content, DungeonRecord, Event, Replay, World};
use affectarium_study::format::Condition;
use yew::prelude::*;

use super::cues::{cues, events, fault};
use super::mood::mood_table;
use super::scene::{SceneProps, number, unplayable};
use super::stage::{Dressing, stage, tick_at};
use super::transport::{Timelines, controls, face_label, use_clock};
use crate::widgets::table;

/// One condition's hero. The first is the one that the participant saw.
struct Hero {
    playing: Playing,
    record: Rc<DungeonRecord>,
    /// For looking into his mind, if the face is its own.
    replay: Option<RefCell<Replay>>,
}

impl Hero {
    fn new(playing: Playing) -> Result<Self, String> {
        let Set::Dungeon { setup, record } = &playing.set else { return Err("it holds no game".into()) };
        let replay = Replay::new(setup, record).map_err(|error| error.to_string())?;
        Ok(Self {
            record: record.clone(),
            replay: playing.timeline().is_none().then(|| replay.into()),
            playing,
        })
    }
}

struct Scene {
    heroes: Vec<Hero>,
    /// The other conditions whose faces only a script could give.
    scripted: Vec<String>,
    timelines: Timelines,
}

fn prepare(props: &SceneProps) -> Result<Scene, String> {
    let visit = props.visit()?;
    let (take, trial) = visit.take().zip(visit.page.trial).ok_or("it holds no game")?;
    let (study, seen) = (&visit.bundle.study, trial.condition);
    let differs = |it: &&Condition| (&it.model, &it.mind, it.faces) != (&seen.model, &seen.mind, seen.faces);
    let others = || study.conditions.iter().filter(differs);
    let mut heroes = vec![Hero::new(Playing::recorded(&visit)?)?];
    heroes.extend(others().filter_map(|other| Hero::new(Playing::unscripted(&take, other)?).ok()));
    let strip = |Hero { playing, .. }: &Hero| Some((playing.condition.clone(), playing.strips().pop()?.1));
    Ok(Scene {
        timelines: Timelines::new(heroes.iter().filter_map(strip).collect()),
        scripted: others().filter(|other| study.script_of(other).is_some()).map(|it| it.id.clone()).collect(),
        heroes,
    })
}

#[function_component]
pub fn DungeonTrial(props: &SceneProps) -> Html {
    let scene = use_memo((), |()| prepare(props));
    let dressing = use_memo((), |()| Dressing::default());
    let end_ms = scene.iter().map(|scene| scene.heroes[0].record.duration_seconds() * 1000.0).sum();
    let clock = use_clock(end_ms, props.start_ms);
    let Scene { heroes, scripted, timelines } = match &*scene {
        Ok(scene) => scene,
        Err(cause) => return unplayable(cause),
    };
    let (seen, seconds) = (&heroes[0], clock.time_ms / 1000.0);
    let picture = |hero: &Hero| stage(&hero.playing, clock.time_ms, &dressing);
    // The game's own view draws the other portrait, so that the two move by the very same rules.
    let other = |hero: &Hero| {
        html! {
            <figure class="portrait-only">
                <div aria-hidden="true">{ picture(hero) }</div>
                <figcaption><strong>{ &hero.playing.condition }</strong>{ " on the same inputs. The participant did not see this." }</figcaption>
            </figure>
        }
    };
    let why = |(index, Hero { playing, record, replay }): (usize, &Hero)| {
        let of_mind = |replay: &RefCell<Replay>| {
            reasons(&playing.condition, replay.borrow_mut().seek(tick_at(clock.time_ms)), record)
        };
        html! {
            <section class="reasons">
                <h2>{ format!("Why this face: {}{}", playing.condition, if index == 0 { ", as seen" } else { "" }) }</h2>
                { replay.as_ref().map_or_else(|| cues(playing, seconds), of_mind) }
            </section>
        }
    };
    html! {
        <>
            { fault(&seen.playing) }
            <div class="replay-dungeon"><div>{ picture(seen) }</div><div>{ for heroes[1..].iter().map(other) }</div></div>
            { controls(&clock, timelines) }
            if !scripted.is_empty() {
                <p class="muted">{ format!("Not shown beside it: {}. That would take running a script from the log.", scripted.join(", ")) }</p>
            }
            <div class="lab-columns">{ for heroes.iter().enumerate().map(why) }</div>
            if heroes.iter().any(|hero| hero.replay.is_none()) {
                { events(&seen.playing, seconds) }
            }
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
