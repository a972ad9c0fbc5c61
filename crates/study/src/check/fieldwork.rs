//! Whether logs can be delivered, orders given out and participants sent back.

use super::Code;
use super::problem::{Problems, quote};
use crate::format::{Assigner, Delivery, Exit, StepKind, Study};

/// The link's own parameters.
const RESERVED: [&str; 9] = ["study", "pilot", "speed", "autoplay", "send", "lab", "n", "test", "lang"];

pub(super) fn check(study: &Study, problems: &mut Problems) {
    match &study.delivery {
        Delivery::Collector { url } if url.is_empty() => {}
        Delivery::Collector { url } | Delivery::Datapipe { url, .. } => service(url, problems),
        _ => {}
    }
    let needs = match (study.assignment.method, &study.delivery) {
        (Assigner::Collector, Delivery::Auto | Delivery::Collector { .. })
        | (Assigner::Datapipe, Delivery::Datapipe { .. })
        | (Assigner::Jatos, Delivery::Jatos)
        | (Assigner::Auto | Assigner::Random | Assigner::Links, _) => None,
        (Assigner::Collector, _) => Some("collector"),
        (Assigner::Datapipe, _) => Some("datapipe"),
        (Assigner::Jatos, _) => Some("jatos"),
    };
    if let Some(kind) = needs.filter(|_| !problems.is_patched("delivery")) {
        let fix = format!("Set delivery.kind to \"{kind}\", or choose another method.");
        problems.error(
            Code::AssignerNeedsDelivery,
            "assignment.method",
            "the service that gives out orders must also get the logs",
            fix,
        );
    }
    recruiter(study, problems);
}

fn host(url: &str) -> Option<&str> {
    let rest = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://"))?;
    let host = rest.split(['/', '?', '#']).next()?;
    (!host.is_empty() && !host.contains(['{', '@', '\\']) && !url.contains(char::is_whitespace))
        .then_some(host)
}

fn address_fix(url: &str, usual: &'static str) -> &'static str {
    if url.contains(char::is_whitespace) { "Remove the space in it, or before or after it." } else { usual }
}

fn service(url: &str, problems: &mut Problems) {
    match host(url) {
        None => problems.error(
            Code::WebAddress,
            "delivery.url",
            format!("{} is not a web address", quote(url)),
            address_fix(url, "Start it with https://."),
        ),
        Some(_) if url.starts_with("http://") => problems.warning(
            Code::PlainHttp,
            "delivery.url",
            "this address is plain http, which a site served over https can't reach",
            "Put the collector behind a TLS proxy and use https, unless the site is on plain http too.",
        ),
        Some(_) => {}
    }
}

/// Recruiters' instructions write XXXX for what is to be filled in.
fn leftover(value: &str, path: &str, problems: &mut Problems) {
    if value.len() >= 4 && value.bytes().all(|byte| byte.eq_ignore_ascii_case(&b'x')) {
        let message = format!("{} looks like a placeholder", quote(value));
        problems.warning(
            Code::LeftoverPlaceholder,
            path,
            message,
            "Put your study's own value in its place.",
        );
    }
}

/// SONA grants no credit unless its address gets the participant's own survey code.
fn redirect_query(redirect: &str, parameters: &[String], path: &str, problems: &mut Problems) {
    let mut survey_codes = Vec::new();
    for (name, value) in redirect.split(['?', '&']).skip(1).filter_map(|pair| pair.split_once('=')) {
        match name.eq_ignore_ascii_case("survey_code") {
            true => survey_codes.push(value),
            false => leftover(value, path, problems),
        }
    }
    let is_parameter = |value: &str| value.starts_with('{') && value.find('}') == Some(value.len() - 1);
    let message = match survey_codes[..] {
        [] if !redirect.contains("/webstudy_credit.aspx") => return,
        [value] if is_parameter(value) => return,
        [] => "SONA's address has no survey_code".into(),
        [value] => format!("survey_code is {}, and not the participant's own", quote(value)),
        [..] => "survey_code is given more than once".into(),
    };
    let name = parameters.first().map_or("id", String::as_str);
    let fix = format!(
        "Write {{{name}}} in place of SONA's XXXX, so that the address has survey_code={{{name}}} once."
    );
    problems.tolerated(Code::SurveyCode, path, message, fix);
}

fn recruiter(study: &Study, problems: &mut Problems) {
    let (parameters, codes) = (&study.recruiter.parameters, &study.recruiter.codes);
    for (index, name) in parameters.iter().enumerate() {
        if RESERVED.contains(&name.as_str()) || name.is_empty() {
            let path = format!("recruiter.parameters[{index}]");
            problems.error(
                Code::ReservedParameter,
                &path,
                format!("the link can't carry {} for a recruiter", quote(name)),
                "Use another name.",
            );
        }
    }
    for (name, exit) in codes.each() {
        if let Some(code) = &exit.code {
            leftover(code, &format!("recruiter.codes.{name}.code"), problems);
        }
        let Some(redirect) = &exit.redirect else { continue };
        let path = format!("recruiter.codes.{name}.redirect");
        redirect_query(redirect, parameters, &path, problems);
        if host(redirect).is_none() {
            problems.error(
                Code::WebAddress,
                &path,
                "it is not a web address with a fixed host",
                address_fix(redirect, "Start it with https:// and the host."),
            );
        }
        for placeholder in redirect.split('{').skip(1).map(|part| part.split('}').next().unwrap_or_default())
        {
            if !parameters.iter().any(|it| it == placeholder) {
                let message = format!("the parameter {} is not recorded", quote(placeholder));
                problems.error(Code::UnrecordedParameter, &path, message, "Add it to recruiter.parameters.");
            }
        }
    }
    if codes.completed != Exit::default() && study.delivery != Delivery::Download {
        let path = "recruiter.codes.undelivered";
        if codes.undelivered == Exit::default() {
            let fix = "Add a code of its own, so that someone whose upload fails can still be paid.";
            problems.warning(Code::UndeliveredCode, path, "there is no code for when delivery fails", fix);
        } else if codes.undelivered == codes.completed {
            problems.warning(
                Code::UndeliveredCode,
                path,
                "it is the same as the code for a delivered run",
                "Use another, to tell them apart.",
            );
        }
    }
    let screens = study.steps.iter().any(|step| matches!(step.kind, StepKind::ScreenOut));
    if screens && !codes.completed.is_empty() && codes.screened_out.is_empty() {
        let (path, fix) = ("recruiter.codes.screened_out", "Add your recruiter's code for them.");
        problems.warning(Code::Setting, path, "there is no code for those who are screened out", fix);
    }
    if study.delivery == Delivery::Auto && codes.completed != Exit::default() {
        let fix = "Name the delivery that you mean, and run the delivery test on the hosted site.";
        problems.warning(
            Code::AutoDelivery,
            "delivery",
            "on a static host, \"auto\" sends nothing: participants only download their log",
            fix,
        );
    }
}
