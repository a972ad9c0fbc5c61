use std::collections::BTreeSet;
use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, SystemTime};

use affectarium_study::controller::{Controller, Event, Launch, Now};
use affectarium_study::delivery::{Failure, Route, RunKey};
use affectarium_study::log::{Log, Pilot, Status};
use serde_json::Value;

use crate::commands::{copy_folder, run};
use crate::people::{ALONE, Person, get, people};
use crate::support::{Server, root, study};

fn token(data: &Path) -> String {
    fs::read_to_string(data.join(".token")).unwrap().trim().into()
}

fn all_files(folder: &Path) -> Vec<(String, String)> {
    let files =
        walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files
        .map(|it| (it.file_name().to_string_lossy().into(), fs::read_to_string(it.path()).unwrap()))
        .collect()
}

#[test]
fn a_resend_is_harmless_and_an_older_revision_never_wins() {
    let (data, [mut person]) = (tempfile::tempdir().unwrap(), people());
    let server = Server::start(data.path(), ALONE);
    person.log.status = Status::InProgress;
    assert_eq!((person.upload(&server), person.upload(&server)), (Ok(()), Ok(())));
    let (newest, revision) = (person.log.to_json(), person.log.revision);
    drop(server);
    let server = Server::start(data.path(), ALONE);
    for older in [revision - 1, revision] {
        (person.log.revision, person.log.simulated) = (older, false);
        assert_eq!(person.upload(&server), Err(Failure::Behind(revision)));
    }
    assert_eq!(person.stored(data.path()), Some(newest));
    let files = all_files(data.path());
    assert_eq!(files.iter().filter(|(name, _)| name.ends_with(".json")).count(), 1);
    assert!(files.iter().all(|(_, text)| !text.contains("127.0.0.1") && !text.contains(&person.key.secret)));
}

#[test]
fn a_browser_that_went_back_never_replaces_more_with_less() {
    let (data, [mut person]) = (tempfile::tempdir().unwrap(), people());
    let (server, whole) = (Server::start(data.path(), ALONE), person.log.clone());
    let mut upload = |revision, steps: usize, edit: fn(&mut Log)| {
        person.log = whole.clone();
        (person.log.revision, person.log.steps) = (revision, whole.steps[..steps].to_vec());
        person.log.status =
            if steps >= whole.steps.len() - 1 { Status::Complete } else { Status::InProgress };
        edit(&mut person.log);
        let acknowledged = person.upload(&server).is_ok();
        (acknowledged, Log::parse(person.stored(data.path()).unwrap().as_bytes()).unwrap().revision)
    };
    let all = whole.steps.len();
    assert_eq!(upload(10, 9, |_| {}), (true, 10));
    assert_eq!(upload(11, 4, |_| {}), (false, 10));
    assert_eq!(upload(12, all - 1, |_| {}), (true, 12));
    // Their first answers stand, and they are told that those have arrived.
    assert_eq!(upload(13, 4, |_| {}), (true, 12));
    assert_eq!(upload(14, all, |log| log.steps[4].answers.clear()), (true, 12));
    assert_eq!(upload(15, all, |_| {}), (true, 15));
}

#[test]
fn only_the_token_reads_and_only_the_secret_writes() {
    let (data, [mut person]) = (tempfile::tempdir().unwrap(), people());
    let server = Server::start(data.path(), ALONE);
    person.upload(&server).unwrap();
    let (path, token, json) =
        (format!("api/runs/{}", person.log.id), token(data.path()), person.log.to_json());
    for bearer in ["", "wrong", &person.key.secret] {
        assert_eq!((get(&server, "api/runs", bearer).0, get(&server, &path, bearer).0), (401, 401));
    }
    assert_eq!(get(&server, &path, &token), (200, json.clone()));
    let listed: Value = serde_json::from_str(&get(&server, "api/runs", &token).1).unwrap();
    assert_eq!((listed[0]["study"].as_str(), listed[0]["status"].as_str()), (Some("line"), Some("complete")));
    (person.key.secret, person.log.revision) = ("somebody else's secret".into(), 999);
    assert!(matches!(
        (person.upload(&server), person.erase(&server)),
        (Err(Failure::Refused(_)), Err(Failure::Refused(_)))
    ));
    person.key.secret = token;
    assert!(person.upload(&server).is_err());
    assert_eq!(person.stored(data.path()), Some(json));
    assert_eq!((person.erase(&server), person.stored(data.path())), (Ok(()), None));
}

