//! The tuning panel: every parameter of the shaders, as a slider in the overlay.

use glam::Vec2;

use super::prelude::*;
use crate::{
    app::{
        aids::{AIDS, Aid},
        menu::on_off,
        way_back,
    },
    picture::Ink,
    tube::{Form, Parameter},
};

/// The few that most people want, after any of the user's own.
const MAIN_KNOBS: [&str; 4] = ["brightness", "spot", "bloom", "afterglow"];
pub(crate) const PANEL_WIDTH: f32 = 400.0;
const TOP: f32 = 58.0;
const ROW: f32 = 23.0;
const ROWS_SHOWN: usize = 24;
/// A slider's ends, from the panel's left edge.
const TRACK: [f32; 2] = [190.0, 310.0];
const SLIDER_STEPS: f32 = 50.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct Tuning {
    selected: usize,
    first_shown: usize,
    is_dragging: bool,
}

#[derive(Clone)]
enum Line {
    Heading(String),
    /// A parameter, and which part of it.
    Slider(usize, usize),
    Aid(Aid),
    Button(&'static str, &'static str, fn(&mut Shared)),
}

fn is_stepped(parameter: &Parameter) -> bool {
    matches!(parameter.form, Form::Whole | Form::Switch)
}

/// A wide range moves in small steps at its low end, where most useful values are.
fn curve(parameter: &Parameter) -> f32 {
    let [least, most] = parameter.range;
    let is_low = parameter.default.parts().iter().all(|&default| default - least < 0.3 * (most - least));
    if is_low && !is_stepped(parameter) && least >= 0.0 { 2.0 } else { 1.0 }
}

fn slider_position(parameter: &Parameter, part: usize) -> f32 {
    let [least, most] = parameter.range;
    ((parameter.value.parts()[part] - least) / (most - least)).powf(curve(parameter).recip())
}

/// Rounded to three figures, so that a saved look reads well.
fn slider_value(parameter: &Parameter, position: f32) -> f32 {
    let [least, most] = parameter.range;
    let exact = least + (most - least) * position.clamp(0.0, 1.0).powf(curve(parameter));
    if is_stepped(parameter) {
        return exact.round();
    }
    let rounded: f32 = format!("{exact:.2e}").parse().unwrap_or(exact);
    if (rounded - exact).abs() < (most - least) / 200.0 { rounded } else { exact }.clamp(least, most)
}

impl Screen for Tuning {
    fn navigate(&mut self, nav: Nav, shared: &mut Shared) -> Outcome {
        let lines = lines(shared);
        self.settle(&lines, 1);
        match (nav, lines[self.selected].clone()) {
            (Nav::Back, _) => return Outcome::Close,
            (Nav::Up | Nav::Down, _) => {
                self.selected = around(self.selected, nav.step().1, lines.len());
                self.settle(&lines, nav.step().1);
            }
            (Nav::Confirm, Line::Slider(index, part)) => {
                shared.styling.tune(index, part, shared.styling.untuned(index, part));
            }
            (_, Line::Slider(index, part)) => {
                let parameter = &shared.styling.tuned().parameters[index];
                let [least, most] = parameter.range;
                let steps = if is_stepped(parameter) { SLIDER_STEPS.min(most - least) } else { SLIDER_STEPS };
                slide(index, part, slider_position(parameter, part) + nav.step().0 as f32 / steps, shared);
            }
            (_, Line::Aid(aid)) => {
                shared.aids.iter_mut().for_each(|aids| (aid.act)(aids, if nav == Nav::Left { -1 } else { 1 }));
            }
            (Nav::Confirm, Line::Button(_, _, act)) => act(shared),
            _ => {}
        }
        Outcome::Stay
    }

