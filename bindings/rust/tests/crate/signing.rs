//! Keys, forms, streams and options.

use std::io::Write;

use tercel::signature::rand_core::{TryCryptoRng, TryRng};
use tercel::signature::{
    MultipartSigner, MultipartVerifier, RandomizedSigner, SignatureEncoding, Signer, Verifier,
};
use tercel::{
    Error, Falcon512, Falcon1024, Form, MuHasher, Options, PreHash, Scheme, Signature, SigningKey,
    VerifyingKey, backend, hazmat,
};

use crate::{KEYS, Seeded, forms, key};

const PADDED: Options = Options::new(Form::Padded);

#[test]
fn a_verifier_accepts_only_the_form_that_it_names() {
    for key in KEYS.iter() {
        let public = key.verifying_key();
        for form in forms(key.scheme()) {
            let signature =
                key.sign_with_random(b"m", &Options::new(form), &mut Seeded::new(b"")).unwrap();
            assert_eq!(signature.form(), form);
            assert_eq!(public.verify_with(b"m", &signature, &Options::any_form()), Ok(()));
            for named in forms(key.scheme()) {
                let options = Options::new(named);
                let expected = if named == form { Ok(()) } else { Err(Error::SignatureForm) };
                assert_eq!(public.verify_with(b"m", &signature, &options), expected);
                let converted = signature.to_form(named).unwrap();
                assert_eq!(public.verify_with(b"m", &converted, &options), Ok(()));
                assert_eq!(
                    public.verify_with(b"n", &converted, &options),
                    Err(Error::SignatureInvalid)
                );
            }
        }
    }
}

#[test]
fn streams_and_their_clones_give_the_single_call_s_bytes() {
    let message = Seeded::new(b"message").bytes::<1000>();
    for key in KEYS.iter() {
        let options = Options::new(key.scheme().default_form());
        let whole = key.sign_with_random(&message, &options, &mut Seeded::new(b"r")).unwrap();
        let mut stream = key.stream_with_random(&options, &mut Seeded::new(b"r")).unwrap();
        message.chunks(137).for_each(|piece| stream.write_all(piece).unwrap());
        assert_eq!(stream.clone().finish().unwrap(), whole);
        assert_eq!(stream.finish().unwrap(), whole);
    }
}

#[test]
fn streams_outlive_the_key_and_the_signature_they_were_given() {
    let key = SigningKey::from_bytes(Falcon512, key(Scheme::Falcon512).as_bytes()).unwrap();
    let public = VerifyingKey::from_bytes(Falcon512, key.verifying_key().as_bytes()).unwrap();
    let signing = key.stream(&PADDED).unwrap();
    drop(key);
    let mut signature = Vec::from(signing.finish().unwrap());
    let verifying = public.stream(&signature, &PADDED).unwrap().clone();
    signature.fill(0);
    drop(public);
    assert_eq!(verifying.finish(), Ok(()));
}

#[test]
fn the_signature_traits_use_the_default_form() {
    let key = key(Scheme::Falcon512).cast::<Falcon512>().unwrap();
    let public = key.verifying_key();
    let signature = key.sign_with_rng(&mut Seeded::new(b""), b"ab");
    let parsed = Signature::<Falcon512>::try_from(&signature.to_bytes()[..]).unwrap();
    assert!(public.multipart_verify(&[b"a", b"b"], &parsed).is_ok());
    assert!(public.multipart_verify(&[b"b", b"a"], &parsed).is_err());
    assert!(public.verify(b"ab", &key.multipart_sign(&[b"a", b"b"])).is_ok());
    assert!(public.verify(b"ab", &signature.to_form(Form::Ct).unwrap()).is_err());
    assert_ne!(key.sign(b"ab"), key.sign(b"ab"));
    assert_eq!(key.cast::<Falcon1024>().unwrap_err(), Error::Scheme);
}

#[test]
fn mu_stands_for_the_message_context_and_prehash() {
    let key = key(Scheme::FnDsaPre1_512);
    let public = key.verifying_key();
    let hashed = PreHash::ALL.iter().map(|&hash| (PADDED.prehashed(hash), hash.digest_len()));
    for (options, len) in hashed.chain([(PADDED, 0)]) {
        let (options, input) = (options.context(&[7; 255]), vec![1; len]);
        let mut hasher = MuHasher::new(&public, &options).unwrap();
        hasher.update(&input).unwrap();
        let signature = key.sign_with(&hasher.finish().unwrap(), &PADDED.external_mu()).unwrap();
        assert_eq!(public.verify_with(&input, &signature, &options), Ok(()));
        assert_eq!(public.verify_with(&input, &signature, &PADDED), Err(Error::SignatureInvalid));
    }
    let mut hasher = MuHasher::new(&public, &PADDED.prehashed(PreHash::Sha256)).unwrap();
    assert_eq!(hasher.update(&[0; 33]), Err(Error::DigestLength));
    assert_eq!(hasher.finish(), Err(Error::DigestLength));
}

#[test]
fn the_parallel_generator_gives_another_valid_signature() {
    let key = key(Scheme::FnDsaPre1_1024);
    let sign = |options| key.sign_with_random(b"m", &options, &mut Seeded::new(b"")).unwrap();
    let parallel = sign(PADDED.parallel_generator());
    assert_ne!(parallel[1..41], sign(PADDED)[1..41]);
    assert_eq!(key.verifying_key().verify_with(b"m", &parallel, &PADDED), Ok(()));
}

