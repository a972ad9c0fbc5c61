//! A document as HTML. Every piece of text passes through `escape`.

use super::{Block, Document, Section, escape, numeric_columns};

/// The style sheet of [`Document::to_html_fragment`].
pub const STYLE: &str = include_str!("report.css");

/// Latin letters that APA style sets in italics.
const SYMBOLS: [&str; 15] = ["t", "F", "p", "z", "U", "T", "W", "H", "M", "SD", "n", "N", "d", "dz", "r"];

/// A phone shows each row of a table with more columns as a card, whose cells carry their headings.
const MAX_NARROW_COLUMNS: usize = 4;

impl Document {
    /// One file that needs no other, runs no script and contacts no one.
    pub fn to_html(&self) -> String {
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n\
             <body class=\"report-page\">\n<main>\n<h1>{title}</h1>\n{}\n</main>\n</body>\n</html>\n",
            self.html(true),
            title = escape(&self.title)
        )
    }

    /// Without the title, and with the exploratory sections folded, to go inside a page. Its links lead to the
    /// lab page's replays.
    pub fn to_html_fragment(&self) -> String {
        self.html(false)
    }

    fn html(&self, is_file: bool) -> String {
        let notices = each(&self.notices, |text| format!("<p class=\"report-notice\">{}</p>", escape(text)));
        format!("<div class=\"report\">{notices}{}</div>", each(&self.sections, |it| section(it, is_file)))
    }
}

fn each<T>(items: impl IntoIterator<Item = T>, html: impl Fn(T) -> String) -> String {
    items.into_iter().map(html).collect()
}

fn section(section: &Section, is_file: bool) -> String {
    let badge = each(section.badge, |badge| format!(" <span class=\"badge {badge}\">{badge}</span>"));
    let open = if is_file || !section.folded { " open" } else { "" };
    let blocks = each(&section.blocks, |it| block(it, &section.title, is_file) + "\n");
    format!(
        "\n<details{open}><summary><h2>{}{badge}</h2></summary>\n{blocks}</details>",
        escape(&section.title)
    )
}

fn block(block: &Block, section: &str, is_file: bool) -> String {
    match block {
        Block::Heading(text) => format!("<h3>{}</h3>", escape(text)),
        Block::Text(text) => format!("<p>{}</p>", escape(text)),
        Block::Note(text) => format!("<p class=\"note\">{}</p>", escape(text)),
        Block::Warning(text) => format!("<p class=\"warning\">{}</p>", escape(text)),
        Block::Gap(text) => format!("<p><mark>[AUTHOR: {}]</mark></p>", escape(text)),
        Block::Grid(grid) => grid.html(is_file),
        Block::Result(text) => format!("<p class=\"result\">{}</p>", italic(text)),
        Block::List(items) => {
            format!("<ul>{}</ul>", each(items, |item| format!("<li>{}</li>", escape(item))))
        }
        Block::Quotes(quotes) => {
            let quote = |(source, words): &(String, String)| {
                format!("<li><q>{}</q> <span class=\"note\">{}</span></li>", escape(words), escape(source))
            };
            format!("<ul class=\"quotes\" tabindex=\"0\">{}</ul>", each(quotes, quote))
        }
        Block::Table(caption, head, rows) => table(section, caption, head, rows, &[]),
        Block::Moments(caption, head, rows) => {
            let (rows, moments): (Vec<_>, Vec<_>) = rows.iter().cloned().unzip();
            let links =
                moments.iter().map(|it| format!("<td>{}</td>", each(it, |moment| moment.html(is_file))));
            table(
                section,
                caption,
                head,
                &rows,
                &["<th>Replay</th>".into()].into_iter().chain(links).collect::<Vec<_>>(),
            )
        }
        Block::Figures(figures) => {
            format!("<div class=\"figures\">{}</div>", each(figures, |it| it.svg.clone()))
        }
    }
}

/// `ends` may have a further cell, as HTML, for the head and for each row.
fn table(section: &str, caption: &str, head: &[String], rows: &[Vec<String>], ends: &[String]) -> String {
    let numeric = numeric_columns(head, rows);
    let is_wide = head.len() + usize::from(!ends.is_empty()) > MAX_NARROW_COLUMNS;
    let row = |tag: &str, cells: &[String], index: usize| {
        let cell = |((text, numeric), name): ((&String, &bool), &String)| {
            let class = if *numeric { " class=\"number\"" } else { "" };
            let label =
                each((is_wide && index > 0).then_some(name), |it| format!(" data-label=\"{}\"", escape(it)));
            format!("<{tag}{class}{label}>{}</{tag}>", escape(text))
        };
        let cells = each(cells.iter().zip(&numeric).zip(head), cell);
        format!("<tr>{cells}{}</tr>", each(ends.get(index), String::clone))
    };
    format!(
        "<div class=\"table\" tabindex=\"0\" role=\"group\" aria-label=\"{}: {caption}\"><table>\
         <caption>{caption}</caption><thead>{}</thead><tbody>{}</tbody></table></div>",
        escape(section),
        row("th", head, 0),
        each(rows.iter().zip(1..), |(cells, index)| row("td", cells, index)),
        caption = escape(caption)
    )
}

/// A symbol is a word before "=", "<" or a bracket.
fn italic(text: &str) -> String {
    let words: Vec<&str> = text.split(' ').collect();
    let word = |(index, word): (usize, &&str)| {
        let (opening, word) = word.strip_prefix('(').map_or(("", *word), |rest| ("(", rest));
        let (symbol, rest) = word.split_at(word.find('(').unwrap_or(word.len()));
        match SYMBOLS.contains(&symbol)
            && (!rest.is_empty() || matches!(words.get(index + 1), Some(&("=" | "<" | ">"))))
        {
            true => format!("{opening}<i>{}</i>{}", symbol.replace("dz", "d<sub>z</sub>"), escape(rest)),
            false => opening.to_owned() + &escape(word),
        }
    };
    words.iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
}
