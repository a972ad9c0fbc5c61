//! The table of faces by kind of event, whose cells lead to moments that can be replayed.

use affectarium_emotion::Face;

use super::{escape, face_colour};

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// Sets its notes' ids apart from those of another grid.
    pub id: &'static str,
    pub caption: String,
    pub columns: Vec<&'static str>,
    /// Each kind of event, with its rows.
    pub groups: Vec<(String, Vec<Row>)>,
}

/// A condition, how many faces were counted, and a share for each column.
type Row = (String, u32, Vec<Share>);

#[derive(Clone, Debug, PartialEq)]
pub struct Share {
    pub share: f64,
    /// Unless it is a sum of several.
    pub face: Option<Face>,
    pub example: Option<Moment>,
}

/// A time in a scene of a log.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub run: String,
    /// An index into the log's steps.
    pub step: usize,
    pub trial: u32,
    pub ms: u64,
}

impl Moment {
    /// What follows `lab.html` in the address of its replay.
    pub fn address(&self) -> String {
        let plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
        let encoded = |byte: u8| if plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") };
        format!("#replay/{}/{}/{}", self.run.bytes().map(encoded).collect::<String>(), self.step, self.ms)
    }

    /// A link to its replay. A file has no player, so there it is the address to open.
    pub(super) fn html(&self, is_file: bool) -> String {
        match is_file {
            true => format!("<code>lab.html{}</code>", self.address()),
            false => {
                format!("<a href=\"{}\">Replay at {:.1}\u{a0}s</a>", self.address(), self.ms as f64 / 1000.0)
            }
        }
    }
}

impl Share {
    fn text(&self) -> String {
        match self.share * 100.0 {
            0.0 => "–".into(),
            ..0.5 => "<1%".into(),
            percent => format!("{percent:.0}%"),
        }
    }

    /// With the id of a note to open, or else as a link.
    fn html(&self, what: &str, note_id: Option<String>) -> String {
        let (text, what) = (escape(&self.text()), escape(what));
        let Some(moment) = &self.example else { return format!("<td class=\"share\">{text}</td>") };
        let (label, address) =
            (format!("aria-label=\"{text} {what}: replay such a moment\""), moment.address());
        // Even at its fullest, the tint leaves dark text readable.
        let opacity = (24.0 + self.share * 90.0) as u8;
        let tint = self.face.map(|face| format!(" style=\"background: {}{opacity:02x}\"", face_colour(face)));
        let control = match note_id {
            None => format!("<a href=\"{address}\" {label}>{text}</a>"),
            Some(id) => format!(
                "<button popovertarget=\"{id}\" {label}>{text}</button><p popover id=\"{id}\"><strong>{what}:</strong> \
                 participant {}, trial {}, at {:.1} s. To replay it, load the logs on the lab page, and end its address \
                 with <code>lab.html{address}</code></p>",
                escape(&moment.run),
                moment.trial,
                moment.ms as f64 / 1000.0
            ),
        };
        format!("<td class=\"share\"{}>{control}</td>", tint.unwrap_or_default())
    }
}

impl Grid {
    pub(super) fn head(&self) -> Vec<String> {
        ["Event", "Condition", "n"].iter().chain(&self.columns).map(|&name| name.into()).collect()
    }

    /// Without the examples.
    pub(super) fn plain_rows(&self) -> Vec<Vec<String>> {
        let rows = self.groups.iter().flat_map(|(kind, rows)| rows.iter().map(move |row| (kind, row)));
        let row = |(kind, (condition, n, shares)): (&String, &Row)| {
            [kind.clone(), condition.clone(), n.to_string()]
                .into_iter()
                .chain(shares.iter().map(Share::text))
                .collect()
        };
        rows.map(row).collect()
    }

    /// In the lab a cell links to its replay. A file has no player, so there it opens a note on where to find that.
    pub(super) fn html(&self, is_file: bool) -> String {
        let mut body = String::new();
        for (group, (kind, rows)) in self.groups.iter().enumerate() {
            body += "<tbody>";
            for (row, (condition, n, shares)) in rows.iter().enumerate() {
                body += "<tr>";
                if row == 0 {
                    body +=
                        &format!("<th scope=\"rowgroup\" rowspan=\"{}\">{}</th>", rows.len(), escape(kind));
                }
                body += &format!("<th scope=\"row\">{}</th><td class=\"number\">{n}</td>", escape(condition));
                for (share, column) in shares.iter().zip(&self.columns) {
                    let note_id = is_file.then(|| format!("{}-{group}-{row}-{column}", self.id));
                    body += &share.html(&format!("{column} at {kind}, in {condition}"), note_id);
                }
                body += "</tr>";
            }
            body += "</tbody>";
        }
        let shares: String =
            self.columns.iter().map(|name| format!("<th class=\"share\">{name}</th>")).collect();
        let hint = if is_file { "to find such a moment in the logs" } else { "to replay such a moment" };
        format!(
            "<div class=\"table grid\" tabindex=\"0\" role=\"group\" aria-label=\"{caption}\"><table>\
             <caption>{caption}<br><span class=\"note\">Choose a figure {hint}.</span></caption>\
             <thead><tr><th>Event</th><th>Condition</th><th class=\"number\">n</th>{shares}</tr></thead>\
             {body}</table></div>",
            caption = escape(&self.caption)
        )
    }
}