    fn point(&mut self, Pointer { place, phase, .. }: Pointer, shared: &mut Shared) -> Outcome {
        let (lines, x, row) = (lines(shared), place.x - left_edge(shared), ((place.y - TOP) / ROW).round());
        if phase == Phase::Up {
            self.is_dragging = false;
        } else if phase == Phase::Down && x >= 0.0 {
            // Above and below the list, a press turns the page: a finger has no wheel.
            match row {
                ..-0.5 if x > PANEL_WIDTH - 60.0 => return Outcome::Close,
                ..-0.5 => self.selected = self.first_shown.saturating_sub(ROWS_SHOWN - 4),
                _ if row as usize >= ROWS_SHOWN => self.selected = self.first_shown + 2 * ROWS_SHOWN - 6,
                _ => {
                    self.selected = self.first_shown + row as usize;
                    match lines.get(self.selected) {
                        Some(Line::Slider(..)) if x <= TRACK[1] + 12.0 => self.is_dragging = x >= TRACK[0] - 12.0,
                        Some(Line::Slider(..) | Line::Aid(_) | Line::Button(..)) => {
                            return self.navigate(Nav::Confirm, shared);
                        }
                        _ => {}
                    }
                }
            }
        }
        if let Some(&Line::Slider(index, part)) = lines.get(self.selected).filter(|_| self.is_dragging) {
            slide(index, part, (x - TRACK[0]) / (TRACK[1] - TRACK[0]), shared);
        }
        Outcome::Stay
    }

    fn update(&mut self, shared: &mut Shared) -> Outcome {
        self.settle(&lines(shared), 1);
        Outcome::Stay
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        let Self { selected, first_shown, .. } = *self;
        let (lines, left) = (lines(shared), left_edge(shared));
        let at = |x: f32, y: f32| Vec2::new(left + x, y);
        let text = |align, ink| Text::new(10.0, align, ink);

        picture.shade(at(0.0, 0.0), at(PANEL_WIDTH, page::SIZE.y), 0.92);
        Text::new(14.0, Align::Left, ink::TEXT).write(picture, at(16.0, 24.0), "TUNING");
        Text::new(14.0, Align::Right, ink::TEXT).write(picture, at(PANEL_WIDTH - 18.0, 24.0), 'X');
        let bottom = TOP + ROW * ROWS_SHOWN as f32;
        for (more, y, pointing) in
            [(first_shown > 0, 30.0, -4.0), (first_shown + ROWS_SHOWN < lines.len(), bottom, 4.0)]
        {
            if more {
                page::arrow(picture, at(PANEL_WIDTH / 2.0, y), Vec2::Y * pointing, ink::TEXT);
            }
        }

        let mut help = String::new();
        for (index, line) in lines.iter().enumerate().skip(first_shown).take(ROWS_SHOWN) {
            let y = TOP + ROW * (index - first_shown) as f32;
            let ink = if index == selected { ink::CHOSEN_TEXT } else { ink::TEXT.at(0.4) };
            let (name, value, about) = describe(line, shared);
            if let Line::Heading(_) = line {
                text(Align::Left, Ink::new(0.6, [255, 150, 40])).write(picture, at(16.0, y), name);
                continue;
            }
            text(Align::Left, ink).write(picture, at(26.0, y), format_args!("{name:.16}"));
            text(Align::Right, ink).write(picture, at(PANEL_WIDTH - 12.0, y), value);
            if let &Line::Slider(parameter, part) = line {
                let handle = TRACK[0]
                    + (TRACK[1] - TRACK[0]) * slider_position(&shared.styling.tuned().parameters[parameter], part);
                picture.label("slider");
                picture.line(at(TRACK[0], y), at(TRACK[1], y), ink.at(0.15));
                shapes::rectangle(picture, at(handle - 2.0, y - 6.0), at(handle + 2.0, y + 6.0), ink);
            }
            if index == selected {
                page::arrow(picture, at(14.0, y), Vec2::X * 3.0, ink);
                help = about;
            }
        }
        let style = text(Align::Left, ink::TEXT);
        for (row, line) in page::lines(&help, style.columns(PANEL_WIDTH - 28.0)).take(5).enumerate() {
            style.write(picture, at(16.0, bottom + 26.0 + 18.0 * row as f32), line);
        }
        let hint = match shared.input_state.device {
            Device::Keyboard => "Arrows adjust  Enter resets  Tab closes",
            Device::Pad(_) => "D-pad adjusts  A resets  B closes",
            Device::Touch => "Drag to adjust  Tap a number to reset",
        };
        Text::new(9.0, Align::Left, ink::FAINT_TEXT).write(picture, at(16.0, 750.0), hint);
    }

    fn role(&self) -> Role {
        Role::Panel
    }
}

