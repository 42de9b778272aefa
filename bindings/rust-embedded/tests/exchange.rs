//! Against the crate `tercel`, whose schemes and sizes come from the C library.

use tercel_embedded::rand_core::{TryCryptoRng, TryRng};
use tercel_embedded::{Error, Form, Options, Scheme, SigningKey, VerifyingKey, Work};

/// Gives one byte again and again, or fails without one.
struct Repeating(Option<u8>);

impl TryRng for Repeating {
    type Error = std::fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        Err(std::fmt::Error)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        Err(std::fmt::Error)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Self::Error> {
        self.0.map(|byte| out.fill(byte)).ok_or(std::fmt::Error)
    }
}

impl TryCryptoRng for Repeating {}

macro_rules! exchange {
    ($($scheme:ident $form:ident $context:literal),+) => {
        #[test]
        fn every_scheme_gives_the_same_bytes_in_exactly_its_memory() {
            assert_eq!([$(tercel::Scheme::$scheme),+], tercel::Scheme::ALL);
            $({
                const SCHEME: Scheme = Scheme::$scheme;
                let pair = tercel::SigningKey::generate(tercel::Scheme::$scheme).unwrap();
                let options = tercel::Options::new(tercel::Form::$form).context($context);
                let expected = pair.sign_with_random(b"update", &options, &mut Repeating(Some(7)));

                let options = Options::new(Form::$form).context($context);
                let key = SigningKey::new(SCHEME, pair.as_bytes());
                let (rng, out) = (&mut Repeating(Some(7)), &mut [0; SCHEME.max_signature_len()]);
                let short = &mut Work::<{ SCHEME.sign_work_len() - 64 }>::new();
                assert_eq!(key.sign(out, b"update", &options, rng, short), Err(Error::WORK_SIZE));
                let work = &mut Work::<{ SCHEME.sign_work_len() }>::new();
                assert_eq!(key.sign(&mut [], b"", &options, rng, work), Err(Error::OUTPUT_SIZE));
                let signature = key.sign(out, b"update", &options, rng, work).unwrap();
                assert_eq!(signature, &expected.unwrap()[..]);

                let public = pair.verifying_key();
                let key = VerifyingKey::new(SCHEME, public.as_bytes());
                let work = &mut Work::<{ SCHEME.verify_work_len() }>::new();
                let mut stream = key.stream(signature, &options).unwrap();
                b"update".chunks(4).for_each(|piece| stream.update(piece).unwrap());
                assert_eq!(stream.finish(work), Ok(()));
                let other = key.verify(b"other", signature, &options, work);
                assert_eq!(other, Err(Error::SIGNATURE_INVALID));
                let cut = key.verify(b"update", &signature[..99], &options, work);
                assert_eq!(cut, Err(Error::SIGNATURE_MALFORMED));
            })+
        }
    };
}

exchange!(
    Falcon512 Compressed b"", Falcon1024 Ct b"", FnDsaPre1_512 Padded b"boot",
    FnDsaPre1_1024 Padded b"", FalconDet512 Ct b"", FalconDet1024 Compressed b""
);

#[test]
fn a_failing_random_source_is_an_error() {
    let pair = tercel::SigningKey::generate(tercel::Falcon512).unwrap();
    let key = SigningKey::new(Scheme::Falcon512, pair.as_bytes());
    let (out, work) = (&mut [0; 666], &mut Work::<{ Scheme::Falcon512.sign_work_len() }>::new());
    let error = key.sign(out, b"", &Options::new(Form::Padded), &mut Repeating(None), work);
    assert_eq!(error, Err(Error::RANDOM));
    assert_eq!(Error::RANDOM.to_string(), tercel::Error::Random.to_string());
}

#[test]
fn the_engines_are_the_crate_s() {
    let pair = tercel::SigningKey::generate(tercel::Falcon512).unwrap();
    let key = SigningKey::new(Scheme::Falcon512, pair.as_bytes());
    let (out, work) = (&mut [0; 666], &mut Work::<{ Scheme::Falcon512.sign_work_len() }>::new());
    let (ours, theirs) = (Options::new(Form::Padded), tercel::Options::new(tercel::Form::Padded));
    for (ours, theirs) in [
        (ours.rounding(), theirs.rounding()),
        (ours.reference(), theirs.reference()),
        (ours.fixed_point(), theirs.fixed_point()),
    ] {
        let rng = &mut Repeating(Some(7));
        let expected = pair.sign_with_random(b"", &theirs, rng).unwrap();
        assert_eq!(key.sign(out, b"", &ours, rng, work), Ok(&expected[..]));
    }
}

#[test]
fn fixed_point_signs_in_exactly_the_smallest_memory() {
    macro_rules! check {
        ($($scheme:ident),+) => {$({
            const LEN: usize = Scheme::$scheme.sign_smallest_work_len();
            let pair = tercel::SigningKey::generate(tercel::Scheme::$scheme).unwrap();
            let key = SigningKey::new(Scheme::$scheme, pair.as_bytes());
            let (out, rng) = (&mut [0; 1280], &mut Repeating(Some(7)));
            let options = &Options::new(Form::Padded).fixed_point();
            let short = key.sign(out, b"", options, rng, &mut Work::<{ LEN - 64 }>::new());
            assert_eq!(short, Err(Error::WORK_SIZE));
            key.sign(out, b"", options, rng, &mut Work::<LEN>::new()).unwrap();
        })+};
    }
    check!(Falcon512, Falcon1024, FnDsaPre1_512, FnDsaPre1_1024);
}
