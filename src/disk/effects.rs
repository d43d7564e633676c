//! Reads an effect: a built-in one, a folder or a single file, with the pictures that it names.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, Weak},
};

use anyhow::{Context, Result, bail, ensure};

use super::{Inputs, files, folders::entries};
use crate::tube::{BuiltInEffect, EffectFile, Image, ShaderError, Stage};

/// Eight times the longest built-in file. At twice this, a chain of `&&` can take the driver over 2 GB to compile.
const SHADER_LIMIT: u64 = 64 * files::KILOBYTE;
const PICTURE_LIMIT: u64 = 64 * files::MEGABYTE;
const PICTURE_ENDINGS: [&str; 3] = ["png", "jpg", "jpeg"];

/// Files by their names in a folder, as they were read.
pub(super) type Copies = Vec<(String, Arc<[u8]>)>;

/// Where an effect is.
#[derive(Clone)]
pub(super) enum Place {
    BuiltIn(&'static BuiltInEffect),
    Folder(PathBuf),
    File(PathBuf),
}

impl Place {
    /// What is really there comes before a built-in effect of that name.
    pub(super) fn find(name: &str, from: &Path, inputs: &mut Inputs) -> Result<Self> {
        let path = from.join(name);
        inputs.note(&path);
        match BuiltInEffect::named(name) {
            Ok(built_in) if !entries(&path).iter().any(|it| stage_of(it).is_some()) => Ok(Self::BuiltIn(built_in)),
            _ if path.is_dir() => Ok(Self::Folder(path)),
            _ if !path.exists()
                && let Some(ending) = ["wgsl", "glsl"].into_iter().find(|it| path.with_extension(it).exists()) =>
            {
                bail!("{}: no such effect\nhelp: did you mean `{name}.{ending}`?", path.display())
            }
            Err(unknown) if !path.exists() && Path::new(name).file_stem() == Some(name.as_ref()) => Err(unknown),
            _ if !path.exists() => bail!("{}: no such effect", path.display()),
            _ => Ok(Self::File(path)),
        }
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::BuiltIn(built_in) => built_in.name.into(),
            Self::Folder(folder) => files::name_of_folder(folder),
            Self::File(path) => files::stem(path),
        }
    }
}

pub(super) struct Reader<'a> {
    pub inputs: &'a mut Inputs,
    /// The folder of the look that asked for the effect, if one did. No picture comes from outside it.
    pub look_folder: Option<&'a Path>,
    pub copies: Copies,
    pub warnings: &'a mut Vec<String>,
}

impl Reader<'_> {
    /// `taken` are files of a folder that are effects of their own.
    pub(super) fn read(&mut self, place: &Place, taken: &[&Path]) -> Result<Vec<EffectFile>> {
        match place {
            Place::BuiltIn(built_in) => Ok(vec![read_built_in(built_in)?]),
            Place::File(path) => {
                let text = read_shader(path, self.inputs)?;
                Ok(vec![self.prepare(path, &text, stage_of_lone_file(path, &text)?)?])
            }
            Place::Folder(folder) => {
                self.inputs.note(folder);
                let paths = entries(folder).into_iter().filter(|path| !taken.iter().any(|it| files::is_same(it, path)));
                let mut shaders: Vec<_> = paths.filter_map(|path| Some((stage_of(&path)?, path))).collect();
                shaders.sort_by_key(|(stage, _)| *stage as u8);
                let read = |(stage, path): (Stage, PathBuf)| {
                    let text = read_shader(&path, self.inputs)?;
                    self.prepare(&path, &text, stage)
                };
                shaders.into_iter().map(read).collect()
            }
        }
    }

    fn prepare(&mut self, path: &Path, text: &str, stage: Stage) -> Result<EffectFile> {
        let others = Stage::found_in(text).into_iter().filter(|other| *other != stage && stage != Stage::Glsl);
        self.warnings.extend(others.filter_map(|other| Stage::FILES.iter().find(|it| it.1 == other)).map(
            |(name, _)| {
                format!(
                    "{}: it has a function of another stage, which is not used\nhelp: move that to {name}",
                    path.display()
                )
            },
        ));
        let in_folder = Stage::FILES.iter().find(|it| it.1 == stage).map(|it| it.0.into());
        self.copies.push((in_folder.unwrap_or(format!("{}.glsl", files::stem(path))), text.as_bytes().into()));
        EffectFile::new(&path.display().to_string(), text, stage, |name| self.picture(files::folder_of(path), name))
    }

    fn picture(&mut self, folder: &Path, name: &str) -> Result<Arc<Image>> {
        let folder = &files::or_here(folder);
        self.inputs.note(folder);
        let mut found = entries(folder);
        found.retain(|path| is_picture(path) && files::stem(path).eq_ignore_ascii_case(name));
        let path = match &found[..] {
            [path] => path,
            [] => bail!("there is no picture called `{name}`\nhelp: put {name}.png or {name}.jpg beside this file"),
            [a, b, ..] => bail!("`{name}` could be {} or {}\nhelp: keep only one", a.display(), b.display()),
        };
        self.inputs.note(path);
        let real = path.canonicalize().with_context(|| format!("{}: cannot read it", path.display()))?;
        let bound = files::or_here(self.look_folder.unwrap_or(folder));
        ensure!(
            real.starts_with(bound.canonicalize()?) && real.is_file(),
            "{} is not a file inside {}\nhelp: a look or an effect reads pictures only from its own folder, so copy it there",
            real.display(),
            bound.display()
        );
        let bytes = files::read_bytes(path, PICTURE_LIMIT)?;
        let image = decoded(&bytes).with_context(|| path.display().to_string())?;
        self.copies.push((format!("{name}.{}", files::ending(path)), bytes.into()));
        Ok(image)
    }
}

