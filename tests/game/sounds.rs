//! Sound files on the oscilloscope, as far as their segments and the speaker's cues.

use std::{fs, path::Path, process::Command};

use glam::Vec2;
use halation::{
    app::DeviceRequest,
    disk::{Launch, Purpose, load_source},
    picture::{Picture, Segment},
    sound::Synth,
    source::Source,
};

use crate::common::{
    assert_near,
    cli::Folder,
    visit::{Visit, launch},
    write_sound,
};

const CENTRE: Vec2 = Vec2::new(512.0, 384.0);

fn open(path: &Path) -> Box<dyn Source> {
    load_source(path, None, &mut Default::default()).unwrap()
}

fn shown_at(source: &mut Box<dyn Source>, time: f64) -> Vec<Segment> {
    let mut picture = Picture::default();
    source.show(time, &mut picture);
    picture.segments
}

fn shown<const CHANNELS: usize>(time: f64, signal: impl Fn(&dyn Fn(f64) -> f64) -> [f64; CHANNELS]) -> Vec<Segment> {
    let folder = Folder::with("nothing", "");
    write_sound(&folder.path().join("a.wav"), 48_000, 0.5, signal);
    shown_at(&mut open(&folder.path().join("a.wav")), time)
}

/// Makes a file of another format from `a.wav`.
fn convert(folder: &Folder, name: &str) {
    let mut ffmpeg = Command::new("ffmpeg");
    assert!(ffmpeg.args(["-v", "error", "-i", "a.wav", name]).current_dir(folder.path()).status().unwrap().success());
}

fn time_where(segments: &[Segment], is_counted: impl Fn(Vec2) -> bool) -> f32 {
    segments.iter().filter(|it| is_counted(it.from.midpoint(it.to) - CENTRE)).filter_map(Segment::time).sum()
}

#[test]
fn left_is_across_right_is_upward_and_full_scale_reaches_the_top() {
    let [dot] = shown(0.3, |_| [0.5, 1.0])[..] else { panic!("a steady signal is one dot") };
    assert!(dot.is_dot() && dot.from.distance(Vec2::new(704.0, 0.0)) < 0.1, "{dot:?}");
}

#[test]
fn four_samples_a_turn_make_a_circle() {
    let circle = shown(0.3, |turn| [0.5 * turn(12_000.0).cos(), 0.5 * turn(12_000.0).sin()]);
    assert!(circle.iter().all(|it| (it.from.midpoint(it.to).distance(CENTRE) / 192.0 - 1.0).abs() < 0.02));
}

#[test]
fn the_beam_spends_equal_time_on_each_sample() {
    // A sine is in the middle half of its swing for a third of the time.
    let line = shown(0.3, |turn| [turn(60.0).sin(), 0.0]);
    assert_near(time_where(&line, |at| at.x.abs() < 192.0) / time_where(&line, |_| true), 1.0 / 3.0, 0.03);
}

#[test]
fn a_third_channel_is_brightness_and_one_alone_is_swept() {
    let half = shown(0.3, |turn| [0.5 * turn(60.0).cos(), 0.5 * turn(60.0).sin(), turn(60.0).sin()]);
    assert!(time_where(&half, |at| at.y < 0.0) > 1000.0 && time_where(&half, |at| at.y > 2.0) == 0.0);

    for time in [0.3, 0.3123] {
        let wave = shown(time, |turn| [0.5 * turn(100.0).sin()]);
        let expected = |x: f32| 384.0 - 192.0 * (x / 512.0 * std::f32::consts::TAU).sin();
        assert!(
            wave[0].from.x == 0.0 && wave.iter().all(|it| (it.to.y - expected(it.to.x)).abs() < 2.0),
            "it stands still"
        );
    }
}

#[test]
fn every_format_shows_the_same_moment_in_whatever_order_it_is_read() {
    let folder = Folder::with("nothing", "");
    // A spiral, so that each moment has its own place.
    write_sound(&folder.path().join("a.wav"), 44_100, 6.0, |turn| {
        [turn(0.02) * turn(100.0).cos(), turn(0.02) * turn(100.0).sin()]
    });
    let times = [5.5, 0.2, 0.21, 3.003, 2.9];
    let places = |name: &str| {
        let mut source = open(&folder.path().join(name));
        assert_near(source.length(), 6.0, 0.001);
        let places = times.map(|time| shown_at(&mut source, time).last().unwrap().to);
        assert_eq!(source.take_warning(), None, "{name}");
        places
    };
    for name in ["a.flac", "a.ogg", "A.MP3"] {
        convert(&folder, name);
        let distances = places(name)
            .into_iter()
            .zip(places("a.wav"))
            .map(|(own, exact)| own.distance(exact) / exact.distance(CENTRE));
        assert!(distances.clone().all(|it| it < 0.1), "{name}: {:?}", distances.collect::<Vec<_>>());
    }
}

#[test]
fn an_mp3_that_does_not_state_its_length_plays_to_its_end() {
    let folder = Folder::with("nothing", "");
    // Its loud start makes a guess from its size far too short.
    let noise_then_tone = "aevalsrc='if(lt(t,1),random(0)-0.5,0.5*sin(628*t))|0.5*cos(628*t)':d=10";
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-f", "lavfi", "-i", noise_then_tone, "-q:a", "2", "-write_xing", "0", "a.mp3"]);
    assert!(ffmpeg.current_dir(folder.path()).status().unwrap().success());
    let mut source = open(&folder.path().join("a.mp3"));
    assert_near(source.length(), 10.0, 0.01);
    assert!(shown_at(&mut source, 9.5).iter().all(|it| (it.to.distance(CENTRE) - 192.0).abs() < 10.0));
}

