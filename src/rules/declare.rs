//! The macros that turn the declaration of a rule into its field, its range, its help and its stored form.

use serde::de::{DeserializeOwned, Error, value::MapDeserializer};

/// One rule with its present value.
pub struct Key {
    /// For a row, its table's name and its own, such as `enemies.seeker`.
    pub section: String,
    pub name: &'static str,
    pub help: &'static [&'static str],
    /// As it is written in a file.
    pub text: String,
    /// A number's value and range.
    pub number: Option<(f64, [f64; 2])>,
    /// As it would be written. Only a key that came after the first release has one.
    pub default: Option<String>,
}

impl Key {
    /// The table that it is in, if it is a key of a row.
    pub fn table(&self) -> Option<&str> {
        self.section.split_once('.').map(|(table, _)| table)
    }

    pub fn is_default(&self) -> bool {
        self.default.as_ref() == Some(&self.text)
    }
}

/// A section that a stored game does not mention.
pub(super) fn left_out<Section: DeserializeOwned, E: Error>() -> Result<Section, E> {
    Section::deserialize(MapDeserializer::new(std::iter::empty::<(&str, &str)>()))
}

/// A key at its default is not stored, so that adding one changes no replay that does not use it.
macro_rules! section {
    ($section:ident { $(
        $(#[doc = $help:literal])+ $name:ident: $kind:ty $([$least:literal, $most:literal])? $(= $default:expr)?,
    )+ }) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct $section { $( $(#[doc = $help])+ pub $name: $kind, )+ }

        const _: () = {
            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(deny_unknown_fields, expecting = "a section of rules")]
            struct Stored { $( #[serde(skip_serializing_if = "Option::is_none")] $name: Option<$kind>, )+ }

            impl serde::Serialize for $section {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let Self { $($name),+ } = self.clone();
                    Stored { $( $name: Some($name) $(.filter(|value| *value != $default))?, )+ }.serialize(serializer)
                }
            }

            impl<'de> serde::Deserialize<'de> for $section {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let stored = Stored::deserialize(deserializer)?;
                    $( let $name = stored.$name $(.or(Some($default)))?
                        .ok_or_else(|| serde::de::Error::missing_field(stringify!($name)))?; )+
                    Ok(Self { $($name),+ })
                }
            }
        };

        impl $crate::rules::Section for $section {
            const RANGES: &[(&str, [f64; 2])] = &[$($( (stringify!($name), [$least as f64, $most as f64]), )?)+];

            fn keys(&self, section: &str) -> Vec<$crate::rules::Key> {
                let Self { $($name),+ } = self.clone();
                vec![$( $crate::rules::Key {
                    section: section.into(),
                    name: stringify!($name),
                    help: &[$($help),+],
                    text: serde_json::to_string(&$name).unwrap_or_default(),
                    number: None $(.or(Some((f64::from($name), [f64::from($least), f64::from($most)]))))?,
                    default: None $(.or(serde_json::to_string::<$kind>(&$default).ok()))?,
                } ),+]
            }
        }
    };
}

macro_rules! rules {
    ($($section:ident: $kind:ty,)+) => {
        /// Every number that a rule file can change. Distances are field units (u) and times are seconds.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Rules { $(pub $section: $kind,)+ }

        const _: () = {
            use $crate::rules::declare::left_out;

            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(deny_unknown_fields, expecting = "rules")]
            struct Stored { $( #[serde(skip_serializing_if = "Option::is_none")] $section: Option<$kind>, )+ }

            impl serde::Serialize for Rules {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    Stored { $(
                        $section: Some(self.$section.clone())
                            .filter(|own| left_out::<$kind, serde::de::value::Error>().as_ref() != Ok(own)),
                    )+ }.serialize(serializer)
                }
            }

            impl<'de> serde::Deserialize<'de> for Rules {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let stored = Stored::deserialize(deserializer)?;
                    Ok(Self { $( $section: stored.$section.map_or_else(left_out::<_, D::Error>, Ok)?, )+ })
                }
            }
        };

        impl Rules {
            /// Each number's dotted key and range.
            pub fn ranges() -> impl Iterator<Item = (String, [f64; 2])> {
                let sections = [$((stringify!($section), <$kind as $crate::rules::Section>::RANGES)),+].into_iter();
                sections.flat_map(|(section, keys)| keys.iter().map(move |&(name, range)| (format!("{section}.{name}"), range)))
            }

            pub fn keys(&self) -> impl Iterator<Item = $crate::rules::Key> {
                [$($crate::rules::Section::keys(&self.$section, stringify!($section))),+].into_iter().flatten()
            }
        }
    };
}

pub(super) use rules;
pub(super) use section;

#[cfg(test)]
#[expect(unreachable_pub, reason = "the macros are written for the real rules")]
mod tests {
    mod earlier {
        section!(Gun {
            /// A key.
            speed: u32 [1, 9],
        });
        rules! { gun: Gun, }
    }

    mod later {
        section!(Gun {
            /// A key.
            speed: u32 [1, 9],
            /// A new key.
            reach: u32 [1, 90] = 10 * speed,
        });
        section!(Mines {
            /// A key of a new section.
            most: u32 [0, 9] = 0,
        });
        rules! { gun: Gun, mines: Mines, }
    }

    #[test]
    fn new_keys_and_sections_read_what_was_stored_without_them_and_store_it_unchanged() {
        let before = earlier::Rules { gun: earlier::Gun { speed: 3 } };
        let stored = rmp_serde::to_vec_named(&before).unwrap();
        let mut rules: later::Rules = rmp_serde::from_slice(&stored).unwrap();
        assert_eq!((rules.gun.speed, rules.gun.reach, rules.mines.most), (3, 30, 0));
        assert_eq!(rmp_serde::to_vec_named(&rules).unwrap(), stored);
        assert!(
            rules.keys().filter(|key| key.default.is_none()).map(|key| key.text).eq(before.keys().map(|key| key.text))
        );
        assert_eq!([earlier::Rules::ranges().count(), later::Rules::ranges().count()], [1, 3]);

        (rules.gun.reach, rules.mines.most) = (5, 2);
        assert_eq!(rmp_serde::from_slice::<later::Rules>(&rmp_serde::to_vec_named(&rules).unwrap()).unwrap(), rules);
    }
}
