//! All that is read from files or written to them: what a player keeps, and what the command line names.

mod document;
mod effects;
pub mod files;
mod folders;
mod inputs;
mod launch;
mod library;
mod looks;
mod modes;
mod recipe;
mod recordings;
mod replay_files;
mod replays;
mod requests;
mod saver;
mod scores;
mod settings;
mod sources;
mod stacking;
mod studio;
mod styles;
mod trial;
mod watching;

pub use folders::Folders;
pub(crate) use folders::made;
pub use inputs::Inputs;
pub use launch::{Launch, Purpose};
pub(crate) use recipe::with_stack;
pub use recipe::{Recipe, StyleFlags};
pub use replay_files::{load_replay, part_path};
pub use requests::Disk;
pub(crate) use saver::{Saver, work_off};
pub use scores::ScoresFile;
pub use settings::SettingsFile;
pub use sources::{find_challenge, find_mode, load_source};
pub(crate) use studio::{has_shaders, write_starter};
