//! Snapshots of the geometry, as `.seg` text. They need no GPU and no display.
//!
//! To add one, put a scenario in `scenarios/`. To accept a change, look at its picture in
//! `target/tmp/geometry/`, then run: INSTA_UPDATE=always cargo test --test geometry

#[path = "../common/mod.rs"]
mod common;
mod screens;

use std::{fs, path::Path};

use glam::UVec2;
use halation::{
    disk::load_source,
    draw::{self, Align, Text},
    picture::{self, Ink, Picture, SegmentList},
};

fn check(name: &str, picture: &Picture) {
    let mut text = Vec::new();
    picture::write_text(picture, &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();

    let snapshot =
        fs::read_to_string(common::repository(&format!("tests/geometry/snapshots/{name}.snap"))).unwrap_or_default();
    let old = snapshot.rsplit("---").next().unwrap();
    if old.trim().lines().ne(text.lines()) {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("geometry/{name}.svg"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        picture::write_svg(&comparison(old, &text), UVec2::new(1600, 900), &mut fs::File::create(&path).unwrap())
            .unwrap();
        eprintln!("{name}: old in red, new in green, unchanged in grey: {}", path.display());
    }
    insta::with_settings!({ prepend_module_to_snapshot => false, snapshot_suffix => "", omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

fn comparison(old: &str, new: &str) -> Picture {
    let [old, mut new] = [old, new].map(|text| {
        let mut picture = Picture::default();
        SegmentList::parse("snapshot", text).unwrap().draw(0.0, &mut picture);
        picture
    });
    let gone: Vec<_> = old.segments.iter().filter(|segment| !new.segments.contains(segment)).copied().collect();
    for segment in &mut new.segments {
        segment.ink = if old.segments.contains(segment) { Ink::WHITE.at(0.15) } else { Ink::new(1.0, [0, 255, 0]) };
    }
    new.segments
        .splice(0..0, gone.into_iter().map(|gone| picture::Segment { ink: Ink::new(1.0, [255, 0, 0]), ..gone }));
    new
}

#[test]
fn scenarios() {
    insta::glob!("scenarios/*.toml", |path| {
        let (mut source, mut picture) = (load_source(path).unwrap().0, Picture::default());
        source.show(source.length(), &mut picture);
        check(path.file_stem().unwrap().to_str().unwrap(), &picture);
    });
}

#[test]
fn test_card_with_the_whole_font() {
    let mut picture = Picture::default();
    draw::test_card(1.0, &mut picture);
    check("test-card", &picture);
}

#[test]
fn every_printable_character_has_a_glyph_of_its_own() {
    let mut glyphs = Vec::new();
    for character in '!'..='~' {
        let mut picture = Picture::default();
        Text::new(6.0, Align::Left, Ink::WHITE).write(&mut picture, glam::Vec2::ZERO, character);
        assert!(!picture.segments.is_empty() && !glyphs.contains(&picture.segments), "{character}");
        assert!(picture.segments.iter().all(|segment| !segment.is_dot()), "a dot in {character} would blaze");
        glyphs.push(picture.segments);
    }
}

#[test]
fn a_comparison_tells_old_from_new() {
    let picture = comparison("0 0 1 1 1\n2 2 3 3 1", "0 0 1 1 1\n2 2 4 4 1");
    let colours: Vec<_> = picture.segments.iter().map(|segment| segment.ink.colour).collect();
    assert_eq!(colours, [[255, 0, 0], [255, 255, 255], [0, 255, 0]]);
}
