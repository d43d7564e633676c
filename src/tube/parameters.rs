//! A parameter of the tube or a knob of an effect, and its value.

use std::fmt;

/// Bytes in each uniform block of parameters.
pub(super) const BLOCK_SIZE: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
#[serde(untagged, expecting = "expected a number, two or three of them in brackets, or true or false")]
pub enum Value {
    Number(f32),
    Pair([f32; 2]),
    Colour([f32; 3]),
    /// Only as it is given: a switch holds the number 0 or 1.
    Switch(bool),
}

/// The type that a shader declared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Number,
    Whole,
    Switch,
    Pair,
    Colour,
}

/// Who asked for an effect. Where two have a knob of one name, the bare name means that of the earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Asker {
    #[default]
    ShaderFolder,
    Look,
    Flag,
    Settings,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    /// The effect whose knob it is, or else empty.
    pub effect: String,
    pub group: String,
    pub help: String,
    pub form: Form,
    pub range: [f32; 2],
    pub default: Value,
    pub value: Value,
    pub(super) asker: Asker,
    /// 0 for `Tube`; then each program's `Knobs`; then those of the effects.
    pub(super) block: usize,
    pub(super) offset: usize,
}

impl Value {
    /// One to three numbers, with any commas and brackets, or a switch's word.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        if let word @ ("true" | "on" | "false" | "off") = text.as_str() {
            return Some(Self::Switch(matches!(word, "true" | "on")));
        }
        let words = text.split([',', ' ', '(', ')', '[', ']']);
        let numbers = words.filter(|word| !["", "vec2", "vec2f", "vec3", "vec3f"].contains(word));
        match numbers.map(|word| word.parse().ok()).collect::<Option<Vec<f32>>>()?[..] {
            [number] => Some(Self::Number(number)),
            [x, y] => Some(Self::Pair([x, y])),
            [red, green, blue] => Some(Self::Colour([red, green, blue])),
            _ => None,
        }
    }

    pub fn parts(&self) -> &[f32] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::Pair(parts) => parts,
            Self::Colour(parts) => parts,
            Self::Switch(_) => &[],
        }
    }

    pub(crate) fn parts_mut(&mut self) -> &mut [f32] {
        match self {
            Self::Number(number) => std::slice::from_mut(number),
            Self::Pair(parts) => parts,
            Self::Colour(parts) => parts,
            Self::Switch(_) => &mut [],
        }
    }
}

/// As it is written in a look.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Pair([x, y]) => write!(f, "[{x}, {y}]"),
            Self::Colour([red, green, blue]) => write!(f, "[{red}, {green}, {blue}]"),
            Self::Switch(is_on) => write!(f, "{is_on}"),
        }
    }
}

impl Parameter {
    /// Whether a shader declared it in `Knobs`.
    pub(crate) fn is_knob(&self) -> bool {
        self.block > 0
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.name == other.name && self.effect == other.effect
    }

    /// Its line in a look, which has the keys `taken` for other things.
    pub(crate) fn assignment(&self, taken: &[&str]) -> String {
        let value = if self.form == Form::Switch { Value::Switch(self.value.parts()[0] > 0.0) } else { self.value };
        let name = toml_edit::Key::new(&self.name);
        match self.asker {
            // That effect is named after its folder, which anyone may rename.
            Asker::ShaderFolder => format!("{name} = {value}"),
            _ if taken.iter().any(|it| it.eq_ignore_ascii_case(&self.effect)) => {
                format!("{} = {value}", toml_edit::Key::new(format!("{}.{}", self.effect, self.name)))
            }
            _ => format!("{}.{name} = {value}", toml_edit::Key::new(&self.effect)),
        }
    }

    /// The error completes a sentence that starts with the parameter's name.
    pub fn set(&mut self, value: Value) -> Result<(), String> {
        let [least, most] = self.range;
        let is_whole = |number: f32| number.fract() == 0.0;
        let value = match (self.form, value) {
            (Form::Switch, Value::Switch(is_on)) => Value::Number(is_on.into()),
            (Form::Switch | Form::Whole, Value::Number(number)) if is_whole(number) => value,
            (Form::Pair, Value::Number(both)) => Value::Pair([both; 2]),
            (Form::Colour, Value::Number(grey)) => Value::Colour([grey; 3]),
            (Form::Number, Value::Number(_)) | (Form::Pair, Value::Pair(_)) | (Form::Colour, Value::Colour(_)) => value,
            (Form::Number, _) => return Err(format!("is {value}, but must be one number")),
            (Form::Whole, _) => return Err(format!("is {value}, but must be a whole number")),
            (Form::Switch, _) => return Err(format!("is {value}, but must be true or false")),
            (Form::Pair, _) => return Err(format!("is {value}, but must be two numbers")),
            (Form::Colour, _) => return Err(format!("is {value}, but must be three numbers, for a colour")),
        };
        if !value.parts().iter().all(|part| (least..=most).contains(part)) {
            return Err(format!("is {value}, but must be from {least} to {most}"));
        }
        self.value = value;
        Ok(())
    }
}
