//! The picture of the whole app: the stage, the page over it, then the overlay.

use glam::Vec2;

use super::{App, COLLAPSE, Page, Stage, menus::score_line};
use crate::{
    draw::{
        self, Align, Comfort, Text, ink,
        page::{self, centred},
        shapes::{self, Pose},
    },
    input::{Action, Device, touch},
    playback::Playback,
    segment::{Ink, Picture},
    tube::STAGE_NAMES,
};

/// Seconds.
const WARM_UP: f64 = 0.5;
/// That an idle title shows for, and then the high scores.
const ATTRACT_TURN: f64 = 16.6;

impl App {
    pub fn draw(&mut self, picture: &mut Picture) {
        let top = self.draw_without_notices(picture);
        page::on_page(picture, |picture| self.notices.draw(picture, top));
    }

    /// What a screenshot shows. Returns the height on the page from which the overlay is free.
    pub(super) fn draw_without_notices(&mut self, picture: &mut Picture) -> f32 {
        let comfort = Comfort { steady: !self.settings.flashes_and_shake };
        let has_page = self.panel.is_none() && !self.pages.is_empty();
        self.draw_stage(picture, comfort, has_page);
        if has_page {
            page::on_page(picture, |picture| self.draw_page(picture));
        }
        self.switch_on_and_off(picture, comfort);

        picture.begin_overlay();
        if let (true, Stage::Play(session)) = (self.shows_debug, &self.stage) {
            draw::hit_circles(session.game.scene(session.lag(), comfort), picture);
        }
        page::on_page(picture, |picture| self.draw_overlay(picture))
    }

    pub(super) fn field(&self) -> Vec2 {
        match &self.stage {
            Stage::Attract(playback, _) => playback.game.world.field.size,
            Stage::Play(session) => session.game.world.field.size,
            Stage::Watch(viewer) => viewer.field(),
            Stage::Studio(studio) => studio.field(),
        }
    }

    /// How far the screen reaches past each side of the page. The overlay is not confined to the field.
    pub(super) fn overlay_margin(&self) -> f32 {
        let (scale, corner) = crate::segment::fit(self.field(), self.machine.screen);
        -page::Fit::on(self.field()).to_page(-corner / scale).x
    }

    pub(super) fn is_showing_attract_scores(&self) -> bool {
        let is_scores_turn = ((self.now - self.last_input) / ATTRACT_TURN) as u64 % 2 == 1;
        let has_scores = || !self.scores.table(&self.modes.chosen().id).is_empty();
        self.page() == Some(&Page::Title) && self.panel.is_none() && is_scores_turn && has_scores()
    }

    fn draw_stage(&mut self, picture: &mut Picture, comfort: Comfort, has_page: bool) {
        let is_playing = self.is_playing();
        match &mut self.stage {
            Stage::Attract(playback, time) => playback.game.draw_field(Playback::locate(*time).1, comfort, picture),
            Stage::Play(session) if has_page => session.game.draw_field(session.lag(), comfort, picture),
            Stage::Play(session) => {
                session.game.draw(session.lag(), comfort, picture);
                let world = &session.game.world;
                if let (Some(best), None) =
                    (self.scores.best(&session.header.mode), world.time_left(&session.game.rules))
                {
                    page::on_page(picture, |picture| _ = centred(picture, 42.0, 12.0, ink::TEXT.at(0.35), best));
                }
                if is_playing && self.device == Device::Touch {
                    let margin = page::Fit::on(picture.field).margin();
                    page::on_page(picture, |picture| draw_touch_buttons(picture, margin));
                }
            }
            Stage::Watch(viewer) => viewer.draw(comfort, picture),
            Stage::Studio(studio) => studio.draw(picture),
        }
        // A streak is as long as the way that its dot has come on the screen.
        let pace = self.pace();
        if pace != 1.0 {
            picture.segments.iter_mut().for_each(|segment| segment.velocity *= pace);
        }
        if has_page {
            page::dim_backdrop(picture, self.menu().half_width + 60.0);
        }
        if !matches!(self.stage, Stage::Studio(_)) {
            draw::field_edges(self.machine.screen, picture);
        }
    }

    /// The game's seconds in one of the tube's.
    fn pace(&self) -> f32 {
        match &self.stage {
            _ if self.is_still() => 0.0,
            Stage::Play(_) => self.settings.game_speed as f32 / 100.0,
            Stage::Watch(viewer) => viewer.pace() as f32,
            Stage::Attract(..) | Stage::Studio(_) => 1.0,
        }
    }

