//! Writes an SVG heat map of the probability that each cell holds a rook.

use std::io::{self, Write};

use chess_count::CellCounts;
use chess_count::internal::shortened;
use unicode_width::UnicodeWidthStr;

use super::open::Opened;

const HOLE: &str = "#e3e3e3";
const CROSS: &str = "#d7301f";
/// The colours from least to most likely. They get steadily darker, so the map also works in
/// greyscale.
const SCALE: [[f64; 3]; 4] =
    [[255.0, 245.0, 170.0], [127.0, 205.0, 187.0], [34.0, 130.0, 185.0], [12.0, 34.0, 105.0]];

/// The preferred length of the board's longer side. All lengths are in pixels.
const BOARD: usize = 1000;
const MIN_CELL: usize = 4;
const MAX_CELL: usize = 52;
const MARGIN: usize = 16;
/// Cells of at least this size show their percentage.
const MIN_CELL_FOR_TEXT: usize = 36;
const LEGEND_WIDTH: usize = 560;
/// The most characters of a label.
const MAX_LABEL: usize = 28;

pub fn draw(opened: &Opened, k: usize, counts: &CellCounts, out: &mut dyn Write) -> io::Result<()> {
    let (rows, columns) = (opened.board.rows(), opened.board.columns());
    let cell = (BOARD / rows.max(columns).max(1)).clamp(MIN_CELL, MAX_CELL);
    let font = (cell * 9 / 10).clamp(8, 13);
    let [row_labels, column_labels] = opened.labels().map(|labels| -> Vec<String> {
        labels.iter().map(|label| shortened(label, MAX_LABEL)).collect()
    });
    let widest =
        |labels: &[String]| labels.iter().map(|label| width(label, font)).max().unwrap_or(0);
    let is_rotated = widest(&column_labels) > cell;
    let all =
        (0..rows).flat_map(|row| (0..columns).map(move |column| counts.probability(row, column)));
    let map = HeatMap {
        opened,
        counts,
        cell,
        font,
        left: MARGIN + widest(&row_labels) + 6,
        top: MARGIN + 84 + if is_rotated { widest(&column_labels) } else { font },
        highest: all.fold(0.0, f64::max),
    };

    let width = (map.left + columns * cell).max(MARGIN + LEGEND_WIDTH) + MARGIN;
    let height = map.top + rows * cell + MARGIN;
    let start = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         viewBox='0 0 {width} {height}' font-family='sans-serif' font-size='13' fill='#222'>\n"
    );
    let labels = map.labels(&row_labels, &column_labels, is_rotated);
    write!(out, "{start}{}{}{labels}", rectangle((0, 0), (width, height), "#fff"), map.legend(k))?;
    map.cells(out)?;
    writeln!(out, "</svg>")
}

struct HeatMap<'a> {
    opened: &'a Opened,
    counts: &'a CellCounts,
    cell: usize,
    font: usize,
    /// The position of the board's top left corner.
    left: usize,
    top: usize,
    /// The probability at the dark end of the scale.
    highest: f64,
}

