//! The textures that effects add: what one pass leaves for the next, each effect's last frame, and the blurs.

use wgpu::{BindGroup, Device, TextureView};

use super::Blurs;
use crate::tube::{
    Signal,
    layouts::Layouts,
    shaders::Shaders,
    targets::{Targets, layer},
};

pub(in crate::tube) struct Layers {
    passes: Vec<PassLayers>,
    pub blurs: Option<Blurs>,
    /// Which of each pair of histories holds the last frame.
    turn: usize,
}

struct PassLayers {
    result: Option<TextureView>,
    histories: Option<[TextureView; 2]>,
    /// Group 2, for each turn.
    sources: [BindGroup; 2],
}

impl Layers {
    pub(in crate::tube) fn new(device: &Device, layouts: &Layouts, targets: &Targets, shaders: &Shaders) -> Self {
        let new = |signal: Signal| layer(device, "effect", targets.layout.screen, signal.format());
        let has_blurs = shaders.needs.round_blurs || shaders.needs.sideways_blurs;
        let blurs = has_blurs.then(|| Blurs::new(device, layouts, targets, shaders.needs));
        // The light and the colour that were stored last, and before that. A pass reads the one and writes the other.
        let (mut stored, mut passes) = (<[[Option<TextureView>; 2]; 2]>::default(), Vec::new());
        for pass in &shaders.screen {
            let histories = pass.has_history.then(|| [(); 2].map(|()| new(Signal::Light)));
            let sources = [0, 1].map(|turn| {
                let last_frame = histories.as_ref().map(|pair| &pair[turn]);
                let views =
                    [stored[0][0].as_ref(), stored[1][0].as_ref(), last_frame, blurs.as_ref().map(|it| &it.atlas)];
                layouts.bind_sources(device, &views.map(|view| view.unwrap_or(&layouts.nothing).clone()))
            });
            let result = pass.leaves.map(|signal| {
                let pair = &mut stored[usize::from(signal != Signal::Light)];
                pair.reverse();
                pair[0].get_or_insert_with(|| new(signal)).clone()
            });
            passes.push(PassLayers { result, histories, sources });
        }
        Self { passes, blurs, turn: 0 }
    }

    /// Makes the frame that was drawn last the one that `tube_previous` reads.
    pub(in crate::tube) fn move_on(&mut self) {
        self.turn = 1 - self.turn;
    }

    /// What a pass reads, where it stores its result, and where its history.
    pub(in crate::tube) fn of_pass(&self, index: usize) -> (&BindGroup, Option<&TextureView>, Option<&TextureView>) {
        let PassLayers { result, histories, sources } = &self.passes[index];
        (&sources[self.turn], result.as_ref(), histories.as_ref().map(|pair| &pair[1 - self.turn]))
    }
}
