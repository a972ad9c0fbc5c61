//! Lists whose entries unfold one at a time, and can be added, moved, copied and removed.

use std::ops::Range;

use affectarium_pack::draft::{Draft, Place};
use yew::prelude::*;

use super::editor::View;
use super::form::{Form, id, stack, when};

/// An entry, as its folded row shows it.
pub struct Item {
    pub place: Place,
    pub title: String,
    pub detail: String,
    /// The positions that it may take. With none, it has no buttons to move it.
    pub range: Range<usize>,
}

/// Unfolds an entry that has just been made or moved, and gives it the focus.
pub fn arrive(view: &mut View, place: Place, said: &str) {
    (view.focus, view.said) = (Some(format!("#{}", id(&place))), said.into());
    view.cursor = place;
}

/// Removes an entry, and gives the focus to its neighbour, or else to the way to add one.
pub fn remove(draft: &mut Draft, view: &mut View, place: &Place) {
    draft.remove(place);
    let list = place.parent();
    let neighbour =
        draft.entries(&list).into_iter().take(place.position().unwrap_or_default() + 1).next_back();
    view.focus =
        Some(neighbour.map_or_else(|| format!("#{}-add button", id(&list)), |it| format!("#{}", id(&it))));
    (view.cursor, view.said) = (list, "Removed. Undo brings it back.".into());
}

impl Form {
    pub fn item(&self, item: Item, body: impl FnOnce() -> Html) -> Html {
        let (place, open) = (&item.place, item.place.holds(&self.view.cursor));
        let (badge, body) = if open {
            let body = body();
            (Html::default(), html! { <div class="build-body">{ self.notes(place) }{ body }</div> })
        } else {
            (self.folded(place), Html::default())
        };
        let (editor, next) = (self.editor.clone(), if open { place.parent() } else { place.clone() });
        // The entry that folds may be above this one, and take it out of view.
        let focus = format!("#{}", id(place));
        let onclick = move |_| editor.unfold(next.clone(), Some(focus.clone()));
        html! {
            <li class={classes!("build-item", open.then_some("open"))}>
                <div class="build-item-head">
                    <button type="button" class="build-toggle" id={id(place)} aria-expanded={open.to_string()} {onclick}>
                        <span><strong>{ &item.title }</strong>{ " " }<small>{ &item.detail }{ badge }</small></span>
                    </button>
                    { self.movers(&item) }
                </div>
                { body }
            </li>
        }
    }

    pub fn movers(&self, item: &Item) -> Html {
        let index = item.place.position().unwrap_or_default();
        let mover = |way: &'static str, sign: &str, to: Option<usize>| {
            let (editor, place, to) =
                (self.editor.clone(), item.place.clone(), to.filter(|to| item.range.contains(to)));
            let onclick = move |_| {
                let Some(to) = to else { return };
                editor.edit(|draft, view| {
                    let moved = draft.shift(&place, to);
                    view.focus = Some(format!("#{}-{way}", id(&moved)));
                    view.said = format!("Moved {way}, to place {}.", to + 1);
                    view.cursor = if place.holds(&view.cursor) { moved } else { place.parent() };
                });
            };
            // A disabled button would drop the focus on reaching the end of the list.
            html! {
                <button type="button" class="build-move" id={format!("{}-{way}", id(&item.place))} {onclick}
                    aria-label={format!("Move {way}: {}", item.title)} aria-disabled={to.is_none().then_some("true")}>{ sign }</button>
            }
        };
        when(item.range.len() > 1, || {
            stack([mover("up", "↑", index.checked_sub(1)), mover("down", "↓", Some(index + 1))])
        })
    }

    pub fn duplicator(&self, place: &Place, noun: &str) -> Html {
        let place = place.clone();
        self.button(&format!("Duplicate this {noun}"), "quiet", move |draft, view| {
            arrive(view, draft.duplicate(&place), "Duplicated. This is the copy.");
        })
    }

    pub fn remover(&self, place: &Place, noun: &str) -> Html {
        let place = place.clone();
        self.button(&format!("Remove this {noun}"), "quiet danger", move |draft, view| {
            remove(draft, view, &place)
        })
    }

    /// A button that adds an entry, given what makes one and returns its place.
    pub fn adder(&self, label: &str, add: impl Fn(&mut Draft) -> Place + 'static) -> Html {
        self.button(label, "small", move |draft, view| arrive(view, add(draft), "Added."))
    }

    /// A list's entries, its own problems, and the buttons that add to it.
    pub fn list(
        &self,
        list: &Place,
        entry: impl Fn(Place) -> Html,
        [label, legend]: [&str; 2],
        adders: Vec<Html>,
    ) -> Html {
        let entries = stack(self.draft.entries(list).into_iter().map(entry));
        html! {
            <>
                <ol class="build-list">{ entries }</ol>
                { self.notes(list) }
                <div class="build-actions" id={format!("{}-add", id(list))} role="group" aria-label={label.to_owned()}>
                    { when(!legend.is_empty(), || html! { <span class="muted">{ legend }</span> }) }{ stack(adders) }
                </div>
            </>
        }
    }
}
