//! Knowing logs and exports by their content, whatever they are called and wherever they were put.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use affectarium_analysis::unpack;
use affectarium_study::log::MAX_BYTES;

/// Archives and statistics packages' files, which can't be looked into and which no study needs.
const OPAQUE: [&str; 16] = [
    "7z", "bz2", "dta", "gz", "ods", "rar", "rda", "rdata", "rds", "sav", "tar", "tgz", "xls", "xlsx", "xz",
    "zst",
];
/// How far down a table its header is looked for, since a title may come first.
const HEADER_LINES: usize = 20;

/// Whether a file holds, or may hold, participants' data. It is left wound back.
pub fn is_private(path: &Path, mut file: &File) -> io::Result<bool> {
    let extension = path.extension().unwrap_or_default();
    if OPAQUE.iter().any(|opaque| extension.eq_ignore_ascii_case(opaque)) {
        return Ok(true);
    }
    let mut start = Vec::new();
    file.take(MAX_BYTES as u64).read_to_end(&mut start)?;
    file.rewind()?;
    if !start.starts_with(b"PK\x03\x04") {
        return Ok(is_data(&start));
    }
    // What can't be unpacked can't be vouched for.
    let private = unpack("", BufReader::new(file))
        .any(|piece| piece.content.ok().is_none_or(|content| is_data(&content)));
    file.rewind()?;
    Ok(private)
}

fn is_data(bytes: &[u8]) -> bool {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let text = text.trim_start();
    let is_script_or_method =
        ["# The analysis of ", "# Method: "].iter().any(|start| text.starts_with(start));
    is_script_or_method
        || is_log_or_results(text)
        || is_report_or_plot(text)
        || text.lines().take(HEADER_LINES).any(is_data_header)
}

/// Also one that was reformatted, cut short, or put inside other JSON. JATOS's list of runs holds recruiters' ids.
fn is_log_or_results(text: &str) -> bool {
    if !text.starts_with(['{', '[']) {
        return false;
    }
    let bare = text.replace(|letter: char| letter.is_whitespace() || letter == '\\', "");
    [
        r#""format":"affectarium-log""#,
        r#""format":"affectarium-analysis""#,
        r#""format":"affectarium-fieldwork""#,
        r#""studyResults":["#,
    ]
    .iter()
    .any(|label| bare.contains(label))
}

fn is_report_or_plot(text: &str) -> bool {
    let plot_font = r#"font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" font-size="13""#;
    text.starts_with('<') && (text.contains(r#"<body class="report-page">"#) || text.contains(plot_font))
}

/// The header of an exported table, of the codebook, or of a ratings file.
fn is_data_header(line: &str) -> bool {
    let names = || line.split([',', ';', '\t']).map(|name| name.trim().trim_matches('"'));
    let has = |wanted: &&str| names().any(|name| name.eq_ignore_ascii_case(wanted));
    let by_person = ["participant", "participant_id", "participant id", "participantid"].iter().any(has);
    by_person && ["simulated", "condition", "value"].iter().any(has)
        || ["recruiter_id", "decision"].iter().all(has)
        || ["file", "name", "type", "description", "values"].iter().all(has)
}
