//! Whether a batch's time per item and its memory stay flat as the batch grows.

use bench_falcon::{KeyState, Tercel, Workload};
use loader::{Key, Library, Scheme, SignItem, VerifyItem};
use measure::metrics::Metrics;
use measure::random::Repeatable;
use measure::system::peak_memory_kib;
use measure::{Clock, Statistic};

pub const SMALL: usize = 10_000;

/// Under one byte for each of a million items, and above the kernel's counting error.
const MEMORY_TOLERANCE_KIB: u64 = 512;

struct Scaling {
    small_micros: f64,
    large_micros: f64,
    growth_kib: u64,
}

/// Times `runs` small batches on each side of the large one. Like it, they take items that are not
/// in the cache. The caller's buffers are resident, so any rise in the peak is the library's.
fn measure<Item>(items: &mut [Item], runs: usize, mut batch: impl FnMut(&mut [Item])) -> Scaling {
    let mut per_item =
        |items: &mut [Item]| Clock::Thread.micros(|| batch(items)) / items.len() as f64;
    let mut small: Vec<_> = items.chunks_exact_mut(SMALL).take(runs).map(&mut per_item).collect();
    let peak = peak_memory_kib();
    let large_micros = per_item(items);
    let growth_kib = peak_memory_kib() - peak;
    small.extend(items.chunks_exact_mut(SMALL).take(runs).map(per_item));
    Scaling { small_micros: Statistic::Mean.of(small).micros, large_micros, growth_kib }
}

/// Signs `count` distinct messages in one call, then verifies those signatures in one call.
pub fn run(library: Library, count: usize) -> measure::Result<Metrics> {
    let tercel = Tercel::new(library, Scheme::Falcon512);
    let (mut context, options) = (tercel.context(), tercel.options());
    let messages = measure::messages(count);
    let keys = Workload::new(&tercel, &messages).keys;
    let private = tercel.private_key(&keys.private, KeyState::Prepared);
    let public = Key::encoded(tercel.scheme, &keys.public);

    // Not zero, which the system would leave unmapped until it is written.
    let capacity = context.signature_capacity();
    let mut buffers = vec![0xFF; count * capacity];
    let mut to_sign: Vec<_> = std::iter::zip(buffers.chunks_mut(capacity), &messages)
        .map(|(buffer, message)| SignItem::new(buffer, &private, message, &options))
        .collect();
    let signing = measure(&mut to_sign, 3, |items| {
        context.sign_batch(items, &mut Repeatable).expect("batch signing");
    });
    let mut to_verify: Vec<_> = std::iter::zip(&to_sign, &messages)
        .map(|(item, message)| VerifyItem::new(item.signature(), &public, message, &options))
        .collect();
    let verifying = measure(&mut to_verify, 30, |items| {
        context.verify_batch(items).expect("batch verification");
    });

    let mut metrics = Metrics::default();
    let (small, large) = (format!("µs in {SMALL}"), format!("µs in {count}"));
    println!("{:34}{small:>14}{large:>16}{:>16}{:>18}", "", "large / small", "extra memory, KiB");
    for (operation, scaling) in [("sign-batch", signing), ("verify-batch", verifying)] {
        let metric =
            format!("{}.{}.{operation}", library.backends()[0].name(), tercel.scheme.name());
        let Scaling { small_micros, large_micros, growth_kib } = scaling;
        let ratio = large_micros / small_micros;
        println!("{metric:34}{small_micros:14.2}{large_micros:16.2}{ratio:16.2}{growth_kib:18}");
        if growth_kib > MEMORY_TOLERANCE_KIB {
            return Err(format!("the memory of {operation} grows with the batch").into());
        }
        metrics.set(format!("{metric}.large-over-small"), ratio);
        metrics.set(format!("{metric}.growth-kib"), growth_kib as f64);
    }
    crate::small_batches::run(library, &mut metrics);
    Ok(metrics)
}
