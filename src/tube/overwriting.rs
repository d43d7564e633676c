//! How a pass begins on a target whose every pixel it is about to draw.

use wgpu::{Color, LoadOp};

use super::shaders::Shaders;

/// Loading such a target would cost a tile-based GPU dearly, and clearing it can add a tenth to a frame.
pub(super) fn load_op(shaders: &Shaders) -> LoadOp<Color> {
    if shaders.has_replacements || shaders.needs.clearing {
        // A user's shader may leave pixels out.
        return LoadOp::Clear(Color::BLACK);
    }
    // SAFETY: the built-in shaders write every pixel of such a target, with no blending, before anything reads it.
    LoadOp::DontCare(unsafe { wgpu::LoadOpDontCare::enabled() })
}
