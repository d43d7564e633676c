//! The sound server and the screensaver, each a private one that comes and goes.

use std::{io::Read, process::Stdio, sync::mpsc, time::Duration};

use crate::{
    play::{recorded_ticks, start_calm},
    rig::{Desktop, Process, eventually},
};

fn start_sound_server(desktop: &Desktop) -> Process {
    let modules = "-L module-null-sink -L module-native-protocol-unix";
    let server = desktop.serve(&format!("pulseaudio -n --exit-idle-time=-1 --use-pid-file=no --realtime=no {modules}"));
    eventually("the sound server is up", || !desktop.run("pactl list short sinks").is_empty());
    server
}

#[track_caller]
fn wait_for_sound(desktop: &Desktop) {
    let mut parec = desktop.command("parec --device=null.monitor --format=s16le --channels=1 --latency-msec=50");
    let mut parec = Process(parec.stdout(Stdio::piped()).spawn().unwrap());
    let mut samples = [0_i16; 4096];
    eventually("a shot is heard", || {
        desktop.keys("space");
        parec.0.stdout.as_mut().unwrap().read_exact(bytemuck::cast_slice_mut(&mut samples)).unwrap();
        samples.iter().any(|&sample| sample > 1000)
    });
}

#[test]
fn sound_comes_goes_and_returns_with_its_device() {
    let mut desktop = Desktop::new();
    desktop.home.write("alsa.conf", "pcm.default { type pulse }");
    desktop.set(&[("ALSA_CONFIG_PATH", "alsa.conf")]);
    let game = start_calm(&desktop, "");
    eventually("the game runs in silence", || recorded_ticks(&desktop) > 0);

    let server = start_sound_server(&desktop);
    wait_for_sound(&desktop);
    server.signal("-KILL");
    drop(server);
    let server = start_sound_server(&desktop);
    wait_for_sound(&desktop);

    // Quitting does not wait for a device that has hung.
    server.signal("-STOP");
    desktop.keys("Escape Up Return");
    game.ends_well();
    assert_eq!((desktop.log().matches("without sound").count(), desktop.log().contains("ALSA lib")), (1, false));
}

struct ScreenSaver(mpsc::Sender<String>);

#[zbus::interface(name = "org.freedesktop.ScreenSaver")]
impl ScreenSaver {
    fn inhibit(&self, program: &str, _reason: &str) -> u32 {
        self.0.send(format!("off for {program}")).unwrap();
        7
    }

    fn un_inhibit(&self, cookie: u32) {
        self.0.send(format!("on again for {cookie}")).unwrap();
    }
}

#[test]
fn the_screensaver_is_off_only_during_play_and_may_go_away() {
    let desktop = Desktop::new();
    let _bus = desktop.serve(&format!("dbus-daemon --session --address={}", desktop.bus_address()));
    let bus = || zbus::connection::Builder::address(desktop.bus_address().as_str());
    eventually("the bus is up", || zbus::block_on(bus().build()).is_ok());
    let (report, calls) = mpsc::channel();
    let start_screensaver = || {
        let bus = bus().serve_at("/org/freedesktop/ScreenSaver", ScreenSaver(report.clone()));
        zbus::block_on(bus.name("org.freedesktop.ScreenSaver").build()).unwrap()
    };
    let next_call = || calls.recv_timeout(Duration::from_secs(60)).unwrap();

    let screensaver = start_screensaver();
    let _game = start_calm(&desktop, "--mute");
    assert_eq!(next_call(), "off for halation");
    desktop.keys("Escape");
    assert_eq!(next_call(), "on again for 7");
    desktop.keys("Return");
    assert_eq!(next_call(), "off for halation");

    eventually("the game has its answer", || desktop.last_logged("keeping awake: ") == "true");
    zbus::block_on(screensaver.close()).unwrap();
    desktop.keys("Escape");
    eventually("the game has let go", || desktop.last_logged("keeping awake: ") == "false");
    let _screensaver = start_screensaver();
    desktop.keys("Return");
    assert_eq!(next_call(), "off for halation");
}
