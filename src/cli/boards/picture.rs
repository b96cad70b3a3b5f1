//! Writes an SVG file, without ever overwriting a file of another kind.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use crate::drafts::Drafts;
use crate::failure::Failure;

pub struct Picture<'a>(&'a Path);

type Draw<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

impl<'a> Picture<'a> {
    /// Fails if `path` is a non-empty file that is not an SVG.
    pub fn at(path: &'a Path) -> Result<Self, Failure> {
        let mut start = Vec::new();
        if path.is_file() {
            let read = File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start));
            read.map_err(|error| Failure::writing(path, &error))?;
        }
        // Look for the first element, after any XML declaration, document type or comment.
        let text = String::from_utf8_lossy(&start);
        let mut tags = text.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']).split('<');
        let is_svg = tags.next() == Some("")
            && tags
                .find(|tag| !tag.starts_with(['?', '!']))
                .is_some_and(|tag| tag.starts_with("svg"));
        if !start.is_empty() && !is_svg {
            return Err(Failure::Invalid(format!(
                "{} is not an SVG picture, so --svg will not replace it",
                path.display()
            )));
        }
        Ok(Self(path))
    }

    pub fn write(&self, draw: Draw<'_>) -> Result<(), Failure> {
        let mut drafts = Drafts::default();
        // A device or a pipe holds no old picture to protect, and cannot be renamed over.
        let is_stream = self.0.exists() && !self.0.is_file();
        let opened = if is_stream {
            File::create(self.0).map(BufWriter::new)
        } else {
            drafts.replace(self.0)
        };
        let written = opened.and_then(|mut out| draw(&mut out).and_then(|()| out.flush()));
        written.map_err(|error| Failure::writing(self.0, &error))?;
        drafts.publish()
    }
}
