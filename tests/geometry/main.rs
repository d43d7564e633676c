//! Snapshots of the geometry, as labelled `.seg` text. They need no GPU and no display.
//!
//! To add one, put a scenario in `scenarios/`. To accept a change, look at its pictures in
//! `target/tmp/geometry.html`, then run: INSTA_UPDATE=always cargo test --test geometry

mod changes;
#[path = "../common/mod.rs"]
mod common;
mod screens;

use std::fs;

use glam::Vec2;
use halation::{
    disk::load_source,
    draw::{self, Align, Text},
    picture::{self, Ink, Picture},
};

/// Every changed picture is on the page of changes before the first of them fails.
fn check<'a>(pictures: impl IntoIterator<Item = (&'a str, Picture)>) {
    let mut texts = Vec::new();
    for (name, picture) in pictures {
        let mut text = Vec::new();
        picture::write_labelled(&picture, &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        let old = fs::read_to_string(common::repository(&format!("tests/geometry/snapshots/{name}.snap")));
        changes::note(name, old.unwrap_or_default().rsplit("---\n").next().unwrap(), &text);
        texts.push((name, text));
    }
    insta::with_settings!({ prepend_module_to_snapshot => false, snapshot_suffix => "", omit_expression => true }, {
        for (name, text) in texts {
            insta::assert_snapshot!(name, text);
        }
    });
}

#[test]
fn scenarios() {
    insta::glob!("scenarios/*.toml", |path| {
        let (mut source, mut picture) = (load_source(path).unwrap().0, Picture::labelled());
        source.show(source.length(), &mut picture);
        check([(path.file_stem().unwrap().to_str().unwrap(), picture)]);
    });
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