#[test]
fn an_erased_run_never_comes_back() {
    let (data, [withdrawn, overtaken, by_code]) = (tempfile::tempdir().unwrap(), people());
    let server = Server::start(data.path(), ALONE);
    [&withdrawn, &by_code].iter().for_each(|person| person.upload(&server).unwrap());
    [&withdrawn, &withdrawn, &overtaken].iter().for_each(|person| person.erase(&server).unwrap());
    assert!(run(data.path(), &["erase", &by_code.log.id.to_uppercase(), "--data", "."]).0);
    assert!(run(data.path(), &["erase", "zzzz-zzzz-zzzz-zzzz", "--data", "."]).2.contains("has no run"));
    assert_eq!(by_code.upload(&server), Err(Failure::Erased));
    drop(server);
    let server = Server::start(data.path(), ALONE);
    for person in [withdrawn, overtaken, by_code] {
        assert_eq!((person.upload(&server), person.stored(data.path())), (Err(Failure::Erased), None));
    }
}

#[test]
fn orders_fill_evenly_and_are_remembered_across_a_restart() {
    let (data, people) = (tempfile::tempdir().unwrap(), people::<24>());
    let server = Server::start(data.path(), ALONE);
    let mut given: Vec<u32> = std::thread::scope(|scope| {
        let asking: Vec<_> =
            people[..15].iter().map(|person| scope.spawn(|| person.order(&server, 6))).collect();
        asking.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    drop(server);
    let server = Server::start(data.path(), ALONE);
    assert_eq!(people[..15].iter().map(|person| person.order(&server, 6)).collect::<Vec<_>>(), given);
    given.extend(people[15..].iter().map(|person| person.order(&server, 6)));
    assert!((0..6).all(|order| given.iter().filter(|&&it| it == order).count() == 4), "{given:?}");
}

#[test]
fn five_hundred_at_once_all_arrive() {
    let (data, [template]) = (tempfile::tempdir().unwrap(), people());
    let (server, together) = (Server::start(data.path(), ALONE), std::sync::Barrier::new(500));
    let take_part = |index| {
        let person = template.numbered(index);
        together.wait();
        let order = person.order(&server, 5);
        person.upload(&server).unwrap();
        assert_eq!(person.stored(data.path()), Some(person.log.to_json()));
        order
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..500).map(|index| scope.spawn(move || take_part(index))).collect();
        assert_eq!(
            threads.into_iter().map(|thread| thread.join().unwrap()).collect::<BTreeSet<_>>().len(),
            5
        );
    });
    assert_eq!(all_files(data.path()).iter().filter(|(name, _)| name.ends_with(".json")).count(), 500);
}

#[test]
fn finishers_keep_their_slots_but_leavers_pilots_and_the_erased_do_not() {
    let (data, mut people) = (tempfile::tempdir().unwrap(), people::<12>());
    let server = Server::start(data.path(), ALONE);
    // Order 0 has one finisher. Order 1 has two who leave, two pilots and two who are erased.
    for (index, person) in people.iter_mut().enumerate().take(7) {
        person.log.assignment.as_mut().unwrap().index = u32::from(index > 0);
        person.log.status = if matches!(index, 1 | 2) { Status::InProgress } else { Status::Complete };
        person.log.pilot = matches!(index, 3 | 4).then_some(Pilot { speed: 1.0, autoplay: false });
        person.upload(&server).unwrap();
    }
    drop(server);
    for entry in
        walkdir::WalkDir::new(data.path()).into_iter().flatten().filter(|it| it.file_type().is_file())
    {
        fs::File::open(entry.path())
            .unwrap()
            .set_modified(SystemTime::now() - Duration::from_secs(31 * 60))
            .unwrap();
    }
    let server = Server::start(data.path(), ALONE);
    people[5].erase(&server).unwrap();
    assert!(run(data.path(), &["erase", &people[6].log.id, "--data", "."]).0);
    for newcomer in &people[7..] {
        assert_eq!(newcomer.order(&server, 2), 1);
        newcomer.erase(&server).unwrap();
    }
    assert_eq!(people[1].order(&server, 2), 1);
}

#[test]
fn caps_refuse_more_but_keep_serving_those_inside() {
    let (data, mut people) = (tempfile::tempdir().unwrap(), people::<20>());
    let server = Server::start(data.path(), &["--collect-only", "--max-runs", "2"]);
    assert_eq!(
        people[..3].iter().map(|person| person.upload(&server).is_ok()).collect::<Vec<_>>(),
        [true, true, false]
    );
    people[0].log.revision += 1;
    assert_eq!(people[0].upload(&server), Ok(()));
    drop(server);
    let server = Server::start(data.path(), &["--collect-only", "--max-disk-mb", "1"]);
    let fits = 1_000_000 / people[0].log.to_json().len();
    assert_eq!(people.iter().filter(|person| person.upload(&server).is_ok()).count(), fits);
    people[0].erase(&server).unwrap();
    assert_eq!(people[19].upload(&server), Ok(()));
}

