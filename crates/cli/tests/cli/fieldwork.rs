//! Watching a study at its collector, and closing its recruitment.

use std::fs;
use std::path::Path;

use affectarium_analysis::watch::{Stage, Update, Watch};
use affectarium_study::delivery::collector::{admission, is_closed};
use affectarium_study::log::Status;
use serde_json::{Value, json};

use crate::commands::run;
use crate::people::{ALONE, Person, get, people};
use crate::support::{Server, root, study};

fn token(data: &Path) -> String {
    fs::read_to_string(data.join(".token")).unwrap().trim().into()
}

fn real<const N: usize>() -> [Person; N] {
    people().map(|mut person| {
        person.log.simulated = false;
        person
    })
}

fn tell(server: &Server, method: &str, path: &str, token: &str, body: Value) -> u16 {
    let bearer = format!("Bearer {token}");
    server
        .send(method, path, &[("Authorization", &bearer)], body.to_string().as_bytes())
        .unwrap()
        .status()
        .as_u16()
}

fn closed(server: &Server) -> bool {
    is_closed(&server.try_call(&admission(&study("line").bundle.study, true).unwrap()).unwrap())
}

#[test]
fn a_watcher_is_told_only_what_changed_and_never_an_answer() {
    let (data, [first, mut second]) = (tempfile::tempdir().unwrap(), real());
    let (server, mut watch) = (Server::start(data.path(), ALONE), Watch::default());
    let token = token(data.path());
    let mut refresh = |server: &Server| {
        let (_, body) = get(server, &format!("api/watch?since={}", watch.cursor()), &token);
        assert!(!body.contains("believable"), "{body}");
        let update: Update = serde_json::from_str(&body).unwrap();
        let told = update.runs.len();
        watch.apply(update);
        (told, watch.count("line", Stage::Finished), watch.count("line", Stage::Active))
    };
    second.log.status = Status::InProgress;
    first.upload(&server).and(second.upload(&server)).unwrap();
    assert_eq!([refresh(&server), refresh(&server)], [(2, 1, 1), (0, 1, 1)]);
    (second.log.status, second.log.revision) = (Status::Complete, second.log.revision + 1);
    second.upload(&server).unwrap();
    assert_eq!(refresh(&server), (1, 2, 0));
    first.erase(&server).unwrap();
    assert_eq!(refresh(&server), (1, 1, 0));
    assert_eq!(get(&server, "api/watch", &second.key.secret).0, 401);
    second.erase(&server).unwrap();
    drop(server);
    assert_eq!(refresh(&Server::start(data.path(), ALONE)), (0, 0, 0));
}

#[test]
fn recruitment_closes_by_hand_or_at_a_number_and_those_under_way_finish() {
    let (data, [first, second, mut late]) = (tempfile::tempdir().unwrap(), real());
    let server = Server::start(data.path(), ALONE);
    let (token, path) = (token(data.path()), "api/studies/line/recruitment");
    assert_eq!(tell(&server, "PUT", path, &first.key.secret, json!({ "closed": true })), 401);
    assert_eq!(tell(&server, "PUT", path, &token, json!({ "close": true })), 400);
    assert_eq!(tell(&server, "PUT", path, &token, json!({ "close_at": 2 })), 200);
    let [bot] = people();
    late.log.status = Status::InProgress;
    for person in [&first, &bot.numbered(7), &late] {
        person.upload(&server).unwrap();
    }
    assert!(!closed(&server));
    second.upload(&server).unwrap();
    drop(server);
    let server = Server::start(data.path(), ALONE);
    assert!(closed(&server));
    (late.log.status, late.log.revision) = (Status::Complete, late.log.revision + 1);
    assert_eq!(late.upload(&server), Ok(()));
    for (recruitment, expected) in [(json!({}), false), (json!({ "closed": true }), true)] {
        tell(&server, "PUT", path, &token, recruitment);
        assert_eq!(closed(&server), expected);
    }
}

#[test]
fn a_stored_closure_holds() {
    let data = tempfile::tempdir().unwrap();
    fs::copy(root().join("tests/samples/v1/fieldwork.json"), data.path().join(".fieldwork")).unwrap();
    assert!(closed(&Server::start(data.path(), ALONE)));
}

#[test]
fn analyze_tells_of_an_early_look_and_of_who_is_under_way() {
    let (data, [first, second, mut third]) = (tempfile::tempdir().unwrap(), real());
    let server = Server::start(data.path(), ALONE);
    first.upload(&server).unwrap();
    assert_eq!(tell(&server, "POST", "api/looks", "not the token of this collector", Value::Null), 401);
    assert_eq!(tell(&server, "POST", "api/looks", &token(data.path()), Value::Null), 200);
    third.log.status = Status::InProgress;
    second.upload(&server).and(third.upload(&server)).unwrap();
    let (_, out, errors) = run(data.path(), &["analyze", ".", "--json"]);
    assert!(errors.contains("looked at early, when 1 had finished"), "{errors}");
    let flow = &serde_json::from_str::<Value>(&out).unwrap()["flow"];
    assert_eq!((&flow["under_way"], &flow["drop_outs"]), (&json!(1), &json!({})));
}
