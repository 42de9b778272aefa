//! Tercel, through its public C interface.

use crate::{Generator, Implementation, KeyState, Signer, Verifier};
use loader::{Context, Key, Library, Options, Scheme};
use measure::random::Repeatable;

/// Runs on whichever back end is selected.
#[derive(Clone, Copy)]
pub struct Tercel {
    pub library: Library,
    pub scheme: Scheme,
    pub parallel_generator: bool,
    pub fixed_point: bool,
}

impl Tercel {
    pub fn new(library: Library, scheme: Scheme) -> Self {
        Self { library, scheme, parallel_generator: false, fixed_point: false }
    }

    pub fn context(self) -> Context {
        Context::new(self.library, self.scheme)
    }

    pub fn options(self) -> Options<'static> {
        Options::new(self.scheme.usual_form())
    }

    pub fn private_key(self, bytes: &[u8], state: KeyState) -> Key {
        let key = Key::encoded(self.scheme, bytes);
        match state {
            KeyState::Encoded => key,
            KeyState::Prepared => {
                self.context().prepare_for_engine(&key, self.fixed_point).expect("a valid key")
            }
        }
    }
}

impl Implementation for Tercel {
    fn generator(&self) -> Generator {
        let mut context = self.context();
        Box::new(move || context.keygen(&mut Repeatable).expect("key generation"))
    }

    fn signer(&self, private_key: &[u8], state: KeyState) -> Signer {
        let (mut context, key) = (self.context(), self.private_key(private_key, state));
        let mut options = self.options();
        if self.parallel_generator {
            options = options.with_parallel_generator();
        }
        if self.fixed_point {
            options = options.in_fixed_point();
        }
        Box::new(move |message, out| {
            context.sign(out, &key, message, &options, &mut Repeatable).expect("signing")
        })
    }

    fn verifier(&self, public_key: &[u8], state: KeyState) -> Verifier {
        let (mut context, options) = (self.context(), self.options());
        let mut key = Key::encoded(self.scheme, public_key);
        if state == KeyState::Prepared {
            key = context.prepare_public_key(&key).expect("a valid key");
        }
        Box::new(move |message, signature| {
            context.verify(signature, &key, message, &options).is_ok()
        })
    }
}
