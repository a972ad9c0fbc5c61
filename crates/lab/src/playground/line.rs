//! The line, beat by beat, with its people's weights and its table on sliders.

use std::rc::Rc;

use affectarium_emotion::Unit;
use affectarium_face::CastFile;
use affectarium_lab_model::file_kind::FileKind;
use affectarium_scenes::Seed;
use affectarium_scenes::line::{Faces, LineFile, LineSettings, Table, play};
use affectarium_web::browser::{now_ms, random_bytes};
use affectarium_web::stage::line::{LEAD_IN_MS, LineStage};
use gloo::render::request_animation_frame;
use yew::prelude::*;

use super::controls::{choices, slider};
use super::draft::{Draft, File, use_draft};
use super::terms;
use crate::replay::beat_title;
use crate::tab_props::TabProps;
use crate::widgets::button;

/// Built in, because a site's own casts may be photographs, or too few.
pub const CAST: &str = include_str!("../../../../static/casts/drawn.json");
const BEAT_MS: f64 = 1600.0;
/// A beat is held here: its moves are over, and its remarks still show.
const HELD_AT: f64 = 0.8;
const PEOPLE: std::ops::RangeInclusive<usize> = 2..=8;
const ADVICE: &str = "Put it in your site's lines folder, and give the study's line step \"file\": \"lines/my-line.json\". Every trial then has these weights and this table.";

type Entry = (&'static str, fn(&mut Table) -> &mut Unit);

const TABLE: [Entry; 9] = [
    ("Passing costs health", |table| &mut table.pass_health_cost),
    ("Passing costs reputation", |table| &mut table.pass_reputation_cost),
    ("Protesting costs health", |table| &mut table.protest_health_cost),
    ("Protesting costs reputation", |table| &mut table.protest_reputation_cost),
    ("Chance of an unopposed pass", |table| &mut table.unopposed_certainty),
    ("Chance against a protest", |table| &mut table.opposed_certainty),
    ("Certainty of the one passed", |table| &mut table.passed_certainty),
    ("Emotion left after a beat", |table| &mut table.decay),
    ("Weakest emotion that shows", |table| &mut table.neutral_below),
];

impl File for LineFile {
    const KIND: &'static str = "line";
    const DROPPED_AS: FileKind = FileKind::Line;

    fn accepted(mut self) -> Result<Self, String> {
        if self.weights.is_empty() {
            self.weights = start().weights;
        }
        match (self.version, PEOPLE.contains(&self.weights.len())) {
            (1, true) => Ok(self),
            (1, false) => Err(format!("A line has {} to {} people.", PEOPLE.start(), PEOPLE.end())),
            (version, _) => Err(format!("This page reads version 1, not {version}.")),
        }
    }
}

/// The second person is the paper's worked example.
fn start() -> LineFile {
    let weights = [
        [0.3, 0.2, 0.8],
        [0.26, 0.17, 0.44],
        [0.7, 0.6, 0.3],
        [0.2, 0.1, 0.9],
        [0.5, 0.8, 0.5],
        [0.4, 0.05, 0.7],
    ];
    LineFile::new(Table::default(), weights.map(|person| person.map(Unit::clamped)).into())
}

fn stranger() -> [Unit; 3] {
    random_bytes().map(|byte| Unit::clamped(f64::from(byte % 100 + 1) / 100.0))
}

#[function_component]
pub fn LinePlayground(TabProps { lab }: &TabProps) -> Html {
    let draft = use_draft(lab, start);
    let cast = use_memo((), |()| serde_json::from_str::<CastFile>(CAST).expect("the shipped cast is tested"));
    let (luck, beat, person) = (use_state(|| 0), use_state(|| 0), use_state(|| 1));
    let record = use_memo((draft.now(), *luck), |(file, luck)| {
        let settings = LineSettings { min_passes: 0, ..LineSettings::default().with_file(file) };
        // The seed draws the people as well as the luck, and they should stay who they are.
        let names = Vec::from_iter(cast.people.iter().map(|person| person.name.clone()));
        let mut record = play(&settings, &names, Faces::Acore, Seed(*luck));
        for ((member, name), index) in record.people.iter_mut().zip(names).zip(0..) {
            (member.name, member.cast_index) = (name, index);
        }
        record
    });
    let (last, file) = (record.beats.len() - 1, draft.now());
    let (at, id) = (usize::min(*beat, last), usize::min(*person, record.people.len() - 1));
    let go = |label: &str, class: &'static str, to: Option<usize>| {
        let beat = beat.setter();
        html! { <button type="button" {class} disabled={to.is_none()} onclick={move |_| beat.set(to.unwrap_or(at))}>{ label }</button> }
    };
    let weights =
        ["Cares about health", "Cares about reputation", "Cares about rank"].into_iter().enumerate();
    let weights = weights.map(|(resource, label)| {
        let draft = draft.clone();
        let set = move |value| draft.slide(|file| file.weights[id][resource] = Unit::clamped(value));
        slider(label, [0.0, 1.0], file.weights[id][resource].get(), set)
    });
    let table = TABLE.map(|(label, entry)| {
        let draft = draft.clone();
        let set = move |value| draft.slide(|file| *entry(&mut file.table) = Unit::clamped(value));
        slider(label, [0.0, 1.0], entry(&mut file.table.clone()).get(), set)
    });
    let names = record.people.iter().map(|member| member.name.clone()).collect();
    html! {
        <>
            <p class="play-about">{ "Each person weighs health, reputation and rank, does what promises most, and feels what that promises or costs. Move a slider, and the whole line plays out anew." }</p>
            <div class="actions">
                { draft.buttons(ADVICE) }
                { change(&draft, "Start over", |file| *file = start()) }
            </div>
            <div class="play-line">
                <div class="play-scene">
                    <HeldBeat {cast} record={record.clone()} beat={at} />
                    <div class="actions">
                        { go("Back", "", at.checked_sub(1)) }
                        { go("Next beat", "primary", (at < last).then_some(at + 1)) }
                        <span role="status">{ beat_title(&record, at) }</span>
                    </div>
                </div>
                <div class="play-side">
                    <section class="lab-panel">
                        <h2>{ "People" }</h2>
                        { choices("Whose weights", names, id, move |id| person.set(id)) }
                        { for weights }
                        <div class="play-links">
                            { change(&draft, "Add one", |file| file.weights.push(stranger())) }
                            { change(&draft, "Remove the last", |file| file.weights.truncate(file.weights.len() - 1)) }
                            { change(&draft, "Random weights", |file| file.weights.fill_with(stranger)) }
                            { button("Other luck", "quiet", move || luck.set(*luck + 1)) }
                        </div>
                    </section>
                    <section class="lab-panel">
                        <h2>{ "Costs and chances" }</h2>
                        <p class="muted">{ "They start as Table 1 of Manavalan, Bulitko and Spetch (2015)." }</p>
                        { for table }
                    </section>
                </div>
                <div class="play-terms">{ terms::view(&record, &file.table, at, id) }</div>
            </div>
        </>
    }
}

