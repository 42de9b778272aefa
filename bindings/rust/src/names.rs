//! Enumerations whose values have names, which the tool and the bindings parse and print.

use core::fmt;

/// A name that is none of an enumeration's. It displays the ones that are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownName(pub(crate) &'static [&'static str]);

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "expected one of: {}", self.0.join(", "))
    }
}

impl core::error::Error for UnknownName {}

macro_rules! named_enum {
    (
        $(#[$doc:meta])* pub enum $type:ident {
            $($(#[$variant_doc:meta])* $variant:ident $(= $code:literal)? => $name:literal,)+
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $(#[doc = concat!("`", $name, "`.")] $(#[$variant_doc])* $variant $(= $code)?,)+
        }

        impl $type {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name that `Display` writes and `FromStr` reads.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl core::str::FromStr for $type {
            type Err = crate::UnknownName;

            fn from_str(name: &str) -> core::result::Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(name));
                found.copied().ok_or(crate::UnknownName(&[$($name),+]))
            }
        }
    };
}

pub(crate) use named_enum;