#[test]
fn mistakes_get_their_own_errors() {
    let (falcon, fn_dsa) = (key(Scheme::Falcon512), key(Scheme::FnDsaPre1_512));
    for (key, options, expected) in [
        (falcon, PADDED.context(b"c"), Error::Option),
        (falcon, PADDED.external_mu(), Error::Option),
        (falcon, PADDED.parallel_generator(), Error::Option),
        (falcon, Options::any_form(), Error::Form),
        (fn_dsa, Options::new(Form::Ct), Error::Form),
        (fn_dsa, PADDED.context(&[0; 256]), Error::ContextLength),
        (fn_dsa, PADDED.prehashed(PreHash::Sha256), Error::DigestLength),
    ] {
        assert_eq!(key.sign_with(b"m", &options), Err(expected), "{options:?}");
    }
    let mut wrong_hash = fn_dsa.as_bytes().to_vec();
    *wrong_hash.last_mut().unwrap() ^= 1;
    let mut wrong_basis = falcon.as_bytes().to_vec();
    *wrong_basis.last_mut().unwrap() ^= 1;
    for (result, expected) in [
        (SigningKey::from_bytes(Scheme::Falcon512, &[]), Error::KeyMalformed),
        (SigningKey::from_bytes(Scheme::Falcon512, &wrong_basis), Error::KeyInvalid),
        (SigningKey::from_bytes(Scheme::FnDsaPre1_512, &wrong_hash), Error::KeyHash),
        (SigningKey::from_seed(Scheme::Falcon512, &[0; 31]), Error::SeedLength),
        (SigningKey::from_seed(Scheme::FnDsaPre1_512, &[0; 32]), Error::Scheme),
    ] {
        assert_eq!(result.unwrap_err(), expected);
    }
    let deterministic = key(Scheme::FalconDet1024);
    let compressed = Options::new(Form::Compressed);
    assert_eq!(
        hazmat::sign(deterministic, b"", &compressed, &[0; 40], &[0; 48]),
        Err(Error::Scheme)
    );
    assert_eq!(backend::select(Some("no such\0")), Err(Error::Backend));
    assert_eq!(backend::select(Some("no such")), Err(Error::Backend));
}

#[test]
fn a_failing_random_source_is_an_error() {
    struct Broken;
    impl TryRng for Broken {
        type Error = std::fmt::Error;
        fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
            Err(std::fmt::Error)
        }
        fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
            Err(std::fmt::Error)
        }
        fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Self::Error> {
            Err(std::fmt::Error)
        }
    }
    impl TryCryptoRng for Broken {}

    let key = key(Scheme::Falcon512);
    assert_eq!(key.sign_with_random(b"", &PADDED, &mut Broken), Err(Error::Random));
    assert_eq!(
        SigningKey::generate_with_random(Falcon512, &mut Broken).unwrap_err(),
        Error::Random
    );
}

#[test]
fn signed_messages_split_into_what_was_joined() {
    let signature = key(Scheme::Falcon1024).sign(b"text");
    for message in [&b"text"[..], b""] {
        let signed = signature.to_signed_message(message).unwrap();
        let split = Signature::from_signed_message(Scheme::Falcon1024, &signed);
        assert_eq!(split, Ok((signature.clone(), message)));
        let cut = Signature::from_signed_message(Scheme::Falcon1024, &signed[..signed.len() - 5]);
        assert_eq!(cut, Err(Error::SignatureMalformed));
    }
}

#[test]
fn debug_output_holds_no_secret() {
    let key = key(Scheme::Falcon512);
    assert_eq!(format!("{key:?}"), "SigningKey { scheme: Falcon512, .. }");
    assert_eq!(
        format!("{:?}", key.stream(&PADDED).unwrap()),
        "SignStream { scheme: Falcon512, .. }"
    );
}

#[test]
fn the_self_test_passes() {
    assert_eq!(backend::self_test(), Ok(()));
    assert!(backend::available().any(|name| name == backend::current()));
}

/// Verification refuses the flag, which shows that it reaches the library.
#[test]
fn the_plain_sampler_gives_the_same_bytes() {
    for key in KEYS.iter() {
        let options = Options::new(key.default_form());
        let sign = |options| key.sign_with_random(b"", &options, &mut Seeded::new(b"")).unwrap();
        let signature = sign(options.plain_sampler());
        assert_eq!(signature, sign(options));
        let verdict = key.verifying_key().verify_with(b"", &signature, &options.plain_sampler());
        assert_eq!(verdict, Err(Error::Option));
    }
}

#[test]
fn each_engine_has_its_own_signatures_on_every_path() {
    for key in KEYS.iter() {
        let usual = Options::new(key.default_form());
        let engines = [usual.rounding(), usual.reference(), usual.fixed_point()];
        let sign = |options| key.sign_with_random(b"m", &options, &mut Seeded::new(b""));
        let [rounding, reference, fixed] = engines.map(sign);
        let scheme = key.scheme();
        if scheme.is_deterministic() {
            assert_eq!([&rounding, &fixed], [&Err(Error::Option); 2]);
        } else {
            assert!(rounding != reference && reference != fixed && fixed != rounding);
        }
        let is_falcon = !scheme.is_deterministic() && !scheme.is_fn_dsa();
        assert_eq!(sign(usual), if is_falcon { rounding } else { reference });

        for options in engines {
            let item = tercel::batch::SignItem { key, message: b"m", options };
            let batch = tercel::batch::sign_with_random(&[item], &mut Seeded::new(b""));
            assert_eq!(batch, [sign(options)]);
            let Ok(signature) = sign(options) else { continue };
            key.verifying_key().verify_with(b"m", &signature, &usual).unwrap();
            let mut stream = key.stream_with_random(&options, &mut Seeded::new(b"")).unwrap();
            stream.update(b"m").unwrap();
            assert_eq!(stream.finish().unwrap(), signature);
        }
    }
}
