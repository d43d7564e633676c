//! Having `ffmpeg` make an `.mp4`.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
    process::{ChildStdin, Command, Stdio},
};

use anyhow::{Context, Result, anyhow, ensure};
use glam::UVec2;

use crate::disk::files::Scratch;

const NO_FFMPEG: &str = "video needs `ffmpeg`: install it, or render a .gif. It could not be started";
/// Players want even sides. The frames are sRGB, and a player that is not told so guesses, and shifts dark tones.
const FILTERS: &str = "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,\
    setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
const COLOUR_TAGS: &str = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";

/// ffmpeg works in a folder of its own, on fixed names, so it never sees a name of the user's.
pub(super) struct Video {
    folder: Scratch,
    codec: &'static str,
}

impl Video {
    pub(super) fn can_be_made() -> bool {
        Command::new("ffmpeg").arg("-version").output().is_ok_and(|output| output.status.success())
    }

    pub(super) fn new() -> Result<Self> {
        let encoders = Command::new("ffmpeg").args(["-v", "error", "-encoders"]).output().context(NO_FFMPEG)?;
        let codec = if String::from_utf8_lossy(&encoders.stdout).split_whitespace().any(|word| word == "libx264") {
            "-c:v libx264 -crf 18 -preset veryfast"
        } else {
            log::warn!("this ffmpeg has no libx264, so the clip is MPEG-4 part 2: larger, and browsers cannot play it");
            // Every ffmpeg has this one. Left to itself it aims at 200 kbit/s, which smears thin lines.
            "-c:v mpeg4 -qmin 1 -q:v 1"
        };
        Ok(Self { folder: Scratch::new(&std::env::temp_dir())?, codec })
    }

    /// Where to put the clip's sound, if it has any.
    pub(super) fn sound_path(&self) -> PathBuf {
        self.folder.path().join("sound.wav")
    }

    /// `send` writes each frame's pixels, as red, green, blue and a byte that is not used.
    pub(super) fn encode(
        self,
        size: UVec2,
        fps: f64,
        send: impl FnOnce(ChildStdin) -> Result<()>,
        out: &mut impl Write,
    ) -> Result<()> {
        let frames = format!("-f rawvideo -pixel_format rgb0 -video_size {}x{} -framerate {fps} -i -", size.x, size.y);
        let sound = if self.sound_path().exists() { "-i sound.wav" } else { "" };
        let arguments = format!(
            "-v error {frames} {sound} -vf {FILTERS} {COLOUR_TAGS} {} -movflags +faststart+write_colr -f mp4 clip",
            self.codec
        );
        let (folder, mut ffmpeg) = (self.folder.path(), Command::new("ffmpeg"));
        ffmpeg.args(arguments.split_whitespace()).current_dir(folder);
        let log = folder.join("log");
        let mut ffmpeg = ffmpeg.stdin(Stdio::piped()).stderr(File::create(&log)?).spawn().context(NO_FFMPEG)?;

        let sent = send(ffmpeg.stdin.take().context("ffmpeg has no input")?);
        ensure!(ffmpeg.wait()?.success(), "ffmpeg failed: {}", fs::read_to_string(log)?.trim());
        // As a text, so that a broken pipe is not taken for a reader of stdout that has seen enough.
        sent.map_err(|error| anyhow!("{error:#}"))?;
        io::copy(&mut File::open(folder.join("clip"))?, out)?;
        Ok(())
    }
}
