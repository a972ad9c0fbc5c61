//! Tick boxes.

use affectarium_study::format::Response;
use affectarium_study::kinds::question::multiple::Multiple;

use super::control::{Control, Field};

pub fn control(multiple: Multiple, field: &Field) -> Control {
    let is_chosen =
        |option: &String| matches!(field.answer, Some(Response::Choices(chosen)) if chosen.contains(option));
    Control::new(field.options("checkbox", multiple.options, is_chosen), |inputs| {
        Some(Response::Choices(
            inputs.iter().filter(|input| input.checked()).map(|input| input.value()).collect(),
        ))
    })
}
