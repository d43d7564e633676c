//! The kinds of target that the tube draws on.

use wgpu::TextureFormat;

/// What a target expects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    /// Tone mapped for an ordinary screen. The format may be sRGB or plain.
    Standard(TextureFormat),
    /// Linear, and tone mapped to the screen's headroom.
    Hdr,
    /// The light leaving the glass.
    Light,
}

impl Signal {
    pub const PNG: Self = Self::Standard(TextureFormat::Rgba8Unorm);

    pub fn format(self) -> TextureFormat {
        match self {
            Self::Standard(format) => format,
            Self::Hdr | Self::Light => TextureFormat::Rgba16Float,
        }
    }

    /// `SCREEN_SIGNAL` in pixels.wgsl.
    pub(super) fn shader_code(self) -> u8 {
        match self {
            Self::Standard(format) => format.has_srgb_suffix().into(),
            Self::Hdr => 2,
            Self::Light => 3,
        }
    }
}
