//! Reads all the shaders that a recipe leads to: replacements for the tube's own, and the effects in their order.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{
    Inputs,
    effects::{Copies, Place, Reader, read_shader, stage_of},
    files,
    folders::entries,
    looks::LOOK_FILE,
};
use crate::tube::{Asker, BUILT_IN_SHADERS, Effect, MOST_EFFECTS, Replacement, Stage, is_only_spaced_anew};

/// What has been asked for.
#[derive(Default)]
pub(super) struct Wanted<'a> {
    /// The folder of `--shaders`, which comes before the look's.
    pub flagged_shaders: Option<&'a Path>,
    pub looks_shaders: Option<PathBuf>,
    pub look_folder: Option<&'a Path>,
    pub effects: Vec<(Place, Asker)>,
}

#[derive(Default)]
pub(super) struct Stacked {
    pub replacements: Vec<Replacement>,
    pub effects: Vec<Effect>,
    /// For a look that is saved: what its `effects` lists, and the effects' files.
    pub listed: Vec<String>,
    pub copies: Copies,
    /// Of files that seem meant to be used, and are not.
    pub warnings: Vec<String>,
}

impl Wanted<'_> {
    pub(super) fn read(mut self, inputs: &mut Inputs) -> Result<Stacked> {
        let folders: Vec<_> =
            self.flagged_shaders.map(PathBuf::from).into_iter().chain(self.looks_shaders.clone()).collect();
        for folder in &folders {
            inputs.note(folder);
            ensure!(folder.is_dir(), "{}: no such folder of shaders", folder.display());
        }
        let mut stacked = Stacked { replacements: read_replacements(&folders, inputs)?, ..Stacked::default() };
        let lone_files = self
            .effects
            .iter()
            .filter_map(|(it, _)| if let Place::File(path) = it { Some(path.clone()) } else { None });
        let lone_files: Vec<_> = lone_files.collect();
        let taken: Vec<_> = lone_files.iter().map(PathBuf::as_path).collect();
        let is_free = |path: &PathBuf| !taken.iter().any(|it| files::is_same(it, path));

        let has_effect = |folder: &&PathBuf| entries(folder).iter().any(|it| stage_of(it).is_some() && is_free(it));
        folders.iter().find(has_effect).into_iter().for_each(|folder| self.add_effect_of(folder));
        ensure!(self.effects.len() <= MOST_EFFECTS, "more effects than the limit of {MOST_EFFECTS}");
        for ((place, asker), name) in self.effects.iter().zip(self.names()) {
            let is_flagged =
                matches!(place, Place::Folder(own) if self.flagged_shaders.is_some_and(|it| files::is_same(it, own)));
            let look_folder = self.look_folder.filter(|_| *asker <= Asker::Look && !is_flagged);
            let mut reader = Reader { inputs, look_folder, copies: Vec::new(), warnings: &mut stacked.warnings };
            let files = reader.read(place, &taken)?;
            let path = match (place, asker) {
                (Place::BuiltIn(built_in), _) => built_in.name.into(),
                (_, Asker::ShaderFolder) => ".".into(),
                _ => format!("effects/{name}"),
            };
            stacked.copies.extend(reader.copies.into_iter().map(|(file, bytes)| (format!("{path}/{file}"), bytes)));
            stacked.listed.push(path);
            if let (Place::Folder(folder), Asker::Look | Asker::Flag) = (place, asker) {
                let unused = unused_files(folder, &[], is_free);
                let problem = "it has no stroke.wgsl, effect.wgsl, finish.wgsl or .glsl file";
                ensure!(!files.is_empty(), "{}", unused.first().unwrap_or(&format!("{}: {problem}", folder.display())));
                let look = folder.join(LOOK_FILE);
                let help = "help: to use all of the folder, write --look";
                stacked.warnings.extend(if look.exists() {
                    vec![format!("{}: an effect has no use for this\n{help}", look.display())]
                } else {
                    unused
                });
            }
            stacked.effects.push(Effect { name, asker: *asker, files });
        }
        let replaceable = BUILT_IN_SHADERS.map(|it| it.0);
        stacked.warnings.extend(folders.iter().flat_map(|folder| unused_files(folder, &replaceable, is_free)));
        stacked.warnings.extend(self.flagged_shaders.into_iter().flat_map(|folder| unused_edits(folder, inputs)));
        Ok(stacked)
    }

    /// The effect in the folder of shaders comes first, unless it is listed.
    fn add_effect_of(&mut self, folder: &Path) {
        let is_it = |place: &Place| matches!(place, Place::Folder(listed) if files::is_same(listed, folder));
        match self.effects.iter_mut().find(|(place, _)| is_it(place)) {
            Some((_, asker)) => *asker = Asker::ShaderFolder,
            None => self.effects.insert(0, (Place::Folder(folder.into()), Asker::ShaderFolder)),
        }
    }

    /// A name that is taken gets a number. The folder of shaders chooses last, so renaming it renames no other effect.
    fn names(&self) -> Vec<String> {
        let (mut names, mut order) = (vec![String::new(); self.effects.len()], Vec::from_iter(0..self.effects.len()));
        order.sort_by_key(|&index| self.effects[index].1 == Asker::ShaderFolder);
        for index in order {
            let mut choices = files::numbered(self.effects[index].0.name());
            names[index] =
                choices.find(|name| !names.iter().any(|it| it.eq_ignore_ascii_case(name))).unwrap_or_default();
        }
        names
    }
}

