//! Halation: a game in the style of the 1979 Asteroids, on a simulated vector monitor.
//! `docs/architecture.md` has the map.

pub mod app;
pub mod autopilot;
pub mod cli;
pub mod desktop;
pub mod draw;
pub mod files;
pub mod game;
pub mod input;
pub mod looks;
pub mod mode;
mod panics;
pub mod playback;
pub mod random;
pub mod replay;
pub mod rules;
pub mod scenario;
pub mod segment;
pub mod sim;
pub mod sound;
pub mod source;
pub mod store;
pub mod toml_file;
pub mod tube;
