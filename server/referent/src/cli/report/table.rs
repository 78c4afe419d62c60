//! A row for each anaphor, as CSV for a spreadsheet.

use std::io::Write;

use anyhow::Result;
use csv::{Terminator, WriterBuilder};
use referent_resolver::Number;

use super::{Text, referent};
use crate::cli::places;

/// Excel reads a file as UTF-8 only if it has the byte order mark.
pub const HEADER: &str =
    "\u{feff}file,side,line,paragraph,column,anaphor,sentence,referent,gender,number,confidence,others\r\n";
/// Runners-up less likely than this are left out.
const WORTH_LISTING: f32 = 0.1;

pub fn write(text: &Text, out: impl Write) -> Result<()> {
    let mut rows = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(out);
    for (anaphor, resolution) in text.mentions().filter_map(|mention| Some((mention, mention.resolution()?))) {
        let (line, column) = places::position(text.analysis.source(text.part), anaphor.span().start);
        let (line, has_lines) = (line.to_string(), places::has_lines(anaphor.document()));
        let ((before, after), best) = (anaphor.sentence(), referent(&resolution));
        let number = best.and_then(|best| best.number()).map(|(number, _)| number == Number::Plural);
        let others = resolution.others.iter().filter(|other| other.probability >= WORTH_LISTING);
        let cells = [
            text.file,
            text.side_name().unwrap_or(""),
            if has_lines { &line } else { "" },
            if has_lines { "" } else { &line },
            &column.to_string(),
            anaphor.text(),
            &[before, anaphor.text(), after].concat(),
            &best.map(|best| best.entity.name()).unwrap_or_default(),
            best.and_then(|best| best.gender()).map_or("", |(gender, _)| gender.name()),
            number.map_or("", |is_plural| if is_plural { "plural" } else { "singular" }),
            &format!("{:.2}", resolution.confidence.max(0.0)),
            &others.map(|other| other.entity.name()).collect::<Vec<_>>().join("; "),
        ];
        rows.write_record(cells.map(as_text))?;
    }
    Ok(rows.flush()?)
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    [if is_formula { "'" } else { "" }, cell].concat()
}
