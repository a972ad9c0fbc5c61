//! What `serve` publishes of a site, and what it never does.

use std::fs;
use std::io::Read;
use std::path::Path;

use serde_json::Value;

use crate::commands::{make_site, run};
use crate::people::{get, people};
use crate::support::Server;

fn status(server: &Server, path: &str) -> u16 {
    server.fetch(path, &[]).status().as_u16()
}

/// Each file under `folder`, by its path from `site`.
fn paths(site: &Path, folder: &str) -> Vec<String> {
    let entries = walkdir::WalkDir::new(site.join(folder)).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|file| file.path().strip_prefix(site).unwrap().to_string_lossy().replace('\\', "/")).collect()
}

fn zip(name: &str, bytes: &[u8]) -> Vec<u8> {
    affectarium_pack::zip([(name.to_owned(), bytes)]).unwrap()
}

#[test]
fn the_data_folder_is_never_served_even_inside_the_site() {
    let (folder, [person]) = (tempfile::tempdir().unwrap(), people());
    let (site, data) = (folder.path().join("site"), folder.path().join("site/data"));
    make_site(&site);
    fs::write(folder.path().join("outside.txt"), "private").unwrap();
    let server = Server::start(&data, &[site.to_str().unwrap()]);
    person.upload(&server).unwrap();
    let log = format!("{}.json", person.log.id);
    #[cfg(unix)]
    std::os::unix::fs::symlink(&data, site.join("linked")).unwrap();
    for path in [
        &format!("data/{log}"),
        &format!("linked/{log}"),
        &format!("%64ata%2F{log}"),
        "data/.token",
        "data/",
        "%2E%2E/outside.txt",
    ] {
        assert_eq!(get(&server, path, "").0, 404, "{path}");
    }
    assert!(get(&server, "", "").1.contains("affectarium-collector"));
    assert!(
        run(folder.path(), &["new", "copy", "--from", "site"]).0 && !folder.path().join("copy/data").exists()
    );
    assert!(
        run(folder.path(), &["serve", "site", "--port", "0", "--data", "site"])
            .2
            .contains("can't be the site's own")
    );
    assert!(
        run(folder.path(), &["serve", "site", "--port", "0", "--data", "site/data"])
            .2
            .contains("another collector")
    );
}

#[test]
fn exports_are_never_published_wherever_they_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let site = folder.path().join("site");
    make_site(&site);
    let own = paths(&site, "");
    let server = Server::start(&folder.path().join("data"), &[site.to_str().unwrap()]);
    people::<3>().iter().for_each(|person| person.upload(&server).unwrap());
    for export in ["results", "."] {
        let (worked, _, errors) =
            run(&site, &["analyze", "../data", "--include-simulated", "--export", export]);
        assert!(worked, "{errors}");
    }
    fs::write(site.join("results/notes.txt"), "The third participant wrote to us.").unwrap();
    let all = paths(&site, "");
    assert!(["results/answers.csv", "answers.csv"].iter().all(|name| all.contains(&name.to_string())));
    for path in &all {
        assert_eq!(status(&server, path), if own.contains(path) { 200 } else { 404 }, "{path}");
    }
    assert!(server.said().contains("answers.csv may hold participants' data"));
    let (worked, _, errors) = run(folder.path(), &["new", "copy", "--from", "site"]);
    assert!(worked && errors.contains("answers.csv"), "{errors}");
    assert_eq!(paths(&folder.path().join("copy"), "").len(), own.len() + [".nojekyll"].len());
}

