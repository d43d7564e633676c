//! The renderer: a picture and a style into the caller's texture, on the caller's device and encoder.
//! The physics is in `shaders/`.

mod compiler;
mod effects;
mod file;
mod frame;
mod graticule;
mod layouts;
mod looks;
mod members;
mod overwriting;
mod parameters;
mod passes;
mod pipelines;
mod program;
mod reach;
mod remedies;
mod renderer;
mod shaders;
mod signal;
mod style;
mod supply;
mod targets;
mod tokens;
mod upload;
mod wiping;

pub(crate) use self::{
    compiler::checked,
    effects::MOST_EFFECTS,
    file::ShaderError,
    looks::{DEFAULT_LOOK, built_in_look},
    passes::{PASS_NAMES, PassTimes},
    shaders::{Replacement, is_only_spaced_anew},
    targets::{PHOSPHOR, texture},
    upload::buffer,
};
pub use self::{
    compiler::{Job, Workers},
    effects::{BuiltInEffect, Effect, EffectFile, GALLERY, Image, Stage},
    frame::{Moment, View},
    looks::BUILT_IN_LOOKS,
    parameters::{Asker, Form, Parameter, Value},
    passes::Output,
    renderer::Renderer,
    shaders::BUILT_IN_SHADERS,
    signal::Signal,
    style::Style,
};
