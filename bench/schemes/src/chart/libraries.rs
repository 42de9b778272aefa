//! Tercel against the other Falcon libraries, ML-DSA and Ed25519, with a panel for each operation.

use super::{BLUE, Canvas, INK, MARGIN, WIDTH, bold, draw_heading, font};
use crate::catalogue::{Entry, SCHEMES, Source, falcon_libraries};
use crate::results::{Results, rounded};
use plotters::prelude::*;
use std::path::Path;

/// The operation, its heading, and its unit in microseconds.
const PANELS: [(&str, &str, f64); 5] = [
    ("sign", "Sign, µs", 1.0),
    ("sign-prepared", "Sign prepared, µs", 1.0),
    ("verify", "Verify, µs", 1.0),
    ("verify-prepared", "Verify prepared, µs", 1.0),
    ("keygen", "Key generation, ms", 1e3),
];

const NAMES_WIDTH: i32 = 160;
const PANEL_WIDTH: i32 = (WIDTH as i32 - NAMES_WIDTH) / PANELS.len() as i32;
const LONGEST_BAR: f64 = PANEL_WIDTH as f64 - 48.0;
const ROW_HEIGHT: i32 = 22;
const BLOCK_HEIGHT: i32 = 10 * ROW_HEIGHT;
const TOP: i32 = 72;

fn appearance(entry: Entry) -> (&'static str, RGBColor) {
    match entry.source {
        Source::Tercel(scheme) if scheme.is_falcon() => ("Tercel, Falcon", BLUE),
        Source::Tercel(_) => ("Tercel, FN-DSA", BLUE),
        Source::Ed25519 => (entry.name, INK),
        Source::Liboqs(name) if name.starts_with("ML-DSA") => (entry.name, INK),
        _ => (entry.library(), INK),
    }
}

fn draw_block(canvas: &Canvas, results: &Results, logn: u32, top: i32) -> measure::Result<()> {
    let others = [if logn == 9 { "ml-dsa-44" } else { "ml-dsa-87" }, "ed25519"];
    let mut entries = falcon_libraries(logn);
    entries.extend(SCHEMES.into_iter().filter(|entry| others.contains(&entry.id)));
    let rows = || entries.iter().copied().zip((1..).map(|row| top + 4 + row * ROW_HEIGHT));
    canvas.draw_text(&format!("n = {}", 1 << logn), &bold(13.0, INK), (MARGIN, top))?;
    canvas.draw(&PathElement::new(
        [(MARGIN, top + 12), (WIDTH as i32 - MARGIN, top + 12)],
        INK.mix(0.4),
    ))?;
    for (entry, y) in rows() {
        let (name, colour) = appearance(entry);
        canvas.draw_text(name, &font(12.0, colour), (MARGIN, y))?;
    }

    for (panel, (operation, heading, unit)) in (0..).zip(PANELS) {
        let left = NAMES_WIDTH + panel * PANEL_WIDTH;
        canvas.draw_text(heading, &font(12.0, INK), (left, top))?;
        let mut bars = Vec::new();
        for (entry, y) in rows() {
            if entry.offers(operation) {
                bars.push((appearance(entry).1, y, results.micros(entry, operation)? / unit));
            } else {
                canvas.draw_text("not offered", &font(11.0, INK), (left, y))?;
            }
        }
        let longest = bars.iter().map(|bar| bar.2).fold(0.0, f64::max);
        for (colour, y, value) in bars {
            let right = left + (value / longest * LONGEST_BAR).round() as i32;
            canvas.draw(&Rectangle::new([(left, y - 7), (right, y + 7)], colour.filled()))?;
            canvas.draw_text(&rounded(value), &font(12.0, colour), (right + 5, y))?;
        }
    }
    Ok(())
}

pub fn draw(results: &Results, path: &Path) -> measure::Result<()> {
    let height = (TOP + 2 * BLOCK_HEIGHT - ROW_HEIGHT) as u32;
    let canvas = SVGBackend::new(path, (WIDTH, height)).into_drawing_area();
    let subtitle = format!("Shorter is better. Measured on {}.", results.machine()?);
    draw_heading(&canvas, "Tercel beside other Falcon libraries, ML-DSA and Ed25519", &subtitle)?;
    draw_block(&canvas, results, 9, TOP)?;
    draw_block(&canvas, results, 10, TOP + BLOCK_HEIGHT)?;
    Ok(canvas.present()?)
}
