//! Fuzzes the key-file reader: it must not panic, and a key that it reads must survive being
//! written and read again. `keyfile-fuzzer CORPUS [libFuzzer options]` also seeds the corpus.

use std::ffi::{CStr, c_char, c_int};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fs, path::Path, slice};
use tercel::keyfile::{self, Encoding, Key, Layout, WriteOptions};
use tercel::{Scheme, SigningKey};

static ACCEPTED: AtomicU64 = AtomicU64::new(0);
static REFUSED: AtomicU64 = AtomicU64::new(0);

unsafe extern "C" {
    safe fn atexit(callback: extern "C" fn()) -> c_int;
}

fn write(key: &Key, options: &WriteOptions) -> Result<Vec<u8>, keyfile::Error> {
    match key {
        Key::Private(key) => keyfile::write_private(key, options).map(|file| file.to_vec()),
        Key::Public(key) => keyfile::write_public(key, options),
    }
}

/// Every way to write a key of each kind. With no passphrase given, the reader parses the
/// encrypted file's parameters and stops before the slow key derivation.
fn seeds() -> Vec<Vec<u8>> {
    let der = WriteOptions::new(Encoding::Der);
    let encodings = [Encoding::Pem, Encoding::Der, Encoding::Raw, Encoding::Hex, Encoding::Base64];
    let layouts = [Layout::OqsSk, Layout::BouncyCastle, Layout::Bare, Layout::Wrapped];
    let mut choices = vec![der.padded(), der.encrypt(b"passphrase")];
    choices.extend(encodings.map(WriteOptions::new));
    choices.extend(layouts.map(|layout| der.layout(layout)));

    let mut files = Vec::new();
    for scheme in [Scheme::Falcon512, Scheme::FnDsaPre1_512, Scheme::FalconDet1024] {
        let key = SigningKey::generate(scheme).expect("a key");
        for half in [Key::Public(key.verifying_key()), Key::Private(key)] {
            files.extend(choices.iter().filter_map(|options| write(&half, options).ok()));
        }
    }
    files
}

extern "C" fn print_verdicts() {
    eprintln!("stat::accepted: {}", ACCEPTED.load(Relaxed));
    eprintln!("stat::refused: {}", REFUSED.load(Relaxed));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn LLVMFuzzerInitialize(argc: &c_int, argv: &*const *const c_char) -> c_int {
    assert!(*argc >= 2, "usage: keyfile-fuzzer CORPUS|FILE [libFuzzer options]");
    // SAFETY: there are at least two arguments, each a C string.
    let corpus = Path::new(unsafe { CStr::from_ptr(*argv.add(1)) }.to_str().expect("UTF-8"));
    if corpus.is_dir() {
        for (index, file) in seeds().iter().enumerate() {
            fs::write(corpus.join(format!("seed-{index}")), file).expect("a writable corpus");
        }
    }
    atexit(print_verdicts)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn LLVMFuzzerTestOneInput(data: *const u8, len: usize) -> c_int {
    // SAFETY: libFuzzer passes a buffer of this length.
    let file = unsafe { slice::from_raw_parts(data, len) };
    let _ = keyfile::read_bytes(file);
    let _ = keyfile::read_passphrase(file);
    let Ok(first) = keyfile::read(file, None, None) else {
        REFUSED.fetch_add(1, Relaxed);
        return 0;
    };
    ACCEPTED.fetch_add(1, Relaxed);
    let options = WriteOptions::new(Encoding::Der);
    let written = write(&first.key, &options).expect("a key that was read can be written");
    let second = keyfile::read(&written, None, None).expect("a written key can be read");
    assert_eq!(write(&second.key, &options), Ok(written));
    0
}
