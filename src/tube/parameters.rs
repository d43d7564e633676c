//! Parameters, read from the members of a WGSL struct and their doc comments.

use std::fmt;

use wgpu::naga;

/// Bytes in each uniform block of parameters.
pub(super) const BLOCK_SIZE: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(untagged, expecting = "expected a number, or three in brackets for a colour")]
pub enum Value {
    Number(f32),
    Colour([f32; 3]),
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub group: String,
    pub help: String,
    pub range: [f32; 2],
    pub default: Value,
    pub value: Value,
    /// 0 for `Tube`; then each program's `Knobs`.
    pub(super) block: usize,
    pub(super) offset: usize,
}

impl Value {
    /// One number or three, with any commas and brackets.
    pub fn parse(text: &str) -> Option<Self> {
        let words = text.trim().trim_start_matches("vec3f").split([',', ' ', '(', ')', '[', ']']);
        let numbers: Option<Vec<f32>> = words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect();
        match numbers?[..] {
            [number] => Some(Self::Number(number)),
            [red, green, blue] => Some(Self::Colour([red, green, blue])),
            _ => None,
        }
    }

    pub fn parts(&self) -> &[f32] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::Colour(parts) => parts,
        }
    }

    pub(crate) fn parts_mut(&mut self) -> &mut [f32] {
        match self {
            Self::Number(number) => std::slice::from_mut(number),
            Self::Colour(parts) => parts,
        }
    }
}

/// As it is written in a look.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Colour([red, green, blue]) => write!(f, "[{red}, {green}, {blue}]"),
        }
    }
}

impl Parameter {
    /// Whether a user's shader declared it, in `Knobs`.
    pub(crate) fn is_knob(&self) -> bool {
        self.block > 0
    }

    /// The error completes a sentence that starts with the parameter's name.
    pub fn set(&mut self, value: Value) -> Result<(), String> {
        let [least, most] = self.range;
        let value = match (self.default, value) {
            (Value::Colour(_), Value::Number(grey)) => Value::Colour([grey; 3]),
            (Value::Number(_), Value::Colour(_)) => return Err("is one number, not a colour".into()),
            _ => value,
        };
        if !value.parts().iter().all(|part| (least..=most).contains(part)) {
            return Err(format!("is {value}, but must be from {least} to {most}"));
        }
        self.value = value;
        Ok(())
    }

    /// The members of the struct called `owner`, if there is one. An error is a member's name and its problem.
    pub(super) fn reflect(
        module: &naga::Module,
        owner: &str,
        block: usize,
        known: &[Self],
    ) -> Result<Vec<Self>, (String, String)> {
        let found = module.types.iter().find(|(_, kind)| kind.name.as_deref() == Some(owner));
        let Some((handle, naga::Type { inner: naga::TypeInner::Struct { members, .. }, .. })) = found else {
            return Ok(Vec::new());
        };
        let mut group = "Effect".to_owned();
        let mut parameters = Vec::new();
        for (index, member) in members.iter().enumerate() {
            let name = member.name.clone().unwrap_or_default();
            let fail = |problem: &str| (name.clone(), problem.to_owned());
            let default = match module.types[member.ty].inner {
                naga::TypeInner::Scalar(naga::Scalar::F32) => Value::Number(0.0),
                naga::TypeInner::Vector { size: naga::VectorSize::Tri, scalar: naga::Scalar::F32 } => {
                    Value::Colour([1.0; 3])
                }
                _ => return Err(fail("must be an `f32`, or a `vec3f` for a colour")),
            };
            let offset = member.offset as usize;
            if offset + size_of::<[f32; 4]>() > BLOCK_SIZE {
                return Err(fail("is past the limit of 1024 bytes of parameters"));
            }
            if known.iter().any(|other| other.name.eq_ignore_ascii_case(&name)) {
                return Err(fail("is already a parameter: choose another name"));
            }

            let comments = module.doc_comments.as_ref().and_then(|docs| docs.struct_members.get(&(handle, index)));
            let mut words = Vec::new();
            for line in comments.into_iter().flatten().map(|line| line.trim_start_matches('/').trim()) {
                match line.strip_prefix('#') {
                    Some(heading) => group = heading.trim().into(),
                    None => words.push(line),
                }
            }
            let (name, group, help) = (name.clone(), group.clone(), words.join(" "));
            let mut parameter = Self { name, group, help, range: [0.0, 1.0], default, value: default, block, offset };
            parameter.read_range().map_err(|problem| fail(&problem))?;
            parameters.push(parameter);
        }
        Ok(parameters)
    }

    /// Takes `[least, most] = default` off the end of the help.
    fn read_range(&mut self) -> Result<(), String> {
        let comment = self.help.clone();
        let malformed = || "needs a comment that ends like `[0, 1] = 0.3`, with the least value first".to_owned();
        // An equals sign in ordinary words has neither a range before it nor a value after it.
        let is_default = |(before, after): &(&str, &str)| before.trim().ends_with(']') || Value::parse(after).is_some();
        let (before, default) = comment.rsplit_once('=').filter(is_default).unwrap_or((&comment, ""));
        self.help = before.trim().into();
        if let Some((help, range)) =
            before.trim().trim_end_matches('.').strip_suffix(']').and_then(|text| text.rsplit_once('['))
        {
            let ends: Vec<_> = range.split(',').map(|end| end.trim().parse::<f32>().ok()).collect();
            self.range = match ends[..] {
                [Some(least), Some(most)] if least < most && (most - least).is_finite() => [least, most],
                _ => return Err(malformed()),
            };
            self.help = help.trim().into();
        }
        let [least, most] = self.range;
        self.value.parts_mut().iter_mut().for_each(|part| *part = part.clamp(least, most));
        if !default.is_empty() {
            self.set(Value::parse(default.trim_end_matches('.')).ok_or_else(malformed)?)?;
        }
        self.default = self.value;
        Ok(())
    }
}
