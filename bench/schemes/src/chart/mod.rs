//! SVG charts with no background. Every colour has mid luminance, and so reads on white and black.

mod labels;
pub mod libraries;
pub mod schemes;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const INK: RGBColor = RGBColor(0x73, 0x7B, 0x85);
const BLUE: RGBColor = RGBColor(0x1F, 0x78, 0xE0);
const GREEN: RGBColor = RGBColor(0x1E, 0x8C, 0x5A);
const ORANGE: RGBColor = RGBColor(0xC4, 0x62, 0x10);
const PURPLE: RGBColor = RGBColor(0xA8, 0x58, 0xC8);

const WIDTH: u32 = 880;
const MARGIN: i32 = 8;

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// `size` is in SVG pixels, which plotters makes 1.24 times smaller than its own font size.
fn font(size: f64, colour: RGBColor) -> TextStyle<'static> {
    ("sans-serif", size * 1.24).into_font().color(&colour).pos(Pos::new(HPos::Left, VPos::Center))
}

fn bold(size: f64, colour: RGBColor) -> TextStyle<'static> {
    let plain = font(size, colour);
    TextStyle { font: plain.font.style(FontStyle::Bold), ..plain }
}

fn draw_heading(canvas: &Canvas, title: &str, subtitle: &str) -> measure::Result<()> {
    canvas.draw_text(title, &bold(17.0, INK), (MARGIN, 16))?;
    Ok(canvas.draw_text(subtitle, &font(12.0, INK), (MARGIN, 38))?)
}
