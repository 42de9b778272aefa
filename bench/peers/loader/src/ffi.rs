//! The part of `tercel/tercel.h` that the benchmarks and the peer tests call.

use std::ffi::{c_char, c_int, c_void};

pub const ALIGNMENT: usize = 64;

/// `tercel_size_kind`.
#[derive(Clone, Copy)]
#[repr(i32)]
pub enum Size {
    PublicKey = 1,
    PrivateKey = 2,
    SignatureMax = 3,
    PreparedPublicKey = 4,
    PreparedPrivateKey = 5,
    KeygenWork = 6,
    KeyWork = 7,
    SignWork = 8,
    SignPreparedWork = 10,
    SignBatchWork = 11,
    VerifyWork = 12,
    VerifyBatchWork = 13,
}

#[repr(C)]
pub struct Random {
    pub fill: unsafe extern "C" fn(*mut c_void, *mut u8, usize) -> c_int,
    pub state: *mut c_void,
}

/// `tercel_private_key` and `tercel_public_key`, which have one layout.
#[repr(C)]
pub struct Key {
    pub scheme: i32,
    pub data: *const u8,
    pub len: usize,
    pub prepared: bool,
}

#[repr(C)]
pub struct Options {
    pub form: i32,
    pub input: i32,
    pub context: *const u8,
    pub context_len: usize,
    pub flags: u32,
}

#[repr(C)]
pub struct SignItem {
    pub signature: *mut u8,
    pub signature_capacity: usize,
    pub key: *const Key,
    pub message: *const u8,
    pub message_len: usize,
    pub options: *const Options,
    pub signature_len: usize,
    pub result: i32,
}

#[repr(C)]
pub struct VerifyItem {
    pub signature: *const u8,
    pub signature_len: usize,
    pub key: *const Key,
    pub message: *const u8,
    pub message_len: usize,
    pub options: *const Options,
    pub result: i32,
}

macro_rules! functions {
    ($($name:ident($($argument:ty),*) -> $result:ty;)*) => {
        pub struct Functions {
            $(pub $name: unsafe extern "C" fn($($argument),*) -> $result,)*
        }

        impl Functions {
            /// # Safety
            /// `library` is a build of Tercel, and stays loaded.
            pub unsafe fn find(library: &libloading::Library) -> Result<Self, libloading::Error> {
                // SAFETY: the types are those of the header.
                unsafe {
                    Ok(Self {
                        $($name: *library.get(concat!("tercel_", stringify!($name)).as_bytes())?,)*
                    })
                }
            }
        }
    };
}

type In = *const u8;
type Out = *mut u8;

functions! {
    result_text(i32) -> *const c_char;
    size(i32, Size) -> usize;
    backend_name(usize) -> *const c_char;
    backend_select(*const c_char) -> i32;
    keygen(Out, usize, Out, usize, i32, *const Random, Out, usize) -> i32;
    keygen_from_seed(Out, usize, Out, usize, i32, In, usize, Out, usize) -> i32;
    derive_public_key(Out, usize, *const Key, Out, usize) -> i32;
    prepare_private_key(*mut Key, Out, usize, *const Key, Out, usize) -> i32;
    prepare_public_key(*mut Key, Out, usize, *const Key) -> i32;
    sign(Out, usize, *mut usize, *const Key, In, usize, *const Options, *const Random, Out, usize)
        -> i32;
    verify(In, usize, *const Key, In, usize, *const Options, Out, usize) -> i32;
    sign_batch(*mut SignItem, usize, *const Random, Out, usize) -> i32;
    verify_batch(*mut VerifyItem, usize, Out, usize) -> i32;
}
