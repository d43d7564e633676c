//! One page with every changed snapshot, old beside new.

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    path::Path,
    sync::{Mutex, PoisonError},
};

use glam::{UVec2, Vec2};
use halation::{
    draw::{Align, Text},
    picture::{Ink, Picture, write_svg},
};

const GONE: Ink = Ink::new(1.0, [255, 30, 30]);
const NEW: Ink = Ink::new(1.0, [30, 255, 30]);
const SAME: Ink = Ink::WHITE.at(0.25);

/// Adds a snapshot to this run's page, if it has changed.
pub fn note(name: &str, old: &str, new: &str) {
    static SECTIONS: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());
    let mut sections = SECTIONS.lock().unwrap_or_else(PoisonError::into_inner);
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("geometry.html");
    if old.lines().ne(new.lines()) {
        sections.insert(name.into(), section(name, old, new));
        eprintln!("{name} has changed. To see how, open {}", path.display());
    }
    let head = "<!doctype html><title>Changed snapshots</title>\
        <style>body { background: #222; color: #eee; font-family: sans-serif } \
        svg { width: 48%; height: auto; margin: 0.5% }</style>";
    let heading = format!("<h1>Changed snapshots: {}</h1><p>Old on the left, new on the right.", sections.len());
    fs::write(path, sections.values().fold(format!("{head}{heading}"), |page, section| page + section)).unwrap();
}

fn section(name: &str, old: &str, new: &str) -> String {
    let mut html = format!("<h2>{name}</h2>").into_bytes();
    for picture in [marked(old, new, GONE), marked(new, old, NEW)] {
        write_svg(&picture, (picture.field / picture.unit()).as_uvec2().max(UVec2::ONE), &mut html).unwrap();
    }
    String::from_utf8(html).unwrap()
}

/// A snapshot's picture, with the rows that `other` lacks in their own ink.
fn marked(snapshot: &str, other: &str, changed: Ink) -> Picture {
    let (mut picture, others) = (Picture::default(), other.lines().collect::<HashSet<_>>());
    for row in snapshot.lines() {
        let ink = if others.contains(row) { SAME } else { changed };
        let text = row.strip_prefix("# text \"").and_then(|rest| rest.rsplit_once('"'));
        let numbers = text.map_or(row, |(_, numbers)| numbers).split(' ').filter_map(|word| word.parse().ok());
        match (text, &numbers.collect::<Vec<f32>>()[..]) {
            (Some((text, _)), &[left, bottom, _, top, ..]) => {
                let (text, start) =
                    (text.replace("\\\"", "\"").replace("\\\\", "\\"), Vec2::new(left, bottom.midpoint(top)));
                Text::new(bottom - top, Align::Left, ink).write(&mut picture, start, text);
            }
            (_, &[x0, y0, x1, y1, ..]) => picture.line(Vec2::new(x0, y0), Vec2::new(x1, y1), ink),
            (_, &[width, height]) => picture.clear(Vec2::new(width, height)),
            _ => {}
        }
    }
    picture
}

#[test]
fn only_what_changed_is_marked_and_text_is_spelled_out() {
    let (old, new) = ("# rock\n0 0 1 1 1\n# text \"L\" 5 20 9 10 1", "# rock\n0 0 1 1 1");
    let inks: Vec<_> = marked(old, new, GONE).segments.iter().map(|segment| segment.ink.colour).collect();
    assert_eq!(inks, [SAME, GONE, GONE].map(|ink| ink.colour));
}
