//! The textures behind `tube_glow` and `tube_streak`. blurs.wgsl draws them.

use glam::UVec2;
use wgpu::{BindGroup, Device, TextureView};

use super::Needs;
use crate::tube::{
    layouts::Layouts,
    targets::{GLOW_LEVELS, Step, Targets, glow_format, layer},
};

pub(in crate::tube) struct Blurs {
    /// Each halves the width of the last.
    pub narrowings: Vec<Step>,
    /// Holds every blur, where `tube_blur_tile` says, so that a radius can choose among them for each pixel.
    pub atlas: TextureView,
    /// The instance that draws each tile, and what it is drawn from.
    pub tiles: Vec<(u32, BindGroup)>,
}

impl Blurs {
    pub(super) fn new(device: &Device, layouts: &Layouts, targets: &Targets, needs: Needs) -> Self {
        let format = glow_format(targets.layout.colour);
        let round: Vec<_> = targets.shrunk.iter().map(|step| step.targets[0].clone()).collect();
        let size = UVec2::new(round[0].texture().width(), round[0].texture().height());
        let mut sideways = vec![round[0].clone()];
        for level in (1..GLOW_LEVELS).filter(|_| needs.sideways_blurs) {
            sideways.push(layer(device, "narrowed", size.with_x(size.x.div_ceil(1 << level)), format));
        }
        let bind = |view: &TextureView| layouts.bind_sources(device, std::slice::from_ref(view));
        let narrowing = |[from, to]: &[TextureView; 2]| Step { targets: vec![to.clone()], sources: bind(from) };
        let round_tiles = (0..).zip(&round).filter(|_| needs.round_blurs);
        let sideways_tiles = (GLOW_LEVELS as u32..).zip(&sideways).filter(|_| needs.sideways_blurs);
        // The smallest tile is 1/32 of the largest, and must lie on whole texels.
        let largest_tile = size.map(|side| side.next_multiple_of(1 << (GLOW_LEVELS - 2)));
        Self {
            narrowings: sideways.array_windows().map(narrowing).collect(),
            atlas: layer(device, "blurs", largest_tile * UVec2::new(3, 2), format),
            tiles: round_tiles.chain(sideways_tiles).map(|(instance, view)| (instance, bind(view))).collect(),
        }
    }
}
