//! A private X server with a window manager, and the real binary on it.

use std::{
    fs::File,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread::sleep,
    time::{Duration, Instant},
};

use crate::common::{SHORT_GAME, cli::Folder};

/// Ends its process when it is dropped.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, name: &str) {
        assert!(Command::new("kill").args([name, &self.0.id().to_string()]).status().unwrap().success());
    }

    pub fn ends_well(mut self) {
        eventually("the program ends", || self.0.try_wait().unwrap().is_some());
        assert!(self.0.wait().unwrap().success());
    }

    /// In hundredths of a second.
    pub fn processor_time(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
        status.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked nicely, a server removes its socket. Only then is it made to go.
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            _ = Command::new("kill").arg(self.0.id().to_string()).status();
            sleep(Duration::from_millis(100));
        }
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Waits on a condition, never on a guess at the machine's speed.
#[track_caller]
pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let give_up = Instant::now() + Duration::from_secs(60);
    while !is_so() {
        assert!(Instant::now() < give_up, "gave up waiting until {what}");
        sleep(Duration::from_millis(30));
    }
}

pub fn one_at_a_time() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Desktop {
    pub home: Folder,
    pub environment: Vec<(&'static str, &'static str)>,
    display: String,
    _servers: Vec<Process>,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        let turn = one_at_a_time();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "800x450x24", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut xvfb = Process(xvfb.spawn().expect("these tests need Xvfb: scripts/test installs it"));
        let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (home, display) = (Folder::with("short.toml", SHORT_GAME), format!(":{number}"));

        let mut openbox = Command::new("openbox");
        openbox
            .args(["--startup", "touch ready"])
            .env("DISPLAY", &display)
            .env("HOME", home.path())
            .current_dir(home.path());
        let openbox = Process(openbox.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        eventually("the window manager is up", || home.path().join("ready").exists());
        Self { home, environment: Vec::new(), display, _servers: vec![openbox, xvfb], _turn: turn }
    }

    /// Starts the game, and waits for its first picture.
    pub fn start(&self, arguments: &str) -> Process {
        eventually("the screen is clear", || self.light() == [0.0; 3]);
        let mut command = self.home.command(arguments);
        command
            .env("DISPLAY", &self.display)
            .env("RUST_LOG", "error,halation=info")
            .envs(self.environment.iter().copied());
        let game = Process(command.stderr(File::create(self.home.path().join("log")).unwrap()).spawn().unwrap());
        self.wait_for_title("Halation");
        eventually("something is drawn", || self.log().contains("drawing with") && self.light()[1] > 0.5);
        game
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&self.home.read("log")).into()
    }

    pub fn run(&self, command: &str) -> Vec<u8> {
        let mut words = command.split(' ');
        Command::new(words.next().unwrap()).args(words).env("DISPLAY", &self.display).output().unwrap().stdout
    }

    /// Real key presses, by xdotool's names.
    pub fn keys(&self, keys: &str) {
        self.run(&format!("xdotool key --delay 40 {keys}"));
    }

    pub fn ask(&self, question: &str) -> String {
        String::from_utf8_lossy(&self.run(&format!("xdotool getactivewindow {question}"))).trim().into()
    }

    pub fn title(&self) -> String {
        self.ask("getwindowname")
    }

    #[track_caller]
    pub fn wait_for_title(&self, ending: &str) {
        eventually(&format!("the title ends in {ending}"), || self.title().ends_with(ending));
    }

    pub fn screenshot(&self) -> image::RgbImage {
        image::load_from_memory(&self.run("import -window root png24:-")).unwrap().into_rgb8()
    }

    /// The mean of each channel in the middle of the screen, away from any window's frame.
    pub fn light(&self) -> [f64; 3] {
        let middle = image::imageops::crop_imm(&self.screenshot(), 200, 120, 400, 250).to_image();
        [0, 1, 2].map(|channel| middle.pixels().map(|pixel| f64::from(pixel[channel])).sum::<f64>() / 1e5)
    }

    /// In a short game: fires until something is hit.
    pub fn score(&self) {
        eventually("a rock is hit", || {
            self.keys("space");
            !self.title().contains("Score: 0 ")
        });
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        let log = std::fs::read_to_string(self.home.path().join("log")).unwrap_or_default();
        eprintln!("{log}");
        assert!(
            std::thread::panicking() || !log.contains("panicked") && crate::common::validation_errors(&log).is_empty()
        );
    }
}