pub(super) fn read_shader(path: &Path, inputs: &mut Inputs) -> Result<String> {
    inputs.note(path);
    let text = match path.is_file() {
        true => files::read_text(path, SHADER_LIMIT).map_err(|error| format!("{error:#}")),
        false => Err(format!("{}: it is not an ordinary file", path.display())),
    };
    text.map_err(|message| ShaderError { file: path.display().to_string(), message }.into())
}

/// Whether a file of this name could be part of a look, or be meant as one.
pub(super) fn may_belong(path: &Path) -> bool {
    is_picture(path) || ["wgsl", "glsl", "toml", "txt"].contains(&files::ending(path).as_str())
}

pub(super) fn stage_of(path: &Path) -> Option<Stage> {
    Stage::of_file(&path.file_name()?.to_string_lossy())
}

fn is_picture(path: &Path) -> bool {
    PICTURE_ENDINGS.contains(&files::ending(path).as_str())
}

/// By its name if that says, and otherwise by its functions.
fn stage_of_lone_file(path: &Path, text: &str) -> Result<Stage> {
    match (stage_of(path), &Stage::found_in(text)[..]) {
        (Some(stage), _) | (None, &[stage]) => Ok(stage),
        _ if files::ending(path) != "wgsl" => {
            bail!("{}: an effect is a .wgsl file, a .glsl file or a folder", path.display())
        }
        // Checking it as an effect says what is wrong with it.
        (None, []) => Ok(Stage::Light),
        (None, _) => {
            let file = path.display().to_string();
            let message = format!(
                "{file}: it has functions for more than one stage\n\
                 help: make a folder of it, with a stroke.wgsl, an effect.wgsl or a finish.wgsl for each"
            );
            Err(ShaderError { file, message }.into())
        }
    }
}

fn read_built_in(effect: &BuiltInEffect) -> Result<EffectFile> {
    let picture = |name: &str| {
        let found = effect.files.iter().find(|file| files::stem(file.0.as_ref()) == name);
        decoded(found.context("it is not built in")?.1)
    };
    let name = effect.files[0].0;
    EffectFile::new(&format!("{}/{name}", effect.name), effect.text(), Stage::of_file(name).context(name)?, picture)
}

/// A picture that a style still has is not decoded again, nor sent to the GPU again, when a shader is saved.
fn decoded(bytes: &[u8]) -> Result<Arc<Image>> {
    static IN_USE: Mutex<Vec<(u64, Weak<Image>)>> = Mutex::new(Vec::new());
    let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    in_use.retain(|(_, image)| image.strong_count() > 0);
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes);
    if let Some(image) = in_use.iter().find(|it| it.0 == hash).and_then(|it| it.1.upgrade()) {
        return Ok(image);
    }
    let image = Arc::new(Image::decode(bytes)?);
    in_use.push((hash, Arc::downgrade(&image)));
    Ok(image)
}
