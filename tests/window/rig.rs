//! A private X server with a window manager, and the real binary on it.

use std::{
    ffi::OsString,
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

    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the program ends", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }

    #[track_caller]
    pub fn ends_well(mut self) {
        assert_eq!(self.exit_code(), Some(0));
    }

    /// In hundredths of a second.
    pub fn processor_time(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
        status.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    pub fn resident_megabytes(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap();
        status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1).unwrap().parse::<u64>().unwrap() / 1024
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

fn one_at_a_time() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Desktop {
    pub home: Folder,
    /// For the game and every other program on this desktop.
    environment: Vec<(&'static str, OsString)>,
    /// As ImageMagick writes a rectangle.
    middle: String,
    servers: Vec<Process>,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        Self::of_size(800, 450)
    }

    pub fn of_size(width: u32, height: u32) -> Self {
        let turn = one_at_a_time();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", &format!("{width}x{height}x24"), "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut xvfb = Process(xvfb.spawn().expect("these tests need Xvfb: scripts/test installs it"));
        let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let home = Folder::with("short.toml", SHORT_GAME);
        let middle = format!("400x250+{}+{}", width / 2 - 200, height / 2 - 105);
        let mut desktop = Self { home, environment: Vec::new(), middle, servers: vec![xvfb], _turn: turn };
        desktop.set(&[("DISPLAY", &format!(":{number}")), ("RUST_LOG", "error,halation=info")]);
        // Nothing may reach the sound server or the bus of whoever runs the tests.
        let (folder, bus) = (desktop.home.path().to_string_lossy().into_owned(), desktop.bus_address());
        desktop.set(&[("HOME", &folder), ("XDG_RUNTIME_DIR", &folder), ("DBUS_SESSION_BUS_ADDRESS", &bus)]);
        desktop.set(&[("DBUS_SYSTEM_BUS_ADDRESS", &bus), ("PULSE_SERVER", "unix:pulse/native")]);

        let mut openbox = desktop.command("openbox --startup");
        desktop.servers.insert(
            0,
            Process(openbox.arg("touch ready").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()),
        );
        eventually("the window manager is up", || desktop.home.path().join("ready").exists());
        desktop
    }

    pub fn set(&mut self, variables: &[(&'static str, &str)]) {
        self.environment.extend(variables.iter().map(|&(name, value)| (name, value.into())));
    }

    pub fn bus_address(&self) -> String {
        format!("unix:abstract={}", self.home.path().display()).replace(' ', "-")
    }

    /// Starts the game.
    pub fn spawn(&self, arguments: &str) -> Process {
        let (mut command, log) = (self.home.command(arguments), File::create(self.home.path().join("log")).unwrap());
        Process(command.envs(self.environment.clone()).stderr(log).spawn().unwrap())
    }

    /// Starts the game, and waits for its first picture.
    pub fn start(&self, arguments: &str) -> Process {
        eventually("the screen is clear", || self.light() == [0.0; 3]);
        let game = self.spawn(arguments);
        self.wait_for_title("Halation");
        eventually("something is drawn", || self.log().contains("drawing with") && self.light()[1] > 0.5);
        game
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&self.home.read("log")).into()
    }

    /// What follows these words on the last line of the log that has them.
    pub fn last_logged(&self, words: &str) -> String {
        self.log().rsplit_once(words).and_then(|(_, rest)| rest.lines().next()).unwrap_or_default().into()
    }

    #[track_caller]
    pub fn wait_for_screen(&self, name: &str) {
        eventually(&format!("the screen is {name}"), || self.last_logged("screen: ") == name);
    }

    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        command.args(words).envs(self.environment.clone()).current_dir(self.home.path());
        command
    }

    pub fn serve(&self, line: &str) -> Process {
        Process(self.command(line).stderr(Stdio::null()).spawn().expect("scripts/test installs this program"))
    }

    pub fn run(&self, line: &str) -> Vec<u8> {
        self.command(line).output().unwrap().stdout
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
        let middle = image::load_from_memory(&self.run(&format!("import -window root -crop {} png24:-", self.middle)));
        let middle = middle.unwrap().into_rgb8();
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
        let mut errors = crate::common::validation_errors(&log);
        if self.home.path().join("fault").exists() {
            // This is how wgpu words a swapchain that a test has made fail.
            errors.retain(|&line| line != "warning: starting the GPU again: Validation Error");
        }
        if self.home.path().join("libvulkan.so.1").exists() {
            // And this, a device that the screenshots' thread finds lost while a frame is being uploaded.
            errors.retain(|line| !line.starts_with("warning: starting the GPU again: Failed to get mapped range"));
        }
        assert!(std::thread::panicking() || !log.contains("panicked") && errors.is_empty());
    }
}