#[test]
#[cfg(unix)]
fn a_disk_that_fills_mid_write_is_an_error_and_spoils_nothing() {
    let (data, [mut person]) = (tempfile::tempdir().unwrap(), people());
    let whole = person.log.clone();
    (person.log.revision, person.log.status, person.log.steps) =
        (1, Status::InProgress, whole.steps[..2].to_vec());
    let just_enough = format!("-f {}", person.log.to_json().len().div_ceil(1024));
    let server = Server::limited(&just_enough, data.path(), ALONE);
    person.upload(&server).unwrap();
    let first = person.stored(data.path());
    person.log = whole;
    assert!(matches!(person.upload(&server), Err(Failure::Refused(cause)) if cause.contains("disk")));
    assert_eq!(person.stored(data.path()), first);
    assert_eq!(fs::read_dir(data.path().join(".partial")).unwrap().count(), 0);
}

#[test]
fn killing_the_collector_mid_write_loses_nothing_acknowledged() {
    let (data, mut people) = (tempfile::tempdir().unwrap(), people::<6>());
    people.iter_mut().for_each(|person| person.log.revision = 1);
    for round in 1..=8 {
        let (server, acknowledgements) = (Server::start(data.path(), ALONE), AtomicU32::new(0));
        std::thread::scope(|scope| {
            for person in &mut people {
                scope.spawn(|| {
                    while person.upload(&server).is_ok() {
                        acknowledgements.fetch_add(1, Ordering::Relaxed);
                        person.log.revision += 1;
                    }
                });
            }
            for _ in (0..20_000).take_while(|_| acknowledgements.load(Ordering::Relaxed) < 12 + round) {
                std::thread::sleep(Duration::from_millis(1));
            }
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -9 {}", server.child.id())])
                .status()
                .unwrap();
        });
        assert!(acknowledgements.into_inner() >= 12 + round);
        for person in &people {
            let stored = person.stored(data.path()).map(|json| Log::parse(json.as_bytes()).unwrap().revision);
            assert!(stored.unwrap_or(0) >= person.log.revision - 1, "an acknowledged revision is gone");
        }
    }
    let _server = Server::start(data.path(), ALONE);
    assert_eq!(fs::read_dir(data.path().join(".partial")).unwrap().count(), 0);
}

#[test]
fn oversized_deep_and_misaddressed_bodies_are_refused() {
    let (data, [person, other]) = (tempfile::tempdir().unwrap(), people());
    let server = Server::start(data.path(), ALONE);
    let put = |id: &str, encoding: &str, body: &[u8]| {
        let headers = [("Authorization", "Bearer sixteen characters"), ("Content-Encoding", encoding)];
        server.send("PUT", &format!("api/runs/{id}"), &headers, body).unwrap().status().as_u16()
    };
    let gzip = |bytes: &[u8]| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    };
    let (id, json) = (&person.log.id, person.log.to_json());
    let deep = json.replacen('{', &format!("{{\"deep\": {}{},", "[".repeat(100), "]".repeat(100)), 1);
    assert_eq!(put(id, "gzip", &gzip(&vec![b' '; 20_000_001])), 413);
    for (id, body) in [
        (id.as_str(), deep.as_str()),
        (id, "{}"),
        (id, &json[..99]),
        (&other.log.id, &json),
        ("..%2F..%2Fescape", &json),
    ] {
        assert_eq!(put(id, "identity", body.as_bytes()), 400);
    }
    assert_eq!(
        all_files(data.path()).into_iter().map(|it| it.0).collect::<BTreeSet<_>>(),
        [".lock".into(), ".token".into()].into()
    );
    let brackets_in_text = json.replace("Waiting in line", &format!("\\\"{}", "[".repeat(100)));
    assert_eq!(put(id, "gzip", &gzip(brackets_in_text.as_bytes())), 200);
    assert_eq!(person.stored(data.path()), Some(brackets_in_text));
}

