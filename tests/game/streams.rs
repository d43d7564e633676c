//! Segments that arrive as they are made.

use std::{
    io::{PipeWriter, Write},
    time::{Duration, Instant},
};

use halation::{disk::Stream, picture::Picture, source::Source};

use crate::common::cli::Folder;

fn stream() -> (Stream, PipeWriter) {
    let (reader, writer) = std::io::pipe().unwrap();
    (Stream::start(reader), writer)
}

/// Where each segment starts, across.
fn showing(stream: &mut Stream) -> Vec<f32> {
    let mut picture = Picture::default();
    stream.show(0.0, &mut picture);
    picture.segments.iter().map(|it| it.from.x).collect()
}

#[track_caller]
fn wait_for<T>(mut find: impl FnMut() -> Option<T>) -> T {
    let mut tries = (0..6000).map(|_| std::thread::sleep(Duration::from_millis(5)));
    tries.find_map(|()| find()).expect("it did not come")
}

#[test]
fn a_picture_shows_once_the_next_at_has_come_and_it_is_due() {
    let (mut stream, mut producer) = stream();
    let start = Instant::now();
    write!(producer, "\u{feff}at 1700000000\r\n1 0 9 9 1\r\nat 1700000000.3\n2 0 9 9 1\n").unwrap();
    wait_for(|| (showing(&mut stream) == [1.0]).then_some(()));
    writeln!(producer, "at 1700000000.3\n3 0 9 9 1").unwrap();
    wait_for(|| (showing(&mut stream) == [2.0]).then_some(()));
    assert!(start.elapsed() >= Duration::from_millis(300));
    drop(producer);
    wait_for(|| (showing(&mut stream) == [3.0]).then_some(()));
}

#[test]
fn a_producer_that_outruns_the_screen_is_not_queued() {
    let (mut stream, mut producer) = stream();
    // Far more than a pipe holds, with nothing shown meanwhile.
    (0..=50_000).for_each(|index| producer.write_all(format!("{index} 0 9 9 1\nat 0\n").as_bytes()).unwrap());
    assert!(showing(&mut stream)[0] > 30_000.0);
}

#[test]
fn a_bad_line_is_told_by_its_number_and_the_stream_goes_on() {
    let (mut stream, mut producer) = stream();
    for (line, start) in [
        (&b"1 2 three 4 5"[..], "standard input:1: `three`"),
        (&[b'1'; 9000], "standard input:2: longer"),
        (b"\xff", "standard input:3: not UTF-8"),
    ] {
        producer.write_all(&[line, b"\n"].concat()).unwrap();
        let warning = wait_for(|| stream.take_warning());
        assert!(warning.starts_with(start), "{warning}");
    }
    writeln!(producer, "7 0 9 9 1\nat 1").unwrap();
    wait_for(|| (showing(&mut stream) == [7.0]).then_some(()));
}

#[test]
fn render_reads_only_as_far_as_it_needs() {
    let folder = Folder::with("nothing", "");
    let render = |arguments: &str, input: &str| {
        assert_cmd::Command::from_std(folder.command(&format!("render - -o out.seg {arguments}")))
            .write_stdin(input)
            .output()
            .unwrap()
    };
    let input = "1 0 9 9 1\nat 1\n2 0 9 9 1\nat 2\nnonsense";
    assert!(render("--time 1.5", input).status.success() && folder.read("out.seg").ends_with(b"\n2 0 9 9 1\n"));
    assert!(render("", input).stderr.starts_with(b"error: standard input:5: `nonsense`"));
    assert!(String::from_utf8_lossy(&render("", "").stderr).contains("nothing to draw"));
}
