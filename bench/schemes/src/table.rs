//! The results as Markdown tables that also line up in a terminal.

use crate::catalogue::{OPERATIONS, SCHEMES, falcon_libraries};
use crate::results::{Results, grouped, rounded};

/// The first two columns are text, and the others are numbers.
fn layout(heading: &[&str], mut rows: Vec<Vec<String>>) -> String {
    rows.insert(0, heading.iter().map(ToString::to_string).collect());
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max);
    let widths: Vec<_> = (0..heading.len()).map(width).collect();
    let rule = |(column, &width): (usize, &usize)| {
        "-".repeat(width - 1) + if column < 2 { "-" } else { ":" }
    };
    rows.insert(1, widths.iter().enumerate().map(rule).collect());

    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if column < 2 { format!("{cell:width$}") } else { format!("{cell:>width$}") }
        });
        format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
    };
    rows.iter().map(line).collect()
}

pub fn schemes(results: &Results) -> measure::Result<String> {
    let mut rows = Vec::new();
    for entry in SCHEMES {
        let mut row = [entry.name, entry.library(), entry.level].map(String::from).to_vec();
        for object in ["public-key", "signature"] {
            row.push(grouped(results.bytes(entry, object)?));
        }
        for operation in ["keygen", "sign", "verify"] {
            row.push(rounded(results.micros(entry, operation)?));
        }
        rows.push(row);
    }
    let heading =
        ["Scheme", "Library", "Level", "Public key", "Signature", "Keygen", "Sign", "Verify"];
    let machine = results.machine()?;
    Ok(format!("Bytes and microseconds, measured on {machine}.\n\n{}", layout(&heading, rows)))
}

pub fn libraries(results: &Results) -> measure::Result<String> {
    let mut rows = Vec::new();
    for entry in [9, 10].into_iter().flat_map(falcon_libraries) {
        let mut row = vec![entry.name.to_owned(), entry.library().to_owned()];
        for operation in OPERATIONS {
            let offered = entry.offers(operation);
            row.push(if offered { rounded(results.micros(entry, operation)?) } else { "-".into() });
        }
        rows.push(row);
    }
    Ok(layout(&[&["Scheme", "Library"], &OPERATIONS[..]].concat(), rows))
}
