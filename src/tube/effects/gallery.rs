//! The built-in effects, as the files of their folders.

use anyhow::{Context, Result};

use crate::text::suggest;

pub struct BuiltInEffect {
    pub name: &'static str,
    /// Each with its name. The first is a shader.
    pub files: &'static [(&'static str, &'static [u8])],
}

macro_rules! embed {
    ($($name:literal: $($file:literal)+,)+) => {
        [$(BuiltInEffect {
            name: $name,
            files: &[$(($file, include_bytes!(concat!("../../../assets/effects/", $name, "/", $file)))),+],
        }),+]
    };
}

/// Settings stacks them in this order: what is behind the tube, then its light, and last what is in front of it.
pub static GALLERY: [BuiltInEffect; 16] = embed!(
    "dashes": "stroke.wgsl",
    "rainbow": "stroke.wgsl",
    "shiver": "stroke.wgsl",
    "heat": "stroke.wgsl",
    "echo": "effect.wgsl",
    "streak": "effect.wgsl",
    "overlay": "effect.wgsl",
    "cellophane": "effect.wgsl" "sheet.png",
    "backdrop": "effect.wgsl" "painting.jpg",
    "nebula": "effect.wgsl" "clouds.jpg",
    "flash": "effect.wgsl",
    "ripple": "effect.wgsl",
    "fringing": "effect.wgsl",
    "curved-glass": "effect.wgsl",
    "blueprint": "finish.wgsl",
    "tape": "tape.glsl",
);

impl BuiltInEffect {
    pub fn named(name: &str) -> Result<&'static Self> {
        GALLERY.iter().find(|it| it.name.eq_ignore_ascii_case(name)).with_context(|| {
            format!("no built-in effect is called `{name}`\n{}", suggest(name, GALLERY.iter().map(|it| it.name)))
        })
    }

    pub fn text(&self) -> &'static str {
        str::from_utf8(self.files[0].1).expect("a shader is text")
    }

    /// The comment on its first line.
    pub fn summary(&self) -> &'static str {
        self.text().lines().next().unwrap_or_default().trim_prefix("// ")
    }
}
