//! Keeps a picture on the window, whatever the GPU does. No game state is on it, so it can always be started again.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use glam::UVec2;
use wgpu::SurfaceTexture;
use winit::{event_loop::OwnedDisplayHandle, window::Window};

use super::{gpu::Film, graphics::Graphics, panics, presenting};
use crate::{
    app::{App, News},
    picture::Picture,
    tube::Moment,
};

/// Fresh starts in a row, with no frame between, before giving up.
const MOST_RESTARTS: u32 = 5;
const RETRY_DELAY: Duration = Duration::from_millis(50);
/// Events that came during a wait for the screen of this long are worth reading before the frame is drawn.
const LONG_WAIT: Duration = Duration::from_millis(1);

pub(super) struct Display {
    /// Acquired, and not yet drawn. It must go before the surface does.
    frame: Option<SurfaceTexture>,
    is_resized: bool,
    graphics: Option<Graphics>,
    connection: OwnedDisplayHandle,
    window: Arc<Window>,
    restarts: u32,
    has_failed: bool,
    retry_at: Option<Instant>,
}

impl Display {
    pub(super) fn open(connection: OwnedDisplayHandle, window: Arc<Window>, app: &App) -> Result<Self> {
        let graphics = Some(Graphics::new(&connection, &window, 0, app)?);
        Ok(Self {
            frame: None,
            is_resized: true,
            graphics,
            connection,
            window,
            restarts: 0,
            has_failed: false,
            retry_at: None,
        })
    }

    /// A frame that failed is tried again even if the picture is still, but not at once, so that trying does not spin.
    pub(super) fn wants_frame(&self, is_moving: bool) -> bool {
        self.retry_at.map_or(is_moving, |time| Instant::now() >= time)
    }

    pub(super) fn take_news(&mut self) -> impl Iterator<Item = News> {
        let failure = std::mem::take(&mut self.has_failed).then_some(News::PictureLost);
        self.graphics.iter_mut().flat_map(|graphics| graphics.news.drain(..)).chain(failure)
    }

    /// Says that the next frame will come late on purpose.
    pub(super) fn rest(&mut self) {
        self.graphics.iter_mut().for_each(Graphics::rest);
    }

    pub(super) fn has_frame(&self) -> bool {
        self.frame.is_some()
    }

    /// On Wayland, showing a frame of the old size can be an error that ends the program.
    pub(super) fn resize(&mut self) {
        self.is_resized = true;
        if let Some((graphics, frame)) = self.graphics.as_mut().zip(self.frame.take()) {
            _ = panics::catch(|| graphics.discard(frame));
        }
    }

    /// Waits for a texture to draw on. With none, this frame is skipped.
    /// Returns whether to read events before drawing. In a drag, each next one would be another resize.
    pub(super) fn acquire(&mut self, app: &App) -> Result<bool> {
        let (start, is_resized) = (Instant::now(), std::mem::take(&mut self.is_resized));
        let size = UVec2::from(<[u32; 2]>::from(self.window.inner_size()));
        let attempt = panics::catch(|| match &mut self.graphics {
            _ if size.min_element() == 0 => Ok(None),
            Some(graphics) => graphics.acquire(size, app),
            None => {
                // Each adapter gets two tries. On a laptop with two, one may claim a screen that it cannot reach.
                self.graphics = Some(Graphics::new(&self.connection, &self.window, self.restarts as usize / 2, app)?);
                Ok(None)
            }
        });
        match attempt.flatten() {
            Ok(Some(frame)) => {
                self.frame = Some(frame);
                return Ok(start.elapsed() >= LONG_WAIT && !is_resized);
            }
            Ok(None) => self.retry_at = Some(Instant::now() + RETRY_DELAY),
            Err(error) => self.restart(error)?,
        }
        self.rest();
        Ok(false)
    }

    pub(super) fn present(&mut self, picture: &Picture, moment: Moment, is_focused: bool, app: &App) -> Result<()> {
        let Some((graphics, frame)) = self.graphics.as_mut().zip(self.frame.take()) else { return Ok(()) };
        let to_notify = presenting::waits_for_compositor(app.settings().vsync, is_focused).then_some(&*self.window);
        // wgpu reports a lost device from most calls, but panics over it in some.
        match panics::catch(|| graphics.present(frame, to_notify, picture, moment, app)).flatten() {
            Ok(()) => (self.restarts, self.retry_at) = (0, None),
            Err(error) => self.restart(error)?,
        }
        Ok(())
    }

    pub(super) fn screenshot(&mut self, picture: &Picture) -> Result<Film> {
        let graphics = self.graphics.as_mut().context("there is no picture just now")?;
        panics::catch(|| graphics.screenshot(picture)).flatten()
    }

    /// Has the next frame start the GPU again. The app hears of it, and pauses.
    fn restart(&mut self, error: anyhow::Error) -> Result<()> {
        _ = panics::catch(|| self.graphics = None);
        if self.restarts == MOST_RESTARTS {
            return Err(error.context("the GPU keeps failing; the game in hand is saved"));
        }
        log::warn!("starting the GPU again: {error:#}");
        self.has_failed = true;
        self.restarts += 1;
        self.retry_at = Some(Instant::now() + RETRY_DELAY * self.restarts.pow(2));
        Ok(())
    }
}
