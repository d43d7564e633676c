//! The renderer: a picture and a style into the caller's texture, on the caller's device and encoder.
//! The physics is in `shaders/`.

mod frame;
mod looks;
mod overwriting;
mod parameters;
mod passes;
mod pipelines;
mod program;
mod renderer;
mod shaders;
mod signal;
mod style;
mod supply;
mod targets;
mod upload;
mod wiping;

pub use self::{
    frame::{Moment, View},
    looks::BUILT_IN_LOOKS,
    parameters::{Parameter, Value},
    passes::Output,
    renderer::Renderer,
    shaders::BUILT_IN_SHADERS,
    signal::Signal,
    style::Style,
};
pub(crate) use self::{
    looks::{DEFAULT_LOOK, built_in_look},
    passes::{PASS_NAMES, PassTimes},
    pipelines::checked,
    program::ShaderError,
    shaders::{EFFECT_FILE, Replacement},
    targets::{PHOSPHOR, texture},
    upload::buffer,
};
