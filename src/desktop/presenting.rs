//! How frames are to reach the screen: their format, their brightness and their pace.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wgpu::{Backend, DisplayHdrInfo, SurfaceCapabilities, TextureFormat};

use crate::tube::Signal;

/// What an HDR screen that does not give its peak is taken to reach, as a multiple of its white.
const USUAL_HEADROOM: f32 = 4.0;
/// What 1 means on a linear surface on Windows, whatever the desktop's white is.
const NITS_OF_ONE: f32 = 80.0;
/// Frames a second without vsync, unless the screen is quicker than half of this.
const USUAL_CAP: f64 = 240.0;

pub(super) fn offers_hdr(capabilities: &SurfaceCapabilities) -> bool {
    capabilities.color_spaces(TextureFormat::Rgba16Float).contains(wgpu::SurfaceColorSpaces::EXTENDED_SRGB_LINEAR)
}

/// Plain 8-bit is the cheapest, since the last shader encodes and dithers by itself.
pub(super) fn choose_signal(capabilities: &SurfaceCapabilities, wants_hdr: bool) -> Result<Signal> {
    use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgb10a2Unorm, Rgba8Unorm, Rgba8UnormSrgb};
    if wants_hdr && offers_hdr(capabilities) {
        return Ok(Signal::Hdr);
    }
    let formats = [Bgra8Unorm, Rgba8Unorm, Bgra8UnormSrgb, Rgba8UnormSrgb, Rgb10a2Unorm];
    let format = formats.into_iter().find(|format| capabilities.formats.contains(format));
    format.map(Signal::Standard).context("the screen offers no ordinary colour format")
}

/// One is the least lag. Metal makes it two drawables, which is known to stutter in fullscreen.
pub(super) fn frame_latency(backend: Backend) -> u32 {
    if backend == Backend::Metal { 2 } else { 1 }
}

/// Without vsync, frames would otherwise come as fast as the GPU can heat up.
pub(super) fn shortest_frame(vsync: bool, refresh_rate: Option<f64>) -> Duration {
    let most = USUAL_CAP.max(2.0 * refresh_rate.unwrap_or(0.0));
    if vsync { Duration::ZERO } else { Duration::from_secs_f64(most.recip()) }
}

/// On Wayland, telling winit of a frame makes the next wait for the compositor, which is vsync by another name.
/// But that wait is all that stops a hidden window there from drawing, so one without the focus keeps it.
pub(super) fn waits_for_compositor(vsync: bool, is_focused: bool) -> bool {
    vsync || !is_focused
}

/// How bright an HDR screen is. It changes as the window moves or the screen is dimmed, and on macOS by itself.
pub(super) struct Brightness {
    /// The value of the desktop's white.
    pub white: f32,
    /// The peak, as a multiple of that.
    pub headroom: f32,
    asked_at: Option<Instant>,
}

impl Brightness {
    pub(super) const ORDINARY: Self = Self { white: 1.0, headroom: 1.0, asked_at: None };
    /// Asking is too slow for every frame.
    const LIFETIME: Duration = Duration::from_millis(200);

    pub(super) fn refresh(&mut self, now: Instant, ask: impl FnOnce() -> DisplayHdrInfo) {
        if self.asked_at.is_none_or(|time| now - time >= Self::LIFETIME) {
            let info = ask();
            let nits = info.luminance.and_then(|luminance| luminance.sdr_white_nits).filter(|&nits| nits > 0.0);
            let headroom = info.tone_map_headroom().unwrap_or(USUAL_HEADROOM).max(1.0);
            *self = Self { white: nits.map_or(1.0, |nits| nits / NITS_OF_ONE), headroom, asked_at: Some(now) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hdr_is_used_only_when_wanted_and_offered() {
        let mut capabilities =
            SurfaceCapabilities { formats: vec![TextureFormat::Bgra8UnormSrgb], ..Default::default() };
        let standard = Signal::Standard(TextureFormat::Bgra8UnormSrgb);
        assert_eq!(choose_signal(&capabilities, true).unwrap(), standard);

        let (format, color_spaces) = (TextureFormat::Rgba16Float, wgpu::SurfaceColorSpaces::EXTENDED_SRGB_LINEAR);
        capabilities.format_capabilities.push(wgpu::SurfaceFormatCapabilities { format, color_spaces });
        assert_eq!(choose_signal(&capabilities, false).unwrap(), standard);
        assert_eq!(choose_signal(&capabilities, true).unwrap(), Signal::Hdr);
    }

    #[test]
    fn on_windows_white_is_the_desktop_s() {
        let luminance =
            wgpu::DisplayLuminance { max_nits: Some(600.0), sdr_white_nits: Some(240.0), ..Default::default() };
        let mut brightness = Brightness::ORDINARY;
        brightness.refresh(Instant::now(), || DisplayHdrInfo { luminance: Some(luminance), ..Default::default() });
        assert_eq!([brightness.white, brightness.headroom], [3.0, 2.5]);
    }

    #[test]
    fn on_macos_the_headroom_is_followed_as_it_changes() {
        let (mut brightness, start) = (Brightness::ORDINARY, Instant::now());
        let seen = [(0, 1.0), (16, 2.0), (200, 3.0)].map(|(ms, current)| {
            let headroom = Some(wgpu::DisplayHeadroom { current: Some(current), ..Default::default() });
            brightness.refresh(start + Duration::from_millis(ms), || DisplayHdrInfo { headroom, ..Default::default() });
            [brightness.white, brightness.headroom]
        });
        assert_eq!(seen, [[1.0, 1.0], [1.0, 1.0], [1.0, 3.0]]);
    }

    #[test]
    fn only_metal_gets_a_third_drawable() {
        assert_eq!([Backend::Metal, Backend::Vulkan, Backend::Dx12].map(frame_latency), [2, 1, 1]);
    }

    #[test]
    fn without_vsync_frames_wait_for_a_cap_and_not_for_the_compositor() {
        let cap = |rate| shortest_frame(false, rate).as_secs_f64().recip().round();
        assert_eq!([None, Some(60.0), Some(240.0)].map(cap), [240.0, 240.0, 480.0]);
        assert!(shortest_frame(true, Some(60.0)).is_zero());
        assert!(!waits_for_compositor(false, true) && waits_for_compositor(false, false));
    }
}
