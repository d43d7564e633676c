//! Writing a file so that it is either whole or untouched.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

use super::{Scratch, folder_of};

/// As in Linux.
const MOST_LINKS: usize = 40;

/// Has `fill` make the contents, then puts them in place. A symbolic link stays one, and permissions are kept.
pub(crate) fn write(path: &Path, fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
    let attempt = || -> Result<()> {
        let target = follow_links(path)?;
        ensure!(target.is_file() || !target.exists(), "it is not an ordinary file");
        // Filling can take minutes. A file with no name leaves nothing behind if the program is killed meanwhile.
        let mut contents = BufWriter::new(tempfile::tempfile_in(folder_of(&target))?);
        fill(&mut contents)?;
        Ok(put_in_place(contents.into_inner()?, &target)?)
    };
    attempt().with_context(|| format!("{}: cannot write it", path.display()))
}

pub fn write_bytes(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    write(path, |file| Ok(file.write_all(bytes.as_ref())?))
}

/// Refuses an output that is one of the inputs, under whatever name.
pub(crate) fn ensure_not_an_input(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
    // Comparing opens both, and opening a pipe would wait.
    let is_same = |input: &Path| input.is_file() && same_file::is_same_file(input, output).unwrap_or(false);
    if let Some(input) = inputs.into_iter().find(|input| output.is_file() && is_same(input.as_ref())) {
        let (output, input) = (output.display(), input.as_ref().display());
        bail!("{output}: writing it would destroy the input {input}\nhelp: give the output another name");
    }
    Ok(())
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    bail!("its links go round in a circle")
}

fn put_in_place(mut contents: File, target: &Path) -> io::Result<()> {
    let scratch = Scratch::new(folder_of(target))?;
    let path = scratch.path().join("draft");
    let mut draft = File::create(&path)?;
    if let Ok(old) = fs::metadata(target) {
        // Only root can give a file away, and some file systems have no permissions.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            _ = fchown(&draft, None, Some(old.gid())).and(fchown(&draft, Some(old.uid()), None));
        }
        _ = draft.set_permissions(old.permissions());
    }
    contents.rewind()?;
    io::copy(&mut contents, &mut draft)?;
    draft.sync_all()?;
    fs::rename(path, target)
}