fn change(draft: &Draft<LineFile>, label: &'static str, change: fn(&mut LineFile)) -> Html {
    let draft = draft.clone();
    button(label, "quiet", move || {
        let mut file = LineFile::clone(&draft.now());
        change(&mut file);
        draft.replace(file);
    })
}

#[derive(PartialEq, Properties)]
struct HeldBeatProps {
    cast: Rc<CastFile>,
    record: Rc<affectarium_scenes::line::LineRecord>,
    beat: usize,
}

/// Plays on into the next beat and holds it; any other change shows at once.
#[function_component]
fn HeldBeat(HeldBeatProps { cast, record, beat }: &HeldBeatProps) -> Html {
    let (redraw, shown) = (use_force_update(), use_mut_ref(|| (*beat, f64::MIN)));
    let (before, _) = *shown.borrow();
    if before != *beat {
        shown.replace((*beat, if *beat == before + 1 { now_ms() } else { f64::MIN }));
    }
    let to_go_ms = (shown.borrow().1 + BEAT_MS - now_ms()).max(0.0);
    use_effect(move || {
        let frame = (to_go_ms > 0.0).then(|| request_animation_frame(move |_| redraw.force_update()));
        move || drop(frame)
    });
    let time_ms = LEAD_IN_MS + (*beat as f64 + HELD_AT) * BEAT_MS - to_go_ms;
    html! { <LineStage cast={cast.clone()} record={record.clone()} {time_ms} beat_ms={BEAT_MS} /> }
}
