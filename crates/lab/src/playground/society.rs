//! Three people under the social model, who say what they feel, and what they believe of each other.

use std::rc::Rc;

use affectarium_analysis::capitalised;
use affectarium_emotion::social::{SocialError, Society, Who};
use affectarium_face::{Actor, CastFile, Mien};
use affectarium_lab_model::society::{Deed, PEOPLE, Town};
use affectarium_web::stage::face::Face;
use yew::prelude::*;

use super::controls::{choices, figure, slider, words};
use super::draft::{keep, kept};
use super::line::CAST;
use crate::widgets::{button, notices, table};

const KEY: &str = "town";

fn change(town: &UseStateHandle<Town>, edit: impl FnOnce(&mut Town)) {
    let mut changed = Town::clone(town);
    edit(&mut changed);
    keep(KEY, &changed);
    town.set(changed);
}

fn person(society: &Society, who: Who, people: &[Actor]) -> Result<Html, SocialError> {
    let (me, mood) = (&people[who.0 as usize], society.mood(who)?);
    let pose = Mien::of(&society.affect(who)?, &Default::default()).unwrap_or_default().pose();
    let mut feelings = Vec::new();
    for feeling in society.feelings(who)? {
        let named =
            format!("{} {}. ", capitalised(&words(feeling.emotion.name())), figure(feeling.intensity, 2));
        feelings.push(html! { <li><b>{ named }</b>{ society.explain(who, &feeling)? }</li> });
    }
    let mut rows = Vec::new();
    for other in PEOPLE.into_iter().filter(|&other| other != who) {
        let theory = society.theory(who, other)?;
        let chance = |node, given: &[_]| {
            theory.posterior(node, given).map(|it| format!("{:.0}%", 100.0 * it[0])).unwrap_or_default()
        };
        let cells = [
            people[other.0 as usize].name.clone(),
            figure(society.liking(who, other)?, 2),
            chance("minds money", &[]),
            chance("conduct", &[("target", "me")]),
        ];
        rows.push(cells.map(Html::from).into());
    }
    let [pleasure, arousal, dominance] =
        [mood.pleasure, mood.arousal, mood.dominance].map(|it| figure(it, 2));
    Ok(html! {
        <section class="lab-panel">
            <div class="play-portrait"><Face look={Rc::new(me.look.clone().unwrap_or_default())} {pose} /></div>
            <h2>{ &me.name }</h2>
            <ul aria-live="polite">if feelings.is_empty() { <li>{ "Calm." }</li> }{ for feelings }</ul>
            <p class="muted">{ format!("Mood: pleasure {pleasure}, arousal {arousal}, dominance {dominance}.") }</p>
            { table(&format!("What {} thinks", me.name), &["Of", "Liking", "Minds money", "Would help"], rows) }
        </section>
    })
}

#[function_component]
pub fn SocietyPlayground() -> Html {
    let cast = use_memo((), |()| serde_json::from_str::<CastFile>(CAST).expect("the shipped cast is tested"));
    let (town, actor) = (use_state(|| kept::<Town>(KEY).unwrap_or_default()), use_state(|| 0));
    let names = [0, 1, 2].map(|at| cast.people[at].name.as_str());
    let people = town
        .society(names)
        .and_then(|society| PEOPLE.iter().map(|&who| person(&society, who, &cast.people)).collect());
    let people: Html =
        people.unwrap_or_else(|error: SocialError| notices(&[format!("Start over: {error}.")]));
    let (me, others) = (*actor, (0..3).filter(|other| *other != *actor));
    let edit = |label: String, class, edit: Rc<dyn Fn(&mut Town)>| {
        let town = town.clone();
        button(label, class, move || change(&town, &*edit))
    };
    let deed = |label, deed, other: usize| {
        edit(label, "small", Rc::new(move |town| town.deeds.push((deed, PEOPLE[me], PEOPLE[other]))))
    };
    let toward = others.clone().map(|other| {
        let deeds =
            [("Gives to", Deed::Gives), ("Steals from", Deed::Steals), ("Approaches", Deed::Approaches)];
        deeds.map(|(verb, what)| deed(format!("{verb} {}", names[other]), what, other))
    });
    let alone = [
        ("Places a bet", Deed::Bets),
        ("Wins money", Deed::Wins),
        ("Loses money", Deed::Loses),
        ("Waits a minute", Deed::Waits),
    ];
    let likings = others.map(|other| {
        let handle = town.clone();
        let set = move |value| change(&handle, |town| town.likes[me][other] = value);
        slider(format!("Likes {} at first", names[other]), [-1.0, 1.0], town.likes[me][other], set)
    });
    let (handle, choose) = (town.clone(), actor.setter());
    html! {
        <>
            <p class="play-about">{ "Choose someone, and what they do. Everyone sees it, judges it by whom they like, and learns from it. Try stealing twice from the same person, and then approaching them." }</p>
            { choices("Who acts", names.map(String::from).into(), me, move |who| choose.set(who)) }
            <div class="actions">{ for toward.flatten() }</div>
            <div class="actions">
                { for alone.map(|(label, what)| deed(label.into(), what, me)) }
                { edit("Undo".into(), "quiet", Rc::new(|town| _ = town.deeds.pop())) }
                { edit("Start over".into(), "quiet", Rc::new(|town| *town = Town::default())) }
            </div>
            <div class="play-town">{ people }</div>
            <section class="lab-panel">
                <h2>{ format!("What {} is like", names[me]) }</h2>
                <p class="muted">{ "The others aren't told. Move a slider, and all that has happened plays out anew." }</p>
                { slider("Cares about money", [0.0, 1.0], town.weights[me], move |value| change(&handle, |town| town.weights[me] = value)) }
                { for likings }
            </section>
        </>
    }
}
