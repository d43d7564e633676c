//! The textures between the segments and the screen, for one size of screen.

use std::array::from_fn;

use glam::{UVec2, Vec2};
use wgpu::{BindGroup, Device, TextureFormat, TextureUsages, TextureView};

use super::layouts::Layouts;
use crate::picture;

pub(crate) const PHOSPHOR: TextureFormat = TextureFormat::Rg16Float;
/// The number of blurs, each twice as wide as the last.
pub(super) const GLOW_LEVELS: usize = 7;

pub(super) fn gun_count(colour: bool) -> usize {
    if colour { 3 } else { 1 }
}

pub(super) fn glow_format(colour: bool) -> TextureFormat {
    if colour { TextureFormat::Rgba16Float } else { TextureFormat::R16Float }
}

/// What decides the textures. When it changes they are made anew, which also clears the afterglow.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Layout {
    pub screen: UVec2,
    /// The first whole pixel of the field, which is centred.
    pub field_corner: UVec2,
    pub colour: bool,
}

impl Layout {
    pub(super) fn new(field: Vec2, screen: UVec2, colour: bool) -> Self {
        let (_, corner) = picture::fit(field, screen.as_vec2());
        Self { screen, field_corner: corner.as_uvec2().min((screen - 1) / 2), colour }
    }

    pub(super) fn field_size(&self) -> UVec2 {
        self.screen - 2 * self.field_corner
    }

    /// The width of a texel of the finest glow level: even, and about 1/270 of the picture's height.
    pub(super) fn glow_texel_px(&self) -> u32 {
        2 * ((self.field_size().y + 135) / 540).max(1)
    }
}

/// Textures to draw, and the textures that they are drawn from.
pub(super) struct Step {
    pub targets: Vec<TextureView>,
    pub sources: BindGroup,
}

pub(super) struct Targets {
    pub layout: Layout,
    /// The phosphor of each gun.
    pub guns: Vec<TextureView>,
    /// Finest first. The finest level is gathered from the guns, along with the two slow stores.
    pub shrunk: [Step; GLOW_LEVELS],
    pub spread: [Step; GLOW_LEVELS],
    pub screen_sources: BindGroup,
}

impl Targets {
    pub(super) fn new(device: &Device, layouts: &Layouts, layout: Layout) -> Self {
        let texture = |label, size, format| layer(device, label, size, format);
        let bind = |views: &[TextureView]| layouts.bind_sources(device, views);
        let step =
            |targets: &[TextureView], sources: &[TextureView]| Step { targets: targets.into(), sources: bind(sources) };

        let size = |level: usize| layout.screen.map(|side| side.div_ceil(layout.glow_texel_px() << level));
        let glow = |label, level| texture(label, size(level), glow_format(layout.colour));
        let guns: Vec<_> =
            (0..gun_count(layout.colour)).map(|_| texture("gun", size(0) * layout.glow_texel_px(), PHOSPHOR)).collect();
        let stores = [glow("middle store", 0), glow("slow store", 0)];
        let shrunk: [_; GLOW_LEVELS] = from_fn(|level| glow("shrunk", level));
        let spread: [_; GLOW_LEVELS] = from_fn(|level| glow("spread", level));
        Self {
            layout,
            shrunk: from_fn(|level| match level {
                0 => step(&[&shrunk[..1], &stores].concat(), &guns),
                _ => step(&shrunk[level..=level], &shrunk[level - 1..level]),
            }),
            spread: from_fn(|level| {
                let wider = spread.get(level + 1).unwrap_or(&layouts.nothing);
                step(&spread[level..=level], &[&[shrunk[level].clone(), wider.clone()][..], &stores].concat())
            }),
            screen_sources: bind(&[&spread[..1], &guns].concat()),
            guns,
        }
    }
}

/// A texture that one pass draws and another reads.
pub(super) fn layer(device: &Device, label: &str, size: UVec2, format: TextureFormat) -> TextureView {
    texture(device, label, size, format, TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING)
}

pub(crate) fn texture(
    device: &Device,
    label: &str,
    size: UVec2,
    format: TextureFormat,
    usage: TextureUsages,
) -> TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}
