//! What `write` did, and the flaws that it and `lint` find.

use crate::commands::write::chain::Link;
use crate::commands::write::lint::Flaw;
use crate::commands::write::{Notice, Refusal, Written};
use crate::note::Field;
use crate::report::leaks::finding::{self, Finding, kind_name};
use crate::report::style::{self, paint};
use crate::report::{Voice, lines};
use crate::secrets::Kind;
use crate::workspace::places::LATEST;

/// The archive has the rest.
const MOST_NAMED: usize = 8;

pub fn written(voice: &Voice, written: &Written) -> String {
    let wrote = match &written.archived {
        Some(link) => msg!(voice, write::wrote_and_archived, path = LATEST, archive = voice.name(&link.path)),
        None => msg!(voice, write::wrote, path = LATEST),
    };
    lines([wrote].into_iter().chain(written.ignored_now.then(|| msg!(voice, write::ignored_now))))
}

pub fn warnings(voice: &Voice, written: &Written) -> String {
    let flaw = |flaw: &Flaw| match flaw {
        Flaw::Leak(leak) if leak.kind != Kind::Secret => msg!(voice, write::path_rewritten),
        _ => describe(voice, flaw).1,
    };
    let notices = written.notices.iter().map(|it| notice(voice, it));
    let archive = written.archived.as_ref().and_then(|link| redacted_archive(voice, link));
    let mut texts: Vec<String> = written.flaws.iter().map(flaw).chain(notices).chain(archive).collect();
    texts.dedup();
    lines(texts.into_iter().map(|text| format!("{} {text}", paint(style::WARNING, msg!(voice, write::warning)))))
}

pub fn redacted_archive(voice: &Voice, link: &Link) -> Option<String> {
    (link.secrets > 0)
        .then(|| msg!(voice, write::archive_redacted, count = link.secrets, archive = voice.name(&link.path)))
}

fn notice(voice: &Voice, notice: &Notice) -> String {
    match notice {
        Notice::LeftBehind { field, items } => {
            let items = quoted(voice, items);
            match field {
                Field::Next => msg!(voice, write::parallel_write, items),
                Field::Gate => msg!(voice, write::gate_left, items),
                _ => msg!(voice, write::left_behind, section = field.heading(), items, flag = flag(*field)),
            }
        }
        Notice::WarningsLeftBehind(items) => msg!(voice, write::warnings_left, items = quoted(voice, items)),
        Notice::Unlinked(target) => {
            msg!(voice, write::unlinked, path = LATEST, target = voice.name(crate::workspace::files::git_path(target)))
        }
        Notice::Flattened(field) => msg!(voice, write::flattened, section = field.heading()),
        Notice::GateStands(gate) => msg!(voice, write::gate_stands, gate = voice.quote(gate, 100)),
        Notice::OfOtherBranch { branch, count } => {
            let branch = branch.as_ref().map_or_else(|| msg!(voice, notes::no_branch), |name| voice.clip(name, 120));
            msg!(voice, write::of_other_branch, branch, count)
        }
        Notice::Unreadable => msg!(voice, write::unreadable),
        Notice::Restamped => msg!(voice, write::restamped),
        Notice::CopyWaits => msg!(voice, write::copy_waits),
        Notice::NotSaved(files) => {
            msg!(voice, sessions::not_saved, files = crate::report::sessions::skipped(voice, files))
        }
        Notice::NoCheckpoint => msg!(voice, sessions::save_failed),
        Notice::NoCopy => msg!(voice, write::no_copy),
    }
}

fn quoted(voice: &Voice, items: &[String]) -> String {
    let shown: Vec<String> = items.iter().take(MOST_NAMED).map(|item| voice.quote(item, 100)).collect();
    let (shown, more) = (shown.join(&msg!(voice, common::list_separator)), items.len() - shown.len());
    if more == 0 { shown } else { msg!(voice, common::and_more, shown, more) }
}

fn flag(field: Field) -> &'static str {
    match field {
        Field::Status => "--status",
        Field::Priority => "--priority",
        Field::Next => "--next",
        Field::Done => "--done",
        Field::Verify => "--verify",
        Field::Gate => "--gate",
        Field::Blockers => "--blocker",
        Field::Decisions => "--decision",
        Field::DoNotRedo => "--do-not-redo",
        Field::Questions => "--question",
    }
}