impl HeatMap<'_> {
    fn legend(&self, k: usize) -> String {
        let total = self.counts.total().to_string();
        let total = match total.len() {
            ..=15 => total,
            digits => format!("about {}.{}e{}", &total[..1], &total[1..3], digits - 1),
        };
        let title = format!("Chance of a rook on each cell (rooks: {k}, placements: {total})");
        let y = MARGIN + 34;
        let baseline = MARGIN + 47;
        let mut svg = text((MARGIN, MARGIN + 14), "font-size='15' font-weight='bold'", &title);
        svg +=
            &(rectangle((MARGIN, y), (16, 16), HOLE) + &text((MARGIN + 22, baseline), "", "hole"));
        svg += &(unused((MARGIN + 70, y), 16)
            + &text((MARGIN + 92, baseline), "", "usable, never used"));
        if self.highest > 0.0 {
            svg += &text((MARGIN + 294, baseline), "text-anchor='end'", "over 0%");
            svg.extend((0..40).map(|step| {
                rectangle((MARGIN + 300 + 4 * step, y), (4, 16), &colour(step as f64 / 39.0))
            }));
            svg += &text((MARGIN + 466, baseline), "", &percent(self.highest));
        }
        svg
    }

    /// Returns the row and column labels, leaving some out if they would overlap.
    fn labels(&self, rows: &[String], columns: &[String], is_rotated: bool) -> String {
        let step = (self.font + 1).div_ceil(self.cell);
        let middle = self.cell / 2 + self.font / 3;
        let mut svg = format!("<g font-size='{}'>\n", self.font);
        for (row, label) in rows.iter().enumerate().step_by(step) {
            svg += &text(
                (self.left - 6, self.top + row * self.cell + middle),
                "text-anchor='end'",
                label,
            );
        }
        for (column, label) in columns.iter().enumerate().step_by(step) {
            let (x, y) = (self.left + column * self.cell, self.top - 6);
            svg += &if is_rotated {
                text(
                    (0, 0),
                    &format!("transform='translate({} {y}) rotate(-90)'", x + middle),
                    label,
                )
            } else {
                text((x + self.cell / 2, y), "text-anchor='middle'", label)
            };
        }
        svg + "</g>\n"
    }

    /// Writes the cells one by one, because the SVG of a large board would not fit in memory.
    fn cells(&self, out: &mut dyn Write) -> io::Result<()> {
        let board = &self.opened.board;
        let cell = self.cell;
        let size = (board.columns() * cell, board.rows() * cell);
        let mut svg = rectangle((self.left, self.top), size, HOLE);
        for (row, column) in
            (0..board.rows()).flat_map(|row| (0..board.columns()).map(move |column| (row, column)))
        {
            let (x, y) = (self.left + column * cell, self.top + row * cell);
            if *self.counts.get(row, column) != 0 {
                let probability = self.counts.probability(row, column);
                svg += &rectangle((x, y), (cell, cell), &colour(probability / self.highest));
                if cell >= MIN_CELL_FOR_TEXT {
                    let ink = if probability > 0.55 * self.highest { "#fff" } else { "#222" };
                    let style = format!("text-anchor='middle' font-size='12' fill='{ink}'");
                    svg += &text((x + cell / 2, y + cell / 2 + 4), &style, &percent(probability));
                }
            } else if board.get(row, column) {
                svg += &unused((x, y), cell);
            }
            out.write_all(svg.as_bytes())?;
            svg.clear();
        }
        let across = (1..board.rows())
            .map(|row| format!("M{} {}h{}", self.left, self.top + row * cell, size.0));
        let down = (1..board.columns())
            .map(|column| format!("M{} {}v{}", self.left + column * cell, self.top, size.1));
        let lines = across.chain(down).collect::<String>();
        let thickness = cell as f64 / 25.0;
        writeln!(out, "{svg}<path d='{lines}' stroke='#fff' stroke-width='{thickness}'/>")
    }
}

/// Returns the colour at a position from 0 to 1 on the scale.
fn colour(position: f64) -> String {
    let position = position * (SCALE.len() - 1) as f64;
    let lower = (position as usize).min(SCALE.len() - 2);
    let mix = |(from, to): (&f64, f64)| {
        format!("{:02x}", (from + (to - from) * (position - lower as f64)) as u8)
    };
    format!("#{}", SCALE[lower].iter().zip(SCALE[lower + 1]).map(mix).collect::<String>())
}

/// Formats a percentage, without ever rounding it to 0% or 100%.
fn percent(probability: f64) -> String {
    match 100.0 * probability {
        ..0.1 => "<0.1%".into(),
        low @ ..9.95 => format!("{low:.1}%"),
        99.5..100.0 => ">99%".into(),
        high => format!("{high:.0}%"),
    }
}

fn rectangle((x, y): (usize, usize), (width, height): (usize, usize), fill: &str) -> String {
    format!("<rect x='{x}' y='{y}' width='{width}' height='{height}' fill='{fill}'/>\n")
}

/// Returns a white cell with a cross, which marks a usable cell that no placement uses.
fn unused((x, y): (usize, usize), cell: usize) -> String {
    let inset = cell / 4;
    let thickness = (cell as f64 / 20.0).max(1.0);
    let left = x + inset;
    let top = y + inset;
    let arm = cell - 2 * inset;
    let cross = format!("M{left} {top}l{arm} {arm}m0 -{arm}l-{arm} {arm}");
    rectangle((x, y), (cell, cell), "#fff")
        + &format!("<path d='{cross}' stroke='{CROSS}' stroke-width='{thickness}'/>\n")
}

/// Returns a text element. All text is escaped here, so a name can never become markup.
fn text((x, y): (usize, usize), attributes: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!(
        "<text x='{x}' y='{y}' {attributes}>{}</text>\n",
        words.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
    )
}

/// Estimates a label's width in pixels, generously enough for capital letters.
fn width(label: &str, font: usize) -> usize {
    (label.width() * font * 7).div_ceil(10)
}
