//! The Chinese paper's Figure 3, as SVG.

use std::fmt::Write;

const ROW: usize = 30;
const LEFT: f32 = 150.0;
const WIDTH: f32 = 460.0;
const SERIES: [(&str, &str); 2] = [("entropy weight", "#2a6fb0"), ("coverage", "#e08a1e")];

/// A pair of bars between 0 and 1 for each label.
pub fn bars(rows: &[(&str, [f32; 2])]) -> String {
    let height = 50 + ROW * rows.len();
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='660' height='{height}' font-family='sans-serif' font-size='12'>\n\
         <rect width='100%' height='100%' fill='white'/>\n"
    );
    for (series, (name, colour)) in SERIES.into_iter().enumerate() {
        let x = LEFT + 140.0 * series as f32;
        _ = writeln!(
            svg,
            "<rect x='{x}' y='12' width='12' height='12' fill='{colour}'/><text x='{}' y='22'>{name}</text>",
            x + 18.0
        );
        for (row, (_, values)) in rows.iter().enumerate() {
            let (y, value) = (40 + ROW * row + 12 * series, values[series]);
            _ = write!(svg, "<rect x='{LEFT}' y='{y}' width='{:.0}' height='11' fill='{colour}'/>", value * WIDTH);
            _ = writeln!(
                svg,
                "<text x='{:.0}' y='{}' font-size='10'>{value:.2}</text>",
                LEFT + value * WIDTH + 4.0,
                y + 9
            );
        }
    }
    for (row, (label, _)) in rows.iter().enumerate() {
        _ = writeln!(svg, "<text x='{}' y='{}' text-anchor='end'>{label}</text>", LEFT - 8.0, 56 + ROW * row);
    }
    svg + "</svg>\n"
}
