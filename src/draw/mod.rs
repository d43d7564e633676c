//! State into segments. Nothing here knows of pixels or the GPU.

mod effects;
mod font;
mod goal;
mod grid;
mod hud;
pub mod ink;
pub mod page;
mod pickups;
pub(crate) mod power;
pub mod rows;
pub(crate) mod shapes;
mod swarm;
mod test_card;
mod voyage;
mod world;

pub(crate) use effects::Effects;
pub use font::{Align, Text};
pub(crate) use goal::{medal, medal_marks};
pub(crate) use hud::{field_edges, hud, keeping_clear, reticle};
pub use test_card::test_card;
pub(crate) use voyage::cards::card_at;
pub(crate) use voyage::words::{build_in_words, killer_in_words};
pub(crate) use world::{Scene, hit_circles};

/// What the player chose to do without.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comfort {
    /// No flicker, blinking or shake.
    pub(crate) steady: bool,
}
