//! The hero's network as a graph to edit, and a game in which to watch it learn.

use std::rc::Rc;

use affectarium_emotion::Unit;
use affectarium_emotion::hero::{Mind, MindFile, Mood};
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{DungeonRecord, DungeonSettings, DungeonSetup, Map};
use affectarium_web::stage::dungeon::DungeonScene;
use yew::prelude::*;

use super::controls::{figure, slider};
use super::draft::{Draft, use_draft};
use super::{edit, graph, node};
use crate::replay::mood_table;
use crate::tab_props::TabProps;
use crate::widgets::button;

const MAP: &str = include_str!("../../../../static/maps/four-rooms.txt");
const HEROES: [(&str, &str); 4] = [
    ("The thesis's hero", include_str!("../../../../static/minds/anticipatory.json")),
    ("Attentive", include_str!("../../../../static/minds/attentive.json")),
    ("Anxious", include_str!("../../../../static/minds/anxious.json")),
    ("Bold", include_str!("../../../../static/minds/bold.json")),
];
const ADVICE: &str =
    "Put it in your site's minds folder, and give a condition of the study \"mind\": \"minds/my-mind.json\".";
/// The first room only teaches the controls, and is dull to watch.
const BOT_SPEED: f64 = 2.0;

fn shipped(text: &str) -> MindFile {
    serde_json::from_str::<MindFile>(text).expect("the shipped minds are tested").with_defaults()
}

#[derive(Clone, Copy, PartialEq)]
enum Player {
    Person,
    Bot,
}

#[function_component]
pub fn HeroPlayground(TabProps { lab }: &TabProps) -> Html {
    let draft = use_draft(lab, || shipped(HEROES[1].1));
    let (file, player) = (draft.now(), use_state(|| None));
    let (chosen, played) = (use_state(|| 3), use_state(|| None::<Mind>));
    let fresh = use_memo(file.clone(), |file| Mind::new(file).expect("a draft is always sound"));
    let setup = use_memo(file.clone(), |file| DungeonSetup {
        settings: DungeonSettings::default(),
        map: Map::parse(MAP).expect("the shipped map is tested"),
        mind: MindFile::clone(file),
        seed: Seed(1),
    });
    let on_mind = use_callback(played.setter(), |mind, played| played.set(Some(mind)));
    let ignore = use_memo((), |()| (Callback::noop(), Callback::noop(), Callback::noop()));

    let mind = played.as_ref().filter(|_| player.is_some()).unwrap_or(&fresh);
    let (Some(network), Some(start)) = (mind.network(), fresh.network()) else { return Html::default() };
    let (count, choose) = (
        network.nodes().len(),
        Callback::from({
            let chosen = chosen.setter();
            move |at| chosen.set(at)
        }),
    );
    let at = usize::min(*chosen, count - 1);
    let play = |label: &'static str, class: &'static str, next: Option<Player>| {
        let (player, played) = (player.setter(), played.setter());
        button(label, class, move || {
            player.set(next);
            played.set(None);
        })
    };
    let heroes = HEROES.map(|(name, text)| {
        let draft = draft.clone();
        button(name, "quiet", move || draft.replace(shipped(text)))
    });
    let add = {
        let draft = draft.clone();
        move || {
            if draft.edit(edit::add_node) {
                chosen.set(count);
            }
        }
    };
    let export = {
        let (draft, start) = (draft.clone(), start.clone());
        move || {
            draft.download(
                "my-network.bif",
                start.to_bif().map_err(|it| it.to_string()),
                "pgmpy, pyAgrum and bnlearn read this format.",
            )
        }
    };
    html! {
        <>
            <p class="play-about">{ "The hero's memories are a network: each card is something that he has a belief about, and an arrow says that one bears on another. Choose a card to edit it, then play and watch him learn." }</p>
            if let Some(who) = *player {
                <div class="actions">
                    { play("Back to editing", "primary", None) }
                    <span class="muted">{ "The bars move as he learns; a tick marks where each began." }</span>
                </div>
                <div class="play-hero playing">
                    <div class="play-game">
                        <DungeonScene {setup} resume={Rc::new(DungeonRecord::default())} autoplay={who == Player::Bot}
                            speed={if who == Player::Bot { BOT_SPEED } else { 1.0 }} {on_mind}
                            on_chunk={ignore.0.clone()} on_pause={ignore.1.clone()} on_end={ignore.2.clone()} />
                    </div>
                    { graph::view(network, start, at, &choose) }
                    { node::learnt(&network.nodes()[at]) }
                    <div>{ reasons(mind) }</div>
                </div>
            } else {
                <div class="actions">
                    { play("Play", "primary", Some(Player::Person)) }
                    { play("Watch a bot play", "", Some(Player::Bot)) }
                    { draft.buttons(ADVICE) }
                </div>
                <div class="play-links"><span>{ "Start from:" }</span>{ for heroes }</div>
                <div class="play-hero">
                    <div>
                        { graph::view(network, start, at, &choose) }
                        <div class="play-links">{ button("Add a node", "", add) }{ button("Export as BIF", "quiet", export) }</div>
                    </div>
                    { node::form(&draft, at) }
                    { personality(&draft) }
                </div>
            }
        </>
    }
}

fn personality(draft: &Draft<MindFile>) -> Html {
    let file = draft.now();
    let (Some(personality), Some(attention)) = (&file.personality, &file.attention) else {
        return Html::default();
    };
    let slide = |label, range, value, set: fn(&mut MindFile, f64)| {
        let draft = draft.clone();
        slider(label, range, value, move |value| draft.slide(|file| set(file, value)))
    };
    let forget = {
        let draft = draft.clone();
        move || draft.slide(|file| file.personality.get_or_insert_default().memories.clear())
    };
    html! {
        <section class="lab-panel play-personality">
            <h2>{ "Personality" }</h2>
            { slide("Learning speed", [0.0, personality.learning_speed.max(4.0)], personality.learning_speed, |file, it| file.personality.get_or_insert_default().learning_speed = it) }
            { slide("Bias, from gloomy to sunny", [-1.0, 1.0], personality.bias.get(), |file, it| file.personality.get_or_insert_default().bias = Mood::clamped(it)) }
            { slide("Weight of what is in focus", [0.0, 1.0], attention.focus_share.get(), |file, it| file.attention.get_or_insert_default().focus_share = Unit::clamped(it)) }
            if !personality.memories.is_empty() {
                <p class="muted">
                    { format!("Memories from before the game: {}. The cards include them, and the tables don't. ", personality.memories.len()) }
                    { button("Forget them", "quiet", forget) }
                </p>
            }
        </section>
    }
}

fn reasons(mind: &Mind) -> Html {
    let Some(why) = mind.explain().filter(|why| !why.terms.is_empty()) else {
        return html! { <p class="muted">{ "He has seen no chest or enemy yet." }</p> };
    };
    let caption =
        format!("Why his mood is {}, at {:.0}% health", figure(why.mood.get(), 2), 100.0 * why.health.get());
    mood_table(&caption, &mind.account())
}
