//! A report's content, once, for the terminal, the lab page and the HTML file alike.

mod grid;
mod html;
pub(crate) mod lines;
mod markdown;
pub(crate) mod plot;
mod svg;
mod text;

use crate::printable::steers;
pub(crate) use grid::{Grid, Moment, Share};
pub use html::STYLE;
pub use plot::{colour, face_colour, face_strip, face_timeline};

/// Sections of text, tables and plots.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub(crate) title: String,
    /// What a reader must know before any number.
    pub(crate) notices: Vec<String>,
    pub(crate) sections: Vec<Section>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Section {
    pub title: String,
    /// "planned" or "exploratory".
    pub badge: Option<&'static str>,
    /// Closed at first on the lab page.
    pub folded: bool,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Block {
    Heading(String),
    Text(String),
    /// Small print.
    Note(String),
    /// A fault that the section has found.
    Warning(String),
    /// What only the author can say.
    Gap(String),
    /// A sentence with statistics, whose symbols are set in italics.
    Result(String),
    List(Vec<String>),
    /// Participants' own words, each after its source.
    Quotes(Vec<(String, String)>),
    /// The caption, the head and the rows.
    Table(String, Vec<String>, Vec<Vec<String>>),
    /// The same, with a moment to replay at the end of a row.
    Moments(String, Vec<String>, Vec<(Vec<String>, Option<Moment>)>),
    Grid(Grid),
    Figures(Vec<Figure>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figure {
    /// Of its file, without the extension.
    pub name: String,
    pub svg: String,
}

impl Section {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn exploratory(title: impl Into<String>) -> Self {
        Self { badge: Some("exploratory"), folded: true, ..Self::new(title) }
    }

    pub fn add(&mut self, block: fn(String) -> Block, text: impl Into<String>) {
        self.blocks.push(block(text.into()));
    }

    /// Adds a table, unless it has no rows. Columns that are empty throughout are left out.
    pub fn table(&mut self, caption: &str, head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
        let rows: Vec<Vec<String>> = rows.into_iter().collect();
        let filled =
            |column: &usize| rows.iter().any(|row| row.get(*column).is_some_and(|cell| !cell.is_empty()));
        let used: Vec<usize> = (0..head.len()).filter(filled).collect();
        let kept =
            |row: &Vec<String>| used.iter().map(|&at| row.get(at).cloned().unwrap_or_default()).collect();
        if !rows.is_empty() {
            let head = used.iter().map(|&column| head[column].to_owned()).collect();
            self.blocks.push(Block::Table(caption.into(), head, rows.iter().map(kept).collect()));
        }
    }
}

impl Document {
    pub(crate) fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.sections.iter().flat_map(|section| &section.blocks).flat_map(|block| match block {
            Block::Figures(figures) => figures.as_slice(),
            _ => &[],
        })
    }
}

/// Which columns hold only numbers, and so are aligned on the right.
fn numeric_columns(head: &[String], rows: &[Vec<String>]) -> Vec<bool> {
    let numeric = |cell: &String| !cell.contains(char::is_alphabetic);
    (0..head.len()).map(|column| column > 0 && rows.iter().all(|row| numeric(&row[column]))).collect()
}

/// Text that stays text in HTML and in SVG, which allows no control characters.
pub(crate) fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            _ if (steers(letter) && letter != '\n') || letter == '\u{fffe}' || letter == '\u{ffff}' => {
                out.push(' ')
            }
            _ => out.push(letter),
        }
    }
    out
}
