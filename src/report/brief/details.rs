//! What follows the brief at an explicit level 1 or 2: the claim table, the names, the reading list and the tree.

use crate::commands::brief::Brief;
use crate::report::style::{self, paint};
use crate::report::verdicts::{names, reason};
use crate::report::voice::clip;
use crate::report::{Voice, lines};

const MOST_FOLDERS: usize = 30;
const MOST_ENTRIES: usize = 12;

pub fn text(voice: &Voice, brief: &Brief) -> String {
    let heading = |title: String| format!("\n{}", paint(style::LABEL, title));
    let mut text = Vec::new();
    if let Some(review) = brief.basis.review() {
        text.push(heading(msg!(voice, claims::claims_heading)));
        for claim in &review.claims {
            let verdict = paint(style::of_verdict(claim.verdict), format!("{:<8}", reason::verdict_name(claim)));
            let line = claim.line.map(|line| format!("L{line}")).unwrap_or_default();
            let statement = clip(&reason::statement(voice, review, claim), 70);
            let why = paint(style::QUIET, reason::why(voice, review, claim));
            text.push(format!("  {verdict}  {:<12}  {line:<5} {statement} | {why}", reason::kind_name(claim.kind)));
        }
        let news = names::news(voice, review);
        text.extend((!news.is_empty()).then(|| heading(msg!(voice, claims::names_heading))));
        text.extend(news);
    }
    if !brief.read.is_empty() {
        text.push(heading(msg!(voice, claims::reading_heading, level = brief.level)));
    }
    text.extend(brief.read.iter().map(|path| match brief.step.blueprint() {
        Some(plan) if plan == path => {
            msg!(voice, claims::blueprint_sections, path = voice.name(path))
        }
        _ => format!("  {}", voice.name(super::shell::without_home(path))),
    }));
    if !brief.tree.is_empty() {
        text.push(heading(msg!(voice, claims::folders_heading)));
    }
    let folders = brief.tree.iter().take(MOST_FOLDERS);
    text.extend(
        folders.map(|(folder, entries)| format!("  {}  {}", voice.name(folder), voice.names(entries, MOST_ENTRIES))),
    );
    if brief.tree.len() > MOST_FOLDERS {
        text.push(msg!(voice, claims::more_folders, count = brief.tree.len() - MOST_FOLDERS));
    }
    lines(text)
}
