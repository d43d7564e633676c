//! Makes the clips that a player asks for. Each has a thread and a device of its own, so the window goes on meanwhile.

use std::{
    path::PathBuf,
    sync::mpsc::{self, Receiver},
    thread::{self, JoinHandle},
};

use anyhow::Result;
use glam::Vec2;

use super::{Clip, Progress, Video};
use crate::{
    app::{App, ClipNews, ClipOrder, ClipRequest, News},
    desktop::{Camera, Gpu, panics},
    disk::{Folders, Recipe, files},
    picture::Picture,
    tube::Signal,
};

/// Each form's ending, height in pixels and frames a second. A GIF is many times larger for its size.
const VIDEO: (&str, f32, f64) = ("mp4", 720.0, 60.0);
const GIF: (&str, f32, f64) = ("gif", 480.0, 25.0);

#[derive(Default)]
pub struct Clipper {
    /// A thread stops at its next frame once no one is listening.
    news: Option<Receiver<ClipNews>>,
    threads: Vec<JoinHandle<()>>,
}

impl Clipper {
    /// Does what the app has asked, and tells it the news.
    pub fn serve(&mut self, app: &mut App, folders: &Folders) {
        for request in app.take_clip_requests() {
            self.news = match request {
                ClipRequest::Make(order) => Some(self.start(*order, folders.clone())),
                ClipRequest::Cancel => None,
            };
        }
        self.news.iter().flat_map(Receiver::try_iter).for_each(|news| app.hear(News::Clip(news)));
    }

    fn start(&mut self, order: ClipOrder, folders: Folders) -> Receiver<ClipNews> {
        let (report, news) = mpsc::channel();
        self.threads.retain(|thread| !thread.is_finished());
        self.threads.push(thread::spawn(move || {
            let made =
                panics::catch(|| make(order, &folders, &mut |share| Ok(report.send(ClipNews::Progress(share))?)));
            _ = report.send(match made.flatten() {
                Ok(path) => ClipNews::Saved(path.display().to_string()),
                Err(error) => ClipNews::Failed(format!("{error:#}")),
            });
        }));
        news
    }
}

impl Drop for Clipper {
    /// Waits, so that a clip that is cut short takes its scratch files with it.
    fn drop(&mut self) {
        self.news = None;
        self.threads.drain(..).for_each(|thread| _ = thread.join());
    }
}

fn make(
    ClipOrder { mut source, span, style, mut look }: ClipOrder,
    folders: &Folders,
    progress: Progress,
) -> Result<PathBuf> {
    let (ending, height, fps) = if Video::can_be_made() { VIDEO } else { GIF };
    let (mut first, path) = (Picture::default(), folders.new_clip(ending)?);
    source.show(span.start, &mut first);
    let field = first.field;
    let size = Vec2::new((height * field.x / field.y).clamp(height / 2.0, 3.0 * height), height).round().as_uvec2();
    let mut restyle = |wanted: Option<&str>| match (&mut look, wanted) {
        (Some(look), Some(wanted)) if look != wanted => {
            *look = wanted.into();
            Recipe { switched_on: style.effects.iter().map(|it| it.0.clone()).collect(), ..Recipe::of(wanted) }
                .load()
                .map(Some)
        }
        _ => Ok(None),
    };
    let camera = Camera::new(&Gpu::offscreen()?, &style, size, Signal::PNG)?;
    let mut clip = Clip { camera, source, span, fps, size, restyle: &mut restyle, progress };
    files::write(&path, |file| if ending == GIF.0 { clip.write_gif(file) } else { clip.write_mp4(file) })?;
    Ok(path)
}