fn left_edge(shared: &Shared) -> f32 {
    page::SIZE.x + shared.overlay_margin() - PANEL_WIDTH
}

fn lines(shared: &Shared) -> Vec<Line> {
    let parameters = &shared.styling.tuned().parameters;
    let sliders = |index: usize| (0..parameters[index].value.parts().len()).map(move |part| Line::Slider(index, part));
    let own = (0..parameters.len()).filter(|&index| parameters[index].is_knob());
    let main = MAIN_KNOBS.iter().filter_map(|name| parameters.iter().position(|parameter| parameter.name == *name));
    let in_groups = |indices: Vec<usize>| {
        let mut lines = Vec::new();
        for group in indices.chunk_by(|&a, &b| parameters[a].group == parameters[b].group) {
            lines.push(Line::Heading(parameters[group[0]].group.to_uppercase()));
            lines.extend(group.iter().copied().flat_map(sliders));
        }
        lines
    };
    let mut lines = in_groups(own.collect());
    lines.push(Line::Heading("MAIN".into()));
    lines.extend(main.flat_map(sliders));
    lines.push(Line::Button("Save as a look", "Keeps what you changed as a look, in Settings.", |shared| {
        shared.ask_disk(DiskRequest::SaveLook(shared.styling.tuned().to_look()))
    }));
    lines.push(Line::Button("Reset all", "Puts every parameter back as the look has it.", |shared| {
        shared.styling.reset_all()
    }));
    if shared.styling.may_hide_menus() {
        lines.insert(
            0,
            Line::Button("Default look", "Goes back to the game's own look, with no effects. Key: F9", way_back::go),
        );
    }
    if shared.styling.is_studio() {
        lines.push(Line::Heading("AIDS".into()));
        lines.extend(AIDS.map(Line::Aid));
        lines.push(Line::Button("Pass times", "Shows or hides each pass's time. Key: F3", |shared| {
            shared.shows_debug.toggle()
        }));
    }
    lines.extend(in_groups((0..parameters.len()).filter(|&index| !parameters[index].is_knob()).collect()));
    lines
}

/// A line's name, value and help.
fn describe(line: &Line, shared: &Shared) -> (String, String, String) {
    match (line, &shared.aids) {
        (Line::Heading(name), _) => (name.clone(), String::new(), String::new()),
        (&Line::Button(name, help, _), _) => (name.into(), String::new(), help.into()),
        (Line::Aid(aid), Some(aids)) => (aid.name.into(), (aid.value)(aids), aid.help.into()),
        (Line::Aid(_), _) => Default::default(),
        (&Line::Slider(index, part), _) => {
            let parameter = &shared.styling.tuned().parameters[index];
            let Parameter { name, effect, form, help, range: [least, most], .. } = parameter;
            let (value, owner) = (parameter.value.parts()[part], format!("{effect}.{name}: "));
            let help = if effect.is_empty() { help.clone() } else { owner + help };
            let name = match form {
                Form::Switch => return (name.clone(), on_off(value > 0.0).to_lowercase(), help),
                Form::Pair => format!("{name:.14}.{}", ["x", "y"][part]),
                Form::Colour => format!("{name:.14}.{}", ["r", "g", "b"][part]),
                Form::Number | Form::Whole => name.clone(),
            };
            (name, format!("{:.7}", value.to_string()), format!("{help}\nFrom {least} to {most}."))
        }
    }
}

fn slide(index: usize, part: usize, position: f32, shared: &mut Shared) {
    shared.styling.tune(index, part, slider_value(&shared.styling.tuned().parameters[index], position));
}

impl Tuning {
    /// Keeps the selection on a line that can be used, and in view. A reload can change the lines at any time.
    fn settle(&mut self, lines: &[Line], direction: i32) {
        self.selected = self.selected.min(lines.len() - 1);
        while matches!(lines[self.selected], Line::Heading(_)) {
            self.selected = around(self.selected, direction, lines.len());
        }
        self.first_shown = self.first_shown.clamp(
            (self.selected + 1).saturating_sub(ROWS_SHOWN),
            self.selected.saturating_sub(1).max((self.selected + 1).saturating_sub(ROWS_SHOWN)),
        );
    }
}
