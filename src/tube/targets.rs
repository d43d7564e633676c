//! The textures between the segments and the screen, for one size of screen.

use glam::UVec2;
use wgpu::{BindGroup, TextureFormat, TextureUsages, TextureView};

use super::{Gpu, pipelines::Layouts};

pub const PHOSPHOR: TextureFormat = TextureFormat::Rgba16Float;
/// As `LEVELS` in glass.wgsl.
pub const LEVELS: usize = 7;

pub fn glow_format(colour: bool) -> TextureFormat {
    if colour { TextureFormat::Rgba16Float } else { TextureFormat::R16Float }
}

/// What decides the textures. When it changes they are made anew, which also clears the afterglow.
#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    pub screen: UVec2,
    /// The field on the screen: its corner and size, in whole pixels.
    pub face: [UVec2; 2],
    pub colour: bool,
}

impl Layout {
    /// Pixels across a texel of the finest glow level: even, and about 1/270 of the picture's height.
    pub fn cell(&self) -> u32 {
        2 * ((self.face[1].y + 135) / 540).max(1)
    }
}

/// A texture to draw, and the textures that it is drawn from.
pub struct Step {
    pub target: TextureView,
    pub sources: BindGroup,
}

pub struct Targets {
    pub layout: Layout,
    /// The phosphor and, on a colour tube, its hue.
    pub phosphor: Vec<TextureView>,
    /// Finest first.
    pub shrunk: Vec<Step>,
    pub spread: Vec<Step>,
    pub screen_sources: BindGroup,
}

impl Targets {
    pub fn new(gpu: &Gpu, layouts: &Layouts, layout: Layout) -> Self {
        let texture = |label, size, format| {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
            gpu.texture(label, size, format, usage).create_view(&Default::default())
        };
        let nothing = texture("nothing", UVec2::ONE, PHOSPHOR);
        let sources = |views: &[&TextureView]| {
            let entries = [0, 1, 2].map(|binding| wgpu::BindGroupEntry {
                binding,
                resource: wgpu::BindingResource::TextureView(views.get(binding as usize).unwrap_or(&&nothing)),
            });
            gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &layouts.textures, entries: &entries })
        };

        let level_size = |level: usize| layout.screen.map(|side| side.div_ceil(layout.cell() << level));
        let phosphor: Vec<_> =
            (0..=u8::from(layout.colour)).map(|_| texture("phosphor", level_size(0) * layout.cell(), PHOSPHOR)).collect();
        let hue = phosphor.get(1).unwrap_or(&nothing);
        let levels = |label| -> [_; LEVELS] { std::array::from_fn(|level| texture(label, level_size(level), glow_format(layout.colour))) };
        let (shrunk, spread) = (levels("shrunk"), levels("spread"));

        let shrink = |level: usize| Step {
            target: shrunk[level].clone(),
            sources: if level == 0 { sources(&[&phosphor[0], hue]) } else { sources(&[&shrunk[level - 1]]) },
        };
        let sum = |level: usize| Step {
            target: spread[level].clone(),
            sources: sources(&[&shrunk[level], spread.get(level + 1).unwrap_or(&nothing)]),
        };
        Self {
            layout,
            shrunk: (0..LEVELS).map(shrink).collect(),
            spread: (0..LEVELS).map(sum).collect(),
            screen_sources: sources(&[&phosphor[0], hue, &spread[0]]),
            phosphor,
        }
    }
}

impl Gpu {
    pub fn texture(&self, label: &str, size: UVec2, format: TextureFormat, usage: TextureUsages) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }
}
