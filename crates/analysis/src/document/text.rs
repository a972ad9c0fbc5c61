//! A document for the terminal.

use textwrap::core::display_width;

use super::{Block, Document, numeric_columns};
use crate::printable;

const WIDTH: usize = 110;
/// A terminal is no place to read hundreds of answers.
const MAX_QUOTES: usize = 5;

impl Document {
    /// As plain text, without the plots.
    pub fn to_text(&self) -> String {
        let mut parts = vec![underlined(&self.title, '=')];
        parts.extend(self.notices.iter().map(|notice| wrapped(notice, "! ")));
        for section in &self.sections {
            let badge = section.badge.map(|badge| format!(" [{badge}]")).unwrap_or_default();
            parts.push(format!("\n{}", underlined(&(section.title.clone() + &badge), '=')));
            parts.extend(section.blocks.iter().filter_map(block));
        }
        parts.join("\n\n") + "\n"
    }
}

fn block(block: &Block) -> Option<String> {
    let list =
        |items: Vec<String>| items.iter().map(|item| wrapped(item, "- ")).collect::<Vec<_>>().join("\n");
    Some(match block {
        Block::Heading(text) => underlined(text, '-'),
        Block::Text(text) | Block::Note(text) => wrapped(text, ""),
        Block::Warning(text) => wrapped(&format!("Warning: {text}"), "! "),
        Block::Gap(text) => wrapped(&format!("[AUTHOR: {text}]"), ""),
        // In one line, so that it can be copied into a paper.
        Block::Result(text) => printable(text),
        Block::List(items) => list(items.clone()),
        Block::Quotes(quotes) => {
            let shown = quotes.iter().take(MAX_QUOTES).map(|(source, words)| format!("{source}: {words}"));
            let more = quotes.len().checked_sub(MAX_QUOTES).filter(|more| *more > 0);
            list(shown.chain(more.map(|more| format!("and {more} more, in the HTML report"))).collect())
        }
        Block::Table(caption, head, rows) => table(caption, head, rows),
        Block::Moments(caption, head, rows) => {
            table(caption, head, &rows.iter().map(|row| row.0.clone()).collect::<Vec<_>>())
        }
        Block::Grid(grid) => {
            table(&grid.caption, &grid.head(), &grid.plain_rows())
                + "\nFor each cell, the HTML and the JSON name a moment to replay."
        }
        Block::Figures(_) => return None,
    })
}

fn table(caption: &str, head: &[String], rows: &[Vec<String>]) -> String {
    let numeric = numeric_columns(head, rows);
    let cells = |row: &[String]| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>();
    let rows: Vec<Vec<String>> = [cells(head)].into_iter().chain(rows.iter().map(|row| cells(row))).collect();
    let widest =
        |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0).min(WIDTH);
    let widths: Vec<usize> = (0..head.len()).map(widest).collect();
    let line = |row: &Vec<String>| {
        let padded = row.iter().enumerate().map(|(column, cell)| {
            let gap = " ".repeat(widths[column].saturating_sub(display_width(cell)));
            if numeric[column] { format!("  {gap}{cell}") } else { format!("  {cell}{gap}") }
        });
        format!("\n{}", padded.collect::<String>().trim_end())
    };
    wrapped(caption, "") + &rows.iter().map(line).collect::<String>()
}

fn underlined(text: &str, rule: char) -> String {
    format!("{}\n{}", printable(text), rule.to_string().repeat(display_width(text).min(WIDTH)))
}

fn wrapped(text: &str, bullet: &str) -> String {
    let hanging = " ".repeat(bullet.len());
    let options = textwrap::Options::new(WIDTH).initial_indent(bullet).subsequent_indent(&hanging);
    textwrap::fill(
        &printable(text),
        options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
}
