//! Keeps what lasts from frame to frame, and records each frame's passes.

use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, Vec2};
use wgpu::{CommandEncoder, Device, TextureUsages};

use super::{
    Moment, Output, Signal, Style,
    compiler::{Workers, checked},
    effects::{Layers, Pictures, State},
    frame::History,
    graticule,
    layouts::Layouts,
    passes::Passes,
    pipelines::{Pipelines, Workshop},
    shaders::Shaders,
    targets::{Layout, Targets, texture},
    upload::Upload,
};
use crate::picture::{Ink, Picture};

/// Whatever compiles shaders needs [`Style::stack_needed`] bytes of stack.
pub struct Renderer {
    workshop: Workshop,
    style: Style,
    pipelines: Pipelines,
    /// Those that were last used with the other number of guns.
    spare: Option<Pipelines>,
    upload: Upload,
    pictures: Pictures,
    targets: Option<Targets>,
    layers: Option<Layers>,
    history: History,
    /// The seconds before the last frame in which time moved, which a frame that is drawn again also stands for.
    last_step: f32,
}

impl Renderer {
    pub fn new(device: &Device, workers: Workers, style: &Style, signal: Signal) -> Result<Self> {
        let workshop = Workshop { device: device.clone(), layouts: Layouts::new(device), workers };
        Ok(Self {
            style: style.clone(),
            pipelines: Pipelines::new(&workshop, &style.shaders, style.needs_three_guns(), signal, None)?,
            spare: None,
            upload: Upload::new(device, &workshop.layouts),
            pictures: checked(device, || Pictures::new(device, &workshop.layouts, &style.shaders.pictures))?,
            workshop,
            targets: None,
            layers: None,
            history: History::default(),
            last_step: 0.0,
        })
    }

    pub(crate) fn style(&self) -> &Style {
        &self.style
    }

    pub fn signal(&self) -> Signal {
        self.pipelines.signal
    }

    /// Compiles only the pipelines that differ. After an error the renderer is as it was.
    pub fn restyle(&mut self, style: &Style) -> Result<()> {
        let (Workshop { device, layouts, .. }, images) = (&self.workshop, &style.shaders.pictures);
        let load = || checked(device, || Pictures::new(device, layouts, images));
        let pictures = (!self.pictures.are(images)).then(load).transpose()?;
        self.switch_pipelines(&style.shaders, style.needs_three_guns())?;
        pictures.into_iter().for_each(|pictures| self.pictures = pictures);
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
        if self.targets.take_if(|targets| targets.layout != layout).is_some() {
            self.layers = None;
        }
        let Self { workshop: Workshop { device, layouts, .. }, pipelines, style, upload, .. } = self;
        let targets = self.targets.get_or_insert_with(|| Targets::new(device, layouts, layout));
        let layers = self.layers.get_or_insert_with(|| Layers::new(device, layouts, targets, &pipelines.shaders));
        if moment.elapsed > 0.0 {
            self.last_step = moment.elapsed;
            layers.move_on();
        }
        graticule::draw(picture, style.number("screen_graticule"), &mut upload.graticule);
        let (uniform, mut plan) = self.history.advance(picture, &layout, moment, output.is_some(), style);
        plan.strokes += upload.graticule.len() as u32;
        let rows = upload.make_room_to_change(device, style.shaders.needs.strokes.then_some(plan.strokes));
        let state =
            State::new(picture, size.as_vec2(), Moment { elapsed: self.last_step, ..moment }, style.marks_nan, rows);
        upload.write(device, encoder, picture, (&uniform, &state), style);
        self.pictures.upload(encoder);

        let (timestamps, pictures) = (output.as_ref().and_then(|output| output.timestamps), &self.pictures.group);
        let mut passes = Passes { pipelines, upload, targets, layers, pictures, encoder, timestamps };
        passes.change_strokes();
        passes.beam(&plan);
        if plan.gathers {
            passes.gather();
        }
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
        let other = self.compile(&self.style.shaders, self.pipelines.colour, signal)?;
        let own = std::mem::replace(&mut self.pipelines, other);
        self.draw(encoder, picture, size, Moment { elapsed: 0.0, white: 1.0, headroom: 1.0, ..moment }, Some(output));
        self.pipelines = own;
        Ok(())
    }

    /// Draws once with every pipeline, with one gun and with three. Some drivers compile a
    /// pipeline only when it is first used, which would hold up a frame of play. This clears the afterglow.
    pub fn warm_up(&mut self, encoder: &mut CommandEncoder) {
        // Mesa compiles apart for a texture whose side is a power of two, which a screen's seldom are.
        const SIZE: UVec2 = UVec2::new(330, 190);
        let view =
            texture(&self.workshop.device, "warm-up", SIZE, self.signal().format(), TextureUsages::RENDER_ATTACHMENT);
        let (shaders, colour) = (self.style.shaders.clone(), self.pipelines.colour);
        // The other guns may never be wanted, so a shader that fails only with them is reported only then.
        for colour in [!colour, colour] {
            if self.switch_pipelines(&shaders, colour).is_ok() {
                self.draw(encoder, &one_of_everything(), SIZE, Moment::new(0.0, 0.0), Some(Output::whole(&view)));
            }
        }
        self.forget_the_past();
    }

    fn compile(&self, shaders: &Arc<Shaders>, colour: bool, signal: Signal) -> Result<Pipelines> {
        let older = if colour == self.pipelines.colour { Some(&self.pipelines) } else { self.spare.as_ref() };
        Pipelines::new(&self.workshop, shaders, colour, signal, older)
    }

    fn switch_pipelines(&mut self, shaders: &Arc<Shaders>, colour: bool) -> Result<()> {
        let new = self.compile(shaders, colour, self.signal())?;
        // The stores would hold on to an old shader's NaN for good.
        if new.beam != self.pipelines.beam || new.glass != self.pipelines.glass {
            self.forget_the_past();
        }
        if new.screen != self.pipelines.screen {
            self.layers = None;
        }
        let old = std::mem::replace(&mut self.pipelines, new);
        if old.colour != colour {
            self.spare = Some(old);
        }
        Ok(())
    }

    fn forget_the_past(&mut self) {
        (self.targets, self.layers) = (None, None);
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
