//! Takes the text out of a Word file: a line for each paragraph, with a tab before each of its footnotes.

use std::{
    collections::HashMap,
    io::{Cursor, Read},
};

use anyhow::{Context, Result, bail, ensure};
use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};
use zip::{ZipArchive, result::ZipError};

use crate::files;

/// How large one part may be once unpacked.
const PART_LIMIT: u64 = 128 << 20;
/// Tracked deletions, the duplicates kept for older programs, ruby, tab stops and former styles.
const SKIPPED: [&str; 7] = ["del", "moveFrom", "Fallback", "rt", "tabs", "pPrChange", "rPrChange"];
/// The styles that Word and Pandoc give to blocks of code, and to code within a line.
const CODE_BLOCKS: [&str; 2] = ["HTMLPreformatted", "SourceCode"];
const CODE_SPANS: [&str; 2] = ["HTMLCode", "VerbatimChar"];

/// By kind (`footnote` or `endnote`) and id.
type Notes = HashMap<(String, String), String>;

pub fn text(bytes: &[u8]) -> Result<String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).context("it is damaged, or not a Word file")?;
    let mut part = |name: &str| match archive.by_name(name) {
        Err(ZipError::FileNotFound) => Ok(None),
        file => file.map_err(Into::into).and_then(|file| unpack(file.size(), file)).map(Some),
    };
    let mut notes = Notes::new();
    for name in ["word/footnotes.xml", "word/endnotes.xml"] {
        notes = Story::read(&part(name)?.unwrap_or_default(), notes).context(name)?.notes;
    }
    // Word for the web gives the main part the second name.
    let body = part("word/document.xml").transpose().or_else(|| part("word/document2.xml").transpose());
    let body = body.context("it is a zip archive, but has no Word document in it")??;
    Ok(Story::read(&body, notes).context("its document is damaged")?.text)
}

/// The archive's reader gives no more than the size that it declares.
fn unpack(size: u64, mut file: impl Read) -> Result<String> {
    ensure!(size <= PART_LIMIT, "it unpacks to over the limit of {} MiB; split it into parts", PART_LIMIT >> 20);
    let mut xml = Vec::with_capacity(size as usize);
    file.read_to_end(&mut xml).context("it is damaged")?;
    files::decode(&xml)
}

#[derive(Default)]
struct Story {
    text: String,
    notes: Notes,
    /// The note that is being read.
    note: (String, String),
    /// The footnotes and text boxes of the paragraph at hand.
    asides: String,
    /// How many paragraphs are open. A text box has its own inside another.
    depth: usize,
    /// For each open field, whether its code rather than its result is being read.
    fields: Vec<bool>,
    in_code_block: bool,
    in_code_span: bool,
    is_hidden: bool,
    in_text: bool,
}

impl Story {
    fn read(xml: &str, notes: Notes) -> Result<Self> {
        let (mut story, mut reader) = (Self { notes, ..Self::default() }, Reader::from_str(xml));
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event()? {
                Event::Start(tag) if SKIPPED.contains(&tag.local_name().as_ref()) => {
                    _ = reader.read_to_end(tag.name())?
                }
                Event::Start(tag) => story.start(&tag),
                Event::End(tag) => story.end(tag.local_name().as_ref()),
                Event::Text(text) if story.in_text => story.add(&text),
                Event::CData(text) if story.in_text => story.add(&text),
                Event::GeneralRef(name) if story.in_text => story.add(&unescape(&format!("&{};", &*name))?),
                Event::Eof if story.depth > 0 => bail!("it ends inside a paragraph"),
                Event::Eof => return Ok(story),
                _ => {}
            }
        }
    }

    fn start(&mut self, tag: &BytesStart) {
        match tag.local_name().as_ref() {
            "p" => {
                self.depth += 1;
                self.asides.extend((self.depth > 1).then_some('\t'));
            }
            "pStyle" => self.in_code_block = CODE_BLOCKS.contains(&&*attribute(tag, "val")),
            "rStyle" => self.in_code_span = CODE_SPANS.contains(&&*attribute(tag, "val")),
            "r" => (self.is_hidden, self.in_code_span) = (false, false),
            "vanish" => self.is_hidden = !matches!(&*attribute(tag, "val"), "0" | "false" | "off"),
            "t" => self.turn_text(true),
            "tab" | "ptab" => self.add(" "),
            "br" | "cr" => self.add("\u{2028}"),
            "noBreakHyphen" => self.add("-"),
            "oMath" => self.add("`"),
            "fldChar" => match &*attribute(tag, "fldCharType") {
                "begin" => self.fields.push(true),
                "separate" => self.fields.last_mut().into_iter().for_each(|is_code| *is_code = false),
                _ => _ = self.fields.pop(),
            },
            kind @ ("footnote" | "endnote") => self.note = (kind.into(), attribute(tag, "id")),
            name => {
                let key = name.strip_suffix("Reference").map(|kind| (kind.into(), attribute(tag, "id")));
                let note = key.and_then(|key| self.notes.remove(&key)).unwrap_or_default();
                self.asides.extend(note.lines().flat_map(|paragraph| ["\t", paragraph.trim()]));
            }
        }
    }

    fn end(&mut self, name: &str) {
        self.in_code_block &= name != "p";
        match name {
            "p" if self.depth > 1 => self.depth -= 1,
            "p" => {
                self.text.extend([&std::mem::take(&mut self.asides), "\n"]);
                self.depth = 0;
            }
            "r" => (self.is_hidden, self.in_code_span) = (false, false),
            "t" => self.turn_text(false),
            "oMath" => self.add("`"),
            "footnote" | "endnote" => _ = self.notes.insert(self.note.clone(), std::mem::take(&mut self.text)),
            _ => {}
        }
    }

    fn turn_text(&mut self, on: bool) {
        self.in_text = on;
        self.add(if self.in_code_span { "`" } else { "" });
    }

    fn add(&mut self, text: &str) {
        if !self.is_hidden && !self.in_code_block && self.fields.last() != Some(&true) {
            let line = if self.depth > 1 { &mut self.asides } else { &mut self.text };
            // A text that is going to be refused need not be kept whole.
            let room = (files::SIZE_LIMIT + 1).saturating_sub(line.len());
            line.extend(text.chars().take(room).map(|c| if c.is_ascii_control() { ' ' } else { c }));
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    let mut attributes = tag.attributes();
    let found =
        attributes.with_checks(false).map_while(Result::ok).find(|found| found.key.local_name().as_ref() == name);
    found.map(|found| found.value.into_owned()).unwrap_or_default()
}
