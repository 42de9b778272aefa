//! Schemes, options and keys.

use crate::ffi;
use std::marker::PhantomData;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Falcon512 = 0x09,
    Falcon1024 = 0x0A,
    FnDsa512 = 0x19,
    FnDsa1024 = 0x1A,
}

impl Scheme {
    pub const ALL: [Self; 4] = [Self::Falcon512, Self::Falcon1024, Self::FnDsa512, Self::FnDsa1024];

    pub fn name(self) -> &'static str {
        match self {
            Self::Falcon512 => "falcon-512",
            Self::Falcon1024 => "falcon-1024",
            Self::FnDsa512 => "fn-dsa-pre1-512",
            Self::FnDsa1024 => "fn-dsa-pre1-1024",
        }
    }

    pub fn logn(self) -> u32 {
        self as u32 & 0x0F
    }

    pub fn is_falcon(self) -> bool {
        matches!(self, Self::Falcon512 | Self::Falcon1024)
    }

    /// The form that the scheme's other implementations write.
    pub fn usual_form(self) -> Form {
        if self.is_falcon() { Form::Compressed } else { Form::Padded }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Compressed = 1,
    Padded = 2,
}

#[repr(transparent)]
pub struct Options<'a>(pub(crate) ffi::Options, PhantomData<&'a [u8]>);

impl<'a> Options<'a> {
    /// `TERCEL_INPUT_MU`.
    pub const INPUT_MU: i32 = 0x100;

    pub fn new(form: Form) -> Self {
        Self::with_input(form, 0, &[])
    }

    /// `input` is a `tercel_input`.
    pub fn with_input(form: Form, input: i32, context: &'a [u8]) -> Self {
        let options = ffi::Options {
            form: form as i32,
            input,
            context: context.as_ptr(),
            context_len: context.len(),
            flags: 0,
        };
        Self(options, PhantomData)
    }

    /// Sets `TERCEL_FLAG_FIXED_POINT`.
    pub fn in_fixed_point(mut self) -> Self {
        self.0.flags |= 4;
        self
    }

    /// Sets `TERCEL_FLAG_PARALLEL_GENERATOR`.
    pub fn with_parallel_generator(mut self) -> Self {
        self.0.flags |= 1;
        self
    }

    /// Sets any `TERCEL_FLAG_`.
    pub fn with_flag(mut self, flag: u32) -> Self {
        self.0.flags |= flag;
        self
    }
}

/// Encoded keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyPair {
    pub private: Vec<u8>,
    pub public: Vec<u8>,
}

/// Heap bytes that start on a multiple of `TERCEL_ALIGNMENT`.
pub(crate) struct Aligned(Vec<u8>);

impl Aligned {
    pub fn new(len: usize) -> Self {
        Self(vec![0; len + ffi::ALIGNMENT])
    }

    pub fn start(&mut self) -> *mut u8 {
        let base = self.0.as_mut_ptr();
        base.wrapping_add(base.align_offset(ffi::ALIGNMENT))
    }
}

/// A private or public key, encoded or prepared, with the memory that it refers to.
pub struct Key {
    pub(crate) view: ffi::Key,
    _memory: Vec<u8>,
}

impl Key {
    pub fn encoded(scheme: Scheme, bytes: &[u8]) -> Self {
        let memory = bytes.to_vec();
        let view = ffi::Key {
            scheme: scheme as i32,
            data: memory.as_ptr().cast(),
            len: memory.len(),
            prepared: false,
        };
        Self { view, _memory: memory }
    }

    pub(crate) fn prepared(view: ffi::Key, memory: Aligned) -> Self {
        Self { view, _memory: memory.0 }
    }
}
