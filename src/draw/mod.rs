//! State into segments. Nothing here knows of pixels or the GPU.

mod effects;
mod font;
mod grid;
mod hud;
pub mod ink;
pub mod page;
mod pickups;
pub(crate) mod power;
pub(crate) mod shapes;
mod test_card;
mod voyage;
mod world;

pub(crate) use effects::Effects;
pub use font::{Align, Text};
pub(crate) use hud::{field_edges, hud, reticle};
pub use test_card::test_card;
pub(crate) use voyage::cards::card_at;
pub(crate) use world::{Scene, hit_circles};

/// What the player chose to do without.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comfort {
    /// No flicker, blinking or shake.
    pub(crate) steady: bool,
}
