//! A button that packs something of the draft and downloads it.

use affectarium_pack::draft::Draft;
use yew::Html;

use crate::builder::form::Form;
use crate::state::{Job, Outcome};
use crate::widgets::button;

pub fn download(
    form: &Form,
    label: &'static str,
    class: &'static str,
    pack: impl AsyncFn(&Job, Draft) -> Outcome + Copy + 'static,
) -> Html {
    let (lab, editor) = (form.lab.clone(), form.editor.clone());
    button(label, class, move || {
        let draft = editor.state().draft.clone();
        lab.work("Packing the study", async move |job| pack(job, draft).await);
    })
}
