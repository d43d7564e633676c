//! The real binary, in the commands that need no GPU.

use std::{fs, process::Stdio};

use halation::disk::Recipe;
use serde_json::{Value, json};

use crate::common::cli::Folder;

const SCENARIO: &str = "seconds = 1.0\nspawns = false\n\n[[rocks]]\nsize = \"large\"\nposition = [800.0, 384.0]\n\n[[press]]\nbutton = \"fire\"\n";

fn world(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}

#[test]
fn run_prints_the_world() {
    let folder = Folder::with("a.toml", SCENARIO);
    let world = world(&folder.succeeds("run a.toml --time 0.25"));
    assert_eq!(
        [&world["tick"], &world["time"], &world["field"], &world["game_over"]],
        [&json!(30), &json!(0.25), &json!([1024.0, 768.0]), &json!(false)]
    );
    assert_eq!(
        world["players"][0]["ship"],
        json!({ "position": [512.0, 384.0], "velocity": [0.0, 0.0], "heading": 0.0 })
    );
    assert_eq!(world["rocks"], json!([{ "size": "large", "position": [800.0, 384.0], "velocity": [0.0, 0.0] }]));
    assert_eq!(world["shots"][0]["owner"], "player");

    let trace = folder.succeeds("run a.toml --trace");
    assert_eq!((trace.lines().count(), trace.lines().last()), (121, folder.succeeds("run a.toml").lines().next()));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "it writes nothing");
}

#[test]
fn a_recording_verifies_with_the_same_checksum() {
    let folder = Folder::with("a.toml", "autopilot = true\nseconds = 20");
    let (recorded, replayed) =
        (world(&folder.succeeds("run a.toml --record a.replay")), world(&folder.succeeds("run a.replay")));
    assert_eq!((&replayed["checksum"], &replayed["verified"]), (&recorded["checksum"], &json!(true)));
    assert_eq!(
        world(&folder.succeeds("run a.replay --time 7"))["checksum"],
        world(&folder.succeeds("run a.toml --time 7"))["checksum"]
    );
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    let folder = Folder::with("a.toml", SCENARIO);
    let untidy = |text: &str| {
        let whole = ['\n', ' ', ',', ']']
            .iter()
            .fold(text.to_owned(), |text, end| text.replace(&format!(".0{end}"), &end.to_string()));
        let loud = whole.replace('\n', " \t\r\n\r\n").to_uppercase();
        format!("\u{feff}\r\n{}", loud.replace("FALSE", "false").replace("TRUE", "true"))
    };
    folder.write("é/B.TOML", untidy(SCENARIO));
    assert_eq!(folder.succeeds("run é/B.TOML"), folder.succeeds("run a.toml"));

    folder.write("c.toml", "seconds = 1\nrules = 'é/mine.toml'");
    let run_on = |rules: &str| {
        folder.write("é/mine.toml", rules);
        folder.succeeds("run c.toml")
    };
    let rules = folder.succeeds("rules swarm");
    assert_eq!(run_on(&untidy(&rules)), run_on(&rules));

    folder.write("é/look.toml", untidy(&folder.succeeds("looks radar")));
    let values = |look: &str| Recipe::of(look).load().unwrap().to_look();
    assert_eq!(values(folder.path().join("é/look.toml").to_str().unwrap()), values("radar"));

    let list = "# A comment\nfield 100.0 50\n1 2 3 4 0.5\nat 0.5\n5 6 5 6 1.0 1 0.6 0.2\n";
    folder.write("a.seg", list);
    folder.write("b.seg", untidy(list).replace(' ', "\t"));
    for (source, time, expected) in
        [("a", 0.49, "1 2 3 4 0.5"), ("a", 0.5, "5 6 5 6 1 1 0.6 0.2"), ("b", 9.0, "5 6 5 6 1 1 0.6 0.2")]
    {
        folder.succeeds(&format!("render {source}.seg --time {time} -o out.seg"));
        assert_eq!(folder.read("out.seg"), format!("field 100 50\n{expected}\n").as_bytes());
    }
}

