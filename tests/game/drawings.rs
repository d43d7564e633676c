//! SVG files, as far as their segments.

use glam::Vec2;
use halation::{
    disk::{Launch, Purpose},
    picture::{Ink, Picture, Segment},
    source::{Drawing, Source},
};

use crate::common::{
    assert_near,
    cli::Folder,
    visit::{Visit, launch},
};

/// Field units in one of the page's.
const SCALE: f32 = 0.94 * 7.68;

fn page(body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 100 100">{body}</svg>"#
    )
}

/// In the page's own units.
fn segments(body: &str) -> Vec<Segment> {
    let mut picture = Picture::default();
    Drawing::parse("a.svg", &page(body)).unwrap().show(0.0, &mut picture);
    let on_page = |point: Vec2| (point - 384.0) / SCALE + 50.0;
    picture.segments.iter().map(|it| Segment { from: on_page(it.from), to: on_page(it.to), ..*it }).collect()
}

fn length(body: &str) -> f32 {
    segments(body).iter().map(|it| it.from.distance(it.to)).sum()
}

fn bounds(body: &str) -> [f32; 4] {
    let ends: Vec<_> = segments(body).iter().flat_map(|it| [it.from, it.to]).collect();
    let [least, most] = [Vec2::min, Vec2::max].map(|pick| ends.iter().copied().reduce(pick).unwrap().round());
    [least.x, least.y, most.x, most.y]
}

fn refusal(svg: &str) -> String {
    Folder::with("a.svg", svg).fails(1, "render a.svg -o out.seg")
}

