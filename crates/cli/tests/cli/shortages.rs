//! The collector when disk, places or descriptors run short.

use std::fs;

use affectarium_study::delivery::Failure;

use crate::people::{ALONE, people};
use crate::support::Server;

#[test]
#[cfg(unix)]
fn a_run_whose_complete_log_was_refused_is_no_finisher() {
    let (data, [refused, newcomers @ ..]) = (tempfile::tempdir().unwrap(), people::<3>());
    let server = Server::limited("-f 1", data.path(), ALONE);
    assert!(matches!(refused.upload(&server), Err(Failure::Refused(cause)) if cause.contains("disk")));
    drop(server);
    let entry = data.path().join(".runs").join(&refused.log.id);
    let finished = || fs::read_to_string(&entry).unwrap().contains(r#""complete":true"#);
    assert!(!finished());

    // As if the collector had been killed between the log and its entry: sending it again mends that.
    fs::write(data.path().join(format!("{}.json", refused.log.id)), refused.log.to_json()).unwrap();
    let server = Server::start(data.path(), ALONE);
    assert_eq!((refused.upload(&server), finished()), (Ok(()), true));
    assert_eq!(newcomers[0].order(&server, 2), 1);
}

#[test]
#[cfg(unix)]
fn what_was_refused_uses_up_neither_cap() {
    let (data, people) = (tempfile::tempdir().unwrap(), people::<3>());
    let cause = |outcome: Result<(), Failure>| outcome.unwrap_err().to_string();
    let server = Server::start(data.path(), &["--collect-only", "--max-runs", "1", "--max-disk-mb", "0"]);
    assert!(people.iter().all(|person| cause(person.upload(&server)).contains("allowance")));
    drop(server);
    let server = Server::limited("-f 1", data.path(), &["--collect-only", "--max-disk-mb", "1"]);
    for _ in 0..=1_000_000 / people[0].log.to_json().len() {
        assert!(cause(people[0].upload(&server)).contains("can't use its disk"));
    }
}

#[test]
fn logs_that_are_moved_away_make_room() {
    let (data, people) = (tempfile::tempdir().unwrap(), people::<20>());
    let server = Server::start(data.path(), &["--collect-only", "--max-disk-mb", "1"]);
    let refused = people.iter().find(|person| person.upload(&server).is_err()).unwrap();
    fs::remove_file(data.path().join(format!("{}.json", people[0].log.id))).unwrap();
    // The folder's time may be too rough to show that by itself.
    fs::File::open(data.path()).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(refused.upload(&server), Ok(()));
}

#[test]
fn withdrawals_of_unknown_runs_take_no_places_and_little_disk() {
    let (data, [first, second]) = (tempfile::tempdir().unwrap(), people());
    let capped = ["--collect-only", "--max-runs", "2"];
    let server = Server::start(data.path(), &capped);
    (2..1012).for_each(|index| first.numbered(index).erase(&server).unwrap());
    assert_eq!(first.upload(&server), Ok(()));
    drop(server);
    let server = Server::start(data.path(), &capped);
    assert_eq!(second.upload(&server), Ok(()));
    assert_eq!(first.numbered(1011).upload(&server), Err(Failure::Erased));
    assert_eq!(fs::read_dir(data.path().join(".unarrived")).unwrap().count(), 1000);
}

#[cfg(target_os = "linux")]
mod descriptors {
    use std::io::{Read, Write};
    use std::net::TcpStream;
    use std::path::Path;
    use std::time::{Duration, Instant};

    use super::*;
    use crate::commands::make_site;
    use crate::people::get;

    const LARGE: usize = 8_000_000;

    fn site_with_a_large_file(folder: &Path) -> String {
        let site = folder.join("site");
        make_site(&site);
        fs::write(site.join("large.bin"), vec![0; LARGE]).unwrap();
        site.to_str().unwrap().into()
    }

    /// Asks for the large file, and reads only the status.
    fn stall(server: &Server) -> (TcpStream, String) {
        let mut stream = server.connect();
        stream.write_all(b"GET /large.bin HTTP/1.1\r\nHost: test\r\n\r\n").unwrap();
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        (stream, String::from_utf8_lossy(&start[9..]).into())
    }

    fn resident_bytes(server: &Server) -> usize {
        let status = fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
        let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
        kilobytes.trim().trim_end_matches(" kB").parse::<usize>().unwrap() * 1024
    }

    fn downloads(server: &Server) -> usize {
        let open = fs::read_dir(format!("/proc/{}/fd", server.child.id())).unwrap().flatten();
        open.filter(|entry| fs::read_link(entry.path()).is_ok_and(|file| file.ends_with("large.bin"))).count()
    }

    #[test]
    fn stalled_downloads_hold_no_copy_of_the_file_and_are_closed() {
        let folder = tempfile::tempdir().unwrap();
        let server = Server::start(&folder.path().join("data"), &[&site_with_a_large_file(folder.path())]);
        assert_eq!(server.fetch("large.bin", &[]).body().len(), LARGE);
        let before = resident_bytes(&server);
        let stalled: Vec<_> = (0..100).map(|_| stall(&server)).collect();
        assert!(stalled.iter().all(|(_, status)| status == "200"));
        assert!(resident_bytes(&server) < before + 100 * LARGE / 10);
        let deadline = Instant::now() + Duration::from_secs(200);
        assert!(downloads(&server) > 0);
        while downloads(&server) > 0 {
            assert!(Instant::now() < deadline, "stalled downloads are still open");
            std::thread::sleep(Duration::from_millis(100));
        }
        for (mut stream, _) in stalled {
            assert!(stream.read_to_end(&mut Vec::new()).unwrap() < LARGE);
        }
    }

    #[test]
    fn stalled_downloads_leave_room_for_uploads_at_a_low_limit() {
        let (folder, [person]) = (tempfile::tempdir().unwrap(), people());
        let server =
            Server::limited("-n 64", &folder.path().join("data"), &[&site_with_a_large_file(folder.path())]);
        let stalled: Vec<_> = (0..100).map(|_| stall(&server)).collect();
        assert_eq!(stalled.iter().filter(|(_, status)| status == "200").count(), 6);
        assert_eq!(stalled[99].1, "503");
        assert_eq!((person.upload(&server), get(&server, "", "").0), (Ok(()), 200));
    }

    #[test]
    fn running_out_is_called_that_and_is_worth_another_try() {
        let (folder, [person]) = (tempfile::tempdir().unwrap(), people());
        let server = Server::start(&folder.path().join("data"), &[&site_with_a_large_file(folder.path())]);
        // This connection stays open, and so needs no new descriptor.
        assert_eq!(get(&server, "", "").0, 200);
        rlimit::prlimit(server.child.id() as i32, rlimit::Resource::NOFILE, Some((3, 3)), None).unwrap();
        assert!(
            matches!(person.upload(&server), Err(Failure::Passing(cause)) if cause.contains("too many files"))
        );
        let (status, text) = get(&server, "", "");
        assert!(status == 503 && text.contains("too many files"), "{status} {text}");
        assert!(server.said().contains("ulimit -n") && !server.said().contains("disk"));
    }
}
