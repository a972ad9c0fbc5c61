//! A document as Markdown, for an author to carry on with.

use super::{Block, Document};
use crate::printable;

impl Document {
    /// As Markdown, without the plots.
    pub fn to_markdown(&self) -> String {
        let mut parts = vec![format!("# {}", escaped(&self.title))];
        parts.extend(self.notices.iter().map(|notice| format!("> **{}**", escaped(notice))));
        for section in &self.sections {
            parts.push(format!("## {}", escaped(&section.title)));
            parts.extend(section.blocks.iter().filter_map(block));
        }
        parts.join("\n\n") + "\n"
    }
}

fn block(block: &Block) -> Option<String> {
    Some(match block {
        Block::Heading(text) => format!("### {}", escaped(text)),
        Block::Text(text) | Block::Note(text) | Block::Warning(text) | Block::Result(text) => escaped(text),
        Block::Gap(text) => format!("**[AUTHOR: {}]**", escaped(text)),
        Block::List(items) => {
            Vec::from_iter(items.iter().map(|item| format!("- {}", escaped(item)))).join("\n")
        }
        // A write-up is prose.
        Block::Quotes(_) | Block::Table(..) | Block::Moments(..) | Block::Grid(_) | Block::Figures(_) => {
            return None;
        }
    })
}

/// Text that stays text, and is still easy to read unrendered: "p < .05" and "social_small" are left as they are.
fn escaped(text: &str) -> String {
    let letters = Vec::from_iter(printable(text).trim().chars());
    let mut out = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        let [before, after] =
            [index.wrapping_sub(1), index + 1].map(|at| letters.get(at).copied().unwrap_or(' '));
        let is_markup = match letter {
            '\\' | '`' | '*' | '[' | '~' | '$' => true,
            '<' | '&' => after != ' ',
            '_' => !(before.is_alphanumeric() && after.is_alphanumeric()),
            '#' | '>' | '-' | '+' => index == 0,
            _ => false,
        };
        out.extend(is_markup.then_some('\\').into_iter().chain([letter]));
    }
    out
}

#[cfg(test)]
mod tests {
    use super::escaped;

    #[test]
    fn markup_is_escaped_and_plain_text_is_not() {
        assert_eq!(escaped("p < .05 in social_small & more"), "p < .05 in social_small & more");
        assert_eq!(escaped("# <img>\n[a](b) _c_ *d*"), r"\# \<img> \[a](b) \_c\_ \*d\*");
    }
}
