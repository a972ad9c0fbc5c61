//! The dungeon's scene and replay in a real page.
#![cfg(target_arch = "wasm32")]

use std::cell::RefCell;
use std::rc::Rc;

use affectarium_emotion::Expression;
use affectarium_emotion::hero::MindFile;
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{
    Device, DungeonRecord, DungeonSettings, DungeonSetup, Ending, Event, Map, Skill, play, verify,
};
use affectarium_web::stage::dungeon::{DungeonReplay, DungeonReplayProps, DungeonScene, DungeonSceneProps};
use gloo::timers::future::TimeoutFuture;
use gloo::utils::{body, document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{Element, HtmlCanvasElement, HtmlElement, KeyboardEvent, KeyboardEventInit};
use yew::{AppHandle, Callback};

wasm_bindgen_test_configure!(run_in_browser);

fn setup(mind: MindFile) -> Rc<DungeonSetup> {
    let map = Map::parse(include_str!("../static/maps/four-rooms.txt")).unwrap();
    Rc::new(DungeonSetup { settings: DungeonSettings::default(), map, mind, seed: Seed(2) })
}

/// A styled place in the page, which goes when this is dropped.
struct Page {
    outer: Element,
    root: Element,
}

impl Page {
    fn new() -> Self {
        let outer = document().create_element("div").unwrap();
        let styles = concat!(include_str!("../www/css/face.css"), include_str!("../www/css/dungeon.css"));
        outer.set_inner_html(&format!("<style>{styles}</style><div style='width: 640px'></div>"));
        body().append_child(&outer).unwrap();
        Self { root: outer.last_element_child().unwrap(), outer }
    }

    fn find(&self, selector: &str) -> Option<HtmlElement> {
        self.root.query_selector(selector).unwrap().map(JsCast::unchecked_into)
    }

    fn column(&self) -> u32 {
        self.find(".dungeon").and_then(|it| it.get_attribute("data-x")).map_or(0, |x| x.parse().unwrap())
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.outer.remove();
    }
}

async fn until(what: &str, done: impl Fn() -> bool) {
    for _ in 0..6000 {
        if done() {
            return;
        }
        TimeoutFuture::new(10).await;
    }
    panic!("waited a minute for {what}");
}

#[derive(Default)]
struct Heard {
    record: DungeonRecord,
    pauses: Vec<bool>,
    ends: u32,
}

fn mount(page: &Page, heard: &Rc<RefCell<Heard>>, autoplay: bool) -> AppHandle<DungeonScene> {
    let [chunks, pauses, ends] = [(); 3].map(|()| heard.clone());
    let props = DungeonSceneProps {
        setup: setup(MindFile::anticipatory()),
        resume: Rc::new(heard.borrow().record.clone()),
        speed: if autoplay { 100.0 } else { 1.0 },
        autoplay,
        recording: None,
        wording: Default::default(),
        keys: Default::default(),
        on_keys: Callback::noop(),
        on_chunk: Callback::from(move |chunk| chunks.borrow_mut().record.append(chunk).unwrap()),
        on_mind: None,
        model: Default::default(),
        on_performed: Callback::noop(),
        time_ms: Default::default(),
        on_pause: Callback::from(move |paused| pauses.borrow_mut().pauses.push(paused)),
        on_end: Callback::from(move |()| ends.borrow_mut().ends += 1),
    };
    yew::Renderer::<DungeonScene>::with_root_and_props(page.root.clone(), props).render()
}

fn press(code: &str) {
    let init = KeyboardEventInit::new();
    init.set_code(code);
    window()
        .dispatch_event(&KeyboardEvent::new_with_keyboard_event_init_dict("keydown", &init).unwrap())
        .unwrap();
}

#[wasm_bindgen_test]
async fn a_game_is_played_by_keys_paused_resumed_and_finished_by_a_bot() {
    let (page, heard) = (Page::new(), Rc::new(RefCell::new(Heard::default())));
    let scene = mount(&page, &heard, false);
    until("the scene", || page.column() == 5).await;
    assert!(page.find("button[type=submit]").is_none());
    press("ArrowRight");
    until("a walk", || page.column() >= 8).await;
    press("Escape");
    until("the pause menu", || page.find("button[type=submit]").is_some()).await;
    let (column, record) = (page.column(), heard.borrow().record.clone());
    assert_eq!(record.main_device(), Some(Device::Keyboard));
    assert!(record.frames > 0 && record.portrait[0].width > 100);
    scene.destroy();

    let page = Page::new();
    let scene = mount(&page, &heard, false);
    until("a paused game", || page.find(".dungeon[data-x] button[type=submit]").is_some()).await;
    assert_eq!(page.column(), column);
    page.find("button[type=submit]").unwrap().click();
    until("the pause to end", || heard.borrow().pauses == [true, true, false]).await;
    scene.destroy();

    let page = Page::new();
    let scene = mount(&page, &heard, true);
    until("the end", || heard.borrow().ends == 1).await;
    scene.destroy();
    let record = &heard.borrow().record;
    assert_eq!(
        (record.ending, verify(&setup(MindFile::anticipatory()), record)),
        (Some(Ending::Exit), Ok(()))
    );
}

/// The picture, the portrait and the rest of the markup of one tick.
async fn frame(mind: MindFile, record: &Rc<DungeonRecord>, tick: u32) -> [String; 3] {
    let (page, props) = (
        Page::new(),
        DungeonReplayProps {
            setup: setup(mind),
            record: record.clone(),
            tick,
            timeline: Default::default(),
            wording: Default::default(),
        },
    );
    let replay = yew::Renderer::<DungeonReplay>::with_root_and_props(page.root.clone(), props).render();
    until("the portrait", || page.find(".face svg").is_some()).await;
    let picture = page.find("canvas").unwrap().unchecked_into::<HtmlCanvasElement>().to_data_url().unwrap();
    let portrait = page.find(".face").unwrap().inner_html();
    let rest = page.root.inner_html().replace(&portrait, "");
    replay.destroy();
    [picture, portrait, rest]
}

#[wasm_bindgen_test]
async fn an_attack_looks_the_same_under_both_minds_and_only_the_portrait_differs() {
    let record = Rc::new(play(&setup(MindFile::anticipatory()), Skill::Expert).unwrap());
    let tick = record.events.iter().find(|it| matches!(it.event, Event::EnemyHit { .. })).unwrap().tick;
    let [picture, portrait, rest] = frame(MindFile::anticipatory(), &record, tick).await;
    let other = frame(MindFile::reactive(), &record, tick).await;
    assert!(picture == other[0] && portrait != other[1]);
    assert_eq!(rest, other[2]);
    assert!(picture != frame(MindFile::reactive(), &record, tick + 2).await[0], "the picture is blank");
    for name in Expression::ALL.map(Expression::name).into_iter().chain(["anticipatory", "reactive"]) {
        assert!(!rest.contains(name) && !portrait.contains(name), "the page says {name}");
    }
}