#[test]
fn stalled_and_overlong_requests_are_dropped_while_others_go_on() {
    let (data, [person]) = (tempfile::tempdir().unwrap(), people());
    let server = Server::start(data.path(), ALONE);
    let head = |length| {
        format!(
            "PUT /api/runs/{} HTTP/1.1\r\nAuthorization: Bearer x\r\nContent-Length: {length}\r\n\r\n{{",
            person.log.id
        )
    };
    let waiting =
        [("PUT /api/ru".into(), ""), (head(100), "HTTP/1.1 408"), (head(20_000_001), "HTTP/1.1 413")].map(
            |(sent, answer)| {
                let mut stream = server.connect();
                stream.write_all(sent.as_bytes()).unwrap();
                (stream, answer)
            },
        );
    assert_eq!(person.upload(&server), Ok(()));
    for (mut stream, answer) in waiting {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        assert!(text.starts_with(answer), "{text}");
    }
}

#[test]
fn only_listed_origins_are_let_in() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(
        data.path(),
        &["--collect-only", "--allow-origin", "https://Lab.example:443/my-study/"],
    );
    let allowed = |origin: &str| {
        let headers = [("Origin", origin), ("Access-Control-Request-Method", "PUT")];
        let response = server.send("OPTIONS", "api/runs/0000-0000-0000-0000", &headers, b"").unwrap();
        response.headers().get("Access-Control-Allow-Origin").is_some_and(|it| it == origin)
    };
    assert_eq!(
        ["https://lab.example", "https://other.example", "http://lab.example"].map(allowed),
        [true, false, false]
    );
}

#[test]
fn a_data_folder_of_version_1_carries_on() {
    let data = tempfile::tempdir().unwrap();
    copy_folder(&root().join("tests/samples/v1/collector"), data.path());
    let server = Server::start(data.path(), ALONE);
    let id = "0000-0000-0000-0001";
    let mut log =
        Log::parse(get(&server, &format!("api/runs/{id}"), &token(data.path())).1.as_bytes()).unwrap();
    log.revision += 1;
    let mut person = Person {
        key: RunKey { id: id.into(), secret: "the sample's own secret".into(), route: Route::Download },
        log,
    };
    assert_eq!(person.order(&server, 6), person.log.assignment.as_ref().unwrap().index);
    assert_eq!(person.upload(&server), Ok(()));
    (person.key.id, person.log.id) = ("0000-0000-0000-0002".into(), "0000-0000-0000-0002".into());
    assert_eq!(person.upload(&server), Err(Failure::Erased));
}

#[test]
fn a_folder_restored_without_its_hidden_files_says_so_and_keeps_its_balance() {
    let (data, people) = (tempfile::tempdir().unwrap(), people::<8>());
    for person in &people[..4] {
        fs::write(data.path().join(format!("{}.json", person.log.id)), person.log.to_json()).unwrap();
    }
    assert!(run(data.path(), &["erase", &people[3].log.id, "--data", "."]).0);
    let server = Server::start(data.path(), ALONE);
    assert!(server.said().contains("without an entry in the hidden folder .runs: 3"), "{}", server.said());
    assert!(people[4..7].iter().all(|newcomer| newcomer.order(&server, 2) == 1));
    // Exports hold runs' ids, so an id alone gives no right to a log.
    for refused in [people[0].upload(&server), people[0].erase(&server)] {
        assert!(matches!(refused, Err(Failure::Refused(cause)) if cause.contains("whose run")));
    }
    assert!(server.said().contains(&format!("affectarium erase {}", people[0].log.id)));
    assert_eq!(people[0].stored(data.path()), Some(people[0].log.to_json()));
}

#[test]
fn participants_carry_on_and_withdraw_after_their_entries_are_lost() {
    let (data, mut people) = (tempfile::tempdir().unwrap(), people::<2>());
    for (person, byte) in people.iter_mut().zip(0..) {
        let mut launch = Launch::new([byte; 48]);
        launch.simulated = true;
        let mut controller = Controller::new(&study("line"), launch);
        controller.handle(Event::Consent(controller.statements()), Now::default());
        person.key = controller.run().unwrap().key().clone();
        person.log.id = person.key.id.clone();
        fs::write(data.path().join(format!("{}.json", person.log.id)), person.log.to_json()).unwrap();
    }
    let (server, [mut stayer, mut leaver]) = (Server::start(data.path(), ALONE), people);
    let own_secret = std::mem::replace(&mut leaver.key.secret, stayer.key.secret.clone());
    assert!(leaver.erase(&server).is_err());
    leaver.key.secret = own_secret;
    assert_eq!((leaver.erase(&server), leaver.stored(data.path())), (Ok(()), None));
    stayer.log.revision += 1;
    assert_eq!((stayer.upload(&server), stayer.stored(data.path())), (Ok(()), Some(stayer.log.to_json())));
}
