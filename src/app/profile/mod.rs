//! What a player keeps from visit to visit, as the app holds it.

mod left_games;
mod modes;
mod scores;
mod settings;

pub use left_games::{LeftGames, Standing};
pub use modes::Modes;
pub use scores::{Score, Scores};
pub use settings::{Percentage, Players, Settings};
