//! Verification time against bytes on the wire.

use super::labels::{self, Rectangle};
use super::{BLUE, Canvas, GREEN, INK, MARGIN, ORANGE, PURPLE, WIDTH, draw_heading, font};
use crate::catalogue::{Entry, Family, SCHEMES};
use crate::results::{Results, grouped};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::path::Path;

const HEIGHT: u32 = 600;

const LEGEND: [(Family, &str); 5] = [
    (Family::Ours, "Tercel (FN-DSA is provisional)"),
    (Family::Lattice, "Other lattice"),
    (Family::HashBased, "Hash-based"),
    (Family::Classical, "Not post-quantum"),
    (Family::Withdrawn, "Broken and withdrawn"),
];

fn colour(family: Family) -> RGBColor {
    match family {
        Family::Ours => BLUE,
        Family::Lattice => GREEN,
        Family::HashBased => PURPLE,
        Family::Classical => ORANGE,
        Family::Withdrawn => INK,
    }
}

/// Families differ in shape as well as colour.
fn draw_marker(canvas: &Canvas, family: Family, (x, y): (i32, i32)) -> measure::Result<()> {
    let (solid, outline) = (colour(family).filled(), colour(family).stroke_width(2));
    let square = [(x - 4, y - 4), (x + 5, y + 5)];
    Ok(match family {
        Family::Ours => canvas.draw(&Circle::new((x, y), 5, solid)),
        Family::Lattice => canvas.draw(&plotters::element::Rectangle::new(square, solid)),
        Family::HashBased => canvas.draw(&TriangleMarker::new((x, y), 6, solid)),
        Family::Classical => canvas.draw(&Circle::new((x, y), 4, outline)),
        Family::Withdrawn => canvas.draw(&Cross::new((x, y), 4, outline)),
    }?)
}

fn short_name(entry: Entry) -> String {
    entry.name.replace(" (provisional)", "").replace("broken, withdrawn", "broken")
}

/// Grid lines at 1 and 3 times each power of ten.
fn axis(values: impl Iterator<Item = f64> + Clone, room: f64) -> (std::ops::Range<f64>, Vec<f64>) {
    let range = values.clone().fold(f64::MAX, f64::min) / 1.6..values.fold(0.0, f64::max) * room;
    let ticks = (0..7).flat_map(|power| [1.0, 3.0].map(|digit| digit * 10_f64.powi(power)));
    (range.clone(), ticks.filter(|tick| range.contains(tick)).collect())
}

pub fn draw(results: &Results, path: &Path) -> measure::Result<()> {
    let mut points = Vec::new();
    for entry in SCHEMES {
        let bytes = results.bytes(entry, "public-key")? + results.bytes(entry, "signature")?;
        points.push((bytes, results.micros(entry, "verify")?));
    }

    let canvas = SVGBackend::new(path, (WIDTH, HEIGHT)).into_drawing_area();
    let subtitle = format!("Lower left is better. Measured on {}.", results.machine()?);
    draw_heading(&canvas, "Verification time against bytes on the wire", &subtitle)?;
    let mut left = MARGIN + 6;
    for (family, text) in LEGEND {
        draw_marker(&canvas, family, (left, 64))?;
        canvas.draw_text(text, &font(12.0, colour(family)), (left + 11, 64))?;
        left += 40 + 13 * text.len() as i32 / 2;
    }

    let (x_range, x_ticks) = axis(points.iter().map(|point| point.0), 1.6);
    let (y_range, y_ticks) = axis(points.iter().map(|point| point.1), 1.6);
    let mut chart = ChartBuilder::on(&canvas)
        .margin(MARGIN)
        .margin_top(84)
        .x_label_area_size(42)
        .y_label_area_size(64)
        .build_cartesian_2d(
            x_range.log_scale().with_key_points(x_ticks),
            y_range.log_scale().with_key_points(y_ticks),
        )?;
    (chart.configure_mesh())
        .axis_style(INK)
        .bold_line_style(INK.mix(0.2))
        .light_line_style(TRANSPARENT)
        .label_style(font(12.0, INK))
        .axis_desc_style(font(13.0, INK))
        .x_desc("Public key plus signature, bytes")
        .y_desc("Verification, µs")
        .x_label_formatter(&|&value| grouped(value))
        .y_label_formatter(&|&value| grouped(value))
        .draw()?;

    let (columns, rows) = chart.plotting_area().get_pixel_range();
    let (width, height) = (columns.end - columns.start, rows.end - rows.start);
    let frame = Rectangle { left: columns.start, top: rows.start, width, height };
    let named: Vec<_> = std::iter::zip(&points, SCHEMES)
        .map(|(point, entry)| (chart.backend_coord(point), short_name(entry)))
        .collect();
    for ((entry, (at, text)), label) in SCHEMES.iter().zip(&named).zip(labels::place(&named, frame))
    {
        draw_marker(&canvas, entry.family(), *at)?;
        // The viewer's font sets the width, so a label is anchored at the end nearest its point.
        let (anchor, x) = if label.left > at.0 {
            (HPos::Left, label.left)
        } else if label.left + label.width < at.0 {
            (HPos::Right, label.left + label.width)
        } else {
            (HPos::Center, at.0)
        };
        let style = font(12.0, colour(entry.family())).pos(Pos::new(anchor, VPos::Center));
        canvas.draw_text(text, &style, (x, label.top + labels::HEIGHT / 2))?;
    }
    Ok(canvas.present()?)
}
