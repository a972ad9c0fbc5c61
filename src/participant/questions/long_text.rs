//! A box to type in.

use affectarium_study::format::{Question, Response};
use affectarium_study::kinds::question::long_text::LongText;
use yew::prelude::*;

use super::control::{Control, Field};

pub fn control(_: LongText, field: &Field) -> Control {
    let html = html! {
        <textarea
            rows="4"
            id={field.name.to_owned()}
            name={field.name.to_owned()}
            value={field.text()}
            required={field.required}
            maxlength={Question::MAX_TEXT.to_string()}
        />
    };
    Control::typed(html, |input| Response::Text(input.value()))
}
