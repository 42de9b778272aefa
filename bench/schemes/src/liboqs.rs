//! liboqs 0.13: ML-DSA, SPHINCS+ and Falcon through `OQS_SIG`, and XMSS through `OQS_SIG_STFL`.

use crate::shared_object::{SharedObject, fill_random};
use bench_falcon::{Generator, Implementation, KeyPair, KeyState, Signer, Verifier};
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr::null_mut;

type In = *const u8;
type Out = *mut u8;
type Object = *mut c_void;
type Verify = unsafe extern "C" fn(In, usize, In, usize, In) -> c_int;

/// The start of `OQS_SIG`, or of `OQS_SIG_STFL`, from the lengths on.
#[repr(C)]
struct Methods<PrivateKey> {
    public_key_len: usize,
    private_key_len: usize,
    signature_len: usize,
    keypair: unsafe extern "C" fn(Out, PrivateKey) -> c_int,
    sign: unsafe extern "C" fn(Out, &mut usize, In, usize, PrivateKey) -> c_int,
}

#[repr(C)]
pub struct Stateless {
    name_and_version: [*const c_char; 2],
    level_and_flags: [u8; 4],
    methods: Methods<Out>,
    sign_with_context: *const c_void,
    verify: Verify,
}

#[repr(C)]
struct Stateful {
    oid: u32,
    name_and_version: [*const c_char; 2],
    flags: [bool; 2],
    methods: Methods<Object>,
    verify: Verify,
}

/// # Safety
/// `constructor` takes an algorithm's name and returns a `T` or null.
unsafe fn algorithm<T>(liboqs: SharedObject, constructor: &str, name: &CStr) -> &'static T {
    type SetRandom = unsafe extern "C" fn(unsafe extern "C" fn(Out, usize));
    // SAFETY: the types are those of oqs.h, and the object is never freed.
    unsafe {
        liboqs.function::<unsafe extern "C" fn()>("OQS_init")();
        liboqs.function::<SetRandom>("OQS_randombytes_custom_algorithm")(fill_random);
        let new = liboqs.function::<unsafe extern "C" fn(*const c_char) -> *const T>(constructor);
        new(name.as_ptr()).as_ref().unwrap_or_else(|| panic!("liboqs was built without {name:?}"))
    }
}

impl<PrivateKey> Methods<PrivateKey> {
    /// # Safety
    /// `key` is a private key of this algorithm.
    unsafe fn sign(&self, key: PrivateKey, message: &[u8], out: &mut [u8]) -> usize {
        let (out, mut len) = (out[..self.signature_len].as_mut_ptr(), 0);
        // SAFETY: `out` has room for the longest signature.
        assert_eq!(unsafe { (self.sign)(out, &mut len, message.as_ptr(), message.len(), key) }, 0);
        len
    }

    fn verifier(&self, verify: Verify, public_key: &[u8]) -> Verifier {
        let key = public_key[..self.public_key_len].to_vec();
        // SAFETY: each pointer is valid for the length beside it, and the key is whole.
        Box::new(move |message, sig| unsafe {
            verify(message.as_ptr(), message.len(), sig.as_ptr(), sig.len(), key.as_ptr()) == 0
        })
    }
}

pub fn stateless(liboqs: SharedObject, name: &str) -> &'static Stateless {
    // SAFETY: that is what OQS_SIG_new does.
    unsafe { algorithm(liboqs, "OQS_SIG_new", &CString::new(name).expect("a plain name")) }
}

impl Implementation for &'static Stateless {
    fn generator(&self) -> Generator {
        let methods = &self.methods;
        Box::new(move || {
            let mut private = vec![0; methods.private_key_len];
            let mut public = vec![0; methods.public_key_len];
            // SAFETY: both buffers have the algorithm's lengths.
            assert_eq!(unsafe { (methods.keypair)(public.as_mut_ptr(), private.as_mut_ptr()) }, 0);
            KeyPair { private, public }
        })
    }

    fn signer(&self, private_key: &[u8], _: KeyState) -> Signer {
        let (methods, mut key) =
            (&self.methods, private_key[..self.methods.private_key_len].to_vec());
        // SAFETY: the key has the algorithm's length.
        Box::new(move |message, out| unsafe { methods.sign(key.as_mut_ptr(), message, out) })
    }

    fn verifier(&self, public_key: &[u8], _: KeyState) -> Verifier {
        self.methods.verifier(self.verify, public_key)
    }
}

