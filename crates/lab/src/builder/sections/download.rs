//! The finished study: its zips, its file and its links.

use affectarium_pack::draft::Place;
use affectarium_pack::{links, recruiting_link, study_link};
use affectarium_study::format::{Assigner, Delivery, Study};
use affectarium_web::browser;
use yew::prelude::*;

use super::download_button::download;
use crate::builder::fields::trimmed;
use crate::builder::form::{Form, actions, heading, hint, stack, when};
use crate::builder::packing;
use crate::builder::problems::summary;
use crate::builder::text_entry::{Entry, Shape};
use crate::widgets::{Field, submitted};

const MAX_LINKS: u32 = 10_000;
const LAB_MODE: &str = "Participants take turns at one computer. Open the study there, and choose a passphrase. \
    Their data is kept in that browser until you export it, so export after each day.";

fn panel(title: &str, parts: impl IntoIterator<Item = Html>) -> Html {
    html! { <section class="lab-panel">{ heading(title) }{ stack(parts) }</section> }
}

fn paragraph(text: &str) -> Html {
    html! { <p>{ text }</p> }
}

pub fn view(form: &Form) -> Html {
    let sound = form.editor.state().sound.clone().filter(|_| summary::errors(&form.problems) == 0);
    let others = form.draft.own().len() - 1;
    let keeping = format!(
        "To keep your work or share it, save a copy: drafts are lost if this browser's data is cleared. Open it here again to carry on.{}",
        if others > 0 {
            " The study file alone leaves out your photographs, translations and other files."
        } else {
            ""
        }
    );
    stack([
        summary::blocked(form, "download the study for hosting"),
        super::cast::weight_warning(form),
        when(sound.is_some(), || super::conditions::reminder(form)),
        sound.map(|ready| hosting(form, &ready.bundle.study)).unwrap_or_default(),
        panel(
            "Keep a copy",
            [
                paragraph(&keeping),
                actions([
                    when(others > 0, || {
                        download(form, "Save the study with its files", "", packing::own_files)
                    }),
                    download(form, "Save the study file", "", packing::study_file),
                ]),
            ],
        ),
    ])
}

fn hosting(form: &Form, study: &Study) -> Html {
    let site = || {
        let unsent = "On an ordinary web host, this study sends no data: participants must e-mail you a file. To change that, see “Data and recruiting”.";
        panel(
            "Put it on a web host",
            [
                paragraph(
                    "Unpack the zip, and upload all that is in it to any web host, such as GitHub Pages or your university's web space. It won't run from a folder on your computer. Then make your links below.",
                ),
                when(study.lab_mode, || html! { <p class="notice slight">{ LAB_MODE }</p> }),
                when(
                    study.delivery == Delivery::Auto && !study.lab_mode,
                    || html! { <p class="notice slight">{ unsent }</p> },
                ),
                actions([download(form, "Download the site", "primary", packing::hosted)]),
            ],
        )
    };
    let jatos = || {
        panel(
            "Put it on JATOS",
            [
                paragraph(
                    "In JATOS, choose Import Study and give it this file. JATOS then makes the participants' links and keeps the data. Before you recruit, open one of its links with ?test=delivery added.",
                ),
                actions([download(
                    form,
                    "Download for JATOS",
                    if study.delivery == Delivery::Jatos { "primary" } else { "" },
                    packing::for_jatos,
                )]),
            ],
        )
    };
    stack([
        when(study.delivery != Delivery::Jatos, || stack([site(), panel("Links", [link_list(form, study)])])),
        when(matches!(study.delivery, Delivery::Auto | Delivery::Jatos), jatos),
    ])
}

fn is_address(text: &str) -> bool {
    let rest = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://"));
    rest.is_some_and(|rest| {
        !rest.is_empty() && !rest.contains(|it: char| it.is_whitespace() || "?#\"".contains(it))
    })
}

fn link_list(form: &Form, study: &Study) -> Html {
    let (value, editor, name) =
        (form.editor.state().record.address.clone(), form.editor.clone(), form.draft.name());
    let (address, typed) = (trimmed(&value).to_owned(), move |text| editor.set_address(text));
    let help = "The folder that holds index.html, such as https://yourname.github.io/my-study/";
    let field = form.labelled(&Place::file("address"), "The address at which you host it", help, |ties| {
        html! { <Entry {ties} shape={Shape::Line} {value} {typed} /> }
    });
    if !is_address(&address) {
        return stack([
            field,
            when(!address.is_empty(), || {
                hint(
                    "Give the whole address, from https://, without spaces and without anything after a ? or #.",
                )
            }),
        ]);
    }
    let (plain, numbered) = (study_link(&address, &name), study.assignment.method == Assigner::Links);
    let link = |label: &str, about: &str, link: String| html! { <><dt>{ label }</dt><dd><span class="muted">{ about }</span><code>{ link }</code></dd></> };
    let for_participants = recruiting_link(study, &plain);
    let about = match &study.recruiter.parameters[..] {
        _ if study.lab_mode => "Open it on the computer that they will use.",
        [] => "Give this one out.",
        _ if for_participants.contains("=VALUE") => {
            "Replace VALUE with your recruiter's placeholder, and give it to them."
        }
        _ => "Give it to your recruiter as it is. They fill in each person's ID.",
    };
    let list = html! {
        <dl class="build-links">
            { link("1. Test that data arrives", "It sends one simulated participant by the real route.", format!("{plain}&test=delivery")) }
            { link("2. Try it yourself", "A pilot run, which the analysis leaves out.", format!("{plain}&pilot=1")) }
            { when(!numbered, || link("3. For participants", about, for_participants)) }
            { when(study.lab_mode, || link("To export the logs", "Open it in that same browser.", format!("{plain}&lab=export"))) }
        </dl>
    };
    stack([field, stack([list, when(numbered, || numbered_links(form, study.clone(), name, address))])])
}

fn numbered_links(form: &Form, study: Study, name: String, address: String) -> Html {
    let (lab, start) = (form.lab.clone(), (60usize.next_multiple_of(study.orders().len())).to_string());
    let handing_out = match study.lab_mode {
        true => "Open the first link on their computer. It moves on to the next after each participant.",
        false => "Give each person a link of their own, in turn, and give a drop-out's link to someone else.",
    };
    let onsubmit = submitted(move |field| {
        let Some(count) = field("count").parse().ok().filter(|count| (1..=MAX_LINKS).contains(count)) else {
            return lab.change(|state| {
                state.message = Some(Err(format!("Ask for a whole number of links, from 1 to {MAX_LINKS}.")))
            });
        };
        let line = |((link, order), number): ((String, Vec<String>), u32)| {
            format!("{number},\"{link}\",{}\r\n", order.join(" "))
        };
        let lines: String = links(&study, &name, &address, count).into_iter().zip(1..).map(line).collect();
        browser::download(
            &format!("{name}-links.csv"),
            "text/csv",
            format!("number,link,order\r\n{lines}").as_bytes(),
        );
    });
    html! {
        <>
            <p><strong>{ "3. For participants. " }</strong>{ handing_out }{ " The file also lists each link's order, so keep it to yourself." }</p>
            <form class="lab-row" {onsubmit}>
                <Field label="How many links" name="count" kind="number" {start} />
                <button type="submit">{ "Download the links" }</button>
            </form>
        </>
    }
}
