//! Keeps a face's SVG in the page up to date by changing only the attributes that differ. Parsing it anew at each
//! frame took more time than all the rest of a game.

use affectarium_face::{Look, Pose, svg};
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    /// An element, which takes an attribute's name as a value that needs no decoding.
    type Attributed;
    #[wasm_bindgen(method, js_name = setAttribute)]
    fn set(this: &Attributed, name: &JsValue, value: &str);
}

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
    /// What has yet to be set: an element, the index of a name, and the value. An empty one removes the attribute.
    pending: Vec<(Element, usize, String)>,
    names: Vec<(String, JsValue)>,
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

impl Easel {
    pub fn new(holder: Element) -> Self {
        Self { holder, tags: Vec::new(), pending: Vec::new(), names: Vec::new() }
    }

    pub fn paint(&mut self, look: &Look, pose: &Pose) {
        self.prepare(look, pose);
        self.apply();
    }

    /// Works out what has to change, which is about half of the work.
    pub fn prepare(&mut self, look: &Look, pose: &Pose) {
        let drawing = svg(look, pose);
        let wanted: Vec<&str> = drawing.split('<').skip(1).collect();
        if self.amend(&wanted).is_none() {
            self.pending.clear();
            self.holder.set_inner_html(&drawing);
            let (all, mut next) = (self.holder.get_elements_by_tag_name("*"), 0..);
            let tag = |markup: &&str| {
                let element = (!markup.starts_with('/')).then(|| all.item(next.next()?)).flatten();
                Tag { markup: (*markup).into(), element }
            };
            self.tags = wanted.iter().map(tag).collect();
        }
    }

    pub fn apply(&mut self) {
        for (element, name, value) in self.pending.drain(..) {
            match value.as_str() {
                "" => drop(element.remove_attribute(&self.names[name].0)),
                value => element.unchecked_ref::<Attributed>().set(&self.names[name].1, value),
            }
        }
    }

    fn change(&mut self, at: usize, markup: &str) -> Option<()> {
        let tag = self.tags.get_mut(at).filter(|tag| tag.markup.bytes().next() == markup.bytes().next())?;
        let (old, new) = (attributes(&tag.markup), attributes(markup));
        let gone =
            old.iter().filter(|(name, _)| new.iter().all(|it| it.0 != *name)).map(|&(name, _)| (name, ""));
        for (name, value) in new.iter().copied().filter(|attribute| !old.contains(attribute)).chain(gone) {
            let index = self.names.iter().position(|known| known.0 == name).unwrap_or(self.names.len());
            if index == self.names.len() {
                self.names.push((name.into(), name.into()));
            }
            self.pending.push((tag.element.clone()?, index, value.into()));
        }
        markup.clone_into(&mut tag.markup);
        Some(())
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
            self.change(at, markup)?;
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

#[cfg(all(test, target_arch = "wasm32"))]
mod tests {
    use affectarium_face::{Cast, Expression};
    use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

    use super::*;

    wasm_bindgen_test_configure!(run_in_browser);

    #[wasm_bindgen_test]
    fn an_amended_face_is_the_one_that_would_be_drawn_afresh() {
        let cast: Cast = serde_json::from_str(include_str!("../../static/casts/drawn.json")).unwrap();
        let [kept, fresh] = [(); 2].map(|()| gloo::utils::document().create_element("div").unwrap());
        let mut easel = Easel::new(kept.clone());
        for look in cast.people.iter().filter_map(|person| person.look.clone()).chain([Look::hero()]) {
            easel.paint(&look, &Pose::default());
            let drawing = kept.first_element_child();
            let mut from = Pose::default();
            for (turn, &face) in Expression::ALL.iter().chain(Expression::ALL.iter().rev()).enumerate() {
                let to = Pose::of(face, 1.0);
                for step in 1..=4 {
                    let time_ms = (4 * turn + step) as f64 * 170.0;
                    let pose = from
                        .lerp(&to, step as f64 / 4.0)
                        .with_motion(face, 1.0, time_ms)
                        .with_idle(time_ms, 0);
                    easel.paint(&look, &pose);
                    fresh.set_inner_html(&svg(&look, &pose));
                    assert!(kept.is_equal_node(Some(&fresh)), "{face}: {}", kept.inner_html());
                }
                from = to;
            }
            assert_eq!(drawing, kept.first_element_child(), "the drawing was replaced");
        }
    }
}
