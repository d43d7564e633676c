//! Refuses a drawing that would take too long, before any of it is traced. A small file can be a huge drawing, since
//! `use` copies what it names.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use usvg::roxmltree::{Document, Node, NodeId};

pub(super) const MOST_NODES: u32 = 500_000;
pub(super) const DEEPEST: usize = 128;
const MOST_BYTES: u64 = 64 << 20;

pub(super) fn check(document: &Document) -> Result<()> {
    // A marker is copied to every corner of a path, so markers on markers multiply without bound.
    for marker in document.descendants().filter(|node| node.tag_name().name() == "marker") {
        let mut after_word = document.input_text()[marker.range()].split("marker").skip(2);
        let names_one = |rest: &str| {
            rest.split_once([':', '=']).is_some_and(|(name, value)| {
                ["", "-start", "-mid", "-end"].contains(&name.trim())
                    && value.trim_start_matches([' ', '"', '\'']).starts_with("url")
            })
        };
        ensure!(!after_word.any(names_one), "a marker has markers of its own, which is past the limit of nesting");
    }
    let named = document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let (bytes, nodes) = Scales { named, known: HashMap::new() }.weigh(document.root_element(), 1)?;
    let copies = "once each `use` is written out";
    ensure!(nodes <= MOST_NODES.into(), "more elements than the limit of {MOST_NODES}, {copies}");
    ensure!(bytes <= MOST_BYTES, "larger than the limit of {} MB, {copies}", MOST_BYTES >> 20);
    Ok(())
}

struct Scales<'a> {
    named: HashMap<&'a str, Node<'a, 'a>>,
    known: HashMap<NodeId, (u64, u64)>,
}

impl Scales<'_> {
    /// The bytes of an element's attributes, and its number of elements, with all that it holds or copies.
    fn weigh(&mut self, node: Node, depth: usize) -> Result<(u64, u64)> {
        ensure!(depth <= DEEPEST, "its elements are nested deeper than the limit of {DEEPEST}");
        if let Some(weight) = self.known.get(&node.id()) {
            return Ok(*weight);
        }
        // A `use` that leads back to itself draws nothing.
        self.known.insert(node.id(), (0, 0));
        let link = node.attributes().find(|it| it.name() == "href").filter(|_| node.tag_name().name() == "use");
        let copied = link.and_then(|link| self.named.get(link.value().trim_prefix('#')).copied());
        let own: usize = node.attributes().map(|it| it.value().len()).sum();
        let mut weight = (own as u64, 1_u64);
        for inner in node.children().filter(Node::is_element).chain(copied) {
            let (bytes, nodes) = self.weigh(inner, depth + 1)?;
            weight = (weight.0.saturating_add(bytes), weight.1.saturating_add(nodes));
        }
        self.known.insert(node.id(), weight);
        Ok(weight)
    }
}
