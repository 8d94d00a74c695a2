//! `write` and `lint`.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;

use super::{Outcome, Output, checkout};
use crate::error::{AtPath, Error, Result};
use crate::locate::{self, LARGEST_NOTE};
use crate::note::{Carried, Draft};
use crate::render::{self, Voice};
use crate::repo::Walk;
use crate::write::lint::{self, Flaw};
use crate::write::{self, Manuscript};
use crate::{encoding, terminal};

#[derive(Args)]
pub struct Write {
    #[arg(long, value_name = "FILE", conflicts_with = "Fields")]
    from: Option<PathBuf>,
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
        let result = match (&self.from, self.fields.next.len()) {
            (Some(file), _) => write::write(&project, read_draft(file)?)?,
            (None, count @ 2..) => Err(vec![Flaw::SeveralNextActions { line: 1, count }]),
            (None, _) => write::write(&project, self.fields.manuscript())?,
        };
        match &result {
            Ok(written) => {
                terminal::remark(&render::write::warnings(&voice, written));
                terminal::print(&render::write::written(&voice, written))?;
            }
            Err(flaws) => terminal::remark(&render::write::refusal(&voice, flaws, self.from.is_some())),
        }
        Ok(Outcome::fine_if(result.is_ok()))
    }
}

impl Fields {
    fn manuscript(self) -> Manuscript {
        let given = [
            (Carried::Decisions, &self.decision),
            (Carried::DoNotRedo, &self.do_not_redo),
            (Carried::Questions, &self.question),
        ];
        let cleared = given.into_iter().filter(|(_, values)| !values.is_empty()).map(|(section, _)| section).collect();
        let draft = Draft {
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
        };
        Manuscript { text: draft.to_markdown(), cleared }
    }
}

/// The user names this file, so it may be a pipe such as `<(command)`.
fn read_draft(file: &Path) -> Result<Manuscript> {
    let source: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(std::fs::File::open(file).reading(file)?) };
    let mut bytes = Vec::new();
    if source.take(LARGEST_NOTE + 1).read_to_end(&mut bytes).reading(file)? as u64 > LARGEST_NOTE {
        return Err(Error::NoteTooLarge(file.display().to_string()));
    }
    match encoding::decode(&bytes) {
        text if text.contains('\0') => Err(Error::NoteBinary(file.display().to_string())),
        text => Ok(Manuscript { text: text.into_owned(), cleared: Vec::new() }),
    }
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
            || render::write::lint(&voice, &source.path, &flaws),
            || render::write::lint_json(&voice, &source.path, &flaws, project.scanner().scan(&source.bytes).suppressed),
        )?;
        Ok(Outcome::fine_if(flaws.is_empty()))
    }
}
