//! Writes a board of two or more columns in each file format.

use super::cells::Cells;

pub fn forms(cells: &Cells) -> Vec<String> {
    let (m, n) = (cells.rows.len(), cells.columns);
    let rows = |[hole, usable]: [&str; 2], gap: &str| -> Vec<String> {
        let word = |&cell: &bool| if cell { usable } else { hole };
        cells.rows.iter().map(|row| row.iter().map(word).collect::<Vec<_>>().join(gap)).collect()
    };
    let lines = |words, gap| rows(words, gap).join("\n") + "\n";
    let (marks, digits) = ([".", "#"], ["0", "1"]);
    let labelled = |label: &dyn Fn(usize) -> String, gap: &str| -> String {
        let line = |(index, row)| format!("{}{gap}{row}\n", label(index));
        rows(digits, gap).into_iter().enumerate().map(line).collect()
    };
    let header = |label: &str, gap: &str| -> String {
        (0..n).map(|column| format!("{label}{column}")).collect::<Vec<_>>().join(gap)
    };
    let by_column = (0..m * n).map(|cell| (cell % m, cell / m));
    let usable: Vec<_> = by_column.clone().filter(|&(i, j)| cells.rows[i][j]).collect();
    let entries: String = usable.iter().map(|(i, j)| format!("{} {}\n", i + 1, j + 1)).collect();
    let array: String =
        by_column.map(|(i, j)| if cells.rows[i][j] { "1\n" } else { "0\n" }).collect();

    vec![
        lines(marks, ""),
        lines(marks, " "),
        lines(digits, ""),
        lines(digits, "\t"),
        lines(["FALSE", "TRUE"], ","),
        lines(["０", "１"], "，"),
        lines(["0.00e+00", "1.00e+00"], " "),
        format!("{m} {n}\n{}", lines(marks, "")),
        format!("{m} {n}\n{}", lines(digits, " ")),
        format!("sep=;\n{};;\n", lines(digits, ";")),
        format!("```text\n{}```\n", lines(marks, "")),
        format!("A long title for it\n\n{}", lines(digits, ",")),
        format!("# saved by hand\n{}", lines(digits, " ")),
        format!("{}\n{}", header("Day ", ","), lines(digits, ",")),
        format!("Who,{}\n{}", header("Day ", ","), labelled(&|i| format!("\"Room, {i}\""), ",")),
        format!("\t{}\n{}", header("Day ", "\t"), labelled(&|i| format!("Room {i}"), "\t")),
        format!(",{}\n{}", header("", ","), labelled(&|i| i.to_string(), ",")),
        format!(
            "| | {} |\n|---|---|\n{}",
            header("d", " | "),
            labelled(&|i| format!("| r{i}"), " | ")
        ),
        format!("[[{}]]\n", rows(digits, ", ").join("], [")),
        format!("[\n [\n  {}\n ]\n]\n", rows(["false", "true"], ",\n  ").join("\n ],\n [\n  ")),
        format!("[[{}]]\n", rows(["0.", "1."], " ").join("]\n [")),
        format!("array([[{}]])\n", rows(digits, ", ").join("],\n       [")),
        format!("[{}]\n", rows(digits, " ").join("]\n[")),
        format!("[{}]\n", rows(digits, " ").join("; ")),
        format!("{{{{{}}}}}\n", rows(digits, ", ").join("}, {")),
        format!("%%MatrixMarket matrix array integer general\n{m} {n}\n{array}"),
        format!(
            "%%MatrixMarket matrix coordinate pattern general\n{m} {n} {}\n{entries}",
            usable.len()
        ),
    ]
}
