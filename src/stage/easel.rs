//! Keeps a face's SVG in the page up to date by changing only the attributes that differ. Parsing it anew at each
//! frame took more time than all the rest of a game.

use affectarium_face::{Look, Pose, svg};
use web_sys::Element;

/// A group's start or end, or a path.
struct Tag {
    /// Its markup, without the opening bracket.
    markup: String,
    element: Option<Element>,
}

/// A portrait in an element. The drawing holds only numbers and fixed markup, never text from a file.
pub struct Easel {
    holder: Element,
    tags: Vec<Tag>,
}

fn is_path(markup: &str) -> bool {
    markup.as_bytes().first() == Some(&b'p')
}

/// Each name and value.
fn attributes(markup: &str) -> Vec<(&str, &str)> {
    let mut parts = markup.split('"');
    std::iter::from_fn(|| Some((parts.next()?.rsplit(' ').next()?.strip_suffix('=')?, parts.next()?)))
        .collect()
}

impl Tag {
    fn change_to(&mut self, markup: &str) {
        let Some(element) = self.element.as_ref().filter(|_| self.markup != markup) else { return };
        let (old, new) = (attributes(&self.markup), attributes(markup));
        for (name, value) in new.iter().filter(|attribute| !old.contains(attribute)) {
            let _ = element.set_attribute(name, value);
        }
        for (name, _) in old.iter().filter(|(name, _)| new.iter().all(|attribute| attribute.0 != *name)) {
            let _ = element.remove_attribute(name);
        }
        markup.clone_into(&mut self.markup);
    }
}

impl Easel {
    pub fn new(holder: Element) -> Self {
        Self { holder, tags: Vec::new() }
    }

    pub fn paint(&mut self, look: &Look, pose: &Pose) {
        let drawing = svg(look, pose);
        let wanted: Vec<&str> = drawing.split('<').skip(1).collect();
        if self.amend(&wanted).is_none() {
            self.holder.set_inner_html(&drawing);
            let (all, mut next) = (self.holder.get_elements_by_tag_name("*"), 0..);
            let tag = |markup: &&str| {
                let element = (!markup.starts_with('/')).then(|| all.item(next.next()?)).flatten();
                Tag { markup: (*markup).into(), element }
            };
            self.tags = wanted.iter().map(tag).collect();
        }
    }

    /// Paths come and go with an expression, and groups stay. `None` if the drawing has to be replaced after all.
    fn amend(&mut self, wanted: &[&str]) -> Option<()> {
        for (at, markup) in wanted.iter().enumerate() {
            if self.tags.get(at)?.markup == *markup {
                continue;
            }
            // A path's colour tells well enough whether it is still the same one; a wrong guess only costs time.
            let alike =
                |tag: &Tag| is_path(&tag.markup) == is_path(markup) && colour(&tag.markup) == colour(markup);
            if !alike(&self.tags[at]) {
                let have = self.tags[at..].iter().take_while(|tag| is_path(&tag.markup)).count();
                let want = wanted[at..].iter().take_while(|markup| is_path(markup)).count();
                if have < want {
                    self.insert(at)?;
                }
                for _ in want..have {
                    self.tags.remove(at).element?.remove();
                    if alike(self.tags.get(at)?) {
                        break;
                    }
                }
            }
            let tag =
                self.tags.get_mut(at).filter(|tag| tag.markup.bytes().next() == markup.bytes().next())?;
            tag.change_to(markup);
        }
        (self.tags.len() == wanted.len()).then_some(())
    }

    /// Adds an empty path, next to the one before or after it.
    fn insert(&mut self, at: usize) -> Option<()> {
        let path =
            gloo::utils::document().create_element_ns(Some("http://www.w3.org/2000/svg"), "path").ok()?;
        let before = self.tags.get(at.checked_sub(1)?)?;
        match (&self.tags[at].element, &before.element) {
            (Some(next), _) => next.insert_adjacent_element("beforebegin", &path),
            (None, Some(last)) if is_path(&before.markup) => last.insert_adjacent_element("afterend", &path),
            (None, Some(group)) => group.insert_adjacent_element("afterbegin", &path),
            (None, None) => return None,
        }
        .ok()?;
        self.tags.insert(at, Tag { markup: "path".into(), element: Some(path) });
        Some(())
    }
}

/// A path's last colour.
fn colour(markup: &str) -> Option<&str> {
    markup.get(markup.rfind('#')?..)?.get(..7)
}
