//! Where the data goes, how orders are given out, and what passes to and from a recruiter.

use affectarium_pack::draft::{Draft, Place};
use serde_json::{Value, json};
use yew::Html;

use super::model::has_step;
use crate::builder::fields::{choices, question_choices};
use crate::builder::form::{Form, actions, heading, hint, row, stack, when};

/// Each kind, its name, and what it means.
const DELIVERIES: [(&str, &str, &str); 5] = [
    (
        "datapipe",
        "DataPipe",
        "Needs no server of your own. Make an experiment at DataPipe, and switch its data collection on.",
    ),
    (
        "download",
        "Participants send me a file",
        "The last page asks them to download their data and e-mail it to you.",
    ),
    (
        "jatos",
        "JATOS",
        "For a JATOS server, such as your university's. Download the study for JATOS when it is ready.",
    ),
    (
        "collector",
        "My own Affectarium server",
        "Data arrives after every step, so you also see who drops out.",
    ),
    (
        "auto",
        "Automatic",
        "On an ordinary web host this sends nothing: participants must e-mail you a file. On Affectarium's own server, or packed for JATOS, the data goes there.",
    ),
];

const KEPT_IN_LAB: &str = "Participants take turns at one computer, which keeps their data until you export it. \
    They send you nothing.";

const METHODS: [(&str, &str); 6] = [
    ("auto", "Automatic: by my server, or else at random"),
    ("random", "At random"),
    ("links", "By numbered links, one for each person"),
    ("datapipe", "By DataPipe's counter"),
    ("jatos", "By JATOS"),
    ("collector", "By my Affectarium server"),
];

pub fn view(form: &Form) -> Html {
    let at = Place::study;
    let chosen = DELIVERIES.into_iter().find(|it| form.draft.is_kind(&at("delivery"), it.0));
    let (kind, _, meaning) = chosen.unwrap_or(DELIVERIES[4]);
    let mut offered = choices(&DELIVERIES.map(|it| (it.0, it.1)));
    if form.draft.get(&at("delivery")).is_null() {
        offered[4].0 = Value::Null;
    }
    let deliver = |draft: &mut Draft, place: &Place, kind: Value| match kind.as_str() {
        Some("datapipe") => draft.change_kind(&place.parent(), &json!({ "kind": kind, "experiment_id": "" })),
        kind => draft.change_kind(&place.parent(), &json!({ "kind": kind.unwrap_or("auto") })),
    };
    let service = || match kind {
        "collector" => form.text(
            &at("delivery.url"),
            "The server's address",
            "Leave it empty if that server also hosts the study.",
        ),
        "datapipe" => stack([
            form.text(
                &at("delivery.experiment_id"),
                "Experiment ID",
                "DataPipe shows it on your experiment's page.",
            ),
            form.fold("More settings for DataPipe", || {
                stack([
                    form.tick(
                        &at("delivery.include_recruiter_ids"),
                        "Upload participants' recruiter IDs too",
                        "What DataPipe stores is often public.",
                    ),
                    form.text(&at("delivery.url"), "DataPipe's address", ""),
                ])
            }),
        ]),
        _ => Html::default(),
    };
    let is_lab = *form.value(&at("lab_mode")) == true;
    let method = at("assignment.method");
    let counter = if form.is(&method, "datapipe") {
        "At DataPipe, set the number of conditions to your number of orders."
    } else {
        ""
    };
    stack([
        form.choice_with(&at("delivery.kind"), ["Where the data goes", ""], offered, deliver),
        hint(if is_lab && ["auto", "download"].contains(&kind) { KEPT_IN_LAB } else { meaning }),
        service(),
        form.notes(&at("delivery")),
        form.fold("Further settings: orders, and one shared computer", || {
            stack([
                form.choice(
                    &method,
                    "How participants get their order of conditions",
                    counter,
                    choices(&METHODS),
                ),
                when(["auto", "collector", "jatos"].iter().any(|it| form.is(&method, it)), || {
                    let help = "After this long without a step, a server gives that order to someone else.";
                    stack([
                        form.number(&at("assignment.slot_minutes"), "Minutes to wait", help),
                        stratum(form),
                    ])
                }),
                form.tick(
                    &at("lab_mode"),
                    "Participants take turns at one computer",
                    "Their data is kept on it, under a passphrase, until you export it.",
                ),
            ])
        }),
        recruiter(form),
    ])
}

fn stratum(form: &Form) -> Html {
    let draft = &form.draft;
    let before = draft.steps().into_iter().take_while(|step| !draft.is_kind(step, "repeat"));
    let singles = before.flat_map(|step| draft.questions(&step)).filter(|it| draft.is_kind(it, "single"));
    let offered = [choices(&[("", "Nothing")]), question_choices(draft, singles)].concat();
    form.choice(
        &Place::study("assignment.stratify_by"),
        "Balance the orders within each answer to",
        "",
        offered,
    )
}

fn recruiter(form: &Form) -> Html {
    let parameters = Place::study("recruiter.parameters");
    let preset = |label, names: &'static [&str]| {
        let place = parameters.clone();
        form.button(label, "small", move |draft, _| {
            let others = draft.get(&place).as_array().cloned().unwrap_or_default().into_iter();
            let all = names
                .iter()
                .map(|&name| Value::from(name))
                .chain(others.filter(|it| !names.iter().any(|name| it == name)));
            draft.set(&place, all.collect());
        })
    };
    let exit = |key, when: &str| {
        let place = Place::study("recruiter.codes").at(key);
        let fields = row([
            form.text(&place.at("code"), &format!("Code {when}"), ""),
            form.text(&place.at("redirect"), &format!("Return address {when}"), ""),
        ]);
        stack([fields, form.notes(&place)])
    };
    stack([
        heading("Prolific, SONA and other recruiters"),
        form.lines(
            &parameters,
            "What to record from the link",
            "One name on each line. Put the one that identifies a person first.",
            false,
        ),
        actions([
            preset("Fill in for Prolific", &["PROLIFIC_PID", "STUDY_ID", "SESSION_ID"]),
            preset("Fill in for SONA", &["id"]),
        ]),
        hint(
            "Copy the codes and addresses from your recruiter. In SONA's address, write {id} in place of the XXXX after survey_code=. Anyone who reads your hosted study file can see them, so check codes against your data.",
        ),
        exit("completed", "on finishing"),
        exit("undelivered", "if the data can't be sent"),
        when(has_step(&form.draft, "screen_out"), || exit("screened_out", "on being screened out")),
        form.fold("For those who decline, withdraw or are turned away", || {
            stack([
                exit("declined", "on declining"),
                exit("withdrawn", "on withdrawing"),
                exit("ineligible", "if the device is unsuitable"),
            ])
        }),
    ])
}
