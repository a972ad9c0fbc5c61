//! A refusal reaches a sender who is still sending.

use std::io::{Read, Write};

use affectarium_study::log::MAX_BYTES;

use crate::people::{ALONE, people};
use crate::support::Server;

const SECRET: (&str, &str) = ("Authorization", "Bearer sixteen characters");

#[test]
fn whoever_is_refused_before_their_body_is_read_learns_why() {
    let (data, [person]) = (tempfile::tempdir().unwrap(), people());
    let (server, run) = (Server::start(data.path(), ALONE), format!("api/runs/{}", person.log.id));
    // More than the system's buffers take, so that the refusal always comes first.
    let (large, too_large) = (vec![b' '; MAX_BYTES], vec![b' '; MAX_BYTES + 1]);
    for (method, path, headers, body, status) in [
        ("PUT", "api/runs/no-such-id", &[SECRET][..], &large, 400),
        ("PUT", &run, &[SECRET, ("Content-Encoding", "br")], &large, 400),
        ("PUT", &run, &[], &large, 401),
        ("PUT", "api/studies/line/recruitment", &[SECRET], &large, 401),
        ("POST", &run, &[SECRET], &large, 405),
        ("PUT", &run, &[SECRET], &too_large, 413),
    ] {
        let answer = server.send(method, path, headers, body).map(|it| it.status().as_u16());
        assert_eq!(answer.map_err(|error| error.to_string()), Ok(status), "{method} {path}");
    }
    assert_eq!(person.upload(&server), Ok(()));
}

#[test]
fn a_body_of_no_stated_length_is_refused_past_the_limit_and_the_connection_goes_on() {
    let (data, [person]) = (tempfile::tempdir().unwrap(), people());
    let server = Server::start(data.path(), ALONE);
    let (mut stream, id) = (server.connect(), &person.log.id);
    let head = "HTTP/1.1\r\nAuthorization: Bearer x\r\nTransfer-Encoding: chunked";
    write!(stream, "PUT /api/runs/{id} {head}\r\n\r\n{:x}\r\n", 2 * MAX_BYTES).unwrap();
    stream.write_all(&vec![b' '; 2 * MAX_BYTES]).unwrap();
    write!(stream, "\r\n0\r\n\r\nGET /api/studies/line/open HTTP/1.1\r\nConnection: close\r\n\r\n").unwrap();
    let mut answers = String::new();
    stream.read_to_string(&mut answers).unwrap();
    assert!(answers.starts_with("HTTP/1.1 413") && answers.ends_with(r#"{"open":true}"#), "{answers}");
}

#[test]
fn a_connection_that_is_not_kept_alive_still_takes_the_refused_body() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(data.path(), ALONE);
    let mut stream = server.connect();
    write!(stream, "PUT /api/runs/x HTTP/1.1\r\nConnection: close\r\nContent-Length: {MAX_BYTES}\r\n\r\n")
        .unwrap();
    stream.write_all(&vec![b' '; MAX_BYTES]).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 400") && answer.contains("not a run's id"), "{answer}");
}
