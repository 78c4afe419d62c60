//! Any bytes as a text and some edits to it.

use referent_prose::{Format, SourceSpan};

pub struct Script {
    pub format: Format,
    pub text: String,
    pub edits: Vec<(SourceSpan, String)>,
    /// The text after them.
    pub result: String,
}

impl Script {
    /// The first byte picks the format. Each byte 0xff starts an edit, whose next two give its place and its length.
    pub fn new(bytes: &[u8]) -> Option<Self> {
        let (&choice, bytes) = bytes.split_first()?;
        let extensions: Vec<&str> = Format::extensions().collect();
        let format = Format::of_path(format!("a.{}", extensions[usize::from(choice) % extensions.len()]).as_ref());
        let mut parts = bytes.split(|&byte| byte == 0xff);
        let text = String::from_utf8_lossy(parts.next()?).into_owned();
        let (mut result, mut edits) = (text.clone(), Vec::new());
        for (&[place, length], typed) in parts.filter_map(<[u8]>::split_first_chunk).take(8) {
            let start = result.floor_char_boundary(result.len() * usize::from(place) / 254);
            let (end, typed) =
                (result.floor_char_boundary(start + usize::from(length % 32)), String::from_utf8_lossy(typed));
            result.replace_range(start..end, &typed);
            edits.push((SourceSpan { start, end }, typed.into_owned()));
        }
        Some(Self { format, text, edits, result })
    }
}
