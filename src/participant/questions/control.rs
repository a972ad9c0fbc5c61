//! What a question's view is given, and what it gives.

use std::rc::Rc;

use affectarium_study::Wording;
use affectarium_study::format::Response;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::participant::ui;

/// The place of one answer.
pub struct Field<'a> {
    pub wording: &'a Wording,
    /// The name of each of its inputs.
    pub name: &'a str,
    pub required: bool,
    /// The answer so far, as after a reload.
    pub answer: Option<&'a Response>,
}

type Read = dyn Fn(&[HtmlInputElement]) -> Option<Response>;
type Clear = dyn Fn(&HtmlInputElement);

/// A question's inputs. They are drawn once, and send an `input` event when the answer changes.
pub struct Control {
    pub html: Html,
    /// The answer that they hold.
    pub read: Box<Read>,
    /// Whether it is one box to type in, whose id is the field's name, and which the question's text labels.
    pub is_box: bool,
    /// Takes an input's answer back, where a participant has no other way to.
    pub clear: Option<Rc<Clear>>,
}

impl Control {
    pub fn new(html: Html, read: impl Fn(&[HtmlInputElement]) -> Option<Response> + 'static) -> Self {
        Self { html, read: Box::new(read), is_box: false, clear: None }
    }

    /// One box to type in.
    pub fn typed(html: Html, read: impl Fn(&HtmlInputElement) -> Response + 'static) -> Self {
        Self { is_box: true, ..Self::new(html, move |inputs| inputs.first().map(&read)) }
    }

    /// Radio buttons, of which the chosen one's value is read.
    pub fn radios(html: Html, read: fn(String) -> Option<Response>) -> Self {
        let chosen =
            move |inputs: &[HtmlInputElement]| read(inputs.iter().find(|input| input.checked())?.value());
        Self { clear: Some(Rc::new(|input| input.set_checked(false))), ..Self::new(html, chosen) }
    }

    /// Some of [`Field::point`].
    pub fn points(html: Html) -> Self {
        Self::radios(html, |point| point.parse::<i32>().ok().map(|point| Response::Number(point.into())))
    }
}

impl Field<'_> {
    /// The radio button of one rating.
    pub fn point(&self, rating: f64, label: &[Html]) -> Html {
        let is_chosen = self.answer.and_then(Response::number) == Some(rating);
        ui::choice(
            "point",
            ["radio", self.name, &rating.to_string()],
            self.required,
            is_chosen,
            ui::group(label),
        )
    }

    /// The id of the element that holds the question's text.
    pub fn prompt_id(name: &str) -> String {
        format!("{name}-prompt")
    }

    /// The answer so far, if it is text.
    pub fn text(&self) -> String {
        if let Some(Response::Text(text)) = self.answer { text.clone() } else { String::new() }
    }

    /// An input of this `kind` for each option.
    pub fn options(&self, kind: &str, options: &[String], is_chosen: impl Fn(&String) -> bool) -> Html {
        let draw = |option: &String| {
            let label = ui::say("span", "", self.wording.translate(option));
            ui::choice("option", [kind, self.name, option], self.required, is_chosen(option), label)
        };
        options.iter().map(draw).collect()
    }
}
