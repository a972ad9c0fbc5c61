//! Lets a page live with translators and extensions that swap its text nodes for nodes of their own.
//!
//! Yew holds on to the text node that it made. Once that is out of the page, new words written to it never show,
//! removing it leaves its replacement behind, and inserting before it panics. So each swap is noted, and is undone
//! at the moment that Yew next uses the node. The translator then finds the new words, as it found the old ones.
//!
//! Yew's own removals look like swaps and are noted too, but it never uses those nodes again.

use js_sys::{Array, Function, Object, Proxy, Reflect, WeakMap};
use wasm_bindgen::prelude::*;
use web_sys::{Element, MutationObserver, MutationObserverInit, MutationRecord, Node, NodeList};

use super::page::property;

/// The methods of a parent to which Yew passes nodes that it takes to be that parent's children.
const GUARDED_METHODS: [&str; 2] = ["insertBefore", "removeChild"];

thread_local! {
    static SWAPS: Swaps = Swaps::new();
}

/// Watches everything in `root`, for as long as the page lives.
pub fn tolerate_in(root: &Element) {
    let options = MutationObserverInit::new();
    options.set_child_list(true);
    options.set_subtree(true);
    SWAPS.with(|swaps| swaps.observe(root, &options));
}

struct Swaps {
    observer: MutationObserver,
    /// For each displaced node, the record of its removal.
    removals: WeakMap,
    /// For each displaced node, the list of those that took its place.
    replacements: WeakMap,
    /// Makes a `Proxy` of a method put its arguments back first.
    guard: Object,
}

impl Swaps {
    fn new() -> Self {
        let heard = Closure::<dyn Fn(Vec<MutationRecord>)>::new(|records: Vec<MutationRecord>| {
            SWAPS.with(|swaps| swaps.hear(&records));
        });
        let apply = Closure::<dyn Fn(Function, Node, Array) -> Result<JsValue, JsValue>>::new(
            |method: Function, parent: Node, nodes: Array| {
                let given = nodes.iter().filter_map(|node| node.dyn_into::<Node>().ok());
                for node in given.filter(|node| !is_child(node, &parent)) {
                    SWAPS.with(|swaps| swaps.restore(&node));
                }
                method.apply(&parent, &nodes)
            },
        );
        let guard = Object::new();
        let _ = Reflect::set(&guard, &"apply".into(), &apply.into_js_value());
        let observer = MutationObserver::new(heard.into_js_value().unchecked_ref())
            .expect("every browser with WebAssembly has MutationObserver");
        Self { observer, removals: WeakMap::new(), replacements: WeakMap::new(), guard }
    }

    fn observe(&self, node: &Node, options: &MutationObserverInit) {
        self.observer.observe_with_options(node, options).expect("the options name something to observe");
    }

    fn hear(&self, records: &[MutationRecord]) {
        let mut taken = None;
        for (index, record) in records.iter().enumerate() {
            let Some(target) = record.target() else { continue };
            if is_text(&target) && !target.is_connected() {
                // It has been given new words.
                self.restore(&target);
            }
            for node in nodes(&record.removed_nodes()).filter(|node| !is_child(node, &target)) {
                // Where text has been swapped, its replacement may be swapped in turn.
                if is_text(&node) || is_guarded(&target) {
                    let found = insertion(records, index, &node, taken);
                    self.note(&node, &target, record, &records[found].added_nodes());
                    taken = Some(found);
                }
            }
        }
    }

    fn note(&self, node: &Node, parent: &Node, removal: &MutationRecord, replacements: &NodeList) {
        // A node that is moved on from where it was put still belongs to its first parent.
        if self.removal(node).is_some_and(|first| first.target().as_ref() != Some(parent)) {
            return;
        }
        self.removals.set(node, removal);
        self.replacements.set(node, replacements);
        let options = MutationObserverInit::new();
        options.set_character_data(true);
        self.observe(node, &options);
        if !is_guarded(parent) {
            for name in GUARDED_METHODS {
                let _ = Reflect::set(parent, &name.into(), &Proxy::new(&property(parent, name), &self.guard));
            }
        }
    }

    fn removal(&self, node: &Node) -> Option<MutationRecord> {
        self.removals.get(node).dyn_into().ok()
    }

    /// Undoes the swap that displaced `node`, if there was one, without taking that for another swap.
    fn restore(&self, node: &Node) {
        if self.removals.has(node) {
            self.hear(&self.observer.take_records().iter().map(JsCast::unchecked_into).collect::<Vec<_>>());
            self.put_back(node);
            self.observer.take_records();
        }
    }

    fn put_back(&self, node: &Node) {
        let Some(removal) = self.removal(node) else { return };
        self.removals.delete(node);
        let Some(parent) = removal.target().filter(|parent| !is_child(node, parent)) else { return };
        let present = |sibling: &Node| is_child(sibling, &parent);

        let replacements: Vec<Node> = nodes(self.replacements.get(node).unchecked_ref()).collect();
        replacements.iter().for_each(|replacement| self.put_back(replacement));
        let place = replacements.iter().cloned().chain(removal.next_sibling()).find(present);
        for original in nodes(&removal.removed_nodes()) {
            self.removals.delete(&original);
            let _ = parent.insert_before(&original, place.as_ref());
        }
        for replacement in replacements.iter().filter(|replacement| present(replacement)) {
            let _ = parent.remove_child(replacement);
        }
    }
}