/// Lines are named only for a draft, since flags have none.
pub fn refusal(voice: &Voice, refusal: &Refusal, is_draft: bool) -> String {
    let flaw = |flaw: &Flaw| match (flaw.line().filter(|_| is_draft), describe(voice, flaw).1) {
        (Some(line), flaw) => msg!(voice, write::at_line, line, flaw),
        (None, flaw) => flaw,
    };
    let reasons = match refusal {
        Refusal::Flaws(flaws) => flaws.iter().map(flaw).collect(),
        Refusal::UnknownEncoding => vec![msg!(voice, write::unknown_encoding)],
        Refusal::CheckNeedsItsLines => vec![msg!(voice, write::check_needs_lines)],
        Refusal::NothingToAdd => vec![msg!(voice, write::nothing_to_add)],
        Refusal::NothingToAmend => vec![msg!(voice, write::nothing_to_amend, path = LATEST)],
        Refusal::NoPlaceFor(field) => vec![msg!(voice, write::no_place, flag = flag(*field), path = LATEST)],
    };
    let refused = paint(style::BAD.bold(), msg!(voice, write::refused));
    let heading = format!("{refused} {}", msg!(voice, write::nothing_written));
    lines([heading].into_iter().chain(reasons.into_iter().map(|reason| format!("  {reason}"))))
}

pub fn lint(voice: &Voice, path: &[u8], flaws: &[Flaw]) -> String {
    let path = voice.name(path);
    let line = |flaw: &Flaw| {
        let (rule, message) = describe(voice, flaw);
        format!(
            "{path}{}: {}: {message}",
            flaw.line().map(|line| format!(":{line}")).unwrap_or_default(),
            paint(style::WARNING, rule)
        )
    };
    if flaws.is_empty() { lines([msg!(voice, write::passes, path)]) } else { lines(flaws.iter().map(line)) }
}

pub fn lint_json(voice: &Voice, path: &[u8], flaws: &[Flaw], suppressed: usize) -> String {
    let finding = |flaw: &Flaw| {
        let ((rule, message), leak) =
            (describe(voice, flaw), if let Flaw::Leak(leak) = flaw { Some(leak) } else { None });
        Finding {
            kind: leak.map_or("quality", |leak| kind_name(leak.kind)),
            rule,
            path: voice.name(path),
            line: flaw.line().map(|line| line as u64),
            column: leak.map(|leak| leak.column),
            commit: None,
            confidence: leak.map(finding::confidence_name),
            fingerprint: leak.and_then(|leak| leak.fingerprint.clone()),
            message,
        }
    };
    finding::as_json(&flaws.iter().map(finding).collect::<Vec<_>>(), suppressed)
}

/// The rule's id, and what to change.
fn describe(voice: &Voice, flaw: &Flaw) -> (String, String) {
    let (rule, message) = match flaw {
        Flaw::Leak(leak) if leak.kind == Kind::Secret => {
            let (excerpt, rule) = (voice.quote(&leak.excerpt.text, 130), voice.name(&leak.rule));
            match leak.blocks() {
                true => (&*leak.rule, msg!(voice, write::secret, excerpt, rule)),
                false => (&*leak.rule, msg!(voice, write::possible_secret, excerpt, rule)),
            }
        }
        Flaw::Leak(leak) => (&*leak.rule, msg!(voice, write::personal_path)),
        Flaw::NoNextAction => ("no-next-action", msg!(voice, write::no_next_action)),
        Flaw::SeveralNextActions { count, .. } => {
            ("several-next-actions", msg!(voice, write::several_next_actions, count))
        }
        Flaw::NoSuchCommit { cited, .. } => ("no-such-commit", msg!(voice, write::no_such_commit, cited)),
        Flaw::NoSuchName { name, .. } => {
            ("no-evidence", msg!(voice, claims::no_such_name, name = voice.clip(name, 160)))
        }
        Flaw::NoEvidence { text, .. } => ("no-evidence", msg!(voice, write::no_evidence, text = voice.quote(text, 60))),
        Flaw::Copied { from, .. } => ("copied-passage", msg!(voice, write::copied, from = voice.name(from))),
        Flaw::BrokenFrontMatter { .. } => ("broken-front-matter", msg!(voice, write::broken_front_matter)),
    };
    (voice.name(rule), message)
}
