//! The timed work of each operation, with its inputs made beforehand.

use crate::operation::Operation::{self, *};
use crate::selection::Case;
use bench_falcon::{Implementation, KeyState, Tercel, Workload};
use loader::{Key, Scheme, SignItem, VerifyItem};
use measure::random::{self, Repeatable};
use measure::{Clock, MESSAGE_COUNT, Message, Plan, Statistic, Task};
use std::hint::black_box;
use std::rc::Rc;

/// Messages in one timed sample, and so the items of one batch call.
pub const TURN: usize = 64;

#[derive(Clone, Copy)]
pub struct Effort {
    pub signing_passes: usize,
    pub verifying_passes: usize,
    /// For n = 512. Keys for n = 1024 take five times as long, and get half as many.
    pub seeds: usize,
    /// At least `TURN`, so that the keys of one batch all differ.
    pub batch_keys: usize,
}

impl Effort {
    pub const FULL: Self =
        Self { signing_passes: 2, verifying_passes: 12, seeds: 200, batch_keys: MESSAGE_COUNT };
    pub const QUICK: Self =
        Self { signing_passes: 1, verifying_passes: 6, seeds: 50, batch_keys: TURN };

    pub fn plan(self, counterpart: Operation, logn: u32) -> Plan {
        let (inputs, turn, passes, statistic) = match counterpart {
            Keygen => (self.seeds >> (logn - 9), 1, 1, Statistic::Mean),
            Sign | SignPrepared => (MESSAGE_COUNT, TURN, self.signing_passes, Statistic::Median),
            _ => (MESSAGE_COUNT, TURN, self.verifying_passes, Statistic::Median),
        };
        Plan { inputs, turn, passes, clock: Clock::Thread, statistic }
    }
}

/// An operation that the peers have too.
pub fn common<'a>(
    implementation: &dyn Implementation,
    operation: Operation,
    messages: &'a [Message],
) -> Task<'a> {
    if operation == Keygen {
        return implementation.keygen_task();
    }
    let workload = Workload::new(implementation, messages);
    match operation {
        Sign => workload.sign_task(KeyState::Encoded),
        SignPrepared => workload.sign_task(KeyState::Prepared),
        Verify => workload.verify_task(KeyState::Encoded, workload.signatures(messages.len())),
        VerifyPrepared => {
            workload.verify_task(KeyState::Prepared, workload.signatures(messages.len()))
        }
        _ => unreachable!("only Tercel has {}", operation.name()),
    }
}

/// An encoded public key and a signature for each message.
type Signed = Rc<[(Key, Vec<u8>)]>;

/// Makes Tercel's tasks. Back ends share the inputs of batch verification, which are slow to make.
pub struct Ours<'a> {
    messages: &'a [Message],
    batch_keys: usize,
    signed: Vec<(Scheme, Signed)>,
}

impl<'a> Ours<'a> {
    pub fn new(messages: &'a [Message], effort: Effort) -> Self {
        Self { messages, batch_keys: effort.batch_keys, signed: Vec::new() }
    }

    pub fn task(&mut self, case: Case) -> Task<'a> {
        let tercel = Tercel::new(case.backend.library, case.scheme);
        tercel.library.backends()[0].select();
        let mut task = match case.operation {
            SignPreparedX8 => {
                common(&Tercel { parallel_generator: true, ..tercel }, SignPrepared, self.messages)
            }
            SignFixed | SignPreparedFixed => common(
                &Tercel { fixed_point: true, ..tercel },
                case.operation.counterpart(),
                self.messages,
            ),
            SignBatch => sign_batch(tercel, self.messages, KeyState::Prepared, 1),
            SignBatchEncoded => sign_batch(tercel, self.messages, KeyState::Encoded, 1),
            SignBatchKeys => sign_batch(tercel, self.messages, KeyState::Encoded, TURN),
            VerifyBatch => verify_batch(tercel, self.messages, self.signed(tercel)),
            KeygenSeeded => keygen_seeded(tercel),
            operation => common(&tercel, operation, self.messages),
        };
        Box::new(move |inputs| {
            case.backend.select();
            task(inputs);
        })
    }

    fn signed(&mut self, tercel: Tercel) -> Signed {
        if let Some((_, signed)) = self.signed.iter().find(|(scheme, _)| *scheme == tercel.scheme) {
            return signed.clone();
        }
        random::reseed(0);
        let mut generate = tercel.generator();
        let pairs: Vec<_> = (0..self.batch_keys).map(|_| generate()).collect();
        let mut buffer = vec![0; tercel.context().signature_capacity()];
        let signed: Signed = std::iter::zip(self.messages, pairs.iter().cycle())
            .map(|(message, pair)| {
                let len = tercel.signer(&pair.private, KeyState::Encoded)(message, &mut buffer);
                (Key::encoded(tercel.scheme, &pair.public), buffer[..len].to_vec())
            })
            .collect();
        self.signed.push((tercel.scheme, signed.clone()));
        signed
    }
}

fn sign_batch(tercel: Tercel, messages: &[Message], state: KeyState, keys: usize) -> Task<'_> {
    let (mut context, options) = (tercel.context(), tercel.options());
    random::reseed(0);
    let mut generate = tercel.generator();
    let keys: Vec<_> = (0..keys).map(|_| tercel.private_key(&generate().private, state)).collect();
    let mut buffers = vec![vec![0; context.signature_capacity()]; TURN];
    Box::new(move |inputs| {
        let mut items: Vec<_> = std::iter::zip(&mut buffers, &messages[inputs])
            .zip(keys.iter().cycle())
            .map(|((buffer, message), key)| SignItem::new(buffer, key, message, &options))
            .collect();
        context.sign_batch(&mut items, &mut Repeatable).expect("batch signing");
    })
}

fn verify_batch(tercel: Tercel, messages: &[Message], signed: Signed) -> Task<'_> {
    let (mut context, options) = (tercel.context(), tercel.options());
    Box::new(move |inputs| {
        let mut items: Vec<_> = std::iter::zip(&signed[inputs.clone()], &messages[inputs])
            .map(|((key, signature), message)| VerifyItem::new(signature, key, message, &options))
            .collect();
        context.verify_batch(&mut items).expect("batch verification");
    })
}

/// PQClean draws the same 48 bytes, so both derive the same keys.
fn keygen_seeded(tercel: Tercel) -> Task<'static> {
    let mut context = tercel.context();
    Box::new(move |seeds| {
        for index in seeds {
            let mut seed = [0; 48];
            random::reseed(index as u64);
            random::fill(&mut seed);
            black_box(context.keygen_from_seed(&seed).expect("key generation"));
        }
    })
}
