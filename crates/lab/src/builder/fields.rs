//! Fields, each of which edits one place of the draft.

use affectarium_pack::draft::{Draft, Place, same_name};
use serde_json::{Number, Value};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::form::Form;
use super::text_entry::{Entry, Shape};
use crate::widgets::Menu;

/// What can be chosen, each with its name. Null leaves the setting out.
pub type Choices = Vec<(Value, String)>;

/// From a table in which an empty value leaves the setting out.
pub fn choices(table: &[(&str, &str)]) -> Choices {
    let value = |text: &str| if text.is_empty() { Value::Null } else { text.into() };
    table.iter().map(|(text, name)| (value(text), (*name).into())).collect()
}

/// The id of each condition or level, with its description, and then those of the conditions that factors make.
pub fn condition_choices(draft: &Draft) -> Choices {
    let one = |condition: &Place| {
        let [id, label] = ["id", "label"].map(|key| draft.text(&condition.at(key)));
        (id.into(), if label.is_empty() { id.into() } else { format!("{id}: {label}") })
    };
    let cells = draft.condition_ids().into_iter().filter(|_| draft.factors().len() > 1);
    draft.conditions().iter().map(one).chain(cells.map(|id| (id.as_str().into(), id))).collect()
}

/// Each question's id, with its text.
pub fn question_choices(draft: &Draft, questions: impl IntoIterator<Item = Place>) -> Choices {
    let named = |question: Place| {
        let [id, text] = ["id", "text"].map(|key| draft.text(&question.at(key)));
        (id.into(), format!("{id}: {text}"))
    };
    questions.into_iter().map(named).collect()
}

/// A question's options.
pub fn option_choices(draft: &Draft, question: &Place) -> Choices {
    draft
        .entries(&question.at("options"))
        .iter()
        .map(|it| (draft.get(it).clone(), shown(draft.get(it))))
        .collect()
}

/// A value of the wrong type is shown too, beside the problem that it causes.
pub fn shown(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Pasting often brings along a space that can't be seen.
pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || ['\u{200b}', '\u{feff}'].contains(&letter))
}

/// What isn't a number is kept as text, for the checker to object to.
pub fn number(text: &str) -> Value {
    let plain = text.trim().replace(['−', '–'], "-");
    let fraction = || Number::from_f64(plain.parse().ok()?).map(Value::Number);
    match plain.parse::<i64>() {
        Ok(whole) => whole.into(),
        Err(_) if plain.is_empty() => Value::Null,
        Err(_) => fraction().unwrap_or_else(|| text.into()),
    }
}

impl Form {
    /// The value at a place, or else what it is taken for.
    pub fn value(&self, place: &Place) -> &Value {
        Some(self.draft.get(place))
            .filter(|it| !it.is_null())
            .unwrap_or_else(|| self.draft.setting(place).fallback())
    }

    pub fn is(&self, place: &Place, name: &str) -> bool {
        same_name(&shown(self.value(place)), name)
    }

    pub fn typing(
        &self,
        place: &Place,
        write: impl Fn(&mut Draft, &Place, &str) + 'static,
    ) -> Callback<String> {
        let (editor, place) = (self.editor.clone(), place.clone());
        Callback::from(move |text: String| editor.type_in(&place, |draft| write(draft, &place, &text)))
    }

    pub fn entry(
        &self,
        place: &Place,
        [label, help]: [&str; 2],
        shape: Shape,
        value: String,
        typed: Callback<String>,
    ) -> Html {
        let placeholder = (shape == Shape::Number).then(|| shown(self.draft.setting(place).fallback()));
        self.labelled(
            place,
            label,
            help,
            |ties| html! { <Entry {ties} {shape} {value} {placeholder} {typed} /> },
        )
    }

    fn worded(&self, place: &Place, words: [&str; 2], shape: Shape) -> Html {
        let optional = self.draft.setting(place).takes("null");
        let typed = self.typing(place, move |draft, place, text| {
            let text = if shape == Shape::Line { trimmed(text) } else { text };
            draft.set(place, if optional && text.is_empty() { Value::Null } else { text.into() });
        });
        self.entry(place, words, shape, shown(self.value(place)), typed)
    }

    pub fn text(&self, place: &Place, label: &str, help: &str) -> Html {
        self.worded(place, [label, help], Shape::Line)
    }

    pub fn long_text(&self, place: &Place, label: &str, help: &str) -> Html {
        self.worded(place, [label, help], Shape::Area(2))
    }

    pub fn number(&self, place: &Place, label: &str, help: &str) -> Html {
        let typed = self.typing(place, |draft, place, text| draft.set(place, number(text)));
        self.entry(place, [label, help], Shape::Number, shown(self.draft.get(place)), typed)
    }

    /// Any value, as a file would have it. What isn't JSON is kept as text, for the checker to object to.
    pub fn json(&self, place: &Place, label: &str, help: &str) -> Html {
        let typed = self.typing(place, |draft, place, text| {
            let as_text = if text.trim().is_empty() { Value::Null } else { text.into() };
            draft.set(place, serde_json::from_str(text).unwrap_or(as_text));
        });
        self.entry(place, [label, help], Shape::Area(2), shown(self.value(place)), typed)
    }

    pub fn prose(&self, place: &Place, label: &str, help: &str) -> Html {
        self.entry(
            place,
            [label, help],
            Shape::Area(4),
            self.draft.prose(place),
            self.typing(place, Draft::set_prose),
        )
    }

    /// An id, which is changed wherever it is used.
    pub fn name(&self, entry: &Place, label: &str, help: &str) -> Html {
        self.text_with(&entry.at("id"), [label, help], |draft, place, id| draft.rename(&place.parent(), id))
    }

