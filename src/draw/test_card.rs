//! A card for judging a look: line angles, an intensity ramp, dots, text and things that move.

use glam::Vec2;

use super::{
    Align, Text, ink,
    shapes::{self, Pose},
};
use crate::{
    picture::{Ink, Picture},
    sim::direction,
};

pub fn test_card(time: f64, picture: &mut Picture) {
    let time = (time % 360.0) as f32;
    picture.clear(Vec2::new(1024.0, 768.0));
    shapes::rectangle(picture, Vec2::splat(16.0), picture.field - 16.0, ink::FAINT_TEXT);

    let hub = Vec2::new(190.0, 190.0);
    for spoke in 0..36 {
        let along = direction(spoke as f32 * 10.0);
        picture.line(hub + along * 30.0, hub + along * 130.0, ink::TEXT);
    }
    for step in 0..12 {
        let (x, intensity) = (400.0 + step as f32 * 50.0, libm::exp2f((step - 9) as f32 / 2.0));
        picture.line(Vec2::new(x, 60.0), Vec2::new(x, 190.0), Ink::WHITE.at(intensity));
        picture.dot(Vec2::new(x, 290.0), Vec2::ZERO, Ink::WHITE.at(libm::exp2f((step - 11) as f32 * 0.7)));
        Text::new(9.0, Align::Centre, ink::FAINT_TEXT).write(
            picture,
            Vec2::new(x, 215.0),
            format_args!("{intensity:.2}"),
        );
    }

    let characters: Vec<char> = (' '..='~').collect();
    for (row, characters) in characters.chunks(32).enumerate() {
        let anchor = Vec2::new(512.0, 385.0 + 44.0 * row as f32);
        Text::new(24.0, Align::Centre, ink::TEXT).write(picture, anchor, String::from_iter(characters));
    }

    let swing = direction(time * 60.0);
    Pose::new(Vec2::new(190.0 + 110.0 * swing.y, 630.0), time * 30.0, 40.0).draw(
        picture,
        &[shapes::ROCKS[0]],
        ink::ROCKS[0],
    );
    Pose::new(Vec2::new(830.0 + 110.0 * swing.x, 630.0), 0.0, 24.0).draw(picture, shapes::SAUCER, ink::SAUCER);
    let (centre, orbit) = (Vec2::new(512.0, 630.0), direction(time * 300.0) * 90.0);
    Pose::new(centre, time * 100.0, 14.0).draw(picture, &[shapes::SHIPS[0]], ink::PLAYERS[0]);
    picture.dot(centre + orbit, orbit.perp() * 300_f32.to_radians(), ink::PLAYER_SHOTS[1]);
}
