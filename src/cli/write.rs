//! `write` and `lint`.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;

use super::{Outcome, Output, checkout, terminal};
use crate::commands::write::lint::{self, Flaw};
use crate::commands::write::{self, Manuscript, Refusal};
use crate::error::{AtPath, Error, Result};
use crate::git::Walk;
use crate::note::Draft;
use crate::report::{self, Voice};
use crate::text::encoding;
use crate::workspace::locate::{self, LARGEST_NOTE};

#[derive(Args)]
pub struct Write {
    #[arg(long, value_name = "FILE", conflicts_with = "Fields")]
    from: Option<PathBuf>,
    #[arg(long, conflicts_with = "from")]
    amend: bool,
    #[command(flatten)]
    fields: Fields,
}

#[derive(Args)]
struct Fields {
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    next: Vec<String>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    status: Option<String>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    priority: Option<String>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    gate: Option<String>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    done: Vec<String>,
    #[arg(long, value_name = "COMMAND")]
    verify: Vec<String>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    blocker: Vec<String>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    decision: Vec<String>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    do_not_redo: Vec<String>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    question: Vec<String>,
}

impl Write {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = checkout()?;
        let voice = Voice::of(&project);
        let (actions, draft) = (self.fields.next.len(), self.fields.draft());
        let result = match (&self.from, actions) {
            (Some(file), _) => match read_draft(file)? {
                Some(text) => write::write(&project, Manuscript { text, cleared: Vec::new() })?,
                None => Err(Refusal::UnknownEncoding),
            },
            (None, count @ 2..) => Err(Refusal::Flaws(vec![Flaw::SeveralNextActions { line: 1, count }])),
            (None, _) if !draft.checks_fit_one_line() => Err(Refusal::CheckNeedsItsLines),
            (None, _) if self.amend => write::amend(&project, &draft)?,
            (None, _) => write::write(&project, Manuscript::from(&draft))?,
        };
        match &result {
            Ok(written) => {
                terminal::remark(&report::notes::write::warnings(&voice, written));
                terminal::print(&report::notes::write::written(&voice, written))?;
            }
            Err(refusal) => terminal::remark(&report::notes::write::refusal(&voice, refusal, self.from.is_some())),
        }
        Ok(Outcome::fine_if(result.is_ok()))
    }
}

impl Fields {
    fn draft(self) -> Draft {
        Draft {
            status: self.status,
            priority: self.priority,
            next: self.next.into_iter().next(),
            gate: self.gate,
            done: self.done,
            verify: self.verify,
            blockers: self.blocker,
            decisions: self.decision,
            do_not_redo: self.do_not_redo,
            questions: self.question,
        }
    }
}

/// The user names this file, so it may be a pipe such as `<(command)`. `None` if its encoding is unsure.
fn read_draft(file: &Path) -> Result<Option<String>> {
    let source: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(std::fs::File::open(file).reading(file)?) };
    let mut bytes = Vec::new();
    if source.take(LARGEST_NOTE + 1).read_to_end(&mut bytes).reading(file)? as u64 > LARGEST_NOTE {
        return Err(Error::NoteTooLarge(file.display().to_string()));
    }
    if encoding::is_binary(&bytes) || encoding::decode(&bytes).contains('\0') {
        return Err(Error::NoteBinary(file.display().to_string()));
    }
    Ok(encoding::decode_strict(&bytes).map(String::from))
}

#[derive(Args)]
pub struct Lint {
    file: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Lint {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = checkout()?;
        let source = match &self.file {
            Some(file) => locate::named(&project, file)?,
            None => locate::find(&project, Walk::Full)?.ok_or(Error::NoNote)?,
        };
        let (voice, flaws) = (Voice::of(&project), lint::flaws(&project, &source)?);
        self.output.print(
            || report::notes::write::lint(&voice, &source.path, &flaws),
            || {
                report::notes::write::lint_json(
                    &voice,
                    &source.path,
                    &flaws,
                    project.scanner().scan(&source.bytes).suppressed,
                )
            },
        )?;
        Ok(Outcome::fine_if(flaws.is_empty()))
    }
}
