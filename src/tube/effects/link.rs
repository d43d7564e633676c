//! Joins a stack of effects to the tube's programs: shares out the knobs and pictures, plans the screen's passes, and
//! writes the functions through which the engine calls each effect.

use std::{fmt::Write, sync::Arc};

use anyhow::Result;

use super::{Effect, Image, KNOBS_BLOCK, MOST_KNOBS, MOST_PICTURES, Stage, part::Part};
use crate::tube::{Form, Parameter, Signal, file::File, program::Program, shaders::Bases};

const SLOT_SIZE: usize = size_of::<[f32; 4]>();

#[derive(Default)]
pub(in crate::tube) struct Stack {
    /// Each with the line that fills its `knobs`.
    parts: Vec<(Part, String)>,
    pub knobs: Vec<Parameter>,
    pub pictures: Vec<Arc<Image>>,
    pub needs: Needs,
}

/// What the renderer does only if some effect uses it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::tube) struct Needs {
    pub strokes: bool,
    pub ink: bool,
    pub three_guns: bool,
    pub round_blurs: bool,
    pub sideways_blurs: bool,
    /// An effect that discards a pixel leaves it as it was.
    pub clearing: bool,
}

/// Effects share a pass until one reads other pixels of what came before it, or a second wants its last frame.
#[derive(Clone)]
pub(in crate::tube) struct ScreenPass {
    pub program: Program,
    /// What it stores for the next. The last has the target's own signal.
    pub leaves: Option<Signal>,
    pub has_history: bool,
}

/// A pass that is being planned.
#[derive(Default)]
struct Draft<'a> {
    reads_stored_light: bool,
    starts_with_colour: bool,
    parts: Vec<&'a (Part, String)>,
}

impl Stack {
    /// `known` are the parameters of the tube's own shaders.
    pub(in crate::tube) fn new(effects: &[Effect], bases: &Bases, known: &[Parameter]) -> Result<Self> {
        let (mut stack, mut known) = (Self::default(), known.to_vec());
        known.retain(|it| !it.is_knob());
        for (effect, file) in effects.iter().flat_map(|effect| effect.files.iter().map(move |file| (effect, file))) {
            let first_picture = stack.pictures.len();
            stack.pictures.extend(file.pictures.iter().cloned());
            if stack.pictures.len() > MOST_PICTURES {
                return Err(file.file.error(format_args!("a look can have at most {MOST_PICTURES} pictures")));
            }
            let part = Part::new(file, [stack.parts.len(), first_picture], &effect.name, bases, &known)?;
            let filling = stack.take_knobs(&part, effect)?;
            stack.parts.push((part, filling));
        }
        let any = |is_so: fn(&Part) -> bool| stack.parts.iter().any(|(part, _)| is_so(part));
        stack.needs = Needs {
            strokes: any(|part| part.stage == Stage::Stroke),
            ink: any(|part| part.functions.contains(&"ink")),
            three_guns: any(|part| part.has_colour),
            round_blurs: any(|part| part.mentions("tube_glow")),
            sideways_blurs: any(|part| part.mentions("tube_streak")),
            clearing: any(|part| part.mentions("discard")),
        };
        Ok(stack)
    }

    /// The beam's or the glass's files, with each effect's `stroke` or with each one's `ink`.
    pub(in crate::tube) fn with_each(&self, wanted: &str, base: &[File]) -> Program {
        let parts = || self.parts.iter().filter(|(part, _)| part.functions.contains(&wanted));
        let calls = |function: &str, call: fn(&str) -> String| -> String {
            let parts = parts().filter(|_| function == wanted);
            parts.map(|(part, filling)| format!("{filling}{}\n", call(&part.prefix))).collect()
        };
        let strokes = calls("stroke", |prefix| format!("s = tube_checked_stroke({prefix}stroke(s), s);"));
        let inks = calls("ink", |prefix| format!("ink *= tube_checked_ink({prefix}ink(s, distance));"));
        let hooks = format!(
            "const TUBE_HAS_STROKES = {};
            fn tube_apply_strokes(first: TubeStroke) -> TubeStroke {{ var s = first; {strokes} return s; }}
            fn tube_apply_inks(s: TubeStroke, distance: f32) -> vec3f {{ var ink = vec3f(1.0); {inks} return ink; }}",
            self.needs.strokes
        );
        Program::new(&hooks, base).with(parts().map(|(part, _)| &part.file))
    }

