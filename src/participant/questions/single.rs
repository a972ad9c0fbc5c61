//! Radio buttons.

use affectarium_study::format::Response;
use affectarium_study::kinds::question::single::Single;

use super::control::{Control, Field};

pub fn control(single: Single, field: &Field) -> Control {
    let html = field.options("radio", single.options, |option| *option == field.text());
    Control::radios(html, |option| Some(Response::Text(option)))
}
