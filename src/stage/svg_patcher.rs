//! Keeps a face's SVG in the page up to date, by setting only the attributes that differ from the last drawing's.
//! Having the browser parse it anew at each frame takes more time than all the rest of a game.

use affectarium_face::{Attribute, Shape};
use gloo::utils::document;
use web_sys::Element;

const SVG: &str = "http://www.w3.org/2000/svg";
const XMLNS: &str = "http://www.w3.org/2000/xmlns/";

/// A drawing in an element, whose content it owns.
pub struct SvgPatcher {
    holder: Element,
    nodes: Vec<Node>,
    /// Where each value is written before it is set.
    text: String,
}

impl SvgPatcher {
    pub fn new(holder: Element) -> Self {
        Self { holder, nodes: Vec::new(), text: String::new() }
    }

    pub fn patch(&mut self, drawing: Shape) {
        patch_children(&self.holder, &mut self.nodes, vec![drawing], &mut self.text);
    }
}

/// A shape as the page has it.
struct Node {
    tag: &'static str,
    element: Element,
    /// The element of a shape that isn't shown waits outside the page.
    in_page: bool,
    attributes: Vec<Attribute>,
    children: Vec<Node>,
}

impl Node {
    fn new(tag: &'static str) -> Self {
        let element = document().create_element_ns(Some(SVG), tag).expect("the rig's tags are valid");
        Self { tag, element, in_page: false, attributes: Vec::new(), children: Vec::new() }
    }

    /// The calls fail only for a name that is not valid, and the rig's are fixed.
    fn set_attributes(&mut self, wanted: Vec<Attribute>, text: &mut String) {
        if self.attributes == wanted {
            return;
        }
        for name in self.attributes.iter().map(Attribute::name) {
            if wanted.iter().all(|attribute| attribute.name() != name) {
                let _ = self.element.remove_attribute(name);
            }
        }
        for attribute in wanted.iter().filter(|attribute| !self.attributes.contains(attribute)) {
            text.clear();
            attribute.write_value(text);
            let _ = match attribute.name() {
                "xmlns" => self.element.set_attribute_ns(Some(XMLNS), "xmlns", text),
                name => self.element.set_attribute(name, text),
            };
        }
        self.attributes = wanted;
    }
}

fn patch_children(parent: &Element, nodes: &mut Vec<Node>, shapes: Vec<Shape>, text: &mut String) {
    // Only another look has another tree.
    if !nodes.iter().map(|node| node.tag).eq(shapes.iter().map(|shape| shape.tag)) {
        parent.set_text_content(None);
        *nodes = shapes.iter().map(|shape| Node::new(shape.tag)).collect();
    }
    let mut previous: Option<&Element> = None;
    for (node, shape) in nodes.iter_mut().zip(shapes) {
        let was_in_page = std::mem::replace(&mut node.in_page, shape.shown);
        if !shape.shown {
            if was_in_page {
                node.element.remove();
            }
            continue;
        }
        node.set_attributes(shape.attributes, text);
        patch_children(&node.element, &mut node.children, shape.children, text);
        if !was_in_page {
            let _ = match previous {
                Some(previous) => previous.after_with_node_1(&node.element),
                None => parent.prepend_with_node_1(&node.element),
            };
        }
        previous = Some(&node.element);
    }
}

#[cfg(all(test, target_arch = "wasm32"))]
mod tests {
    use affectarium_face::{Cast, Expression, Look, Pose, shapes, svg};
    use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

    use super::*;

    wasm_bindgen_test_configure!(run_in_browser);

    #[wasm_bindgen_test]
    fn a_patched_face_is_the_one_that_would_be_drawn_afresh() {
        let cast: Cast = serde_json::from_str(include_str!("../../static/casts/drawn.json")).unwrap();
        let [kept, fresh] = [(); 2].map(|()| gloo::utils::document().create_element("div").unwrap());
        let mut patcher = SvgPatcher::new(kept.clone());
        for look in cast.people.iter().filter_map(|person| person.look.clone()).chain([Look::hero()]) {
            patcher.patch(shapes(&look, &Pose::default()));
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
                    patcher.patch(shapes(&look, &pose));
                    fresh.set_inner_html(&svg(&look, &pose));
                    assert!(kept.is_equal_node(Some(&fresh)), "{face}: {}", kept.inner_html());
                }
                from = to;
            }
            assert_eq!(drawing, kept.first_element_child(), "the drawing was replaced");
        }
    }
}
