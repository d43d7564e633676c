//! What an author is told about a slip. None of it needs a GPU.

use halation::{
    disk::Recipe,
    tube::{Form, Value},
};

use crate::{
    common::{beam_with, cli::Folder, with_shader},
    reload::effect,
};

fn error_in(file: &str, text: &str) -> String {
    let error = with_shader(file, text).err().expect(text).to_string();
    error[error.find(file).expect(&error)..].to_owned()
}

fn effect_of(body: &str) -> String {
    format!("fn effect(light: vec3f, uv: vec2f) -> vec3f {{\n    {body}\n}}\n")
}

fn glsl_of(before: &str, body: &str) -> String {
    format!("{before}\nvoid mainImage(out vec4 fragColor, in vec2 fragCoord) {{\n    {body}\n}}\n")
}

#[test]
fn errors_point_into_the_user_s_own_file() {
    let good = effect(1.0);
    for (text, start) in [
        (good.replace("gain;", "gain"), "effect.wgsl:7:1: expected `;`"),
        (
            format!("\u{feff}{}", good.replace("light *", "lihgt *").replace('\n', "\r\n")),
            "effect.wgsl:6:12: no definition in scope",
        ),
        (good.replace("light *", "uv *"), "effect.wgsl:6:12:"),
        (good.replace("fn effect", "fn affect"), "effect.wgsl:1:1: there is no `fn effect("),
        (good.replace("uv: vec2f", "uv: f32"), "effect.wgsl:5:4: `effect` takes or returns the wrong types"),
        (
            format!("{good}@group(3) @binding(9) var<uniform> mine: vec4f;"),
            "effect.wgsl:8:23: the game binds nothing like `mine`",
        ),
        (String::new(), "effect.wgsl:1:1: there is no `fn effect("),
        (good.replace("= 1\n", "= 900\n"), "effect.wgsl:2:5: `gain` is 900, but must be from 0 to 200"),
        (good.replace("gain", "bloom"), "effect.wgsl:3:5: `bloom` is already a parameter"),
        (good.replace("gain: f32,", "gain: f32,\n    count: u32,"), "effect.wgsl:4:5: `count` must be an `f32`"),
    ] {
        assert!(error_in("effect.wgsl", &text).starts_with(start), "{}", error_in("effect.wgsl", &text));
    }
    let renamed = error_in("beam.wgsl", &beam_with("fn dot_sweep(", "fn spot_sweep("));
    assert!(renamed.starts_with("beam.wgsl:1:1: no definition in scope for identifier: `dot_sweep`"), "{renamed}");
}

#[test]
fn an_error_quotes_its_line_and_marks_the_place() {
    let text = "const é = 1.0;\nfn effect(light: vec3f, uv: vec2f) -> vec3f {\n\treturn é * é * lihgt;\n}";
    let expected = "effect.wgsl:3:17: no definition in scope for identifier: `lihgt`
    return é * é * lihgt;
                   ^^^^^
help: did you mean `light`?";
    assert_eq!(error_in("effect.wgsl", text), expected);

    let long = error_in("effect.wgsl", &effect_of(&format!("return {}lihgt;", "light + ".repeat(40))));
    let [_, quoted, mark, _] = long.lines().collect::<Vec<_>>()[..] else { panic!("{long}") };
    assert!(quoted.len() <= 76 && quoted.find("lihgt") == mark.find('^'), "{long}");
}

#[test]
fn the_usual_slips_get_their_remedies() {
    for (body, remedy) in [
        ("let n = 2; return light * n;", "`f32(n)`"),
        ("for (var i = 0; i < 4; i++) { _ = uv + i * 0.01; } return light;", "`f32(n)`"),
        ("var x = 0; x += uv.x; return light;", "`f32(n)`"),
        ("return vec4f(light, 1.0);", "must return a `vec3f`"),
        ("return 1.0;", "must return a `vec3f`"),
        ("if uv.x > 0.5 { return light; }", "end every way through it in a `return`"),
        ("var c = light; c.rg = uv; return c;", "cannot assign to a swizzle"),
        ("uv.x += 0.1; return light;", "`var own = uv;`"),
        ("let c = light; c.r = 1.0; return c;", "declare `c` with `var`"),
        ("return light; }\nfn seconds() {", "give yours another name"),
        ("vec3 c = light; return c;", "this is GLSL"),
        ("float x = 1.0; return light;", "this is GLSL"),
        ("return light * iTime;", "`seconds()`"),
        ("return uv.x > 0.5 ? light : light;", "`select("),
        ("return light * knobs.gain;", "declare `struct Knobs`"),
        ("return tube_image(sky, uv).rgb;", "`var sky: texture_2d<f32>;`"),
        ("return light * tube_gam().score;", "`tube_game`"),
        ("return tube_colour(uv);", "use `light_at` here"),
    ] {
        let error = error_in("effect.wgsl", &effect_of(body));
        assert!(error.split_once("\nhelp: ").is_some_and(|it| it.1.contains(remedy)), "{error}");
    }
    assert!(error_in("effect.wgsl", &glsl_of("", "")).ends_with("end the file's name in .glsl"));
    assert!(error_in("finish.wgsl", &effect_of("return light;")).ends_with("belongs in effect.wgsl"));
    let ink = "fn ink(s: TubeStroke, distance: f32) -> vec3f { return light_at(s.start); }";
    assert!(error_in("stroke.wgsl", ink).ends_with("works only in `effect` and `finish`"));
}

