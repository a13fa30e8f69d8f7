//! Ready-made systems, each a TOML file in `presets/`.

use std::fmt;
use std::str::FromStr;

use crate::{Error, System};

const DEFINITIONS: &[(&str, &str)] = &[
    ("fast", include_str!("../presets/fast.toml")),
    ("accurate", include_str!("../presets/accurate.toml")),
    ("tuned", include_str!("../presets/tuned.toml")),
];

/// A system that works on any pairs without a config. The default is `fast`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Preset(usize);

impl Preset {
    /// Every preset.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..DEFINITIONS.len()).map(Self)
    }

    /// The name that parses as this preset.
    pub fn name(self) -> &'static str {
        DEFINITIONS[self.0].0
    }

    /// Its definition in TOML.
    pub fn definition(self) -> &'static str {
        DEFINITIONS[self.0].1
    }

    /// The system that it defines.
    pub fn system(self) -> System {
        toml::from_str(self.definition()).expect("bundled presets are valid")
    }
}

impl FromStr for Preset {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::all()
            .find(|preset| preset.name() == name)
            .ok_or_else(|| Error::UnknownPreset { name: name.into(), known: Self::all().map(Self::name).collect() })
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
