//! Sets a drawing's text in our stroke font. usvg can set text only in outline fonts, so each `text` is rewritten as a
//! group of paths before usvg sees it.

use std::fmt::Write;

use glam::Vec2;
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};
use svgtypes::{Length, LengthListParser, LengthUnit};
use usvg::roxmltree::{Document, Node};

use crate::{
    draw::{Align, Text},
    picture::{Ink, Picture},
};

/// A browser's.
pub(super) const USUAL_SIZE: f64 = 16.0;
/// As shares of the font's size: those of a common sans serif, so that a label takes the room that was left for it.
const CAPITAL_HEIGHT: f64 = 0.7;
const ADVANCE: f64 = 0.52;

const COMBINING_ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36f}';

struct Setter<'a> {
    sheet: StyleSheet<'a>,
    /// What a percentage is of.
    page: [f64; 2],
}

/// A character where it stands.
struct Glyph<'a> {
    character: char,
    place: [f64; 2],
    size: f64,
    /// The element that it is in.
    owner: Node<'a, 'a>,
    /// Whether it has an `x` of its own, from which what follows it is aligned.
    starts_line: bool,
}

pub(super) fn with_text_as_paths(document: &Document) -> String {
    let (svg, root, mut sheet) = (document.input_text(), document.root_element(), StyleSheet::new());
    let tagged = |tag: &'static str| document.descendants().filter(move |node| node.tag_name().name() == tag);
    tagged("style").filter_map(|style| style.text()).for_each(|css| sheet.parse_more(css));
    let view = root.attribute("viewBox").and_then(|it| it.parse::<svgtypes::ViewBox>().ok()).map(|it| [it.w, it.h]);
    let side =
        |name| root.attribute(name).and_then(|it| it.parse().ok()).map_or(100.0, |it| pixels(it, USUAL_SIZE, 100.0));
    let setter = Setter { sheet, page: view.unwrap_or(["width", "height"].map(side)) };

    let (mut rewritten, mut copied) = (String::new(), 0);
    for text in tagged("text") {
        let Some(before) = svg.get(copied..text.range().start) else { continue };
        let prefix = svg[text.range()][1..].split_once("text").map_or("", |it| it.0);
        let attributes = text.attributes().filter(|it| it.namespace().is_none()).map(|it| &svg[it.range()]);
        let attributes = attributes.collect::<Vec<_>>().join(" ");
        _ = write!(rewritten, "{before}<{prefix}g {attributes}>{}</{prefix}g>", setter.paths(text, prefix));
        copied = text.range().end;
    }
    rewritten + &svg[copied..]
}

impl<'a> Setter<'a> {
    fn paths(&self, text: Node<'a, 'a>, prefix: &str) -> String {
        let (mut glyphs, mut paths) = (self.glyphs(text), String::new());
        for line in glyphs.chunk_by_mut(|_, next| !next.starts_line) {
            let last = &line[line.len() - 1];
            let width = last.place[0] + ADVANCE * last.size - line[0].place[0];
            let share = match self.inherited(line[0].owner, "text-anchor") {
                Some("middle") => 0.5,
                Some("end") => 1.0,
                _ => 0.0,
            };
            line.iter_mut().for_each(|glyph| glyph.place[0] -= share * width);
        }
        for run in glyphs.chunk_by(|a, b| a.owner == b.owner) {
            let property = |name| self.inherited(run[0].owner, name);
            let paint = property("fill")
                .map_or(Some("black"), |fill| if fill == "none" { property("stroke") } else { Some(fill) });
            let style = format!(
                "fill:none;stroke-width:1;stroke-dasharray:none;stroke-linecap:butt;stroke:{};stroke-opacity:{};visibility:{}",
                paint.unwrap_or("none"),
                property("fill-opacity").unwrap_or("1"),
                property("visibility").unwrap_or("visible"),
            );
            let baseline = match property("dominant-baseline").or(property("alignment-baseline")) {
                Some("middle" | "central") => 0.5,
                Some("hanging" | "text-before-edge") => 0.0,
                _ => 1.0,
            };
            let data: String = run.iter().map(|glyph| glyph.path_data(baseline)).collect();
            _ = write!(paths, r#"<{prefix}path d="{data}" style="{}"/>"#, style.replace(['"', '\'', '<', '&'], ""));
        }
        paths
    }

    fn glyphs(&self, text: Node<'a, 'a>) -> Vec<Glyph<'a>> {
        let (mut glyphs, mut pen, mut after_space) = (Vec::<Glyph>::new(), [0.0; 2], true);
        // For each element so far, what is left of its `x`, `y`, `dx` and `dy`, which may have a value for each character.
        let mut lists: Vec<(Node, [LengthListParser; 4])> = Vec::new();
        for node in text.descendants() {
            let is_shown = |it: Node| {
                ["text", "tspan", "a"].contains(&it.tag_name().name()) && self.own(it, "display") != Some("none")
            };
            let Some(owner) = node.parent_element().filter(|_| node.is_text()) else {
                lists.retain(|(open, _)| node.ancestors().any(|it| it == *open));
                lists.push((node, ["x", "y", "dx", "dy"].map(|name| node.attribute(name).unwrap_or("").into())));
                continue;
            };
            if !owner.ancestors().take_while(|it| *it != text).all(is_shown) {
                continue;
            }
            lists.retain(|(open, _)| owner.ancestors().any(|it| it == *open));
            let size = self.font_size(owner);
            let space = owner.ancestors().find_map(|it| it.attribute((usvg::roxmltree::NS_XML_URI, "space")));
            for character in node.text().unwrap_or_default().chars().filter(|it| !COMBINING_ACCENTS.contains(it)) {
                if std::mem::replace(&mut after_space, character.is_ascii_whitespace())
                    && after_space
                    && space != Some("preserve")
                {
                    continue;
                }
                let [x, y, dx, dy] = [0, 1, 2, 3].map(|index| {
                    let innermost = lists.iter_mut().filter_map(|(_, lists)| lists[index].next()?.ok()).last();
                    innermost.map(|length| pixels(length, size, self.page[index % 2]))
                });
                let place = [x.unwrap_or(pen[0]) + dx.unwrap_or(0.0), y.unwrap_or(pen[1]) + dy.unwrap_or(0.0)];
                pen = [place[0] + ADVANCE * size, place[1]];
                glyphs.push(Glyph { character, place, size, owner, starts_line: x.is_some() });
            }
        }
        glyphs.pop_if(|glyph| glyph.character.is_ascii_whitespace());
        glyphs
    }

