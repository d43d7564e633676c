//! What a player keeps from visit to visit, as the app holds it.

mod left_games;
mod modes;
mod scores;
mod settings;

pub(super) use left_games::LeftGames;
pub(crate) use left_games::Standing;
pub(super) use modes::Modes;
pub use scores::{Score, Scores};
pub use settings::Settings;
pub(super) use settings::{Percentage, Players};
