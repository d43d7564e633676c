//! The real renderer. With no GPU driver these fail; they do not skip.

mod afterglow;
mod clips;
#[path = "../common/mod.rs"]
mod common;
mod effects;
mod living;
mod optics;
mod output;
mod references;
mod render;
mod styles;

use std::sync::{Mutex, MutexGuard, PoisonError};

use glam::{UVec2, Vec2};
use halation::{
    desktop::{Camera, Gpu},
    disk::Recipe,
    picture::{self, Picture, SegmentList},
    tube::{Moment, Output, Renderer, Signal, Style, Value},
};

/// Some drivers cannot be opened from two threads at once, and a software one uses every core as it is.
fn one_at_a_time() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn changed(changes: &[(&str, f32)]) -> Recipe {
    let set = changes.iter().map(|&(name, value)| (name.into(), Value::Number(value))).collect();
    Recipe { set, ..common::plain() }
}

/// The plain tube, less the unlit face, and with any further changes.
fn plain_tube(changes: &[(&str, f32)]) -> Style {
    changed(&[&[("face", 0.0)], changes].concat()).load().unwrap()
}

struct Bench {
    gpu: Gpu,
    _turn: MutexGuard<'static, ()>,
}

impl Bench {
    fn new() -> Self {
        let turn = one_at_a_time();
        Self { gpu: Gpu::offscreen().unwrap(), _turn: turn }
    }

    /// The screen is 4:3, as the default field is.
    fn camera(&self, style: &Style, height: u32, signal: Signal) -> Camera {
        Camera::new(&self.gpu, style, UVec2::new(height * 4 / 3, height), signal).unwrap()
    }

    fn draw(&self, renderer: &mut Renderer, picture: &Picture, size: UVec2, moment: Moment, output: Option<Output>) {
        self.gpu.checked(|| self.gpu.submit(|encoder| renderer.draw(encoder, picture, size, moment, output))).unwrap();
    }

    fn light_of(&self, style: &Style, height: u32, time: f64, fps: f64, draw: impl FnMut(f64, &mut Picture)) -> Light {
        let mut camera = self.camera(style, height, Signal::Light);
        camera.photograph(time, fps, draw).unwrap();
        Light(camera.film.light().unwrap())
    }

    /// A segment list, at `time`.
    fn light_at(&self, style: &Style, height: u32, time: f64, fps: f64, rows: &str) -> Light {
        self.light_of(style, height, time, fps, drawing(rows))
    }

    /// A segment list's first frame.
    fn light(&self, style: &Style, height: u32, rows: &str) -> Light {
        self.light_at(style, height, 0.0, 60.0, rows)
    }
}

fn next_frame(camera: &mut Camera, time: f64, fps: f64, shown: bool, mut draw: impl FnMut(f64, &mut Picture)) {
    let mut picture = Picture::default();
    draw(time, &mut picture);
    camera.frame(&picture, Moment::at_rate(time, fps), shown).unwrap();
}

/// One adapter of each.
#[cfg(target_os = "linux")]
fn vulkan_and_gl() -> [Gpu; 2] {
    [wgpu::Backend::Vulkan, wgpu::Backend::Gl].map(|backend| {
        let gpu = Gpu::on_backends(backend.into()).unwrap();
        assert_eq!(gpu.adapter.get_info().backend, backend);
        gpu
    })
}

fn drawing(rows: &str) -> impl FnMut(f64, &mut Picture) + use<> {
    let list = SegmentList::parse("test.seg", rows).unwrap();
    move |time, picture| list.draw(time, picture)
}

/// Linear light. Measures are of its green, and places are in units of a field 768 high.
struct Light(image::Rgb32FImage);

impl Light {
    fn pixels_per_unit(&self) -> f32 {
        self.0.height() as f32 / picture::PICTURE_HEIGHT
    }

    fn samples(&self) -> impl Iterator<Item = (Vec2, f64)> {
        self.0
            .enumerate_pixels()
            .map(|(x, y, pixel)| ((UVec2::new(x, y).as_vec2() + 0.5) / self.pixels_per_unit(), pixel[1].into()))
    }

    fn at(&self, place: Vec2) -> f64 {
        let pixel = (place * self.pixels_per_unit()).as_uvec2();
        self.0[(pixel.x, pixel.y)][1].into()
    }

    /// In light times square units, so that it is the same at any size.
    fn total_where(&self, is_counted: impl Fn(Vec2) -> bool) -> f64 {
        self.samples().filter(|sample| is_counted(sample.0)).map(|sample| sample.1).sum::<f64>()
            / f64::from(self.pixels_per_unit()).powi(2)
    }

    fn total(&self) -> f64 {
        self.total_where(|_| true)
    }

    fn peak(&self) -> f64 {
        self.samples().map(|sample| sample.1).fold(0.0, f64::max)
    }

    /// In any channel.
    fn greatest_difference(&self, other: &Self) -> f64 {
        self.0.iter().zip(other.0.iter()).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max).into()
    }

    fn is_sound(&self) -> bool {
        self.0.iter().all(|part| part.is_finite() && *part >= 0.0)
    }
}

fn greatest_step(a: &image::RgbImage, b: &image::RgbImage) -> u8 {
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}
