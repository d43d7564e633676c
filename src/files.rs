//! Bounded reads and atomic writes.

use std::{
    fs::File,
    io::{BufWriter, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};

pub const KILOBYTE: u64 = 1 << 10;
pub const MEGABYTE: u64 = 1 << 20;

/// Reads a whole file of at most `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .with_context(|| format!("{}: cannot read it", path.display()))?;
    let (unit, name) = if limit < MEGABYTE { (KILOBYTE, "KB") } else { (MEGABYTE, "MB") };
    ensure!(bytes.len() as u64 <= limit, "{}: larger than the limit of {} {name}", path.display(), limit / unit);
    Ok(bytes)
}

/// Reads a UTF-8 file of at most `limit` bytes, without its byte order mark and with `\n` for every line end.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    let mut text =
        String::from_utf8(read_bytes(path, limit)?).ok().filter(|text| !text.contains('\0')).with_context(|| {
            format!("{}: not UTF-8 text\nhelp: if it was saved as UTF-16 or ANSI, save it as UTF-8", path.display())
        })?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

/// Has `fill` make the file under a temporary name, then renames it: `path` is whole or untouched.
pub fn replace(path: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let attempt = || -> Result<()> {
        // A folder rather than a temporary file, so that the result gets the usual permissions.
        let folder = tempfile::Builder::new().prefix(".halation-").tempdir_in(folder_of(path))?;
        let draft = folder.path().join("draft");
        fill(&draft)?;
        File::options().write(true).open(&draft)?.sync_all()?;
        Ok(std::fs::rename(&draft, path)?)
    };
    attempt().with_context(|| format!("{}: cannot write it", path.display()))
}

/// [`replace`] for contents that are streamed.
pub fn write(path: &Path, fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
    replace(path, |draft| {
        let mut file = BufWriter::new(File::create(draft)?);
        fill(&mut file)?;
        file.into_inner()?;
        Ok(())
    })
}

/// [`replace`] for a text.
pub fn write_text(path: &Path, text: &str) -> Result<()> {
    replace(path, |draft| Ok(std::fs::write(draft, text)?))
}

/// The folder that paths inside the file are relative to.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// The file's ending in lower case, or nothing.
pub fn ending(path: &Path) -> String {
    let ending = path.extension().unwrap_or_default();
    ending.to_string_lossy().to_lowercase()
}

/// The file's name without folder and ending.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}
