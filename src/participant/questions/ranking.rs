//! Options that are ticked in order. Dragging them would favour the order that they came in, and is hard on a phone.

use affectarium_study::format::Response;
use affectarium_study::kinds::question::ranking::Ranking;
use web_sys::HtmlInputElement;

use super::control::{Control, Field};
use crate::participant::ui;

pub fn control(ranking: &Ranking, field: &Field) -> Control {
    let ranked = if let Some(Response::Choices(ranked)) = field.answer { &ranked[..] } else { &[] };
    let draw = |option: &String| {
        let place = ranked.iter().position(|it| it == option).map(|place| (place + 1).to_string());
        let label = [
            ui::say("b", "rank", place.as_deref().unwrap_or(" ")),
            ui::say("span", "", field.wording.translate(option)),
        ];
        ui::choice(
            "option",
            ["checkbox", field.name, option],
            field.required,
            place.is_some(),
            ui::group(&label),
        )
    };
    let how = ui::say("p", "muted", field.wording.say("answer.rank_how"));
    Control::new(ui::group(&[how, ranking.options.iter().map(draw).collect()]), read)
}

/// The numbers beside the boxes hold the order. One that has just been ticked goes last, and the rest close up.
fn read(inputs: &[HtmlInputElement]) -> Option<Response> {
    let number = |input: &HtmlInputElement| input.next_element_sibling()?.first_child();
    let mut ticked: Vec<(usize, &HtmlInputElement)> = Vec::new();
    for input in inputs {
        let place = number(input)?.text_content()?.parse().unwrap_or(usize::MAX);
        number(input)?.set_text_content(Some(" "));
        if input.checked() {
            ticked.insert(ticked.partition_point(|other| other.0 <= place), (place, input));
        }
    }
    for (place, (_, input)) in ticked.iter().enumerate() {
        number(input)?.set_text_content(Some(&(place + 1).to_string()));
    }
    Some(Response::Choices(ticked.iter().map(|(_, input)| input.value()).collect()))
}