    fn font_size(&self, node: Node<'a, 'a>) -> f64 {
        let outer = node.parent_element().map_or(USUAL_SIZE, |parent| self.font_size(parent));
        let length = |text: &str| text.parse::<Length>().ok();
        // As in `font: 700 10px/12px sans-serif`, which matplotlib writes.
        let in_font =
            || self.own(node, "font")?.split([' ', '/']).filter_map(length).find(|it| it.unit != LengthUnit::None);
        self.own(node, "font-size").and_then(length).or_else(in_font).map_or(outer, |size| pixels(size, outer, outer))
    }

    fn inherited(&self, node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
        node.ancestors().filter(Node::is_element).find_map(|it| self.own(it, name).filter(|value| *value != "inherit"))
    }

    /// `style` comes before the style sheet, and that before an attribute.
    fn own(&self, node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
        let rules = self.sheet.rules.iter().filter(|rule| rule.declarations.iter().any(|it| it.name == name));
        let from_sheet =
            rules.filter(|rule| rule.selector.matches(&Element(node))).flat_map(|it| it.declarations.iter().copied());
        let declarations = from_sheet.chain(DeclarationTokenizer::from(node.attribute("style").unwrap_or("")));
        declarations.filter(|it| it.name == name).last().map(|it| it.value).or(node.attribute(name))
    }
}

impl Glyph<'_> {
    /// `baseline` is how far down a capital its place is.
    fn path_data(&self, baseline: f64) -> String {
        let (mut picture, mut data, mut pen) = (Picture::default(), String::new(), Vec2::NAN);
        Text::new(1.0, Align::Left, Ink::WHITE).write(&mut picture, Vec2::new(0.1, 0.5), self.character);
        for segment in picture.segments {
            for (command, point) in
                [('M', segment.from), ('L', segment.to)].into_iter().skip(usize::from(pen == segment.from))
            {
                let x = self.place[0] + self.size * ADVANCE * f64::from(point.x);
                let y = self.place[1] + self.size * CAPITAL_HEIGHT * (f64::from(point.y) - baseline);
                _ = write!(data, "{command}{} {}", x as f32, y as f32);
            }
            pen = segment.to;
        }
        data
    }
}

fn pixels(Length { number, unit }: Length, font_size: f64, whole: f64) -> f64 {
    number
        * match unit {
            LengthUnit::None | LengthUnit::Px => 1.0,
            LengthUnit::Em => font_size,
            LengthUnit::Ex => font_size / 2.0,
            LengthUnit::In => 96.0,
            LengthUnit::Cm => 96.0 / 2.54,
            LengthUnit::Mm => 96.0 / 25.4,
            LengthUnit::Pt => 96.0 / 72.0,
            LengthUnit::Pc => 16.0,
            LengthUnit::Percent => whole / 100.0,
        }
}

struct Element<'a>(Node<'a, 'a>);

impl simplecss::Element for Element<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
