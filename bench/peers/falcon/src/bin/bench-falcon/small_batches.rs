//! Whether an item in a batch of 2 to 16 costs more than a single call.

use bench_falcon::{KeyState, Tercel, Workload};
use loader::{Key, Library, Scheme, SignItem, VerifyItem};
use measure::metrics::Metrics;
use measure::random::Repeatable;
use measure::{Clock, Statistic};

const LARGEST: usize = 16;
const ITEMS: usize = 3 * LARGEST;

/// For each size from 2, the median time of an item over that of size 1. `call` takes a size, and
/// works on the whole batches of it in `ITEMS`.
fn ratios(rounds: usize, mut call: impl FnMut(usize)) -> Vec<f64> {
    let mut samples = vec![Vec::new(); LARGEST - 1];
    let mut per_item = |size| Clock::Thread.micros(|| call(size)) / (ITEMS / size * size) as f64;
    for _ in 0..rounds {
        for (size, of_size) in (2..).zip(&mut samples) {
            of_size.push(per_item(size) / per_item(1));
        }
    }
    samples.into_iter().map(|of_size| Statistic::Median.of(of_size).micros).collect()
}

pub fn run(library: Library, metrics: &mut Metrics) {
    let tercel = Tercel::new(library, Scheme::Falcon512);
    let (mut context, options) = (tercel.context(), tercel.options());
    let messages = measure::messages(ITEMS);
    let keys = Workload::new(&tercel, &messages).keys;
    let private = tercel.private_key(&keys.private, KeyState::Prepared);
    let public = Key::encoded(tercel.scheme, &keys.public);

    let capacity = context.signature_capacity();
    let (mut buffers, mut buffer) = (vec![0; ITEMS * capacity], vec![0; capacity]);
    let mut to_sign: Vec<_> = std::iter::zip(buffers.chunks_mut(capacity), &messages)
        .map(|(buffer, message)| SignItem::new(buffer, &private, message, &options))
        .collect();
    let signing = ratios(15, |size| {
        for (items, message) in to_sign.chunks_exact_mut(size).zip(&messages) {
            if size == 1 {
                context.sign(&mut buffer, &private, message, &options, &mut Repeatable).map(drop)
            } else {
                context.sign_batch(items, &mut Repeatable)
            }
            .expect("signing");
        }
    });
    let mut to_verify: Vec<_> = std::iter::zip(&to_sign, &messages)
        .map(|(item, message)| VerifyItem::new(item.signature(), &public, message, &options))
        .collect();
    let verifying = ratios(101, |size| {
        for (i, items) in to_verify.chunks_exact_mut(size).enumerate() {
            if size == 1 {
                context.verify(to_sign[i].signature(), &public, &messages[i], &options)
            } else {
                context.verify_batch(items)
            }
            .expect("verification");
        }
    });

    println!("An item's time over a single call's, in batches of 2 to {LARGEST}:");
    for (operation, ratios) in [("sign-batch", signing), ("verify-batch", verifying)] {
        let metric =
            format!("{}.{}.{operation}", library.backends()[0].name(), tercel.scheme.name());
        println!("{metric:34}{ratios:.2?}");
        metrics.set(format!("{metric}.worst-small"), ratios.into_iter().fold(0.0, f64::max));
    }
}
