//! `brief`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::{Outcome, checkout, terminal};
use crate::commands::brief::{self, Request};
use crate::commands::write::{self, Manuscript};
use crate::error::Result;
use crate::report::{self, Voice};
use crate::workspace::config::Lang;
use crate::workspace::locate::Origin;

#[derive(Args)]
pub struct Brief {
    #[arg(long, value_parser = PossibleValuesParser::new(["0", "1", "2"]).try_map(|level| level.parse::<u8>()))]
    level: Option<u8>,
    #[arg(long, conflicts_with = "branch")]
    file: Option<PathBuf>,
    #[arg(long)]
    branch: Option<String>,
    #[arg(long, value_enum)]
    lang: Option<Lang>,
    #[arg(long, conflicts_with_all = ["file", "branch"])]
    save: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

impl Brief {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = checkout()?;
        let voice = Voice::of(&project).speaking(self.lang);
        let request = Request {
            level: self.level,
            file: self.file.as_deref(),
            branch: self.branch.as_deref(),
            ..Request::default()
        };
        let mut brief = brief::Brief::make(&project, &request)?;
        if matches!(self.format, Format::Markdown) {
            // It gets posted, and checkpoints are private.
            brief.between = Default::default();
        }
        match self.format {
            Format::Text if self.level > Some(0) => terminal::print(&report::brief::text_with_details(&voice, &brief)),
            Format::Text => terminal::print(&report::brief::text(&voice, &brief)),
            Format::Json => terminal::print_verbatim(&report::brief::json::text(&voice, &brief)),
            Format::Markdown => terminal::print_verbatim(&report::brief::markdown::text(&voice, &brief)),
        }?;
        if matches!(self.format, Format::Text) {
            brief.between.mark_disclosed(&project);
        }
        if self.save && brief.basis.review().is_some_and(|review| review.source.origin != Origin::Plan) {
            terminal::remark(&report::brief::rebuilt::not_saved(&voice));
        } else if self.save {
            let manuscript = Manuscript { text: report::brief::rebuilt::as_note(&voice, &brief), cleared: Vec::new() };
            let written = write::publish(&project, manuscript)?;
            terminal::remark(
                &(report::notes::write::warnings(&voice, &written) + &report::notes::write::written(&voice, &written)),
            );
        }
        Ok(Outcome::Fine)
    }
}