#[test]
fn a_bad_file_names_the_line_and_the_cause() {
    for (name, text, message) in [
        ("a.toml", "seed = 1\nsecnods = 2", "a.toml:2: unknown key `secnods`\nhelp: did you mean `seconds`?"),
        ("a.toml", "[[rocks]]\nsize = 'lrage'", "a.toml:2: unknown value `lrage`\nhelp: did you mean `large`?"),
        ("a.toml", "[[rocks]]\n[[rocks]]\nvelocity = [nan, 0]", "a.toml:3: `rocks.1.velocity` is NaN"),
        ("a.toml", "[[rocks]]\nposition = [1,5, 2,5]", "a.toml:2:"),
        ("a.toml", "seconds = 1e9", "a.toml:1: `seconds` is 1000000000, but must be from 0 to 86400"),
        ("a.toml", "seconds = 1,5", "write decimals with a point"),
        ("a.toml", "\nrules = 'mine.toml'", "a.toml:2: mine.toml: cannot read it"),
        ("a.toml", "field = [5, 5]", "a.toml:1: the rules do not fit this field"),
        ("a.toml", "s\0e\0e\0d\0", "UTF-16"),
        ("a.seg", "\n1 2 3", "a.seg:2: a row is `x0 y0 x1 y1 intensity`"),
        ("a.seg", "1 2 3 4 0,5", "a.seg:1: `0,5` is not a finite number\nhelp: write decimals with a point"),
        ("a.seg", "at 2\nat 1", "a.seg:2: times must rise"),
        ("a.replay", "", "a.replay: not a Halation replay"),
        ("a.txt", "", "a.txt: a source is"),
    ] {
        let error = Folder::with(name, text).fails(1, &format!("render {name} -o out.svg"));
        assert!(error.starts_with("error: ") && error.contains(message), "{error}");
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = Folder::with("a.toml", SCENARIO);
    for (arguments, message) in [
        ("render a.toml -o a.bmp", "must end in .seg"),
        ("render a.toml -o a.png --size 0x9", "from 1 to 8192"),
        ("run a.toml --time -1", "from 0 to 86400"),
        ("render a.toml -o a.png --set bloom", "must be like bloom=0.3"),
        ("--widnowed", "--windowed"),
    ] {
        assert!(folder.fails(2, arguments).contains(message), "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn input_past_its_limit_is_refused_within_2_gb_and_10_seconds() {
    for (huge, arguments) in [
        ("b.toml", "run b.toml"),
        ("b.toml", "--rules b.toml"),
        ("b.toml", "render a.toml --look b.toml -o a.svg"),
        ("b.seg", "render b.seg -o a.svg"),
        ("b.replay", "run b.replay"),
        ("effect.wgsl", "render a.toml --shaders . -o a.svg"),
    ] {
        let folder = Folder::with("a.toml", "");
        fs::File::create(folder.path().join(huge)).unwrap().set_len(1 << 32).unwrap();
        let error = folder.fails_within("ulimit -v 2000000; ulimit -t 10", arguments);
        assert!(error.contains(&format!("{huge}: larger than the limit of")), "{error}");
    }
    let folder = Folder::with("a.toml", format!("rocks = [{}]", "{a.b.c=1},".repeat(1_500_000)));
    assert!(
        folder.fails_within("ulimit -v 2000000; ulimit -t 10", "run a.toml").contains("more tables than the limit")
    );
}

#[test]
fn printed_rules_and_looks_can_be_used() {
    let folder = Folder::with("a.toml", "rules = 'mine.toml'");
    assert_eq!([folder.succeeds("rules").lines().count(), folder.succeeds("looks").lines().count()], [7, 7]);
    folder.write("mine.toml", folder.succeeds("rules modern").replace("lives = 3", "lives = 7"));
    assert_eq!(world(&folder.succeeds("run a.toml --time 0"))["players"][0]["lives"], 7);
    folder.write("look.toml", folder.succeeds("looks radar"));
    folder.succeeds("render a.toml --look look.toml -o a.svg");
    assert!(String::from_utf8(folder.read("a.svg")).unwrap().contains("<line "));
}

#[test]
fn a_wav_covers_the_span_asked_for() {
    let folder = Folder::with("a.toml", "spawns = false\npress = [{ button = 'fire', at = 2.5 }]");
    folder.succeeds("render a.toml --from 2 --time 3 -o a.wav");
    let samples: Vec<i16> =
        hound::WavReader::open(folder.path().join("a.wav")).unwrap().samples().map(Result::unwrap).collect();
    assert_eq!((samples.len(), samples.iter().position(|&sample| sample != 0).map(|at| at / 96)), (96_000, Some(500)));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with("a.toml", "seconds = 1000");
    let mut child = folder.command("run a.toml --trace").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_and_no_gpu_say_what_to_install() {
    let folder = Folder::with("a.toml", SCENARIO);
    assert!(folder.fails(1, "--mute").contains("libxkbcommon-x11-0"));
    let mut command = folder.command("render a.toml -o a.png");
    let output = command.env("WGPU_BACKEND", "vulkan").env("VK_ICD_FILENAMES", "none").output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("mesa-vulkan-drivers"));
}

/// A limit on the size of files fails a write as a full disk does. It would also fail a driver's own memory
/// files, so this leaves out the forms that need a GPU.
#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_and_harms_no_earlier_file() {
    for ending in ["seg", "svg", "wav", "replay"] {
        let (name, folder) = (format!("old.{ending}"), Folder::with("a.toml", "seconds = 0.1"));
        folder.write(&name, "old");
        let command = if ending == "replay" { "run a.toml --record" } else { "render a.toml -o" };
        let error = folder.fails_within("trap '' XFSZ; ulimit -f 1", &format!("{command} {name}"));
        assert!(error.contains(&format!("{name}: cannot write it")), "{error}");
        assert_eq!((folder.read(&name), fs::read_dir(folder.path()).unwrap().count()), ("old".into(), 2));
    }
}

#[test]
fn an_output_that_is_an_input_is_refused_however_it_is_spelled() {
    let folder = Folder::with("a.toml", "seconds = 5");
    folder.write("inner/a.seg", "# mine\n1 2 3 4 1");
    folder.succeeds("run a.toml --record inner/a.replay");
    for (ending, command) in [("seg", "render {} -o"), ("replay", "run {} --time 2 --record")] {
        let input = format!("inner/a.{ending}");
        let (path, before) = (folder.path().join(&input), folder.read(&input));
        let mut spellings = vec![input.clone().into(), format!("./inner/../{input}").into(), path.clone()];
        spellings.push(folder.path().join(format!("hard.{ending}")));
        fs::hard_link(&path, &spellings[3]).unwrap();
        #[cfg(unix)]
        {
            spellings.push(folder.path().join(format!("soft.{ending}")));
            std::os::unix::fs::symlink(&input, &spellings[4]).unwrap();
        }
        for output in spellings {
            let result = folder.command(&command.replace("{}", &input)).arg(&output).output().unwrap();
            assert!(String::from_utf8_lossy(&result.stderr).contains("would destroy the input"), "{output:?}");
            assert!(result.status.code() == Some(1) && folder.read(&input) == before);
        }
    }
    folder.write("rules.svg", "game.lives = 9");
    folder.write("b.toml", "rules = 'rules.svg'");
    assert!(folder.fails(1, "render b.toml -o rules.svg").contains("would destroy the input"));
}

#[test]
#[cfg(unix)]
fn an_output_is_written_through_a_link_but_not_over_a_pipe() {
    let folder = Folder::with("a.toml", "");
    std::os::unix::fs::symlink("real", folder.path().join("a.svg")).unwrap();
    folder.succeeds("render a.toml -o a.svg");
    assert!(folder.path().join("a.svg").is_symlink() && folder.read("real").starts_with(b"<svg"));

    assert!(std::process::Command::new("mkfifo").arg(folder.path().join("a.seg")).status().unwrap().success());
    assert!(folder.fails(1, "render a.toml -o a.seg").contains("not an ordinary file"));
}

#[test]
fn whatever_is_recorded_opens() {
    let many_allowed = "base = 'swarm-classic'\nwaves.most = 100000\nrocks.slots = 100000";
    let folder = Folder::with("rules.toml", many_allowed);
    folder.write("a.toml", "rules = 'rules.toml'\nseconds = 85");
    // Left to themselves, these gunners would have 30,000 shots in the air.
    folder.write("gunners.toml", "base = 'modern'\nrespawn.shield = 30\ngunners = { interval = 0.2, warning = 0, shot_speed = 1, shot_life = 10 }");
    let rocks = "{ size = 'small', gunner = true },".repeat(1000);
    folder.write("b.toml", format!("rules = 'gunners.toml'\nspawns = false\nseconds = 6\nrocks = [{rocks}]"));
    for scenario in ["a.toml", "b.toml"] {
        folder.succeeds(&format!("run {scenario} --record a.replay"));
        assert_eq!(world(&folder.succeeds("run a.replay"))["verified"], true);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_studio_whose_set_up_failed_is_finished_the_next_time() {
    let folder = Folder::with("notes/readme.txt", "");
    assert!(folder.fails_within("trap '' XFSZ; ulimit -f 12", "studio mine").contains("cannot write it"));
    folder.write("mine/builtin/parameters.wgsl", "edited");
    // With no display it gets no further than the folder.
    assert!(folder.fails(1, "studio mine").contains("Edit mine/effect.wgsl"));
    assert!(
        folder.read("mine/builtin/parameters.wgsl") == b"edited"
            && folder.path().join("mine/builtin/screen.wgsl").exists()
    );

    assert!(folder.fails(1, "studio notes").contains("notes has no effect.wgsl"));
    assert_eq!(fs::read_dir(folder.path().join("notes")).unwrap().count(), 1);
}
