//! A network drawn as cards and arrows, causes above their effects.

use affectarium_emotion::network::{Network, Node};
use yew::prelude::*;

use super::controls::words;

const COLUMNS: usize = 3;
const SHOWN_STATES: usize = 6;
// In pixels, as in playground.css.
const HEAD: usize = 50;
const STATE: usize = 20;

/// A card's centre across, as a percentage, and its top and height in pixels.
#[derive(Clone, Copy, Default)]
struct Place {
    x: f64,
    top: usize,
    height: usize,
}

/// Each node's place, and the height of the whole.
fn layout(nodes: &[Node], edges: &[(usize, usize)]) -> (Vec<Place>, usize) {
    let mut depths = vec![0; nodes.len()];
    for _ in nodes {
        edges.iter().for_each(|&(parent, child)| depths[child] = depths[child].max(depths[parent] + 1));
    }
    // Nodes without edges go last, where no arrow has to pass behind them.
    let layer = |at: usize| {
        if edges.iter().any(|edge| edge.0 == at || edge.1 == at) { depths[at] } else { usize::MAX }
    };
    let mut order: Vec<usize> = (0..nodes.len()).collect();
    order.sort_by_key(|&at| layer(at));
    let (mut places, mut top) = (vec![Place::default(); nodes.len()], 0);
    for row in order.chunk_by(|&a, &b| layer(a) == layer(b)).flat_map(|layer| layer.chunks(COLUMNS)) {
        let height = |at: usize| HEAD + STATE * nodes[at].states.len().min(SHOWN_STATES);
        for (column, &at) in row.iter().enumerate() {
            places[at] =
                Place { x: 100.0 * (column as f64 + 0.5) / row.len() as f64, top, height: height(at) };
        }
        let gap = if row.iter().any(|&at| edges.iter().any(|edge| edge.0 == at)) { 64 } else { 14 };
        top += row.iter().map(|&at| height(at)).max().unwrap_or(0) + gap;
    }
    (places, top)
}

/// Each card shows the chances of its node's states, with a tick where they stood in `start`.
pub fn view(network: &Network, start: &Network, chosen: usize, choose: &Callback<usize>) -> Html {
    let nodes = network.nodes();
    let index = |name: &String| nodes.iter().position(|node| node.name == *name);
    let edges = nodes
        .iter()
        .enumerate()
        .flat_map(|(at, node)| node.parents.iter().filter_map(index).map(move |parent| (parent, at)));
    let edges: Vec<_> = edges.collect();
    let (places, height) = layout(nodes, &edges);
    let arrows = edges.iter().map(|&(parent, child)| {
        let (from, to) = (places[parent], places[child]);
        // Arrows into one card land apart, each on the side that it comes from.
        let (x1, x2) = (format!("{:.1}%", from.x), format!("{:.1}%", to.x + (from.x - to.x) * 0.15));
        html! { <line {x1} y1={(from.top + from.height).to_string()} {x2} y2={(to.top - 2).to_string()} marker-end="url(#play-arrow)" /> }
    });
    let cards = nodes.iter().zip(&places).enumerate().map(|(at, (node, place))| {
        let [now, then] = [network, start].map(|it| it.posterior(&node.name, &[]).unwrap_or_default());
        let bars = node.states.iter().zip(now).zip(then).take(SHOWN_STATES).map(|((state, now), then)| {
            let style = format!("--now:{:.1}%;--then:{:.1}%", 100.0 * now, 100.0 * then);
            html! { <span class="play-bar" {style}><span>{ words(state) }</span>{ format!(" {:.0}% ", 100.0 * now) }</span> }
        });
        let style = format!("left:{:.1}%;top:{}px;height:{}px", place.x, place.top, place.height);
        html! {
            <button type="button" class="play-node" {style} title={node.name.clone()} aria-pressed={(at == chosen).to_string()} onclick={choose.reform(move |_| at)}>
                <b>{ words(&node.name) }{ " " }</b>
                { for bars }
            </button>
        }
    });
    html! {
        <div class="play-graph" role="group" aria-label="The network" style={format!("height:{height}px")}>
            <svg aria-hidden="true">
                <marker id="play-arrow" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="6" markerHeight="6" orient="auto">
                    <path d="M0 0L10 5L0 10z" />
                </marker>
                { for arrows }
            </svg>
            { for cards }
        </div>
    }
}
