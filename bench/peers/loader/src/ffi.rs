//! The part of `tercel/tercel.h` that the benchmarks and the peer tests call.

use std::ffi::c_char;

#[path = "../../../../bindings/rust/src/ffi/structs.rs"]
mod structs;

pub use structs::{KeyView as Key, Options, Random, SignItem, Size, VerifyItem};

pub const ALIGNMENT: usize = 64;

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
    prepare_fixed_point_key(*mut Key, Out, usize, *const Key, Out, usize) -> i32;
    prepare_public_key(*mut Key, Out, usize, *const Key) -> i32;
    sign(Out, usize, *mut usize, *const Key, In, usize, *const Options, *const Random, Out, usize)
        -> i32;
    verify(In, usize, *const Key, In, usize, *const Options, Out, usize) -> i32;
    sign_batch(*mut SignItem, usize, *const Random, Out, usize) -> i32;
    verify_batch(*mut VerifyItem, usize, Out, usize) -> i32;
}