/// The benchmark stores no state and rewinds the key when it runs out. A real signer must not.
#[derive(Clone, Copy)]
pub struct Xmss(SharedObject, &'static Stateful);

const XMSS_NAME: &CStr = c"XMSS-SHA2_10_256";
const XMSS_SIGNATURES: usize = (1 << 10) - 1;

/// An `OQS_SIG_STFL_SECRET_KEY`.
struct XmssKey(SharedObject, Object);

impl XmssKey {
    fn empty(liboqs: SharedObject) -> Self {
        type New = unsafe extern "C" fn(*const c_char) -> Object;
        // SAFETY: the type is that of sig_stfl.h.
        let key =
            unsafe { liboqs.function::<New>("OQS_SIG_STFL_SECRET_KEY_new")(XMSS_NAME.as_ptr()) };
        assert!(!key.is_null());
        Self(liboqs, key)
    }

    fn from_bytes(liboqs: SharedObject, bytes: &[u8]) -> Self {
        type Store = extern "C" fn(Out, usize, Object) -> c_int;
        type Load = unsafe extern "C" fn(Object, In, usize, Object) -> c_int;
        type SetStore = unsafe extern "C" fn(Object, Store, Object);
        extern "C" fn discard(_: Out, _: usize, _: Object) -> c_int {
            0
        }
        let key = Self::empty(liboqs);
        // SAFETY: the types are those of sig_stfl.h.
        unsafe {
            let load = liboqs.function::<Load>("OQS_SIG_STFL_SECRET_KEY_deserialize");
            assert_eq!(load(key.1, bytes.as_ptr(), bytes.len(), null_mut()), 0);
            let set_store = liboqs.function::<SetStore>("OQS_SIG_STFL_SECRET_KEY_SET_store_cb");
            set_store(key.1, discard, null_mut());
        }
        key
    }

    fn to_bytes(&self) -> Vec<u8> {
        type Save = unsafe extern "C" fn(&mut Out, &mut usize, Object) -> c_int;
        let (mut buffer, mut len) = (null_mut(), 0);
        // SAFETY: the types are those of oqs.h, and the buffer is ours once it is written.
        unsafe {
            let save = self.0.function::<Save>("OQS_SIG_STFL_SECRET_KEY_serialize");
            assert_eq!(save(&mut buffer, &mut len, self.1), 0);
            let bytes = std::slice::from_raw_parts(buffer, len).to_vec();
            self.0.function::<unsafe extern "C" fn(Out, usize)>("OQS_MEM_secure_free")(buffer, len);
            bytes
        }
    }
}

impl Drop for XmssKey {
    fn drop(&mut self) {
        // SAFETY: the type is that of sig_stfl.h, and the key is not used again.
        unsafe {
            self.0.function::<unsafe extern "C" fn(Object)>("OQS_SIG_STFL_SECRET_KEY_free")(self.1)
        }
    }
}

impl Xmss {
    pub fn new(liboqs: SharedObject) -> Self {
        // SAFETY: that is what OQS_SIG_STFL_new does.
        Self(liboqs, unsafe { algorithm(liboqs, "OQS_SIG_STFL_new", XMSS_NAME) })
    }
}

impl Implementation for Xmss {
    fn generator(&self) -> Generator {
        let Self(liboqs, Stateful { methods, .. }) = *self;
        Box::new(move || {
            let (key, mut public) = (XmssKey::empty(liboqs), vec![0; methods.public_key_len]);
            // SAFETY: the buffer has the algorithm's length.
            assert_eq!(unsafe { (methods.keypair)(public.as_mut_ptr(), key.1) }, 0);
            KeyPair { private: key.to_bytes(), public }
        })
    }

    fn signer(&self, private_key: &[u8], _: KeyState) -> Signer {
        let Self(liboqs, Stateful { methods, .. }) = *self;
        let bytes = private_key.to_vec();
        let (mut key, mut used) = (XmssKey::from_bytes(liboqs, &bytes), 0);
        Box::new(move |message, out| {
            if used == XMSS_SIGNATURES {
                (key, used) = (XmssKey::from_bytes(liboqs, &bytes), 0);
            }
            used += 1;
            // SAFETY: the key is a loaded one.
            unsafe { methods.sign(key.1, message, out) }
        })
    }

    fn verifier(&self, public_key: &[u8], _: KeyState) -> Verifier {
        self.1.methods.verifier(self.1.verify, public_key)
    }
}