/// Each file comes from the first of `folders` that has it.
fn read_replacements(folders: &[PathBuf], inputs: &mut Inputs) -> Result<Vec<Replacement>> {
    let read = |(replaces, _)| {
        let path = folders.iter().map(|folder| folder.join(replaces)).find(|path| path.exists())?;
        Some(read_shader(&path, inputs).map(|text| Replacement { replaces, name: path.display().to_string(), text }))
    };
    BUILT_IN_SHADERS.into_iter().filter_map(read).collect()
}

fn unused_files(folder: &Path, replaceable: &[&'static str], is_free: impl Fn(&PathBuf) -> bool) -> Vec<String> {
    let known = || Stage::FILES.iter().map(|it| it.0).chain(replaceable.iter().copied());
    let warning = |path: PathBuf| {
        let name = path.file_name()?.to_string_lossy().into_owned();
        let is_used = stage_of(&path).is_some() || known().any(|it| files::is_same(&folder.join(it), &path));
        let is_shader = [".wgsl", ".wgsl.txt", ".glsl.txt"].iter().any(|it| name.to_lowercase().ends_with(it));
        let help = || match name.strip_suffix(".txt") {
            Some(meant) => format!("help: rename it to {meant}"),
            None => match known().find(|it| strsim::damerau_levenshtein(it, &name.to_lowercase()) <= 2) {
                Some(near) => format!("help: did you mean `{near}`?"),
                None => how_to_use(&path, &name),
            },
        };
        (is_shader && !is_used)
            .then(|| format!("{}: this is not used, because of its name\n{}", path.display(), help()))
    };
    entries(folder).into_iter().filter(is_free).filter_map(warning).collect()
}

/// It suggests the name of the file's own stage, unless another file has that.
fn how_to_use(path: &Path, name: &str) -> String {
    let stages = Stage::found_in(&read_shader(path, &mut Inputs::default()).unwrap_or_default());
    let meant = Stage::FILES.iter().find(|it| stages.contains(&it.1)).map_or("effect.wgsl", |it| it.0);
    let rename = (!path.with_file_name(meant).exists()).then(|| format!("rename it to {meant}, or "));
    format!("help: {}list it in {LOOK_FILE}: `effects = [{name:?}]`", rename.unwrap_or_default())
}

/// The studio's `builtin` holds copies to start from, and a newcomer will edit them where they are.
fn unused_edits(folder: &Path, inputs: &mut Inputs) -> Vec<String> {
    let warning = |(name, built_in): (&str, &str)| {
        let path = folder.join("builtin").join(name);
        let copy = read_shader(&path, inputs).ok().filter(|_| !folder.join(name).exists())?;
        (!is_only_spaced_anew(&copy, built_in)).then(|| {
            format!(
                "{}: this differs from the game's own, but no file in builtin/ is used\n\
                 help: to use it, copy it up one folder. If it is only from an older release, delete it",
                path.display()
            )
        })
    };
    BUILT_IN_SHADERS.into_iter().filter_map(warning).collect()
}
