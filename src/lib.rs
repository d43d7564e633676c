//! Halation: a game in the style of the 1979 Asteroids, on a simulated vector monitor.
//! `docs/architecture.md` has the map.

// Only what the binary, the tests and the benchmarks use is `pub`.
#![warn(unreachable_pub)]

pub mod app;
pub mod cli;
pub mod desktop;
pub mod disk;
pub mod draw;
pub mod input;
pub mod picture;
pub mod pilot;
pub mod rules;
pub mod sim;
pub mod sound;
pub mod source;
mod text;
pub mod tube;