#[test]
fn what_naga_refuses_of_glsl_is_told_at_the_author_s_line() {
    for (before, body, place, remedy) in [
        ("", "fragColor.xy = mat2(cos(iTime + vec4(0, 33, 11, 0))) * fragCoord;", "3:20", "`mat2(v.xy, v.zw)`"),
        ("float t = iTime;", "float whole; fragColor.x = modf(t, whole);", "3:32", "`whole = trunc(x);`"),
        ("const vec3 c = mix(vec3(0.), vec3(1.), 0.5);", "", "1:1", "Take away `const`"),
        ("uniform float amount;", "", "1:15", "`struct Knobs`"),
    ] {
        let error = error_in("toy.glsl", &glsl_of(before, body));
        assert!(error.starts_with(&format!("toy.glsl:{place}: ")) && error.contains(remedy), "{error}");
    }
}

#[test]
fn a_knob_s_comment_may_be_written_in_any_of_the_usual_ways() {
    let knob = |members: &str| {
        let text = format!("struct Knobs {{\n{members}\n}}\n{}", effect_of("return light;"));
        with_shader("effect.wgsl", &text).map(|mut style| style.parameter("amount").unwrap().clone())
    };
    for members in [
        "/// Amount [0, 10] = 5\namount: f32,",
        "// Amount [0, 10] = 5\namount: f32,",
        "/* Amount [0, 10] = 5 */ amount: f32,",
        "amount: f32, // Amount [0, 10] = 5\nother: f32, // Other [0, 1] = 1",
        "other: f32, /// Other [0, 1] = 1\namount: f32 /// Amount [0, 10] = 5",
        "/// Amount\namount: f32, // [0, 10] = 5",
        "/// Amount [0, 10] default 5\namount: f32,",
        "/// [0, 10] = 5\n/// Amount\namount: f32,",
        "// It was [0, 3] = 2\n/// Amount [0, 10] = 5\namount: f32,\n// Old [0, 1] = 1",
    ] {
        let knob = knob(members).unwrap();
        assert_eq!(
            (knob.value, knob.range, knob.help.as_str()),
            (Value::Number(5.0), [0.0, 10.0], "Amount"),
            "{members}"
        );
    }
    for note in ["// see note [1]\namount: f32,", "amount: f32, // it looks best at amount = 2"] {
        assert_eq!(knob(note).unwrap().value, Value::Number(0.0));
    }
    let below = knob("amount: f32,\n// Amount [0, 10] = 5").unwrap_err().to_string();
    assert!(below.contains("effect.wgsl:3:1: this range belongs to no member"), "{below}");

    for (members, form, value) in [
        ("/// [1, 9] = 3\namount: i32", Form::Whole, Value::Number(3.0)),
        ("/// Whether it is on. = true\namount: bool", Form::Switch, Value::Number(1.0)),
        ("/// [-1, 1] = 0.5, -1\namount: vec2f", Form::Pair, Value::Pair([0.5, -1.0])),
    ] {
        assert_eq!(knob(members).map(|it| (it.form, it.value)).unwrap(), (form, value));
    }
}

#[test]
fn a_file_that_would_be_ignored_is_named() {
    let folder = Folder::with("mine/efect.wgsl", effect(1.0));
    folder.write("mine/builtin/beam.wgsl", beam_with("8.0;", "9.0;"));
    folder.write("mine/builtin/glass.wgsl", include_str!("../../shaders/glass.wgsl").replace('\n', "\r\n"));
    folder.write("line.seg", "0 0 9 9 1");
    let said = folder.fails(0, "render line.seg --shaders mine -o out.seg");
    assert!(said.contains("efect.wgsl: this is not used") && said.contains("did you mean `effect.wgsl`?"), "{said}");
    assert!(said.contains("beam.wgsl: this differs") && !said.contains("glass.wgsl"), "{said}");
    assert!(folder.fails(1, "render line.seg --effect mine -o out.seg").contains("did you mean `effect.wgsl`?"));
    folder.write("both/effect.wgsl", effect(1.0) + "fn ink(s: TubeStroke, distance: f32) -> vec3f { return vec3f(); }");
    assert!(folder.fails(0, "render line.seg --effect both -o out.seg").contains("move that to stroke.wgsl"));
    folder.write("other/dashed.wgsl", "fn ink(s: TubeStroke, distance: f32) -> vec3f { return vec3f(); }");
    assert!(folder.fails(1, "render line.seg --effect other -o out.seg").contains("rename it to stroke.wgsl, or list"));
    folder.write("both/second.wgsl", effect(1.0));
    assert!(folder.fails(0, "render line.seg --effect both -o out.seg").contains("help: list it in look.toml"));
    assert!(folder.fails(1, "render line.seg --effect ecko -o out.seg").contains("did you mean `echo`?"));
}

#[test]
fn a_knob_that_two_effects_have_needs_its_effect_s_name() {
    let load = |name: &str| {
        let effects = vec!["echo".into(), "streak".into(), "echo".into()];
        Recipe { effects, set: vec![(name.into(), Value::Number(3.0))], ..crate::common::plain() }.load()
    };
    assert!(!load("echo.reach").err().unwrap().to_string().contains("streak"));
    let refusal = load("strength").err().unwrap().to_string();
    assert!(refusal.ends_with("write `echo.strength` or `streak.strength` or `echo-2.strength`"), "{refusal}");
    assert_eq!(load("Echo-2.strength").unwrap().to_look(), "brightness = 1\necho-2.strength = 3\n");
}
