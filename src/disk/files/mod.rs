//! Bounded reads and atomic writes.

mod scratch;
mod writing;

use std::{
    fs::File,
    hash::Hasher,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
pub(crate) use scratch::Scratch;
pub use writing::write_bytes;
pub(crate) use writing::{ensure_not_an_input, write};

pub(crate) const KILOBYTE: u64 = 1 << 10;
pub(crate) const MEGABYTE: u64 = 1 << 20;
/// The largest rules, look or settings file.
pub(crate) const TOML_LIMIT: u64 = MEGABYTE;

/// Reads a whole file of at most `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut read = |file: File| match file.metadata()?.len() {
        size if size > limit => Ok(size),
        // A pipe or a device does not tell its size.
        _ => file.take(limit + 1).read_to_end(&mut bytes).map(|size| size as u64),
    };
    let size = File::open(path).and_then(&mut read).with_context(|| format!("{}: cannot read it", path.display()))?;
    let (unit, name) = if limit < MEGABYTE { (KILOBYTE, "KB") } else { (MEGABYTE, "MB") };
    ensure!(size <= limit, "{}: larger than the limit of {} {name}", path.display(), limit / unit);
    Ok(bytes)
}

/// Reads a UTF-8 file of at most `limit` bytes, without its byte order mark and with `\n` for every line end.
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String> {
    let mut text =
        String::from_utf8(read_bytes(path, limit)?).ok().filter(|text| !text.contains('\0')).with_context(|| {
            format!("{}: not UTF-8 text\nhelp: if it was saved as UTF-16 or ANSI, save it as UTF-8", path.display())
        })?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

/// The folder that paths inside the file are relative to.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// The file's ending in lower case, or nothing.
pub(crate) fn ending(path: &Path) -> String {
    let ending = path.extension().unwrap_or_default();
    ending.to_string_lossy().to_lowercase()
}

/// The file's name without folder and ending.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The name that a folder has, even if the path is `.` or ends in `..`.
pub(crate) fn name_of_folder(folder: &Path) -> String {
    let real = folder.canonicalize().unwrap_or_default();
    folder.file_name().or(real.file_name()).unwrap_or_default().to_string_lossy().into()
}

/// The folder of a bare file name is empty, which the system does not take for the current one.
pub(crate) fn or_here(folder: &Path) -> PathBuf {
    if folder.as_os_str().is_empty() { ".".into() } else { folder.into() }
}

/// Without any `.` or last slash, for messages.
pub(crate) fn tidied(path: &Path) -> PathBuf {
    path.components().collect()
}

pub(crate) fn is_same(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// The name, and then the name with `-2`, `-3` and so on.
pub(crate) fn numbered(name: String) -> impl Iterator<Item = String> {
    (1..).map(move |number| if number == 1 { name.clone() } else { format!("{name}-{number}") })
}

/// A hash of where a file or folder is, which tells it from others of the same name.
pub(super) fn id_of(path: &Path) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(path.canonicalize().unwrap_or(path.into()).as_os_str().as_encoded_bytes());
    hasher.finish()
}
