//! The real binary in a folder of its own, which is also its home.

use std::{fs, path::Path, process::Command};

use assert_cmd::assert::OutputAssertExt;
use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self(tempfile::Builder::new().prefix("a folder ").tempdir().unwrap());
        folder.write(name, contents);
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }

    /// With no display, and its settings and data inside the folder.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_halation"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command.env("XDG_CONFIG_HOME", self.path().join("config")).env("XDG_DATA_HOME", self.path().join("data"));
        command
    }

    /// Returns stdout.
    #[track_caller]
    pub fn succeeds(&self, arguments: &str) -> String {
        String::from_utf8_lossy(&self.command(arguments).assert().success().get_output().stdout).into()
    }

    /// Runs under a shell's `ulimit` commands, and returns stderr.
    #[track_caller]
    pub fn fails_within(&self, limits: &str, arguments: &str) -> String {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{limits}; exec \"$0\" {arguments}"), env!("CARGO_BIN_EXE_halation")]);
        String::from_utf8_lossy(&shell.current_dir(self.path()).assert().code(1).get_output().stderr).into()
    }

    /// Returns stderr.
    #[track_caller]
    pub fn fails(&self, status: i32, arguments: &str) -> String {
        String::from_utf8_lossy(&self.command(arguments).assert().code(status).get_output().stderr).into()
    }
}
