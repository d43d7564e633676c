//! `settings.toml`.

use anyhow::Result;
use toml::Table;

use super::{
    Folders,
    document::{self, Document},
};
use crate::app::Settings;

pub struct SettingsFile {
    document: Document,
    saved: Settings,
}

impl SettingsFile {
    /// Always gives settings to play with, and says what was wrong with the file.
    pub fn open(folders: &Folders) -> (Self, Settings, Option<String>) {
        let document =
            Document { folder: folders.config.clone(), name: "settings.toml", limit: super::files::TOML_LIMIT };
        let (saved, problem) = match document.read() {
            Err(error) => (
                Settings::default(),
                Some(format!("{error:#}\nIt is kept as it is; playing with the default settings.")),
            ),
            Ok(contents) => {
                let (settings, refused) = document::salvage(&contents.table, Settings::is_valid);
                (
                    settings,
                    (!refused.is_empty()).then(|| {
                        format!("settings.toml: ignoring {}: unknown, or not a valid value", refused.join(", "))
                    }),
                )
            }
        };
        (Self { document, saved: saved.clone() }, saved, problem)
    }

    /// Writes only what has changed here, so that what another copy or an editor changed stays.
    pub fn save(&mut self, settings: &Settings) -> Result<()> {
        if *settings == self.saved {
            return Ok(());
        }
        let (before, now) = (Table::try_from(&self.saved)?, Table::try_from(settings)?);
        let before = document::leaves(&before);
        self.document.update(|contents, editor| {
            // A new file gets every key, so that there is something to edit.
            let is_new = contents.table.is_empty();
            for (path, value) in document::leaves(&now).into_iter().filter(|leaf| is_new || !before.contains(leaf)) {
                document::edit(editor, &path, value)?;
            }
            Ok(())
        })?;
        self.saved = settings.clone();
        Ok(())
    }
}
