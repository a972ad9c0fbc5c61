//! The playground's small controls.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

/// A row of buttons of which one is pressed.
pub fn choices(
    label: &'static str,
    names: Vec<String>,
    chosen: usize,
    choose: impl Fn(usize) + 'static,
) -> Html {
    let choose = Rc::new(choose);
    let buttons = names.into_iter().enumerate().map(|(at, name)| {
        let choose = choose.clone();
        html! { <button type="button" aria-pressed={(at == chosen).to_string()} onclick={move |_| choose(at)}>{ name }</button> }
    });
    html! { <div class="play-choices" role="group" aria-label={label}>{ for buttons }</div> }
}

/// A slider in hundredths, with its value beside its label.
pub fn slider(
    label: impl Into<AttrValue>,
    [min, max]: [f64; 2],
    value: f64,
    set: impl Fn(f64) + 'static,
) -> Html {
    let oninput =
        move |event: InputEvent| set(event.target_unchecked_into::<HtmlInputElement>().value_as_number());
    html! {
        <label class="play-slider">
            <span>{ label.into() }</span>
            <b aria-hidden="true">{ figure(value, 2) }</b>
            <input type="range" min={min.to_string()} max={max.to_string()} step="0.01" value={value.to_string()} {oninput} />
        </label>
    }
}

/// A field that reports when it is left or Enter is pressed. What can't be read as a number comes as NaN.
pub fn number_field(label: String, value: f64, set: impl Fn(f64) + 'static) -> Html {
    let onchange =
        move |event: Event| set(event.target_unchecked_into::<HtmlInputElement>().value_as_number());
    html! { <input type="number" step="any" aria-label={label} value={((value * 100.0).round() / 100.0).to_string()} {onchange} /> }
}

pub fn text_field(label: String, value: &str, set: impl Fn(&str) + 'static) -> Html {
    let onchange = move |event: Event| set(event.target_unchecked_into::<HtmlInputElement>().value().trim());
    html! { <input type="text" aria-label={label} maxlength="60" autocomplete="off" value={value.to_owned()} {onchange} /> }
}

/// With a real minus sign, and none on zero.
pub fn figure(value: f64, decimals: usize) -> String {
    let size = format!("{:.decimals$}", value.abs());
    if value < 0.0 && size.contains(|digit| ('1'..='9').contains(&digit)) {
        format!("−{size}")
    } else {
        size
    }
}

/// A name from a file, as words that can wrap.
pub fn words(name: &str) -> String {
    name.replace('_', " ")
}
