//! Solves the judge format.

use std::cell::RefCell;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use chess_count::internal::{Batch, Cases, Isa, Item};

use crate::counting::Counter;
use crate::failure::{Failure, Located, say};
use crate::input::{Input, STANDARD_INPUT, or_standard_input};
use crate::output::Answers;

/// Above this side a count can take long, so earlier answers go out before it starts.
const QUICK_SIDE: usize = 16;

/// Takes the answers, in order.
pub trait Sink {
    fn small(&mut self, counts: &[u32]);
    fn large(&mut self, count: &str);
    /// A long wait may follow.
    fn pause(&mut self) -> Result<(), Failure>;
}

/// Solves the cases of one input. Gives a warning if it has no terminator.
pub fn cases(
    name: &str,
    reader: impl Read,
    counter: &Counter,
    sink: &mut impl Sink,
) -> Result<Option<String>, Failure> {
    let (mut cases, isa) = (Cases::lenient(reader), Isa::best());
    let mut batch = Batch::new(isa);
    let mut unexplained = counter.verbose;
    loop {
        sink.small(counter.reduce(cases.count_plain(&mut batch)));
        match cases.read().map_err(|error| Failure::reading(name, error))? {
            Item::Small { board, k } => sink.small(counter.reduce(&mut [board.count(k, isa)])),
            Item::Large { board, k, place } => {
                if board.rows() > QUICK_SIDE {
                    sink.pause()?;
                }
                let name = Located(name, place);
                let count = counter.run(name, |options| board.rook_number_with(k, options))?;
                sink.large(&counter.format(&count));
            }
            Item::Terminator => return Ok(None),
            Item::End(place) => {
                let place = Located(name, place);
                return Ok(Some(format!("{place}: warning: the input ends without -1 -1")));
            }
        }
        if std::mem::take(&mut unexplained) {
            say(&format!("{name}: boards up to 8x8: subset DP, {}", isa.name()));
        }
    }
}

/// Solves each file in turn, or standard input if there is none.
pub fn files(paths: &[PathBuf], counter: &Counter) -> Result<(), Failure> {
    for path in or_standard_input(paths) {
        let Input { name, reader } = Input::open(path)?;
        let printer = RefCell::new(Printer::default());
        let solved = cases(&name, Tied { reader, printer: &printer }, counter, &mut &printer);
        let warning = (&printer).pause().and(solved)?;
        // Some judges fail a run for anything on standard error.
        let may_warn = counter.verbose || path != Path::new(STANDARD_INPUT);
        warning.iter().filter(|_| may_warn).for_each(|warning| say(warning));
    }
    Ok(())
}

#[derive(Default)]
struct Printer {
    answers: Answers,
    /// A failure to write that came during a read.
    failed: Option<io::Error>,
}

impl Sink for &RefCell<Printer> {
    fn small(&mut self, counts: &[u32]) {
        self.borrow_mut().answers.push_small(counts);
    }

    fn large(&mut self, count: &str) {
        self.borrow_mut().answers.push(count);
    }

    fn pause(&mut self) -> Result<(), Failure> {
        let mut printer = self.borrow_mut();
        printer
            .failed
            .take()
            .map_or_else(|| printer.answers.flush(), Err)
            .map_err(Failure::Unwritable)
    }
}

/// Writes the waiting answers before each read, since a read may block.
struct Tied<'a> {
    reader: Box<dyn Read>,
    printer: &'a RefCell<Printer>,
}

impl Read for Tied<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut printer = self.printer.borrow_mut();
        printer.failed = printer.answers.flush().err();
        match &printer.failed {
            Some(error) => Err(error.kind().into()),
            None => self.reader.read(buffer),
        }
    }
}
