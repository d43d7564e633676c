//! A saved look is on trial until it has drawn a few frames. If the program is killed meanwhile, the look's name is
//! left in a file, and the next start does without it.

use std::{
    fs::{self, File},
    io::Write,
    path::PathBuf,
};

use super::{Folders, files, made};

const FRAMES: u32 = 10;
/// A look that has not drawn its frames in this many seconds has hung, even if the program can still be closed.
const PATIENCE: f64 = 10.0;

pub(super) struct Trial {
    path: PathBuf,
    /// The system drops its lock when this program dies, so a trial in another copy is not taken for a failed one.
    file: Option<File>,
    frames: u32,
    /// The times of its first frame and its latest.
    span: [f64; 2],
}

impl Trial {
    /// Nothing, if the file cannot be had: the look is then used untried.
    pub(super) fn begin(folders: &Folders, look: &str, now: f64) -> Option<Self> {
        made(folders.data.clone()).ok()?;
        let path = path(folders)?;
        let mut file = File::options().append(true).create(true).open(&path).ok()?;
        file.try_lock().ok()?;
        // A look that hangs the GPU can take the whole machine with it.
        file.set_len(0).and_then(|()| file.write_all(look.as_bytes())).and_then(|()| file.sync_all()).ok()?;
        Some(Self { path, file: Some(file), frames: 0, span: [now; 2] })
    }

    /// The name of a look whose trial never ended. It is told once.
    pub(super) fn take_failed(folders: &Folders) -> Option<String> {
        let path = path(folders)?;
        File::open(&path).ok()?.try_lock().ok()?;
        let look = files::read_text(&path, files::KILOBYTE).ok();
        fs::remove_file(path).ok().and(look)
    }

    /// Call it at least once a frame.
    pub(super) fn has_passed(&mut self, now: f64) -> bool {
        self.frames += u32::from(std::mem::replace(&mut self.span[1], now) != now);
        self.frames >= FRAMES
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        // Windows cannot always remove a file that is open.
        self.file = None;
        let has_hung = self.frames < FRAMES && self.span[1] - self.span[0] > PATIENCE;
        if !has_hung && !std::thread::panicking() {
            _ = fs::remove_file(&self.path);
        }
    }
}

fn path(folders: &Folders) -> Option<PathBuf> {
    folders.data.as_ref().map(|data| data.join("look-on-trial"))
}
