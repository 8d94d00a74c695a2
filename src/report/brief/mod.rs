//! A brief in; text, JSON, Markdown or an agent's context out.
//!
//! Start at [`text`]: five lines, then as many details as fit. A new detail is added there, with a [`Rank`].

pub mod agent;
pub mod details;
pub mod json;
pub mod markdown;
pub mod rebuilt;
pub mod step;

use unicode_width::UnicodeWidthStr;

use super::ranked::{Details, Rank};
use super::style::{self, paint};
use super::verdicts::{names, progress, reason, standing};
use super::voice::capitalized;
use super::{Voice, lines, notes, sessions, shell};
use crate::commands::brief::{Basis, Brief, Gate, Question, Step};
use crate::note::{Item, Rival};
use crate::review::Review;
use crate::review::claims::{Claim, Kind, Reason, Uncommitted, Verdict};
use crate::review::freshness::Freshness;
use crate::workspace::config::Lang;
use crate::workspace::locate::Origin;

const MOST_LINES: usize = 15;
const MOST_STALE: usize = 3;
const MOST_QUOTED_OF: usize = 3;
const WIDEST_SECTION: usize = 180;
const MOST_TO_READ: usize = 8;
/// After this many commits, a note's status and blockers are told as what it said then.
const OLD_NEWS: usize = 5;

pub fn text(voice: &Voice, brief: &Brief) -> String {
    let fields = [
        (msg!(voice, brief::takeover), place(voice, brief)),
        (msg!(voice, brief::status), status(voice, brief)),
        (msg!(voice, brief::checked), checked(voice, brief)),
        (msg!(voice, brief::next), next(voice, brief)),
        (msg!(voice, brief::risk), risk(voice, brief)),
    ];
    let mut details = Details::default();
    match &brief.basis {
        Basis::Note(review) => {
            progress::add_skipped(voice, &brief.skipped, &mut details);
            progress::add_since(voice, review, &mut details);
            add_stale_claims(voice, brief, review, &mut details);
            names::add_summary(voice, review, &mut details);
            add_doubt(voice, brief, review, &mut details);
            details.add(Rank::Source, msg!(voice, brief::source), source(voice, brief, review));
            add_sections(voice, brief, review, &mut details);
        }
        Basis::Rebuilt(history) => rebuilt::add_details(voice, history, &mut details),
    }
    let leads_nowhere = matches!(
        brief.step,
        Step::Question(Question::LeftBehind { .. } | Question::NoneFound(_) | Question::StepsAreDone(None))
    );
    notes::add_others(voice, &brief.other_notes, leads_nowhere, &mut details);
    sessions::add_details(voice, brief, &mut details);
    let read: Vec<String> = brief.read.iter().map(|path| shell::without_home(path)).collect();
    let read = (!read.is_empty()).then(|| (msg!(voice, brief::read), voice.names(&read, MOST_TO_READ)));
    let details = details.fit(MOST_LINES - fields.len() - 1).into_iter().chain(read);

    let line = |style, (label, value): (String, String)| paint(style, msg!(voice, brief::label, label)) + &value;
    let fields = fields.into_iter().map(|field| line(style::LABEL, field));
    lines(fields.chain(details.map(|detail| format!("  {}", line(style::QUIET, detail)))))
}

/// The brief, then the claim table and all that its level asks to read.
pub fn text_with_details(voice: &Voice, brief: &Brief) -> String {
    text(voice, brief) + &details::text(voice, brief)
}

fn clauses(voice: &Voice, clauses: impl IntoIterator<Item = String>) -> String {
    clauses.into_iter().collect::<Vec<_>>().join(&msg!(voice, brief::clause_separator))
}

fn place(voice: &Voice, brief: &Brief) -> String {
    let project = voice.name(&brief.project);
    let Some(head) = &brief.head else { return msg!(voice, brief::outside_git, project) };
    let branch = head.branch.as_ref().map_or_else(|| msg!(voice, brief::detached), |branch| voice.name(branch));
    let commit = head.commit.map_or_else(|| msg!(voice, brief::no_commit), |id| id.short());
    let place = format!("{project} @ {branch} {commit}");
    if brief.dirty == Some(true) { msg!(voice, brief::dirty, place) } else { place }
}

