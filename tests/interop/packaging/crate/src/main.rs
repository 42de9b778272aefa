use tercel::signature::{Signer, Verifier};
use tercel::{Falcon512, SigningKey};

fn main() {
    let key = SigningKey::generate(Falcon512).unwrap();
    let signature = key.sign(b"message");
    assert!(key.verifying_key().verify(b"message", &signature).is_ok());
    assert!(key.verifying_key().verify(b"massage", &signature).is_err());
}
