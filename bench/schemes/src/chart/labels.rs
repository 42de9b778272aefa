//! Puts each point's label where it covers least. The points differ from one machine to the next.

pub const HEIGHT: i32 = 15;

/// Generous for a 12-pixel sans-serif face.
const CHARACTER_WIDTH: f64 = 7.2;
const GAP: i32 = 9;

#[derive(Clone, Copy)]
pub struct Rectangle {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Rectangle {
    fn overlap(self, other: Self) -> i32 {
        let shared =
            |a: i32, a_len: i32, b: i32, b_len: i32| ((a + a_len).min(b + b_len) - a.max(b)).max(0);
        shared(self.left, self.width, other.left, other.width)
            * shared(self.top, self.height, other.top, other.height)
    }
}

/// In order of preference: right, left, above, below, and the corners.
fn candidates((x, y): (i32, i32), text: &str) -> [Rectangle; 8] {
    let width = (text.chars().count() as f64 * CHARACTER_WIDTH) as i32;
    let (right, left, centre) = (x + GAP, x - GAP - width, x - width / 2);
    let (level, above, below) = (y - HEIGHT / 2, y - HEIGHT - GAP + 2, y + GAP - 2);
    [
        (right, level),
        (left, level),
        (centre, above),
        (centre, below),
        (right - 4, above + 2),
        (right - 4, below - 2),
        (left + 4, above + 2),
        (left + 4, below - 2),
    ]
    .map(|(left, top)| Rectangle { left, top, width, height: HEIGHT })
}

/// Moves one label at a time to its cheapest place, for a few sweeps.
pub fn place(points: &[((i32, i32), String)], frame: Rectangle) -> Vec<Rectangle> {
    let markers: Vec<_> = (points.iter())
        .map(|&((x, y), _)| Rectangle { left: x - 7, top: y - 7, width: 14, height: 14 })
        .collect();
    let mut labels: Vec<_> = points.iter().map(|(at, text)| candidates(*at, text)[0]).collect();
    for index in (0..points.len()).cycle().take(8 * points.len()) {
        let cost = |label: &Rectangle| {
            let others = (0..points.len()).filter(|&other| other != index);
            let covered: i32 =
                others.map(|i| label.overlap(labels[i]) + 4 * label.overlap(markers[i])).sum();
            covered + 4 * (label.width * label.height - label.overlap(frame))
        };
        let (at, text) = &points[index];
        labels[index] = candidates(*at, text).into_iter().min_by_key(cost).expect("candidates");
    }
    labels
}
