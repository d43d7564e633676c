//! What a key is called. One that types goes by its place, so that W, A, S and D stay together on any layout.
//! Any other goes by what the layout makes of it, so that a Caps Lock made into Escape is Escape.

use serde::{
    Deserialize, Serialize,
    de::value::{Error, StrDeserializer},
};
use winit::keyboard::{Key, KeyCode, KeyLocation, NamedKey, PhysicalKey};

/// `meaning` is without modifiers, and `side` is where the layout says that the key is.
pub(super) fn name(place: PhysicalKey, meaning: &Key, side: KeyLocation) -> Option<String> {
    let by_place = if let PhysicalKey::Code(code) = place { Some(serde_name(code)) } else { None };
    // The keypad's keys are others while Num Lock is off, and a binding must not come and go with it.
    let (Key::Named(named), false) = (meaning, by_place.as_ref().is_some_and(|name| name.starts_with("Numpad"))) else {
        return by_place;
    };
    let by_layout = match (named, side) {
        (NamedKey::Shift | NamedKey::Control | NamedKey::Alt | NamedKey::Super, _) => {
            serde_name(named) + &serde_name(side)
        }
        _ => serde_name(named),
    };
    // Not every meaning is a key that can be bound: AltGr is none, nor is a switch of layout.
    let is_a_key = KeyCode::deserialize(StrDeserializer::<Error>::new(&by_layout)).is_ok();
    if is_a_key { Some(by_layout) } else { by_place }
}

/// Settings store these names, so they come from serde, which winit keeps stable, and not from `Debug`.
fn serde_name(variant: impl Serialize) -> String {
    serde_json::to_value(variant).and_then(serde_json::from_value).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_keys_follow_the_layout_and_letters_their_place() {
        use KeyLocation::{Left, Numpad, Right, Standard};
        for (place, meaning, side, expected) in [
            (KeyCode::CapsLock, NamedKey::Escape.into(), Standard, "Escape"),
            (KeyCode::Escape, NamedKey::CapsLock.into(), Standard, "CapsLock"),
            (KeyCode::CapsLock, NamedKey::Control.into(), Left, "ControlLeft"),
            (KeyCode::AltRight, NamedKey::AltGraph.into(), Right, "AltRight"),
            (KeyCode::KeyW, Key::Character("z".into()), Standard, "KeyW"),
            (KeyCode::Numpad8, NamedKey::ArrowUp.into(), Numpad, "Numpad8"),
            (KeyCode::NumpadEnter, NamedKey::Enter.into(), Numpad, "NumpadEnter"),
            (KeyCode::SuperLeft, NamedKey::Super.into(), Left, "SuperLeft"),
            (KeyCode::Space, NamedKey::Space.into(), Standard, "Space"),
        ] {
            assert_eq!(name(place.into(), &meaning, side).as_deref(), Some(expected));
        }
    }
}
