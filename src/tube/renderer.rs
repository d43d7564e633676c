//! Keeps what lasts from frame to frame, and records each frame's passes.

use anyhow::Result;
use glam::{UVec2, Vec2};
use wgpu::{CommandEncoder, Device, TextureUsages};

use super::{
    Moment, Output, Signal, Style,
    frame::History,
    passes::Passes,
    pipelines::{Compiler, Layouts, Pipelines},
    shaders::Shaders,
    targets::{Layout, Targets, texture},
    upload::Upload,
};
use crate::picture::{Ink, Picture};

/// Whatever compiles shaders needs [`Style::stack_needed`] bytes of stack.
pub struct Renderer {
    device: Device,
    signal: Signal,
    layouts: Layouts,
    style: Style,
    pipelines: Pipelines,
    /// Those that were last used with the other number of guns.
    spare: Option<Pipelines>,
    upload: Upload,
    targets: Option<Targets>,
    history: History,
}

impl Renderer {
    pub fn new(device: &Device, style: &Style, signal: Signal) -> Result<Self> {
        let layouts = Layouts::new(device);
        let compiler = Compiler { device, layouts: &layouts, colour: style.needs_three_guns() };
        Ok(Self {
            device: device.clone(),
            signal,
            style: style.clone(),
            pipelines: compiler.all(&style.shaders, signal, None)?,
            spare: None,
            upload: Upload::new(device, &layouts),
            layouts,
            targets: None,
            history: History::default(),
        })
    }

    pub fn signal(&self) -> Signal {
        self.signal
    }

    /// Compiles only the programs that differ. After an error the renderer is as it was.
    pub fn restyle(&mut self, style: &Style) -> Result<()> {
        self.switch_pipelines(&style.shaders, style.needs_three_guns())?;
        self.style = style.clone();
        Ok(())
    }

    /// Draws a frame. With no output it only excites the phosphor, for the afterglow of a later one.
    /// The encoder must be submitted, and before that of any later frame.
    pub fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        picture: &Picture,
        size: UVec2,
        moment: Moment,
        output: Option<Output>,
    ) {
        let layout = Layout::new(picture.field, size, self.pipelines.colour);
        self.targets.take_if(|targets| targets.layout != layout);
        let targets = self.targets.get_or_insert_with(|| Targets::new(&self.device, &self.layouts, layout));
        let (uniform, plan) = self.history.advance(picture, &layout, moment, &self.style);
        self.upload.write(&self.device, encoder, picture, &uniform, &self.style.parameters);

        let timestamps = output.as_ref().and_then(|output| output.timestamps);
        let mut passes = Passes { pipelines: &self.pipelines, upload: &self.upload, targets, encoder, timestamps };
        passes.beam(&plan);
        passes.gather();
        if let Some(output) = &output {
            passes.glass(&plan);
            passes.screen(output, picture.overlay().len() as u32);
        }
        passes.wipe(&plan);
    }

    /// The last frame once more, for a target that may expect another signal.
    pub(crate) fn draw_again(
        &mut self,
        encoder: &mut CommandEncoder,
        picture: &Picture,
        size: UVec2,
        moment: Moment,
        output: Output,
        signal: Signal,
    ) -> Result<()> {
        let own = self.pipelines.screen.clone();
        if signal != self.signal {
            self.pipelines.screen = self.compiler(self.pipelines.colour).screen(&self.style.shaders.screen, signal)?;
        }
        self.draw(encoder, picture, size, Moment { elapsed: 0.0, white: 1.0, headroom: 1.0, ..moment }, Some(output));
        self.pipelines.screen = own;
        Ok(())
    }

    /// Draws once with every pipeline, with one gun and with three. Some drivers compile a
    /// pipeline only when it is first used, which would hold up a frame of play. This clears the afterglow.
    pub fn warm_up(&mut self, encoder: &mut CommandEncoder) {
        // Mesa compiles apart for a texture whose side is a power of two, which a screen's seldom are.
        const SIZE: UVec2 = UVec2::new(330, 190);
        let view = texture(&self.device, "warm-up", SIZE, self.signal.format(), TextureUsages::RENDER_ATTACHMENT);
        let (shaders, colour) = (self.style.shaders.clone(), self.pipelines.colour);
        // The other guns may never be wanted, so a shader that fails only with them is reported only then.
        for colour in [!colour, colour] {
            if self.switch_pipelines(&shaders, colour).is_ok() {
                self.draw(encoder, &one_of_everything(), SIZE, Moment::new(0.0, 0.0), Some(Output::whole(&view)));
            }
        }
        self.forget_the_past();
    }

    fn compiler(&self, colour: bool) -> Compiler<'_> {
        Compiler { device: &self.device, layouts: &self.layouts, colour }
    }

    fn switch_pipelines(&mut self, shaders: &Shaders, colour: bool) -> Result<()> {
        let older = if colour == self.pipelines.colour { Some(&self.pipelines) } else { self.spare.as_ref() };
        let new = self.compiler(colour).all(shaders, self.signal, older)?;
        // The stores would hold on to an old shader's NaN for good.
        if new.beam != self.pipelines.beam || new.glass != self.pipelines.glass {
            self.forget_the_past();
        }
        let old = std::mem::replace(&mut self.pipelines, new);
        if old.colour != colour {
            self.spare = Some(old);
        }
        Ok(())
    }

    fn forget_the_past(&mut self) {
        self.targets = None;
        self.history = History::default();
    }
}

/// Something for every pipeline to draw: a moving shot, and a line in the overlay.
fn one_of_everything() -> Picture {
    let mut picture = Picture::default();
    picture.clear(Vec2::ONE);
    picture.dot(Vec2::splat(0.5), Vec2::ONE, Ink::WHITE);
    picture.begin_overlay();
    picture.line(Vec2::ZERO, Vec2::ONE, Ink::WHITE);
    picture
}
