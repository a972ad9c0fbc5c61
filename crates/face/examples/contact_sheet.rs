//! Writes a cast's contact sheet as SVG: everyone in every expression, each portrait 96 px wide.
//!
//! `cargo run -p affectarium-face --example contact_sheet -- static/casts/drawn.json > sheet.svg`

use std::{error::Error, fmt::Write, process::ExitCode};

use affectarium_face::{CastFile, Face, Pose, svg};

const SIZE: usize = 96;
const CELL: usize = SIZE + 4;
const NAME_WIDTH: usize = 72;
const HEADING_HEIGHT: usize = 28;
const WIDTH: usize = NAME_WIDTH + CELL * Face::ALL.len();

fn main() -> ExitCode {
    match sheet() {
        Ok(sheet) => {
            println!("{sheet}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn sheet() -> Result<String, Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a cast file, such as static/casts/drawn.json")?;
    let text = std::fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
    let cast: CastFile = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| format!("{path}: {error}"))?;
    let drawn: Vec<_> =
        cast.people.iter().filter_map(|person| Some((&person.name, person.look.as_ref()?))).collect();
    if drawn.is_empty() {
        return Err(format!("{path}: nobody in this cast has a look to draw").into());
    }

    let height = HEADING_HEIGHT + CELL * drawn.len();
    let mut out = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="14"><rect width="100%" height="100%" fill="#fff"/>"##
    );
    for (index, (name, look)) in drawn.into_iter().enumerate() {
        let (left, y) = (NAME_WIDTH, HEADING_HEIGHT + index * CELL);
        let name = name.replace('&', "&amp;").replace('<', "&lt;");
        write!(out, r#"<text x="{}" y="{}" text-anchor="end">{name}</text>"#, left - 8, y + 53)?;
        for (column, expression) in Face::ALL.iter().enumerate() {
            let x = left + column * CELL;
            if index == 0 {
                write!(out, r#"<text x="{}" y="19" text-anchor="middle">{expression}</text>"#, x + SIZE / 2)?;
            }
            let face = svg(look, &Pose::of_faces(&[(*expression, 1.0)]));
            write!(
                out,
                r##"<svg x="{x}" y="{y}" width="{SIZE}" height="{SIZE}"><rect width="{SIZE}" height="{SIZE}" fill="#e9eef0"/>{face}</svg>"##
            )?;
        }
    }
    Ok(out + "</svg>")
}
