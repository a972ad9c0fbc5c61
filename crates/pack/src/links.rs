use affectarium_study::balance::linked_order;
use affectarium_study::format::Study;

/// The first `count` numbered links of the study file `name` on the site at `address`, each with its order.
pub fn links(study: &Study, name: &str, address: &str, count: u32) -> Vec<(String, Vec<String>)> {
    let (site, orders) =
        (address.trim().trim_end_matches("index.html").trim_end_matches('/'), study.orders());
    let link = |number| {
        (
            format!("{site}/index.html?study={name}&n={number}"),
            orders[linked_order(study, number) as usize].clone(),
        )
    };
    (1..=count).map(link).collect()
}
