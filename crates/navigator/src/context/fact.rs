use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One key of a context. JSON tells three states apart: missing, null and given.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(untagged))]
pub(crate) enum Fact<T> {
    /// Nobody said.
    #[default]
    #[cfg_attr(feature = "typescript", ts(skip))]
    Unknown,
    /// Umbraco provides no such context here.
    Absent,
    Known(T),
}

impl<T> Fact<T> {
    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown)
    }

    pub fn known(&self) -> Option<&T> {
        match self {
            Self::Known(value) => Some(value),
            _ => None,
        }
    }

    /// Says what it is, unless someone has.
    pub fn assume(&mut self, usual: Self) {
        if self.is_unknown() {
            *self = usual;
        }
    }

    /// Says that the context is provided, and gives its facts.
    pub fn provide(&mut self) -> &mut T
    where
        T: Default,
    {
        match self {
            Self::Known(value) => value,
            _ => {
                *self = Self::Known(T::default());
                self.provide()
            }
        }
    }

    pub fn as_ref(&self) -> Fact<&T> {
        match self {
            Self::Unknown => Fact::Unknown,
            Self::Absent => Fact::Absent,
            Self::Known(value) => Fact::Known(value),
        }
    }
}

impl<'a, T> Fact<&'a T> {
    /// A fact within this one. What holds for the whole holds for its parts.
    pub fn then<U>(self, part: impl FnOnce(&'a T) -> &'a Fact<U>) -> Fact<&'a U> {
        match self {
            Self::Unknown => Fact::Unknown,
            Self::Absent => Fact::Absent,
            Self::Known(value) => part(value).as_ref(),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Fact<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::deserialize(deserializer)?.map_or(Self::Absent, Self::Known))
    }
}

impl<T: Serialize> Serialize for Fact<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.known().serialize(serializer)
    }
}

/// Declares a JSON object whose keys are all [`Fact`]s, and which refuses any other key.
macro_rules! facts {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field:ident: $kind:ty,)*
    }) => {
        #[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object of facts")]
        $(#[$meta])*
        $visibility struct $name {
            $($(#[$field_meta])* #[serde(default, skip_serializing_if = "Fact::is_unknown")] pub(crate) $field: Fact<$kind>,)*
        }
    };
}
pub(crate) use facts;
