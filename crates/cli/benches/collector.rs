//! Simulated participants go through the line study all at once, with no pause between steps; and an experimenter
//! watches many runs.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/cli/support.rs"]
mod support;

use std::sync::Barrier;
use std::time::Instant;

use affectarium_analysis::watch::Watch;
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::Skill;
use affectarium_study::check::Ready;
use affectarium_study::controller::{Controller, Effect, Event, Handover, Launch};
use affectarium_study::delivery::{Request, collector};
use affectarium_study::log::run_id;
use affectarium_study::robot::{Robot, at_random};
use support::Server;

/// Returns the log's id and JSON, and each request's time in milliseconds. A request that fails ends the benchmark.
fn take_part(study: &Ready, server: &Server, seed: u64) -> (String, String, Vec<f64>) {
    let mut launch = Launch::simulated(Seed(seed));
    launch.served = true;
    let (mut controller, mut robot, mut times) =
        (Controller::new(study, launch), Robot::new(Skill::Expert, 0), Vec::new());
    let mut call = |request: &Request| {
        let start = Instant::now();
        let reply = server.try_call(request).expect("the collector answers");
        times.push(start.elapsed().as_secs_f64() * 1000.0);
        reply
    };
    while let Some(mut effects) =
        robot.step(&mut controller, &mut at_random(Seed(seed))).expect("the robot copes")
    {
        while let Some((effect, run)) = effects.pop().zip(controller.run()) {
            let event = match effect {
                Effect::Assign(wanted) => Event::Assigned(Ok(collector::read_order(&call(
                    &collector::order("", run.key(), &wanted),
                ))
                .expect("an order"))),
                Effect::Send => {
                    let (request, revision) =
                        (collector::upload("", run.key(), run.log().to_json()), run.log().revision);
                    collector::read_upload(&request, revision, &call(&request)).expect("an acknowledgement");
                    Event::Sent(revision, Ok(()))
                }
                _ => continue,
            };
            effects.extend(controller.handle(event, robot.now));
        }
    }
    let run = controller.run().expect("a run");
    assert_eq!(run.handover(), Some(Handover::Delivered));
    (run.log().id.clone(), run.log().to_json(), times)
}

fn peak_memory(server: &Server) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).ok()?;
    let kilobytes: u64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(format!("{} MB", kilobytes / 1000))
}

/// Returns the 99th percentile.
fn crowd(study: &Ready, people: u64) -> f64 {
    let data = tempfile::tempdir().expect("a folder");
    let (server, together, start) =
        (Server::start(data.path(), &["--collect-only"]), Barrier::new(people as usize), Instant::now());
    let runs: Vec<_> = std::thread::scope(|scope| {
        let (server, together) = (&server, &together);
        let person = |seed| scope.spawn(move || (together.wait(), take_part(study, server, seed)).1);
        let threads: Vec<_> = (0..people).map(person).collect();
        threads.into_iter().map(|thread| thread.join().expect("everyone finishes")).collect()
    });
    let seconds = start.elapsed().as_secs_f64();
    let stored = |id| std::fs::read_to_string(data.path().join(format!("{id}.json"))).ok();
    let arrived = runs.iter().filter(|(id, json, _)| stored(id).as_ref() == Some(json)).count();
    let mut times: Vec<f64> = runs.iter().flat_map(|run| run.2.clone()).collect();
    times.sort_by(f64::total_cmp);
    let [median, p99] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    let memory = peak_memory(&server).unwrap_or("not measured on this system".into());
    println!(
        "{people:>3} at once: {arrived} arrived whole in {seconds:.1} s; {} requests, median {median:.1} ms, p99 {p99:.1} ms; collector's peak memory {memory}",
        times.len()
    );
    assert_eq!(arrived as u64, people);
    p99
}

/// Returns the milliseconds that a refresh takes when one run has changed.
fn watched(study: &Ready, runs: usize) -> f64 {
    let (data, mut log) = (tempfile::tempdir().expect("a folder"), support::finished(study, 1));
    let mut write = |number: usize| {
        log.id = run_id(std::array::from_fn(|place| (number >> (5 * (place % 4))) as u8));
        std::fs::write(data.path().join(format!("{}.json", log.id)), log.to_json()).expect("room for a log");
    };
    (0..runs).for_each(&mut write);
    let server = Server::start(data.path(), &["--collect-only"]);
    let token = std::fs::read_to_string(data.path().join(".token")).expect("a token");
    let mut watch = Watch::default();
    let mut refresh = || {
        let (start, bearer) = (Instant::now(), format!("Bearer {}", token.trim()));
        let reply = server.send(
            "GET",
            &format!("api/watch?since={}", watch.cursor()),
            &[("Authorization", &bearer)],
            b"",
        );
        let body = reply.expect("the collector answers").into_body();
        watch.apply(serde_json::from_str(&body).expect("an update"));
        (start.elapsed().as_secs_f64() * 1000.0, body.len() as f64 / 1000.0)
    };
    let first = refresh();
    write(runs);
    let next = refresh();
    println!(
        "watching {runs} runs: {:.0} ms and {:.0} kB at first, then {:.0} ms and {:.1} kB",
        first.0, first.1, next.0, next.1
    );
    next.0
}

fn main() {
    let study = support::study("line");
    let (few, many) = (crowd(&study, 10), crowd(&study, 500));
    println!("50 times the participants: {:.0} times the p99", many / few);
    let (few, many) = (watched(&study, 1000), watched(&study, 10_000));
    println!("10 times the runs: {:.0} times as long to refresh", many / few);
}
