//! The glyph of each card, and the fitting that it adds to a ship's outline.
//!
//! Both are written as the font is: strokes split by spaces, and two digits to a point. A glyph is on a square from 0 to
//! 8. A fitting is one half of a ship, and is mirrored: the first digit runs from 0 astern,
//! through 5 at the centre, to 9 ahead, and the second from 0 on the keel outwards.

use glam::Vec2;

use crate::{
    draw::{font::strokes, shapes::Pose},
    picture::{Ink, Picture},
    rules::{Effect, Rules, ShotForm},
    sim::Card,
};

#[rustfmt::skip]
fn glyph_and_fitting(card: Card, rules: &Rules) -> (&'static str, &'static str) {
    let effect = match card {
        Card::Upgrade(row) => rules.upgrades[row].effect,
        Card::Weapon(row) => return match rules.weapons[row].form {
            ShotForm::Lance =>  ("0880 608082 1447 2356", "8090 7191"),
            ShotForm::Pellet => ("4801 4820 4840 4860 4881", "7193 7181"),
            ShotForm::Dart =>   ("18152251 405142 48556483 728374", "5383 738372"),
            ShotForm::Orb =>    ("4354453443 4042 4648 0424 6484 1122 7162 1726 7766", "718292"),
            ShotForm::Blade =>  ("1753713517 032130 856758", "62849381"),
            ShotForm::Bolt | ShotForm::Flame | ShotForm::Wave => ("4048 224062", "8090"),
        },
    };
    match effect {
        Effect::Ricochet =>   ("07315682 628284 2040 4767", "637472"),
        Effect::LongShot =>   ("0414 2444 5484 628466", "5292"),
        Effect::Pierce =>     ("0484 628466 2127 4147", "8291"),
        Effect::Guide =>      ("08152352 415243 6282 7173", "627484"),
        Effect::Prism =>      ("41176741 0434 5482 5486", "526472"),
        Effect::Parry =>      ("0434 526273756656454352 8088", "7374"),
        Effect::Frost =>      ("4048 1276 1672 314251 374657", "4456 5446"),
        Effect::Keen =>       ("0880 08245380 084680", "4481"),
        Effect::Twin =>       ("2820 122032 6860 526072", "4272"),
        Effect::TailGun =>    ("4063432340 4548 264866", "3000 1101"),
        Effect::Broadside =>  ("4156453641 2404 130415 6484 738475", "4347 3757"),
        Effect::Slipstream => ("8452545684 0232 0434 0636", "3416 3314"),
        Effect::Overdrive =>  ("50154438734350", "32233443"),
        Effect::Torch =>      ("2060 20243548556460 324552", "3112 1201"),
        Effect::Ram =>        ("4084 8448 0444 2252 2656", "749290"),
        Effect::Wake =>       ("8462646684 2226 0444 1335 1533", "21111222"),
        Effect::Shockwave =>  ("3445544334 22131526 62737566 10020618 70828678", "263746"),
        Effect::Reflex =>     ("73512112152757 537371", "342545"),
        Effect::Drone =>      ("4256453642 1102132211 7566778675", "3545"),
        Effect::Saw =>        ("4355453543 0022 0220 1012 0121 6688 6886 7678 6787 316174 572714", "3536 4445"),
        Effect::Shield =>     ("40717548151140", "25467482"),
        Effect::Shrapnel =>   ("33544533 2200 6280 2608 6688 4240", "2415 3537"),
        Effect::Arc =>        ("0723456184 0608 8385", "44556465"),
        Effect::Fission =>    ("3113153731 5173755751 0414 7484", "3355 3553"),
        Effect::Magnet =>     ("101537577570505445343010 1232 5272", "636585"),
    }
}

/// It fills the square from -1 to 1 of `pose`.
pub(super) fn glyph(card: Card, rules: &Rules, pose: Pose, ink: Ink, picture: &mut Picture) {
    picture.label("glyph");
    for stroke in strokes(glyph_and_fitting(card, rules).0) {
        picture.path(stroke.map(|point| pose.place(point / 4.0 - 1.0)), ink);
    }
}

/// A higher rank reaches farther out.
pub(super) fn fitting(card: Card, rank: u8, rules: &Rules, pose: Pose, ink: Ink, picture: &mut Picture) {
    for side in [-0.2, 0.2] {
        let scale = Vec2::new(0.45, side * (0.9 + 0.12 * f32::from(rank)));
        for stroke in strokes(glyph_and_fitting(card, rules).1) {
            picture.path(stroke.map(|point| pose.place((point - Vec2::new(5.0, 0.0)) * scale)), ink);
        }
    }
}
