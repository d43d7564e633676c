//! The page that shows while a clip is made, and then says where it went.

use std::ops::Range;

use glam::Vec2;

use super::prelude::*;
use crate::{
    app::{ClipNews, ClipOrder, ClipRequest},
    source::{Source, clock},
};

/// The key and the pad's button that save a clip, wherever one can be saved.
pub(super) const CONTROLS: [&str; 2] = ["KeyC", "PadRightBumper"];
/// Seconds in a clip whose ends the player has not marked.
pub(super) const USUAL_LENGTH: f64 = 10.0;

/// With when it began.
struct SavingClip(ClipNews, f64);

/// `look` is the one that the game asks for now.
pub(super) fn begin(source: Box<dyn Source>, span: Range<f64>, look: &str, shared: &mut Shared) -> Outcome {
    let style = shared.styling.style();
    let is_built_in =
        !style.has_own_shaders() && style.effects.iter().all(|(_, asker)| *asker == crate::tube::Asker::Settings);
    let follows_game = shared.settings.look.is_empty() && shared.styling.forced_look.is_none() && is_built_in;
    let order = ClipOrder { source, span, style, look: follows_game.then(|| look.into()) };
    shared.clip_requests.push(ClipRequest::Make(order.into()));
    Outcome::open(SavingClip(ClipNews::Progress(0.0), shared.now))
}

impl Screen for SavingClip {
    fn menu(&self, _: &Shared) -> Option<Menu<'_>> {
        let name = if matches!(self.0, ClipNews::Progress(_)) { "CANCEL" } else { "OK" };
        Some(Menu::new(Layout { top: 500.0, ..SHORT_LAYOUT }, [Row::button(name, go_back)]))
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        let (heading, words) = match &self.0 {
            &ClipNews::Progress(share) => {
                shapes::gauge(
                    picture,
                    Vec2::new(page::MIDDLE - 250.0, 340.0),
                    Vec2::new(500.0, 12.0),
                    share,
                    ink::CHOSEN_TEXT,
                );
                page::centred(picture, 390.0, 18.0, ink::TEXT, format_args!("{:.0}%", 100.0 * share));
                if share > 0.05 {
                    let left = (shared.now - self.1) * f64::from((1.0 - share) / share);
                    page::note(picture, 425.0, format_args!("About {} to go", clock(left.ceil())));
                }
                ("SAVING A CLIP", "")
            }
            ClipNews::Saved(path) => ("THE CLIP IS SAVED", path.as_str()),
            ClipNews::Failed(reason) => ("NO CLIP WAS SAVED", reason.as_str()),
        };
        page::heading(picture, 250.0, heading);
        for (row, line) in page::lines(words, 72).take(5).enumerate() {
            page::centred(picture, 340.0 + 26.0 * row as f32, 13.0, ink::TEXT, line);
        }
    }

    fn hear(&mut self, news: &News, _: &mut Shared) -> Outcome {
        if let News::Clip(news) = news {
            self.0 = news.clone();
        }
        Outcome::Stay
    }

    fn leave(&mut self, shared: &mut Shared) {
        shared.clip_requests.push(ClipRequest::Cancel);
    }

    fn half_width(&self) -> f32 {
        page::MIDDLE
    }
}