#[test]
fn transforms_copies_units_and_hidden_layers_are_followed() {
    let body = r##"<defs><path id="a" d="M0 0H10"/></defs><style>.off { display: none }</style>
        <g stroke="black" transform="translate(20 30) rotate(90)"><use xlink:href="#a" x="5" transform="scale(2)"/></g>
        <g class="off"><rect width="9" height="9"/></g><rect width="9" height="9" visibility="hidden"/>
        <rect width="9" height="9" opacity="0"/>"##;
    assert_eq!(bounds(body), [20.0, 40.0, 20.0, 60.0]);
    assert_eq!(bounds(r#"<rect x="10%" y="12pt" width="0.5in" height="1em"/>"#), [10.0, 16.0, 58.0, 32.0]);
}

#[test]
fn curves_are_smooth_and_dashes_are_dashes() {
    let circle = segments(r#"<path d="M10 50a40 40 0 1 0 80 0a40 40 0 1 0 -80 0"/>"#);
    assert!(circle.iter().all(|it| (it.from.midpoint(it.to).distance(Vec2::splat(50.0)) - 40.0).abs() < 0.025));
    assert!(circle.array_windows().all(|[a, b]| a.to == b.from));
    assert_near(length(r#"<path d="M0 50H100" stroke="red" stroke-dasharray="6 4"/>"#), 60.0, 0.001);
    let dots = segments(r#"<path d="M5 50H99" stroke="red" stroke-dasharray="0 10" stroke-linecap="round"/>"#);
    assert!(dots.len() == 10 && dots.iter().all(Segment::is_dot));
}

#[test]
fn clips_and_the_page_cut_lines_and_close_fills() {
    assert_eq!(bounds(r#"<path d="M-50 50H500" stroke="black"/>"#), [0.0, 50.0, 100.0, 50.0]);
    let clip = r#"<clipPath id="c"><circle r="10" transform="translate(50 50)"/></clipPath>"#;
    assert_eq!(
        bounds(&format!(r#"{clip}<path d="M0 50H100" stroke="black" clip-path="url(#c)"/>"#)),
        [40.0, 50.0, 60.0, 50.0]
    );
    let half_disc = format!(r#"{clip}<rect width="50" height="100" clip-path="url(#c)"/>"#);
    assert_near(length(&half_disc), 20.0 + 31.416, 0.01);
}

#[test]
fn black_in_a_mask_is_a_hole_and_a_line_may_run_far_off_the_page() {
    let mask = r#"<mask id="m" maskUnits="userSpaceOnUse"><rect width="100" height="100" fill="white"/>
        <circle cx="50" cy="50" r="10"/></mask>"#;
    assert_near(length(&format!(r#"{mask}<path d="M10 40 90 60" stroke="red" mask="url(#m)"/>"#)), 62.46, 0.01);
    assert_near(length(r#"<path d="M10 50H60V-90000000" fill="none" stroke="red"/>"#), 100.0, 0.01);
}

#[test]
fn ink_shows_as_light_and_a_background_is_not_drawn() {
    let ink = |background: &str, stroke: &str| {
        let found = segments(&format!(
            r#"<rect width="100%" height="100%" fill="{background}"/><path d="M9 9H90" stroke="{stroke}"/>"#
        ));
        assert_eq!(found.len(), 1);
        found[0].ink
    };
    let white = Ink::WHITE.at(0.55);
    assert_eq!([ink("white", "black"), ink("black", "white"), ink("none", "black"), ink("none", "white")], [white; 4]);
    assert!(ink("white", "#ccc").intensity < 0.3 * white.intensity);
    assert_eq!([ink("white", "navy").colour, ink("black", "yellow").colour], [[0, 0, 255], [255, 255, 0]]);
}

#[test]
fn text_is_set_in_the_stroke_font_at_its_size_and_anchor() {
    let style = "<style>.big { font-size: 20px; fill: red } text.mid { text-anchor: middle }</style>";
    assert_eq!(bounds(&format!(r#"{style}<text class="big" x="10" y="50">HH</text>"#)), [11.0, 36.0, 28.0, 50.0]);
    assert_eq!(bounds(&format!(r#"{style}<text class="big mid" x="50" y="50"> HH </text>"#)), [41.0, 36.0, 58.0, 50.0]);
    let lines = r#"<text style="font: 700 10px 'A &amp; B'" transform="translate(0 20)"><tspan x="10">H</tspan>
        <tspan x="10" dy="2em" fill="lime">H</tspan><tspan x="90" display="none">H</tspan></text>"#;
    assert_eq!(bounds(lines), [11.0, 13.0, 14.0, 40.0]);
    assert_eq!(segments(lines).last().unwrap().ink.colour, [0, 255, 0]);
}

#[test]
fn our_own_svg_comes_back_as_it_went_out() {
    let folder = Folder::with("game.toml", "rules = 'modern'\nautopilot = true\nseconds = 3");
    folder.write("art.seg", "field 10 5\n1 1 2.125 2 7 1 0.5 0\n3 3 3 3 0.004\n1 2 3 4 0.5 12.5");
    for source in ["game.toml", "art.seg"] {
        [format!("{source} -o first.svg"), "first.svg -o second.svg".into()]
            .iter()
            .for_each(|it| _ = folder.succeeds(&format!("render {it}")));
        assert!(folder.read("first.svg") == folder.read("second.svg"), "{source}");
    }
    ["art.seg -o first.seg", "first.svg -o second.seg"]
        .iter()
        .for_each(|it| _ = folder.succeeds(&format!("render {it}")));
    assert_eq!(folder.read("first.seg"), folder.read("second.seg"));
}

#[test]
fn a_file_as_people_save_it_opens_as_a_clean_one() {
    let clean =
        format!("<?xml version=\"1.0\"?>\n{}\n", page("<text y='20'>A\nB</text>\n<circle cx='50' cy='50' r='9'/>"));
    let folder = Folder::with("a.svg", &clean);
    folder.write("B.SVG", format!("\u{feff}\r\n{}", clean.replace('\n', "\r\n")));
    ["a.svg -o a.seg", "B.SVG -o b.seg"].iter().for_each(|it| _ = folder.succeeds(&format!("render {it}")));
    assert_eq!(folder.read("a.seg"), folder.read("b.seg"));
}

#[test]
fn a_bad_drawing_is_refused_with_its_cause() {
    let copies: String =
        (1..30).map(|it| format!("<g id='g{it}'><use href='#g{0}'/><use href='#g{0}'/></g>", it - 1)).collect();
    for (svg, cause) in [
        (page(""), "nothing to draw"),
        (page("<rect width='100' height='100'/>"), "nothing to draw"),
        (page("<path d='M0 0H9'"), "damaged"),
        (String::new(), "damaged"),
        (page("<marker id='m'><path d='M0 0 1 1 2 0' marker-mid='url(#n)'/></marker>"), "markers of its own"),
        ("<html/>".into(), "not an SVG"),
        (page(&("<g>".repeat(100_000) + &"</g>".repeat(100_000))), "nested deeper than the limit of 128"),
        (page(&format!("<circle id='g0' r='9'/>{copies}")), "once each `use` is written out"),
    ] {
        assert!(refusal(&svg).contains(cause), "{}", refusal(&svg));
    }
}

#[test]
fn a_drawing_opens_no_other_file() {
    let folder = Folder::with("other.svg", page("<circle id='a' cx='50' cy='50' r='9'/>"));
    let other = folder.path().join("other.svg").display().to_string();
    folder.write("a.svg", page(&format!("<image href='{other}' width='99' height='99'/><use href='other.svg#a'/>")));
    assert!(folder.fails(1, "render a.svg -o out.seg").contains("a bitmap cannot be drawn"));
}

#[test]
fn a_drawing_is_watched_or_dropped_and_reloads_when_saved() {
    let home = Folder::with("a.svg", page("<path d='M9 9H90' stroke='black'/>"));
    let path = home.path().join("a.svg");
    let mut dropped = Visit::new(home.path());
    dropped.disk.open(&path, &mut dropped.app);
    let watching = Visit::of(Launch { purpose: Purpose::Watch(path), ..launch(home.path()) });
    for (mut visit, body, lines) in
        [(dropped, "<path d='M9 9H90V90' stroke='red' fill='none'/>", 2), (watching, "<rect width='9' height='9'/>", 4)]
    {
        home.write("a.svg", "<svg");
        visit.wait(1.5);
        assert!(
            visit.app.screen() == "Viewer"
                && visit.texts().join(" ").contains("damaged")
                && visit.picture.on_tube().len() == 1
        );
        home.write("a.svg", page(body));
        visit.wait(0.2);
        assert_eq!((visit.picture.segments.len(), visit.app.style().number("colour")), (lines, f32::from(lines == 2)));
    }
}
