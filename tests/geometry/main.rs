//! Snapshots of the geometry, as labelled `.seg` text. They need no GPU and no display.
//!
//! To add one, put a scenario in `scenarios/`. To accept a change, look at its pictures in
//! `target/tmp/geometry.html`, then run: INSTA_UPDATE=always cargo test --test geometry

mod changes;
#[path = "../common/mod.rs"]
mod common;
mod screens;
mod voyage;

use std::fs;

use glam::Vec2;
use halation::{
    disk::load_source,
    draw::{self, Align, Text},
    picture::{self, Ink, Kind, Picture},
};

/// One screen for each way that the field can lie behind one.
const SCREENS_WITH_FIELD: [&str; 3] = ["screen-give-up", "screen-viewer", "screen-studio"];

/// Every changed picture is on the page of changes before the first of them fails.
fn check<Name: AsRef<str>>(pictures: impl IntoIterator<Item = (Name, Picture)>) {
    let mut texts = Vec::new();
    for (name, mut picture) in pictures {
        let (name, mut text) = (name.as_ref().to_owned(), Vec::new());
        // A change to a rock should not be a change to every menu.
        let shows_field = !name.starts_with("screen-") || SCREENS_WITH_FIELD.contains(&name.as_str());
        picture.retain(|kind| shows_field || !matches!(kind, Kind::Rock | Kind::Enemy | Kind::Shot | Kind::Spark));
        // Nor a change to a mode, to the menus that show its demonstration.
        let is_title = ["screen-title", "screen-warm-up", "screen-collapse", "screen-challenges"]
            .iter()
            .any(|it| name.starts_with(it));
        picture.retain(|kind| !is_title || !matches!(kind, Kind::Ship | Kind::Backdrop));
        picture::write_labelled(&picture, &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        let old = fs::read_to_string(common::repository(&format!("tests/geometry/snapshots/{name}.snap")));
        changes::note(&name, old.unwrap_or_default().rsplit("---\n").next().unwrap(), &text);
        texts.push((name, text));
    }
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        for (name, text) in texts {
            insta::assert_snapshot!(name, text);
        }
    });
}

#[test]
fn scenarios() {
    let files = fs::read_dir(common::repository("tests/geometry/scenarios")).unwrap();
    check(files.map(|file| {
        let path = file.unwrap().path();
        let (mut source, mut picture) =
            (load_source(&path, None, &mut Default::default()).unwrap(), Picture::labelled());
        source.show(source.length(), &mut picture);
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        // A bent grid is a thousand lines, so only one scenario keeps it.
        picture.retain(|kind| kind != Kind::Backdrop || name == "modern-shards");
        (name, picture)
    }));
}

#[test]
fn test_card() {
    let mut picture = Picture::labelled();
    draw::test_card(1.0, &mut picture);
    check([("test-card", picture)]);
}

/// The one snapshot in which text is strokes.
#[test]
fn font() {
    let mut picture = Picture::labelled();
    for (index, character) in (0_u16..).zip('!'..='~') {
        let (mut glyph, place) = (Picture::default(), Vec2::new((index % 16).into(), (index / 16).into()));
        Text::new(36.0, Align::Left, Ink::WHITE).write(&mut glyph, place * Vec2::new(60.0, 120.0) + 60.0, character);
        picture.label(format!("glyph {character}").leak());
        picture.segments.append(&mut glyph.segments);
    }
    check([("font", picture)]);
}

#[test]
fn every_printable_character_has_a_glyph_of_its_own() {
    let mut glyphs = Vec::new();
    for character in '!'..='~' {
        let mut picture = Picture::default();
        Text::new(6.0, Align::Left, Ink::WHITE).write(&mut picture, Vec2::ZERO, character);
        assert!(!picture.segments.is_empty() && !glyphs.contains(&picture.segments), "{character}");
        assert!(picture.segments.iter().all(|segment| !segment.is_dot()), "a dot in {character} would blaze");
        glyphs.push(picture.segments);
    }
}
