use affectarium_study::balance::linked_orders;
use affectarium_study::format::Study;

/// The link to the study file `name` on the site at `address`.
pub fn study_link(address: &str, name: &str) -> String {
    format!("{}/index.html?study={name}", address.trim().trim_end_matches("index.html").trim_end_matches('/'))
}

/// `link` with each parameter that the study records: as Prolific's or SONA's placeholder, or else as VALUE.
pub fn recruiting_link(study: &Study, link: &str) -> String {
    let parameter = |name: &String| match name.as_str() {
        "PROLIFIC_PID" | "STUDY_ID" | "SESSION_ID" => format!("&{name}={{{{%{name}%}}}}"),
        "id" => "&id=%SURVEY_CODE%".into(),
        _ => format!("&{name}=VALUE"),
    };
    [link.to_owned()].into_iter().chain(study.recruiter.parameters.iter().map(parameter)).collect()
}

/// The first `count` numbered links of the study file `name` on the site at `address`, each with its order.
pub fn links(study: &Study, name: &str, address: &str, count: u32) -> Vec<(String, Vec<String>)> {
    let (plain, orders) = (study_link(address, name), study.orders());
    let link = |(number, order): (u32, u32)| (format!("{plain}&n={number}"), orders[order as usize].clone());
    (1..=count).zip(linked_orders(study)).map(link).collect()
}