    /// A line of text, which `write` puts in its place.
    pub fn text_with(&self, place: &Place, words: [&str; 2], write: fn(&mut Draft, &Place, &str)) -> Html {
        let typed = self.typing(place, move |draft, place, text| write(draft, place, trimmed(text)));
        self.entry(place, words, Shape::Line, shown(self.draft.get(place)), typed)
    }

    /// A list of texts, one to a line. With `gaps`, an empty line between two others is an entry.
    pub fn lines(&self, place: &Place, label: &str, help: &str, gaps: bool) -> Html {
        let lines = |list: &Vec<Value>| list.iter().map(shown).collect::<Vec<_>>().join("\n");
        let value = self.value(place);
        let typed = self.typing(place, move |draft, place, text| {
            draft.set(
                place,
                text.trim_end().lines().map(str::trim).filter(|it| gaps || !it.is_empty()).collect(),
            );
        });
        self.entry(
            place,
            [label, help],
            Shape::Area(3),
            value.as_array().map_or_else(|| shown(value), lines),
            typed,
        )
    }

    pub fn switch(
        &self,
        place: &Place,
        label: &str,
        help: &str,
        checked: bool,
        set: impl Fn(&mut Draft, &Place, bool) + 'static,
    ) -> Html {
        let ((ties, help, problems), editor, place) =
            (self.ties(place, help), self.editor.clone(), place.clone());
        let onchange = move |event: Event| {
            editor.edit(|draft, _| {
                set(draft, &place, event.target_unchecked_into::<HtmlInputElement>().checked())
            });
        };
        html! {
            <div class="build-tick">
                <label class="switch">
                    <input type="checkbox" id={ties.id} {checked} {onchange} aria-describedby={ties.described_by} aria-invalid={ties.invalid} />
                    <span>{ label }</span>
                </label>
                { help }{ problems }
            </div>
        }
    }

    pub fn tick(&self, place: &Place, label: &str, help: &str) -> Html {
        self.switch(place, label, help, *self.value(place) == true, |draft, place, on| {
            draft.set(place, on.into())
        })
    }

    /// Any of some values, kept in the order in which they were ticked.
    pub fn ticks(&self, place: &Place, label: &str, help: &str, offered: Choices) -> Html {
        self.ticks_with(place, [label, help], offered, |draft, place, ticked| draft.set(place, ticked.into()))
    }

    pub fn ticks_with(
        &self,
        place: &Place,
        [label, help]: [&str; 2],
        mut offered: Choices,
        set: fn(&mut Draft, &Place, Vec<Value>),
    ) -> Html {
        let listed = self.value(place).as_array().cloned().unwrap_or_default();
        let loose = !self.draft.setting(&place.index(0)).choices().is_empty();
        let same = move |a: &Value, b: &Value| a == b || loose && same_name(&shown(a), &shown(b));
        for value in &listed {
            if !offered.iter().any(|it| same(&it.0, value)) {
                offered.push((value.clone(), shown(value)));
            }
        }
        let one = |(value, name): (Value, String)| {
            let (editor, place, listed) = (self.editor.clone(), place.clone(), listed.clone());
            let checked = listed.iter().any(|it| same(it, &value));
            crate::widgets::switch(name.into(), checked, move |on| {
                let others = listed.iter().filter(|it| !same(it, &value)).cloned();
                editor.edit(|draft, _| set(draft, &place, others.chain(on.then(|| value.clone())).collect()));
            })
        };
        let (ties, help, problems) = self.ties(place, help);
        html! {
            <fieldset class="build-field" id={ties.id} tabindex="-1" aria-describedby={ties.described_by}>
                <legend>{ label }</legend>{ help }
                <div class="build-ticks">{ for offered.into_iter().map(one) }</div>
                { problems }
            </fieldset>
        }
    }

    pub fn choice_with(
        &self,
        place: &Place,
        [label, help]: [&str; 2],
        mut offered: Choices,
        set: impl Fn(&mut Draft, &Place, Value) + 'static,
    ) -> Html {
        let now = self.value(place);
        let loose = place.to_string().ends_with("kind") || !self.draft.setting(place).choices().is_empty();
        let found =
            offered.iter().position(|it| it.0 == *now || loose && same_name(&shown(&it.0), &shown(now)));
        let chosen = found.unwrap_or_else(|| {
            offered.push((now.clone(), if now.is_null() { "Choose…".into() } else { shown(now) }));
            offered.len() - 1
        });
        let (values, names): (Vec<_>, Vec<_>) = offered.into_iter().unzip();
        // Arrow keys choose each entry that they pass, so a run of choices counts as one, like typing.
        let (editor, at) = (self.editor.clone(), place.clone());
        let choose = move |index: usize| editor.type_in(&at, |draft| set(draft, &at, values[index].clone()));
        self.labelled(place, label, help, |ties| html! { <Menu {ties} {names} {chosen} {choose} /> })
    }

    pub fn choice(&self, place: &Place, label: &str, help: &str, offered: Choices) -> Html {
        self.choice_with(place, [label, help], offered, Draft::set)
    }

    /// The `shipped` files, and the draft's own in `folder`.
    pub fn files(&self, folder: &str, shipped: &[(&str, &str)]) -> Choices {
        let is_own = |path: &&String| path.starts_with(folder) && shipped.iter().all(|file| file.0 != *path);
        let own = self.draft.own().keys().filter(is_own).map(|path| (path.as_str().into(), path.clone()));
        choices(shipped).into_iter().chain(own).collect()
    }

    /// One of those.
    pub fn file(
        &self,
        place: &Place,
        [label, help]: [&str; 2],
        folder: &str,
        shipped: &[(&str, &str)],
    ) -> Html {
        self.choice(place, label, help, self.files(folder, shipped))
    }
}
