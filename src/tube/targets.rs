//! The textures between the segments and the screen, for one size of screen.

use std::array::from_fn;

use glam::UVec2;
use wgpu::{BindGroup, TextureFormat, TextureUsages, TextureView};

use super::{Gpu, pipelines::Layouts};

pub const PHOSPHOR: TextureFormat = TextureFormat::Rg16Float;
pub const SURVEY: TextureFormat = TextureFormat::R8Unorm;
/// As `LEVELS` in glass.wgsl.
pub const LEVELS: usize = 7;
/// The most textures that a pass reads.
pub const SOURCES: usize = 5;
/// As `TILE` in survey.wgsl.
pub const TILE: u32 = 64;
/// Tiles in a row of the survey. Lavapipe gives a thread 64x64 texels at a time, so the screen's shape would have one.
const SURVEY_WIDTH: u32 = 256;

pub fn gun_count(colour: bool) -> usize {
    if colour { 3 } else { 1 }
}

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

    pub fn tile_count(&self) -> u32 {
        self.screen.map(|side| side.div_ceil(TILE)).element_product()
    }
}

/// Textures to draw, and the textures that they are drawn from.
pub struct Step {
    pub targets: Vec<TextureView>,
    pub sources: BindGroup,
}

pub struct Targets {
    pub layout: Layout,
    /// The phosphor of each gun.
    pub guns: Vec<TextureView>,
    /// Finest first. The finest level is gathered from the guns, along with the two slow stores.
    pub shrunk: [Step; LEVELS],
    pub spread: [Step; LEVELS],
    pub survey: Step,
    pub screen_sources: BindGroup,
}

impl Targets {
    pub fn new(gpu: &Gpu, layouts: &Layouts, layout: Layout) -> Self {
        let texture = |label, size, format| {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
            gpu.texture(label, size, format, usage).create_view(&Default::default())
        };
        let nothing = texture("nothing", UVec2::ONE, PHOSPHOR);
        let bind = |views: &[TextureView]| {
            let entries: [_; SOURCES] = from_fn(|index| wgpu::BindGroupEntry {
                binding: index as u32,
                resource: wgpu::BindingResource::TextureView(views.get(index).unwrap_or(&nothing)),
            });
            gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &layouts.textures,
                entries: &entries,
            })
        };
        let step =
            |targets: &[TextureView], sources: &[TextureView]| Step { targets: targets.into(), sources: bind(sources) };

        let size = |level: usize| layout.screen.map(|side| side.div_ceil(layout.cell() << level));
        let glow = |label, level| texture(label, size(level), glow_format(layout.colour));
        let guns: Vec<_> =
            (0..gun_count(layout.colour)).map(|_| texture("gun", size(0) * layout.cell(), PHOSPHOR)).collect();
        let stores = [glow("middle store", 0), glow("slow store", 0)];
        let shrunk: [_; LEVELS] = from_fn(|level| glow("shrunk", level));
        let spread: [_; LEVELS] = from_fn(|level| glow("spread", level));
        let survey = [texture("survey", UVec2::new(SURVEY_WIDTH, layout.tile_count().div_ceil(SURVEY_WIDTH)), SURVEY)];
        let three_guns: [_; 3] = from_fn(|gun| guns.get(gun).unwrap_or(&nothing).clone());
        Self {
            layout,
            shrunk: from_fn(|level| match level {
                0 => step(&[&shrunk[..1], &stores].concat(), &guns),
                _ => step(&shrunk[level..=level], &shrunk[level - 1..level]),
            }),
            spread: from_fn(|level| {
                let wider = spread.get(level + 1).unwrap_or(&nothing);
                step(&spread[level..=level], &[&[shrunk[level].clone(), wider.clone()][..], &stores].concat())
            }),
            survey: step(&survey, &[spread[0].clone(), shrunk[0].clone()]),
            screen_sources: bind(&[&spread[..1], &three_guns, &survey].concat()),
            guns,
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
