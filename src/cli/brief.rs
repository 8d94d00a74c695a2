//! `brief`.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Outcome, Output, checkout};
use crate::brief::{self, Request};
use crate::config::Lang;
use crate::error::Result;
use crate::locate::Origin;
use crate::render::{self, Voice};
use crate::terminal;
use crate::write::{self, Manuscript};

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
    #[command(flatten)]
    output: Output,
}

impl Brief {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = checkout()?;
        let voice = Voice::of(&project).speaking(self.lang);
        let request = Request { level: self.level, file: self.file.as_deref(), branch: self.branch.as_deref() };
        let brief = brief::Brief::make(&project, &request)?;
        let text = if self.level > Some(0) { render::brief::text_with_details } else { render::brief::text };
        self.output.print(|| text(&voice, &brief), || render::brief_json::text(&voice, &brief))?;
        if self.save && brief.basis.review().is_some_and(|review| review.source.origin != Origin::Plan) {
            terminal::remark(&render::rebuilt::not_saved(&voice));
        } else if self.save {
            let manuscript = Manuscript { text: render::rebuilt::as_note(&voice, &brief), cleared: Vec::new() };
            let written = write::publish(&project, manuscript)?;
            terminal::remark(&(render::write::warnings(&voice, &written) + &render::write::written(&voice, &written)));
        }
        Ok(Outcome::Fine)
    }
}
