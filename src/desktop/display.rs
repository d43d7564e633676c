//! Keeps a picture on the window, whatever the GPU does. No game state is on it, so it can always be started again.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use glam::UVec2;
use wgpu::SurfaceTexture;
use winit::{event_loop::OwnedDisplayHandle, window::Window};

use super::graphics::Graphics;
use crate::{app::App, input::Input, panics, segment::Picture, tube::Film};

/// Fresh starts in a row, with no frame between, before giving up.
const MOST_RESTARTS: u32 = 5;
const RETRY_DELAY: Duration = Duration::from_millis(50);

pub struct Display {
    graphics: Option<Graphics>,
    connection: OwnedDisplayHandle,
    window: Arc<Window>,
    restarts: u32,
    retry_at: Option<Instant>,
}

impl Display {
    pub fn open(connection: OwnedDisplayHandle, window: Arc<Window>, app: &mut App) -> Result<Self> {
        let graphics = Some(Graphics::new(&connection, &window, 0, app)?);
        Ok(Self { graphics, connection, window, restarts: 0, retry_at: None })
    }

    /// A frame that failed is owed even if the picture is still, but not at once, so that trying does not spin.
    pub fn wants_frame(&self, is_moving: bool) -> bool {
        self.retry_at.map_or(is_moving, |time| Instant::now() >= time)
    }

    /// Says that the next frame will come late on purpose.
    pub fn rest(&mut self) {
        self.graphics.iter_mut().for_each(Graphics::rest);
    }

    /// Waits for a texture to draw on. With none, this frame is skipped.
    pub fn acquire(&mut self, app: &mut App) -> Result<Option<SurfaceTexture>> {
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
            Ok(Some(frame)) => return Ok(Some(frame)),
            Ok(None) => self.retry_at = Some(Instant::now() + RETRY_DELAY),
            Err(error) => self.restart(error, app)?,
        }
        self.rest();
        Ok(None)
    }

    pub fn present(&mut self, frame: SurfaceTexture, picture: &Picture, app: &mut App) -> Result<()> {
        let Some(graphics) = &mut self.graphics else { return Ok(()) };
        // wgpu reports a lost device from most calls, but panics over it in some.
        match panics::catch(|| graphics.present(frame, &self.window, picture, app)).flatten() {
            Ok(()) => (self.restarts, self.retry_at) = (0, None),
            Err(error) => self.restart(error, app)?,
        }
        Ok(())
    }

    pub fn screenshot(&mut self, picture: &Picture) -> Result<Film> {
        let graphics = self.graphics.as_mut().context("there is no picture just now")?;
        panics::catch(|| graphics.screenshot(picture)).flatten()
    }

    /// Pauses the game, and has the next frame start the GPU again.
    fn restart(&mut self, error: anyhow::Error, app: &mut App) -> Result<()> {
        _ = panics::catch(|| self.graphics = None);
        if self.restarts == MOST_RESTARTS {
            return Err(error.context("the GPU keeps failing; the game in hand is saved"));
        }
        log::warn!("starting the GPU again: {error:#}");
        app.input(Input::FocusLost);
        self.restarts += 1;
        self.retry_at = Some(Instant::now() + RETRY_DELAY * self.restarts.pow(2));
        Ok(())
    }
}