fn status(voice: &Voice, brief: &Brief) -> String {
    let review = match &brief.basis {
        Basis::Note(review) => review,
        Basis::Rebuilt(history) => return rebuilt::status(voice, history),
    };
    let standing = match (review.source.origin, review.standing.freshness) {
        (Origin::Plan, Freshness::Unanchored) => msg!(voice, brief::from_plan, path = voice.name(&review.source.path)),
        _ => standing::environment(voice, review),
    };
    let standing = voice.sentence(&if voice.lang == Lang::En { capitalized(&standing) } else { standing });
    let Some(stated) = &review.source.note.status else { return standing };
    if review.since.commits >= OLD_NEWS && review.source.origin != Origin::Plan {
        return msg!(voice, brief::it_said, standing, status = voice.quote(&stated.text, 160));
    }
    msg!(voice, brief::two_sentences, first = voice.sentence(&voice.clip(&stated.text, 160)), second = standing)
}

fn checked(voice: &Voice, brief: &Brief) -> String {
    let Basis::Note(review) = &brief.basis else { return msg!(voice, brief::no_claims) };
    let counts = [Verdict::Verified, Verdict::Stale, Verdict::Unknown].map(|verdict| {
        let count = brief.count(verdict);
        let tally = match verdict {
            Verdict::Verified => msg!(voice, brief::verified, count),
            Verdict::Stale => msg!(voice, brief::stale, count),
            Verdict::Unknown => msg!(voice, brief::unknown, count),
        };
        if count == 0 { tally } else { paint(style::of_verdict(verdict), tally) }
    });
    let first_stale = stale_claims(brief, review).next().map(|claim| reason::in_short(voice, review, claim));
    clauses(voice, [counts.join(" / ")].into_iter().chain(first_stale))
}

fn next(voice: &Voice, brief: &Brief) -> String {
    let action = step::action(voice, &brief.step, 240);
    let check = brief.check.as_ref().filter(|check| !action.contains(*check));
    let check = check.map(|check| msg!(voice, steps::check_with, command = voice.clip(check, 100)));
    let is_an_old_guess = matches!(brief.step, Step::Question(Question::ReadTheNote { .. }))
        && brief.basis.review().is_some_and(|review| review.since.commits > 0);
    let action = match &brief.doubt {
        Some(doubt) => msg!(voice, steps::in_doubt, doubt = step::doubt(voice, doubt), action),
        None if is_an_old_guess => msg!(voice, steps::may_be_done, question = action),
        None => action,
    };
    let remarks = match &brief.step {
        Step::Baseline(_) | Step::Question(_) => [None, None],
        Step::Gate(_) => [Some(msg!(voice, steps::is_gate)), None],
        Step::Plan { path, .. } => [Some(msg!(voice, steps::is_from, path = voice.name(path))), check],
        Step::Handover(_) => [None, check],
    };
    let remarks = clauses(voice, remarks.into_iter().flatten());
    if remarks.is_empty() { action } else { msg!(voice, steps::with_remarks, action, remarks) }
}

fn risk(voice: &Voice, brief: &Brief) -> String {
    let of_step = match (brief.risk, brief.gate) {
        (Some(risk), _) => Some(step::risk(voice, risk)),
        (None, Gate::FixBaseline) => Some(msg!(voice, brief::check_fails)),
        (None, Gate::Confirm) => Some(msg!(voice, brief::awaits_yes)),
        _ => None,
    };
    let leak = brief.leaks.then(|| msg!(voice, brief::holds_secret));
    let blocked = brief.basis.review().and_then(|review| match review.source.note.blockers.len() {
        0 => None,
        count if review.since.commits >= OLD_NEWS => Some(msg!(voice, brief::had_blockers, count)),
        count => Some(msg!(voice, brief::has_blockers, count)),
    });
    let risks = clauses(voice, of_step.into_iter().chain(leak).chain(blocked));
    if risks.is_empty() { msg!(voice, brief::no_risk) } else { paint(style::BAD, risks) }
}

/// Without the first step, where that has a line among the skipped.
fn stale_claims<'a>(brief: &Brief, review: &'a Review) -> impl Iterator<Item = &'a Claim> {
    review.stale_claims().filter(|claim| claim.kind != Kind::Next || brief.skipped.is_empty())
}

/// The first one is on the line of the counts.
fn add_stale_claims(voice: &Voice, brief: &Brief, review: &Review, details: &mut Details) {
    let stale: Vec<&Claim> = stale_claims(brief, review).skip(1).collect();
    let shown = if stale.len() > MOST_STALE { MOST_STALE - 1 } else { stale.len() };
    let more = (stale.len() > shown).then(|| msg!(voice, brief::more_stale, count = stale.len() - shown));
    for value in stale.iter().take(shown).map(|claim| reason::in_short(voice, review, claim)).chain(more) {
        details.add(Rank::Stale, msg!(voice, brief::stale_label), value);
    }
}

