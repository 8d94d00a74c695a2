//! Finished text in; results to stdout and remarks to stderr.
//!
//! Start at [`print`]. Colour is dropped where it is not wanted, and on a terminal `wrap` fits prose to its width.

mod progress;
mod wrap;

use std::borrow::Cow;
use std::io::{self, ErrorKind, Write};

use console::Term;
pub use progress::Progress;

use crate::error::{Error, Result};

pub fn print(text: &str) -> Result<()> {
    let is_json = text.starts_with('{');
    if is_json { print_verbatim(text) } else { print_verbatim(&fitted(text, &Term::stdout())) }
}

/// For what a program will read. A reader that has gone away, such as `head`, is no error.
pub fn print_verbatim(text: &str) -> Result<()> {
    match send(anstream::stdout().lock(), text) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::Output(error)),
        _ => Ok(()),
    }
}

/// There is nowhere to report that this failed.
pub fn remark(text: &str) {
    if !text.is_empty() {
        let _ = send(anstream::stderr().lock(), &fitted(text, &Term::stderr()));
    }
}

/// A pipe or a file has no width.
fn fitted<'a>(text: &'a str, stream: &Term) -> Cow<'a, str> {
    stream.size_checked().map_or(text.into(), |(_, columns)| wrap::wrap(text, columns.into()).into())
}

fn send(mut stream: impl Write, text: &str) -> io::Result<()> {
    stream.write_all(text.as_bytes())?;
    stream.flush()
}