    pub(in crate::tube) fn screen_passes(&self, base: &[File]) -> Vec<ScreenPass> {
        let (mut passes, mut draft) = (Vec::new(), Draft::default());
        let mut store = |draft: &mut Draft, signal: Signal| {
            let is_light = signal == Signal::Light;
            let reads_stored_light = is_light || draft.reads_stored_light;
            let next = Draft { reads_stored_light, starts_with_colour: !is_light, parts: Vec::new() };
            passes.push(std::mem::replace(draft, next).finish(base, Some(signal)));
        };
        for own @ (part, _) in self.at(&[Stage::Light]) {
            if part.mentions("light_at") && !draft.parts.is_empty() || has_history(part) && draft.has_history() {
                store(&mut draft, Signal::Light);
            }
            draft.parts.push(own);
        }
        let finishes = || self.at(&[Stage::Finish, Stage::Glsl]);
        if !draft.parts.is_empty() && finishes().any(|(part, _)| part.mentions("light_at")) {
            store(&mut draft, Signal::Light);
        }
        for own @ (part, _) in finishes() {
            if part.mentions("tube_colour") || part.mentions("iChannel0") || has_history(part) && draft.has_history() {
                store(&mut draft, Signal::PNG);
            }
            draft.parts.push(own);
        }
        passes.push(draft.finish(base, None));
        passes
    }

    fn at(&self, stages: &[Stage]) -> impl Iterator<Item = &(Part, String)> {
        self.parts.iter().filter(move |(part, _)| stages.contains(&part.stage))
    }

    /// Gives each knob a slot, and returns the line that fills `knobs` from them.
    fn take_knobs(&mut self, part: &Part, effect: &Effect) -> Result<String> {
        let mut members = String::new();
        for (knob, place) in &part.knobs {
            let (offset, name) = (self.knobs.len() * SLOT_SIZE, effect.name.clone());
            let knob = Parameter { effect: name, asker: effect.asker, block: KNOBS_BLOCK, offset, ..knob.clone() };
            let fail = |problem: String| Err(part.written.error_at(place.clone(), problem));
            // The files of one effect share a slider by declaring it alike.
            let slot = match self.knobs.iter().position(|it| it.is_same_as(&knob)) {
                None if self.knobs.len() == MOST_KNOBS => {
                    return fail(format!("this is past the limit of {MOST_KNOBS} knobs"));
                }
                None => self.knobs.len(),
                Some(slot) if is_alike(&self.knobs[slot], &knob) => slot,
                Some(_) => {
                    return fail(format!(
                        "another file of this effect declares `{}` differently\n\
                         help: to share one slider, give both the same type, range and default",
                        knob.name
                    ));
                }
            };
            _ = match knob.form {
                Form::Number => write!(members, "tube_knobs[{slot}].x,"),
                Form::Whole => write!(members, "i32(tube_knobs[{slot}].x),"),
                Form::Switch => write!(members, "tube_knobs[{slot}].x > 0.0,"),
                Form::Pair => write!(members, "tube_knobs[{slot}].xy,"),
                Form::Colour => write!(members, "tube_knobs[{slot}].xyz,"),
            };
            if slot == self.knobs.len() {
                self.knobs.push(knob);
            }
        }
        let prefix = &part.prefix;
        Ok(if members.is_empty() { members } else { format!("{prefix}knobs = {prefix}Knobs({members});") })
    }
}

impl Draft<'_> {
    fn has_history(&self) -> bool {
        self.parts.iter().any(|(part, _)| has_history(part))
    }

    fn finish(self, base: &[File], leaves: Option<Signal>) -> ScreenPass {
        let [mut effects, mut finishes] = [String::new(), String::new()];
        for (part, filling) in &self.parts {
            let (calls, bound) =
                if part.stage == Stage::Light { (&mut effects, "") } else { (&mut finishes, "saturate") };
            let function = format!("{}{}", part.prefix, part.functions[0]);
            let keep = if has_history(part) { "screen_history = value;" } else { "" };
            _ = writeln!(
                calls,
                "{filling} value = {bound}(screen_checked({function}({bound}(value), uv), value)); {keep}"
            );
        }
        let hooks = format!(
            "const TUBE_READS_STORED_LIGHT = {};
            const TUBE_STARTS_WITH_COLOUR = {};
            fn tube_apply_effects(light: vec3f, uv: vec2f) -> vec3f {{ var value = light; {effects} return value; }}
            fn tube_apply_finishes(colour: vec3f, uv: vec2f) -> vec3f {{ var value = colour; {finishes} return value; }}",
            self.reads_stored_light, self.starts_with_colour
        );
        let program = Program::new(&hooks, base).with(self.parts.iter().map(|(part, _)| &part.file));
        ScreenPass { program, leaves, has_history: self.has_history() }
    }
}

fn has_history(part: &Part) -> bool {
    part.mentions("tube_previous")
}

fn is_alike(a: &Parameter, b: &Parameter) -> bool {
    (a.form, a.range, a.default) == (b.form, b.range, b.default)
}