fn add_doubt(voice: &Voice, brief: &Brief, review: &Review, details: &mut Details) {
    // A file that changed by losing its edits does not suggest that the step is done.
    let is_set_back = matches!(review.uncommitted, Uncommitted::Lost { .. });
    // That work came after the note is on the step's own line.
    let is_doubtful = |claim: &&Claim| {
        claim.verdict == Verdict::Unknown && !is_set_back && !matches!(claim.reason, Reason::WorkSince(_))
    };
    if let Some(claim) = brief.claim.as_ref().filter(is_doubtful) {
        details.add(Rank::Step, msg!(voice, brief::check_first), reason::why(voice, review, claim));
    }
    if let Some(step) = brief.doubt.as_ref().and_then(|doubt| doubt.otherwise.as_ref()) {
        details.add(Rank::Step, msg!(voice, brief::if_done), voice.clip(step, WIDEST_SECTION));
    }
    if let Some(Rival { step: Item { text, line }, is_close: true }) = &review.source.note.rival
        && matches!(brief.step, Step::Handover(_) | Step::Question(Question::ReadTheNote { .. }))
    {
        let step = voice.clip(text, WIDEST_SECTION);
        details.add(Rank::Step, msg!(voice, brief::also_listed), msg!(voice, brief::at_line, step, line));
    }
}

fn source(voice: &Voice, brief: &Brief, review: &Review) -> String {
    let source = &review.source;
    let ago = voice.ago(brief.written.unwrap_or(source.modified));
    let origin = match source.origin {
        Origin::Kept => {
            let here = brief.head.as_ref().and_then(|head| head.branch.as_deref());
            let other = source.branch().filter(|&stated| here != Some(stated));
            let flag = other.map(|branch| format!(" --branch {}", shell::word(&voice.text(branch))));
            msg!(voice, brief::source_kept, ago, flag = flag.unwrap_or_default())
        }
        Origin::OtherWorktree => msg!(voice, brief::source_worktree, ago),
        Origin::OtherRef => msg!(voice, notes::source_ref, path = voice.name(&source.path), ago),
        Origin::Handover | Origin::Plan => msg!(voice, brief::source_file, path = voice.name(&source.path), ago),
    };
    let broken = source.note.broken_front_matter.map(|line| msg!(voice, brief::broken_front_matter, line));
    let hidden = brief.own_note_is_kept.then(|| msg!(voice, brief::own_note_is_kept));
    let line = brief.claim.as_ref().and_then(|claim| claim.line).filter(|_| matches!(brief.step, Step::Handover(_)));
    let line = line.filter(|_| source.note.format.is_none()).map(|line| msg!(voice, brief::step_is_at, line));
    clauses(voice, [origin].into_iter().chain(line).chain(broken).chain(hidden))
}

fn add_sections(voice: &Voice, brief: &Brief, review: &Review, details: &mut Details) {
    if brief.step.blueprint().is_some() {
        details.add(Rank::Caution, msg!(voice, brief::blueprint), msg!(voice, brief::blueprint_sections));
    }
    let note = &review.source.note;
    let sections = [
        (Rank::Blockers, msg!(voice, brief::blockers), &note.blockers),
        (Rank::Caution, msg!(voice, brief::do_not_redo), &note.do_not_redo),
        (Rank::Caution, msg!(voice, brief::warnings), &note.warnings),
        (Rank::Caution, msg!(voice, brief::questions), &note.questions),
        (Rank::Background, msg!(voice, brief::decisions), &note.decisions),
    ];
    let is_asked = |item: &&Item| matches!(&brief.step, Step::Question(Question::Open(asked)) if *asked == item.text);
    for (rank, label, items) in sections {
        let items: Vec<&Item> = items.iter().filter(|item| !is_asked(item)).collect();
        if let Some(value) = first_of(voice, &items) {
            details.add(rank, label, value);
        }
    }
}

/// As many whole entries as fit, or the start of the first, and where the rest are.
fn first_of(voice: &Voice, items: &[&Item]) -> Option<String> {
    let mut shown = vec![voice.clip(&items.first()?.text, WIDEST_SECTION)];
    for item in items.iter().take(MOST_QUOTED_OF).skip(1) {
        let entry = voice.clip(&item.text, WIDEST_SECTION);
        if shown.iter().chain([&entry]).map(|entry| entry.width()).sum::<usize>() > WIDEST_SECTION {
            break;
        }
        shown.push(entry);
    }
    let (first, rest) = (shown.join(" | "), &items[shown.len()..]);
    Some(match rest.iter().map(|item| item.line).min() {
        Some(line) => msg!(voice, brief::first_entries, first, more = rest.len(), line),
        None => first,
    })
}
