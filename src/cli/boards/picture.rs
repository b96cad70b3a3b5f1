//! Writes a picture, and never over anything but another picture.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use crate::failure::Failure;

pub struct Picture<'a>(&'a Path);

type Draw<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

impl<'a> Picture<'a> {
    /// Refuses a file that holds anything but an SVG.
    pub fn at(path: &'a Path) -> Result<Self, Failure> {
        let mut start = Vec::new();
        if path.is_file() {
            let read = File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start));
            read.map_err(|error| Failure::writing(path, &error))?;
        }
        // Its first element, past any declaration, document type or comment.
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
        // A device or a pipe has nothing to lose.
        let is_stream = self.0.exists() && !self.0.is_file();
        let written = if is_stream {
            File::create(self.0).and_then(|file| fill(file, draw))
        } else {
            self.replace(draw)
        };
        written.map_err(|error| Failure::writing(self.0, &error))
    }

    /// Writes beside the old picture, and takes its place only when whole.
    fn replace(&self, draw: Draw<'_>) -> io::Result<()> {
        let path: PathBuf = self.0.canonicalize().unwrap_or_else(|_| self.0.into());
        let draft = path.with_extension(format!("{}.draft", std::process::id()));
        let file = File::create_new(&draft)?;
        let kept = path.metadata().map_or(Ok(()), |old| file.set_permissions(old.permissions()));
        let replaced =
            kept.and_then(|()| fill(file, draw)).and_then(|()| fs::rename(&draft, &path));
        replaced.inspect_err(|_| _ = fs::remove_file(&draft))
    }
}

fn fill(file: File, draw: Draw<'_>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    draw(&mut out).and_then(|()| out.flush())
}
