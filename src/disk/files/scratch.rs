//! Folders for work in progress. A program that is killed cannot remove its own, so the next one does.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

const PREFIX: &str = ".halation-";
/// The system drops the lock on this file when its owner dies.
const LOCK: &str = "halation.lock";

/// It goes, with all that is in it, when this is dropped.
pub(crate) struct Scratch {
    path: PathBuf,
    lock: Option<File>,
}

impl Scratch {
    pub(crate) fn new(parent: &Path) -> io::Result<Self> {
        remove_abandoned(parent);
        let mut in_use = in_use();
        let path = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?.keep();
        in_use.push(path.clone());
        // Named only once it is held, so no other program sees it free. Not every file system has locks.
        let unnamed = path.join("locking");
        let lock = File::create(&unnamed).ok().filter(|lock| lock.try_lock().is_ok());
        let lock = lock.filter(|_| fs::rename(&unnamed, path.join(LOCK)).is_ok());
        Ok(Self { path, lock })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// For a program that is interrupted. No thread can make another until `exit` has ended it.
    pub(crate) fn remove_all_and(exit: impl FnOnce()) {
        let in_use = in_use();
        in_use.iter().for_each(|path| _ = fs::remove_dir_all(path));
        exit();
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // Windows cannot always remove a folder with a file open.
        self.lock = None;
        _ = fs::remove_dir_all(&self.path);
        in_use().retain(|path| *path != self.path);
    }
}

fn in_use() -> MutexGuard<'static, Vec<PathBuf>> {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn remove_abandoned(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_free = || File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok());
        if entry.file_name().to_string_lossy().starts_with(PREFIX) && is_free() {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}