    fn draw_page(&mut self, picture: &mut Picture) {
        let rows = self.rows();
        let Some(open) = self.pages.last() else { return };
        let heading = |picture: &mut Picture, text: &str| centred(picture, 120.0, 32.0, ink::TEXT.at(0.6), text);
        let note = |picture: &mut Picture, y, text: &str| centred(picture, y, 12.0, ink::FAINT_TEXT, text);
        let mode = self.modes.chosen();
        match &open.page {
            Page::Title if self.is_showing_attract_scores() => {
                heading(picture, &format!("{} HIGH SCORES", mode.title));
                self.draw_table(picture, &mode.id, [210.0, 42.0], "");
                let prompt = ["PRESS ENTER", "PRESS START", "TAP THE SCREEN"];
                let device = match self.device {
                    Device::Keyboard => 0,
                    Device::Pad(_) => 1,
                    Device::Touch => 2,
                };
                centred(picture, 680.0, 18.0, ink::CHOSEN_TEXT, prompt[device]);
                return;
            }
            Page::Title => {
                centred(picture, 125.0, 78.0, ink::CHOSEN_TEXT.at(1.1), "HALATION");
                note(picture, 205.0, mode.summary);
                self.draw_control_hints(picture, 650.0);
            }
            Page::Scores(_) => {
                heading(picture, "HIGH SCORES");
                note(
                    picture,
                    700.0,
                    if rows.len() > 2 {
                        "Choose a score to watch its game.  * made with an assist"
                    } else {
                        "No scores yet."
                    },
                );
            }
            Page::Pause => {
                centred(picture, 200.0, 32.0, ink::TEXT.at(0.6), "PAUSED");
                note(picture, 595.0, "If you leave, the title screen offers to continue.");
                self.draw_control_hints(picture, 650.0);
            }
            Page::GiveUp(_, standing) => {
                centred(picture, 200.0, 32.0, ink::TEXT.at(0.6), "GIVE UP THIS GAME?");
                centred(picture, 280.0, 20.0, ink::CHOSEN_TEXT, standing);
                let fate = match self.scores.qualifies(&mode.id, standing.best()) {
                    true => "The score will go in High Scores.",
                    false => "The score is too low for High Scores.",
                };
                note(picture, 330.0, fate);
            }
            Page::Settings => _ = centred(picture, 200.0, 32.0, ink::TEXT.at(0.6), "SETTINGS"),
            Page::Picture => {
                heading(picture, "PICTURE");
                draw_sample(picture);
            }
            Page::Sound => _ = heading(picture, "SOUND"),
            Page::Access => {
                heading(picture, "ACCESS");
                note(picture, 440.0, "A score made with auto-fire or a slower game is marked *");
            }
            Page::Controls(seat) => {
                heading(picture, "CONTROLS");
                match self.conflict_note(*seat) {
                    Some(conflict) => centred(picture, 670.0, 14.0, ink::GUNNER, conflict),
                    None => note(picture, 670.0, "Choose an action, then press a key or a pad button."),
                };
            }
            &Page::Capture(seat, action) => self.draw_capture(picture, seat, action),
            Page::Initials(initials) => initials.draw(picture),
            Page::Results => self.draw_results(picture),
        }
        self.menu().draw(picture, rows.iter().map(|row| &row.label), open.selected);
    }

    fn draw_results(&self, picture: &mut Picture) {
        let Stage::Play(session) = &self.stage else { return };
        centred(picture, 90.0, 32.0, ink::TEXT.at(0.6), "GAME OVER");
        let score = match &session.game.world.players[..] {
            [first, second] => format!("P1 {}   P2 {}", first.score, second.score),
            players => format!("SCORE {}", players[0].score),
        };
        centred(picture, 150.0, 20.0, ink::CHOSEN_TEXT, score);
        self.draw_table(picture, &session.header.mode, [215.0, 33.0], &session.name);
        if self.device == Device::Keyboard {
            centred(picture, 720.0, 12.0, ink::FAINT_TEXT, "R plays again");
        }
    }

    /// The entries from the game called `lit` stand out.
    fn draw_table(&self, picture: &mut Picture, mode: &str, [top, step]: [f32; 2], lit: &str) {
        for (index, score) in self.scores.table(mode).into_iter().enumerate() {
            let ink = if score.replay == lit && !lit.is_empty() { ink::CHOSEN_TEXT } else { ink::TEXT.at(0.35) };
            centred(picture, top + step * index as f32, step * 0.45, ink, score_line(index + 1, score));
        }
    }

