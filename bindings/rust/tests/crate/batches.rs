//! Batches and threads against single calls.

use tercel::batch::{self, SignItem, VerifyItem};
use tercel::{Error, Form, Options, Scheme};

use crate::{KEYS, Seeded, key};

/// More than one chunk, and no multiple of a lane count.
const COUNT: usize = 301;

/// Every scheme and many lengths. Each seventh item has a context, which only FN-DSA takes.
fn mixed_items(text: &[u8]) -> Vec<SignItem<'_>> {
    let item = |index: usize| {
        let key = &KEYS[index % KEYS.len()];
        let context = &text[..usize::from(index.is_multiple_of(7))];
        let options = Options::new(key.scheme().default_form()).context(context);
        SignItem { key, message: &text[..index], options }
    };
    (0..COUNT).map(item).collect()
}

#[test]
fn a_batch_signs_as_single_calls_do() {
    let text = Seeded::new(b"text").bytes::<COUNT>();
    let items = mixed_items(&text);
    let mut rng = Seeded::new(b"batch");
    let batched = batch::sign_with_random(&items, &mut rng.clone());
    let single = |it: &SignItem| it.key.sign_with_random(it.message, &it.options, &mut rng);
    assert_eq!(batched, items.iter().map(single).collect::<Vec<_>>());
    assert_eq!(batched[0], Err(Error::Option));
    assert_eq!(batch::sign(&items[..0]), []);
    assert_eq!(batch::par_sign(&items[..0]), []);
}

#[test]
fn threads_keep_the_order_and_each_item_s_verdict() {
    let text = Seeded::new(b"text").bytes::<COUNT>();
    let items = mixed_items(&text);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let signed = pool.install(|| batch::par_sign(&items));

    let mut cases = Vec::new();
    for (index, (item, signature)) in items.iter().zip(signed).enumerate() {
        let (mut bytes, mut expected) = (Vec::new(), Err(Error::Option));
        if let Ok(signature) = signature {
            (bytes, expected) = (signature.into(), Ok(()));
            if index.is_multiple_of(11) {
                bytes[1] ^= 1;
                expected = Err(Error::SignatureInvalid);
            } else if index.is_multiple_of(13) {
                bytes.pop();
                expected = Err(Error::SignatureMalformed);
            }
        }
        cases.push((item.key.verifying_key(), bytes, expected));
    }
    let checks: Vec<_> = (items.iter().zip(&cases))
        .map(|(&SignItem { message, options, .. }, (key, signature, _))| VerifyItem {
            key,
            message,
            signature,
            options,
        })
        .collect();
    let expected: Vec<_> = cases.iter().map(|case| case.2).collect();
    assert!(expected.iter().filter(|verdict| verdict.is_ok()).count() > 200);
    assert_eq!(batch::verify(&checks), expected);
    assert_eq!(pool.install(|| batch::par_verify(&checks)), expected);
}

#[test]
fn verify_all_needs_an_item_and_no_forgery() {
    let signer = key(Scheme::Falcon512);
    let (key, options) = (&signer.verifying_key(), Options::compressed_or_padded());
    let signature = &signer.sign_with(b"m", &Options::new(Form::Padded)).unwrap();
    let ct = &signature.to_form(Form::Ct).unwrap();
    for verify_all in [batch::verify_all, batch::par_verify_all] {
        let mut items = [VerifyItem { key, message: b"m", signature, options }; 300];
        let failure = |items: &[_]| verify_all(items).err().map(|it| (it.index, it.error));
        assert_eq!(failure(&items), None);
        assert_eq!(failure(&[]), Some((None, Error::EmptyBatch)));
        items[299].message = b"forged";
        assert_eq!(failure(&items), Some((Some(299), Error::SignatureInvalid)));
        items[7].signature = ct;
        assert_eq!(failure(&items), Some((Some(7), Error::SignatureForm)));
    }
}