/// Which record tells what took the place of `node`, whose removal is `records[index]`. A swap is one change, or a
/// removal with an insertion at the same place just before or after it. The record `taken` belongs to the last swap.
fn insertion(records: &[MutationRecord], index: usize, node: &Node, taken: Option<usize>) -> usize {
    let removal = &records[index];
    if removal.added_nodes().length() > 0 {
        return index;
    }
    let only_inserts = |other: &usize| {
        let record = records.get(*other).filter(|_| Some(*other) != taken);
        record
            .is_some_and(|record| record.target() == removal.target() && record.removed_nodes().length() == 0)
    };
    let beside = |other: &usize| {
        [records[*other].previous_sibling(), records[*other].next_sibling()].contains(&Some(node.clone()))
    };
    let in_the_gap = |other: &usize| records[*other].next_sibling() == removal.next_sibling();
    let before = index.checked_sub(1).filter(only_inserts).filter(beside);
    let after = Some(index + 1).filter(only_inserts).filter(in_the_gap);
    before.or(after).unwrap_or(index)
}

fn nodes(list: &NodeList) -> impl Iterator<Item = Node> {
    (0..list.length()).filter_map(|index| list.get(index))
}

fn is_text(node: &Node) -> bool {
    node.node_type() == Node::TEXT_NODE
}

fn is_child(node: &Node, parent: &Node) -> bool {
    node.parent_node().as_ref() == Some(parent)
}

fn is_guarded(parent: &Node) -> bool {
    Object::has_own(parent, &GUARDED_METHODS[0].into())
}

#[cfg(all(test, target_arch = "wasm32"))]
mod tests {
    use gloo::timers::future::TimeoutFuture;
    use gloo::utils::{body, document};
    use wasm_bindgen_test::wasm_bindgen_test;
    use yew::prelude::*;

    use super::*;

    /// Text that changes, comes and goes, and has elements put before it.
    #[function_component]
    fn Sentence(TurnProps { turn }: &TurnProps) -> Html {
        html! {
            <p>
                if turn % 2 == 1 { <kbd>{ "key" }</kbd> }
                { "fixed " }
                { format!("turn {} ", turn / 2) }
                if turn % 3 == 0 { { "passing " } } else if turn % 3 == 1 { <b>{ "bold " }</b> }
                { "end" }
            </p>
        }
    }

    #[derive(PartialEq, Properties)]
    struct TurnProps {
        turn: u32,
    }

    type Swap = fn(parent: &Node, text: &Node, font: &Node) -> Result<Node, JsValue>;

    const WAYS: [(&str, Swap); 6] = [
        ("replacing", |parent, text, font| parent.replace_child(font, text)),
        ("inserting first", |parent, text, font| {
            parent.insert_before(font, Some(text)).and_then(|_| parent.remove_child(text))
        }),
        ("removing first", |parent, text, font| {
            let next = text.next_sibling();
            parent.remove_child(text).and_then(|_| parent.insert_before(font, next.as_ref()))
        }),
        ("wrapping", |parent, text, font| {
            font.set_text_content(None);
            parent.insert_before(font, Some(text)).and_then(|_| font.append_child(text))
        }),
        ("wrapping twice", |parent, text, font| {
            font.set_text_content(None);
            let inner = font.clone_node()?;
            parent.insert_before(font, Some(text))?;
            font.append_child(text)?;
            font.append_child(&inner)?.append_child(text)
        }),
        ("replacing twice", |parent, text, font| {
            parent.replace_child(font, text)?;
            parent.replace_child(&font.clone_node_with_deep(true)?, font)
        }),
    ];

    #[wasm_bindgen_test]
    async fn a_page_whose_text_is_swapped_says_what_an_untouched_one_says() {
        for (name, swap) in WAYS {
            let [swapped, untouched] = [(); 2].map(|()| document().create_element("div").unwrap());
            body().append_child(&swapped).unwrap();
            tolerate_in(&swapped);
            let mut apps = [&swapped, &untouched].map(|root| {
                yew::Renderer::<Sentence>::with_root_and_props(root.clone(), TurnProps { turn: 0 }).render()
            });
            for turn in 1..14 {
                yew::scheduler::flush().await;
                // The observer does its work before the next task.
                TimeoutFuture::new(0).await;
                assert_eq!(swapped.text_content(), untouched.text_content(), "{name}, turn {turn}");
                let parent = swapped.first_child().unwrap();
                for text in nodes(&parent.child_nodes()).filter(is_text).collect::<Vec<_>>() {
                    let font = document().create_element("font").unwrap();
                    font.set_text_content(text.text_content().as_deref());
                    swap(&parent, &text, &font).expect(name);
                }
                yew::scheduler::flush().await;
                TimeoutFuture::new(0).await;
                assert!(
                    !nodes(&parent.child_nodes()).any(|node| is_text(&node)),
                    "{name} was undone unasked"
                );
                apps.iter_mut().for_each(|app| app.update(TurnProps { turn }));
            }
            apps.into_iter().for_each(yew::AppHandle::destroy);
            swapped.remove();
        }
    }
}