#[test]
fn a_bad_sound_is_refused_with_its_cause() {
    let folder = Folder::with("words.mp3", "This is not a sound.");
    write_sound(&folder.path().join("empty.wav"), 8000, 0.0, |_| [0.0; 2]);
    write_sound(&folder.path().join("slow.wav"), 10, 1.0, |_| [0.0; 2]);
    write_sound(&folder.path().join("whole.wav"), 8000, 4.0, |_| [0.1; 2]);
    let mut whole = folder.read("whole.wav");
    folder.write("cut.wav", &whole[..whole.len() / 2]);
    for (name, cause) in [
        ("words.mp3", "damaged"),
        ("empty.wav", "no samples"),
        ("slow.wav", "10 samples a second"),
        ("cut.wav", "cut off"),
    ] {
        let error = folder.fails(1, &format!("render {name} -o out.seg"));
        assert!(error.contains(name) && error.contains(cause), "{error}");
    }
    // As a program leaves it that writes to a pipe.
    [4, 40].into_iter().for_each(|at| whole[at..at + 4].fill(255));
    folder.write("piped.wav", whole);
    assert_near(open(&folder.path().join("piped.wav")).length(), 4.0, 0.02);
}

#[test]
fn a_compressed_sound_that_is_cut_off_or_has_a_hole_is_refused() {
    let folder = Folder::with("nothing", "");
    write_sound(&folder.path().join("a.wav"), 44_100, 20.0, |turn| [0.5 * turn(100.0).cos(), 0.5 * turn(133.0).sin()]);
    for ending in ["flac", "ogg", "mp3"] {
        convert(&folder, &format!("a.{ending}"));
        let whole = folder.read(&format!("a.{ending}"));
        let mut holed = whole.clone();
        holed[whole.len() / 2..][..2000].fill(0);
        for (name, bytes, cause) in [("cut", &whole[..whole.len() / 2], "cut off"), ("holed", &holed, "damaged")] {
            folder.write(&format!("{name}.{ending}"), bytes);
            let error = folder.fails(1, &format!("render {name}.{ending} -o out.seg"));
            assert!(error.contains(cause), "{error}");
        }
    }
    convert(&folder, "b.ogg");
    folder.write("both.ogg", [folder.read("a.ogg"), folder.read("b.ogg")].concat());
    assert!(folder.fails(1, "render both.ogg -o out.seg").contains("several sounds"));
}

#[test]
fn an_ogg_has_a_third_channel_too() {
    let folder = Folder::with("nothing", "");
    write_sound(&folder.path().join("a.wav"), 48_000, 1.0, |turn| {
        [0.5 * turn(240.0).cos(), 0.5 * turn(240.0).sin(), 0.9 * turn(240.0).sin()]
    });
    convert(&folder, "a.ogg");
    let half = shown_at(&mut open(&folder.path().join("a.ogg")), 0.5);
    assert!(half.iter().all(|it| (it.to.distance(CENTRE) - 192.0).abs() < 8.0));
    assert!(time_where(&half, |at| at.y < 0.0) > 1000.0 && time_where(&half, |at| at.y > 20.0) == 0.0);
}

#[test]
fn watching_plays_the_sound_in_step_and_a_render_carries_it() {
    let home = Folder::with("nothing", "");
    let path = home.path().join("a.wav");
    // The left channel tells the time.
    write_sound(&path, 44_100, 20.0, |turn| [turn(0.05 / std::f64::consts::TAU), 0.25]);
    let (mut visit, mut synth) =
        (Visit::of(Launch { purpose: Purpose::Watch(path), ..launch(home.path()) }), Synth::new(48_000));
    let mut time_heard_after = |visit: &mut Visit, frames: u32| {
        let mut heard = [0.0; 2];
        for _ in 0..frames {
            visit.frame(1.0 / 60.0);
            visit.requests.drain(..).for_each(|request| {
                if let DeviceRequest::Sound(cue) = request {
                    synth.cue(cue)
                }
            });
            (0..800).for_each(|_| heard = synth.next_frame());
        }
        (heard[1] != 0.0).then(|| heard[0] / heard[1] * 5.0)
    };
    assert_near(time_heard_after(&mut visit, 120).unwrap(), 2.0, 0.02);
    visit.tap("ArrowRight");
    assert_near(time_heard_after(&mut visit, 60).unwrap(), 8.0, 0.01);
    visit.tap("Space");
    assert!(time_heard_after(&mut visit, 30).is_none() && visit.texts().contains(&"0:08 / 0:20  1x".into()));

    home.succeeds("render a.wav --from 10 --time 11 -o part.wav");
    let part = hound::WavReader::new(fs::File::open(home.path().join("part.wav")).unwrap()).unwrap();
    let samples: Vec<i16> = part.into_samples().map(Result::unwrap).collect();
    assert_eq!(samples.len(), 96_000);
    assert_near(samples[0], 16_384, 0.005);
}