#[test]
fn a_copy_of_a_log_is_never_served_whatever_its_name_and_form() {
    let (folder, [person]) = (tempfile::tempdir().unwrap(), people());
    let site = folder.path().join("site");
    make_site(&site);
    let server = Server::start(&folder.path().join("data"), &[site.to_str().unwrap()]);
    let log = person.log.to_json();
    let mut sorted: Value = serde_json::from_str(&log).unwrap();
    sorted.sort_all_objects();
    let utf16: Vec<u8> = format!("\u{feff}{log}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let private: [(&str, Vec<u8>); 11] = [
        ("metadata.json", br#"{"data": [{"studyResults": []}]}"#.into()),
        ("studies/copy.json", log.clone().into()),
        ("sorted.txt", format!("\u{feff}{sorted:#}").replace('\n', "\r\n").into()),
        ("notepad.json", utf16),
        ("cut.bak", log.as_bytes()[..200].into()),
        ("wrapped.json", serde_json::json!([{ "data": log }]).to_string().into()),
        ("lab-logs.zip", zip("one.json", log.as_bytes())),
        ("export.jrzip", zip("inner.zip", &zip("data.txt", format!("{log}\n{log}").as_bytes()))),
        ("logs.TGZ", b"\x1f\x8b".into()),
        (
            "ratings.csv",
            b"Wave 1\r\n\"Item\";\"Participant\";\"Condition\";\"Value\"\r\nreal;p1;E;5\r\n".into(),
        ),
        ("wide.tsv", b"participant\tsimulated\tpilot\tage\np1\tFALSE\tFALSE\t30\n".into()),
    ];
    for (name, bytes) in private {
        // What was harmless a moment ago is looked at again.
        fs::write(site.join("changing.json"), "{}").unwrap();
        assert_eq!(status(&server, "changing.json"), 200);
        fs::write(site.join("changing.json"), &log).unwrap();
        fs::write(site.join(name), bytes).unwrap();
        assert_eq!([name, "changing.json"].map(|name| status(&server, name)), [404; 2], "{name}");
    }
    let public: [(&str, Vec<u8>); 3] = [
        ("information.docx", zip("word/document.xml", b"<p>Dear participant, welcome</p>")),
        ("stimuli.csv", b"item,condition,file\n1,E,a.png\n".into()),
        ("results/about.html", b"<p>Each participant, in every condition, gives a value.</p>".into()),
    ];
    fs::create_dir(site.join("results")).unwrap();
    for (name, bytes) in public {
        fs::write(site.join(name), &bytes).unwrap();
        assert_eq!(server.fetch(name, &[]).into_body(), bytes, "{name}");
    }
}

#[test]
fn pages_scripts_and_webassembly_arrive_whole_and_gzipped_for_whoever_asks() {
    let folder = tempfile::tempdir().unwrap();
    let site = folder.path().join("site");
    make_site(&site);
    let server = Server::start(&folder.path().join("data"), &[site.to_str().unwrap()]);
    for (name, lines) in [("page.html", 100), ("assets/a.js", 100), ("assets/a.wasm", 100_000)] {
        let bytes: Vec<u8> = (0..lines).flat_map(|line| format!("line {line}\n").into_bytes()).collect();
        fs::write(site.join(name), &bytes).unwrap();
        assert!(server.fetch(name, &[]).into_body() == bytes, "{name}");
        let packed = server.fetch(name, &[("Accept-Encoding", "gzip, br")]);
        assert_eq!(packed.headers()["Content-Encoding"], "gzip", "{name}");
        let mut unpacked = Vec::new();
        flate2::read::GzDecoder::new(packed.body().as_slice()).read_to_end(&mut unpacked).unwrap();
        assert!(unpacked == bytes && packed.body().len() < bytes.len() / 2, "{name}");
    }
}

#[test]
fn any_range_of_a_clip_is_served_and_none_of_it_is_compressed() {
    let folder = tempfile::tempdir().unwrap();
    let site = folder.path().join("site");
    make_site(&site);
    let server = Server::start(&folder.path().join("data"), &[site.to_str().unwrap()]);
    for size in [1000, 6_000_000] {
        let bytes: Vec<u8> = (0..size).map(|at| (at % 251) as u8).collect();
        fs::write(site.join("a.mp4"), &bytes).unwrap();
        let fetch = |range| server.fetch("a.mp4", &[("Range", range), ("Accept-Encoding", "gzip")]);
        for (range, part) in [
            ("bytes=0-1", 0..2),
            ("bytes=700-", 700..size),
            ("bytes=-10", size - 10..size),
            ("bytes=5-99999999", 5..size),
        ] {
            let answer = fetch(range);
            assert_eq!(answer.status(), 206);
            assert_eq!(
                answer.headers()["Content-Range"],
                format!("bytes {}-{}/{size}", part.start, part.end - 1)
            );
            assert!(*answer.body() == bytes[part], "{range}");
        }
        let beyond = fetch("bytes=6000000-");
        assert!(beyond.status() == 416 && beyond.headers()["Content-Range"] == format!("bytes */{size}"));
        for range in ["bytes=0-1,5-6", "pages=1"] {
            let whole = fetch(range);
            assert!(whole.status() == 200 && *whole.body() == bytes, "{range}");
            assert_eq!(
                [&whole.headers()["Accept-Ranges"], &whole.headers()["Content-Type"]],
                ["bytes", "video/mp4"]
            );
        }
    }
}
