//! Which measurements a run makes.

use crate::operation::Operation;
use loader::{Backend, Library, Scheme};

/// One of Tercel's measurements.
#[derive(Clone, Copy)]
pub struct Case {
    pub backend: Backend,
    pub scheme: Scheme,
    pub operation: Operation,
}

impl Case {
    pub fn metric(self) -> String {
        format!("{}.{}.{}", self.backend.name(), self.scheme.name(), self.operation.name())
    }

    /// The filter words that select this case, by kind.
    fn words(self) -> [Vec<&'static str>; 3] {
        let family = if self.scheme.is_falcon() { "falcon" } else { "fn-dsa" };
        let degree = if self.scheme.logn() == 9 { "512" } else { "1024" };
        [
            vec![self.backend.name()],
            vec![self.scheme.name(), family, degree],
            vec![self.operation.name()],
        ]
    }
}

/// Filters of one kind (back end, scheme, operation) add up, and the kinds narrow one another.
/// Without a back-end filter, `only_best` keeps the first back end alone.
pub fn select(library: Library, filters: &[String], only_best: bool) -> measure::Result<Vec<Case>> {
    let backends = library.backends();
    let mut cases = Vec::new();
    for scheme in Scheme::ALL {
        for operation in Operation::ALL.into_iter().filter(|o| o.exists_for(scheme)) {
            cases.extend(backends.iter().map(|&backend| Case { backend, scheme, operation }));
        }
    }

    let mut wanted = [const { Vec::new() }; 3];
    for filter in filters.iter().map(String::as_str) {
        let knows = |&kind: &usize| cases.iter().any(|case| case.words()[kind].contains(&filter));
        let Some(kind) = (0..wanted.len()).find(knows) else {
            let mut known: Vec<_> = cases.iter().flat_map(|case| case.words()).flatten().collect();
            known.sort_unstable();
            known.dedup();
            return Err(
                format!("unknown filter `{filter}`; choose from {}", known.join(" ")).into()
            );
        };
        wanted[kind].push(filter);
    }
    if only_best && wanted[0].is_empty() {
        wanted[0].push(backends[0].name());
    }

    cases.retain(|case| {
        std::iter::zip(&wanted, case.words()).all(|(wanted, words)| {
            wanted.is_empty() || words.iter().any(|word| wanted.contains(word))
        })
    });
    if cases.is_empty() {
        return Err("no measurement matches all the filters".into());
    }
    Ok(cases)
}

/// The cases that run interleaved: those of one degree whose operations share a counterpart.
pub struct Heat {
    pub logn: u32,
    pub counterpart: Operation,
    pub cases: Vec<Case>,
}

pub fn heats(cases: &[Case]) -> Vec<Heat> {
    let mut heats: Vec<Heat> = Vec::new();
    for &case in cases {
        let (logn, counterpart) = (case.scheme.logn(), case.operation.counterpart());
        match heats.iter_mut().find(|heat| (heat.logn, heat.counterpart) == (logn, counterpart)) {
            Some(heat) => heat.cases.push(case),
            None => heats.push(Heat { logn, counterpart, cases: vec![case] }),
        }
    }
    heats
}