    fn draw_overlay(&mut self, picture: &mut Picture) -> f32 {
        if let Stage::Studio(studio) = &self.stage {
            studio.draw_captions(picture, self.panel.is_none());
        }
        self.draw_panel(picture);
        if self.shows_debug {
            let passes = STAGE_NAMES.iter().zip(self.machine.pass_ms.into_iter().flatten());
            let mut lines = vec![
                format!("frame  {:6.2} ms", self.frame_time * 1e3),
                format!("strokes {:8}", picture.on_tube().len()),
            ];
            lines.extend(passes.map(|(name, ms)| format!("{name:7}{ms:6.2} ms")));
            let corner = Vec2::new(12.0 - self.overlay_margin(), 560.0);
            picture.shade(corner, corner + Vec2::new(184.0, 12.0 + 18.0 * lines.len() as f32), 0.9);
            for (row, line) in lines.iter().enumerate() {
                Text::new(10.0, Align::Left, ink::TEXT).write(
                    picture,
                    corner + Vec2::new(12.0, 15.0 + 18.0 * row as f32),
                    line,
                );
            }
        }
        let error = self.styling.error();
        error.map_or(12.0, |error| page::message(picture, 12.0, error, Ink::new(0.8, [255, 110, 90])) + 6.0)
    }

    /// The picture swells into place as the tube warms up. At the end it falls to a line, then to a dot.
    fn switch_on_and_off(&self, picture: &mut Picture, comfort: Comfort) {
        let centre = picture.field / 2.0;
        let (scale, light) = match self.quit_at.map(|start| ((self.now - start) / COLLAPSE) as f32) {
            Some(gone) => {
                let scale =
                    Vec2::new(1.0 - (gone - 0.25) / 0.3, 1.0 - gone / 0.3).clamp(Vec2::ZERO, Vec2::ONE).powf(2.0);
                (scale, 0.25 + 0.75 * scale.y)
            }
            None if self.now >= WARM_UP => return,
            None => {
                let cold = 1.0 - (self.now / WARM_UP) as f32;
                (Vec2::splat(1.0 - 0.25 * cold.powi(3)), 1.0 - cold * cold)
            }
        };
        for segment in &mut picture.segments {
            (segment.from, segment.to) =
                (centre + (segment.from - centre) * scale, centre + (segment.to - centre) * scale);
            segment.velocity *= scale;
            segment.ink.intensity *= if comfort.steady { light * scale.y } else { light };
        }
        if let Some(start) = self.quit_at.filter(|_| scale.x < 0.01) {
            picture.segments.clear();
            let left = 1.0 - ((self.now - start) / COLLAPSE) as f32;
            picture.dot(centre, Vec2::ZERO, Ink::WHITE.at(left.max(0.0) * if comfort.steady { 0.5 } else { 6.0 }));
        }
    }
}

/// Something at full brightness to judge the picture by.
fn draw_sample(picture: &mut Picture) {
    Pose::new(Vec2::new(380.0, 670.0), 0.0, 14.0).draw(picture, &[shapes::SHIPS[0]], ink::PLAYERS[0]);
    picture.dot(Vec2::new(500.0, 670.0), Vec2::ZERO, ink::PLAYER_SHOTS[0]);
    Pose::new(Vec2::new(630.0, 670.0), 0.0, 33.0).draw(picture, &[shapes::ROCKS[0]], ink::ROCKS[0]);
}

fn draw_touch_buttons(picture: &mut Picture, margin: f32) {
    let ink = ink::FAINT_TEXT;
    for (action, centre) in touch::buttons(margin) {
        Pose::new(centre, 0.0, touch::RADIUS * if action == Action::Pause { 0.6 } else { 1.0 }).arc(
            picture,
            1.0,
            ink.times(0.6),
        );
        let mut word = |word| _ = Text::new(13.0, Align::Centre, ink).write(picture, centre, word);
        match action {
            Action::Left => page::arrow(picture, centre, Vec2::X * -12.0, ink),
            Action::Right => page::arrow(picture, centre, Vec2::X * 12.0, ink),
            Action::Hyperspace => word("HYPER"),
            Action::Pause => word("||"),
            Action::Thrust | Action::Fire => word(action.label()),
        }
    }
}
