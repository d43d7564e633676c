//! Finds each shader file, and joins them into the three passes.

use std::{path::PathBuf, sync::LazyLock};

use anyhow::{Result, ensure};

use super::{
    joined::{Contract, File, Joined, ShaderError, with_stack_for},
    parameters::Parameter,
};
use crate::files;

/// Five times the longest built-in file. At twice this, a chain of `&&` can take the driver over 2 GB to compile.
const SIZE_LIMIT: u64 = 64 * files::KILOBYTE;

macro_rules! embed {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../shaders/", $name)))),+] };
}

/// Each replaceable file's name and built-in text.
pub const BUILT_IN_SHADERS: [(&str, &str); 7] =
    embed!("parameters.wgsl", "common.wgsl", "phosphor.wgsl", "beam.wgsl", "glass.wgsl", "screen.wgsl", "effect.wgsl");

/// Each pass's files, as indices into [`BUILT_IN_SHADERS`].
const FILES: [&[usize]; 3] = [&[0, 1, 2, 3], &[0, 1, 2, 4], &[0, 1, 2, 5, 6]];

const CONTRACTS: [Contract; 3] = [
    Contract { entry_points: &["fade_vertex", "fade", "stroke_vertex", "trail_vertex", "stroke", "wipe"], textures: 0 },
    Contract {
        entry_points: &[
            "gather_vertex",
            "gather",
            "shrink_vertex",
            "shrink",
            "spread_vertex",
            "spread",
            "spread_finest",
            "ring_vertex",
            "ring",
        ],
        textures: 4,
    },
    Contract { entry_points: &["screen_vertex", "screen"], textures: 4 },
];

/// The checked source of the beam, glass and screen passes.
#[derive(Clone)]
pub struct Shaders {
    pub(super) passes: [Joined; 3],
}

impl Shaders {
    /// Whether any file differs from the built-in one.
    pub fn are_custom(&self) -> bool {
        self.passes.iter().flat_map(|pass| &pass.files).any(|file| file.is_users)
    }

    /// Each file comes from the first of `folders` that has it, or else is built in.
    pub(super) fn load(folders: &[PathBuf]) -> Result<(Self, Vec<Parameter>)> {
        // Checking them at each change of look would take a third of a frame.
        static BUILT_IN: LazyLock<(Shaders, Vec<Parameter>)> =
            LazyLock::new(|| Shaders::join(&BUILT_IN_SHADERS.map(built_in_file)).expect("built-in shaders are sound"));
        if folders.is_empty() {
            return Ok(BUILT_IN.clone());
        }
        for folder in folders {
            ensure!(folder.is_dir(), "{}: no such folder of shaders", folder.display());
        }
        let found = BUILT_IN_SHADERS.map(|shader| find(built_in_file(shader), folders));
        let found = found.into_iter().collect::<Result<Vec<_>>>()?;
        with_stack_for(&found, || Self::join(&found))
    }

    fn join(files: &[File]) -> Result<(Self, Vec<Parameter>)> {
        let mut parameters = Vec::new();
        let mut passes = FILES.map(|indices| Joined::new(indices.iter().map(|&index| files[index].clone()).collect()));
        for (index, (joined, contract)) in passes.iter_mut().zip(&CONTRACTS).enumerate() {
            let module = joined.parse()?;
            joined.check(&module, contract)?;
            let structs = [("Tube", 0), ("Knobs", index + 1)];
            for (name, block) in structs.into_iter().skip(usize::from(index > 0)) {
                let declared = Parameter::reflect(&module, name, block, &parameters);
                parameters.extend(declared.map_err(|(member, problem)| {
                    joined.error([joined.find_member(name, &member)], format_args!("`{member}` {problem}"))
                })?);
            }
        }
        let mut shaders = Self { passes };
        if !shaders.are_custom() {
            shaders.passes[2].text += concat!(include_str!("survey.wgsl"), include_str!("tiles.wgsl"));
        }
        Ok((shaders, parameters))
    }
}

fn built_in_file((name, text): (&str, &str)) -> File {
    File { name: name.into(), text: text.to_owned() + "\n", is_users: false }
}

fn find(built_in: File, folders: &[PathBuf]) -> Result<File> {
    let Some(path) = folders.iter().map(|folder| folder.join(&built_in.name)).find(|path| path.exists()) else {
        return Ok(built_in);
    };
    let text = files::read_text(&path, SIZE_LIMIT).map_err(|error| ShaderError(format!("{error:#}")))? + "\n";
    let is_users = trimmed_lines(&text).ne(trimmed_lines(&built_in.text));
    Ok(File { name: path.display().to_string(), is_users, text })
}

/// A copy that an editor has only spaced anew is still the built-in shader, and must draw the same picture.
fn trimmed_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim_ascii).filter(|line| !line.is_empty())
}
