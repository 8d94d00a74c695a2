//! The brief as text: five lines, then as many details as fit.

use super::style::{self, paint};
use super::voice::capitalized;
use super::{Voice, details, lines, reason, rebuilt, shell, standing, step};
use crate::brief::{Basis, Brief, Gate, Step};
use crate::claims::{Claim, Kind, Uncommitted, Verdict};
use crate::engine::Review;
use crate::freshness::Freshness;
use crate::locate::Origin;
use crate::note::Item;

const MOST_LINES: usize = 15;
const MOST_STALE: usize = 3;
const MOST_QUOTED_OF: usize = 4;
const MOST_TO_READ: usize = 8;

pub fn text(voice: &Voice, brief: &Brief) -> String {
    let mut text = vec![
        field(voice, say!(voice, "Takeover", "接手"), place(voice, brief)),
        field(voice, say!(voice, "Status", "状态"), status(voice, brief)),
        field(voice, say!(voice, "Checked", "核对"), checked(voice, brief)),
        field(voice, say!(voice, "Next", "下一步"), next(voice, brief)),
        field(voice, say!(voice, "Risk", "风险"), risk(voice, brief)),
    ];
    let more = match &brief.basis {
        Basis::Note(review) => about_the_note(voice, brief, review),
        Basis::Rebuilt(history) => rebuilt::details(voice, history),
    };
    let read: Vec<String> = brief.read.iter().map(|path| shell::without_home(path)).collect();
    let read = (!brief.read.is_empty()).then(|| (say!(voice, "Read", "必读"), voice.names(&read, MOST_TO_READ)));
    let more = more.into_iter().take(MOST_LINES - text.len() - 1).chain(read);
    text.extend(
        more.map(|(label, value)| format!("  {}{value}", paint(style::QUIET, say!(voice, "{label}: ", "{label}：")))),
    );
    lines(text)
}

/// The brief, then the claim table and all that its level asks to read.
pub fn text_with_details(voice: &Voice, brief: &Brief) -> String {
    text(voice, brief) + &details::text(voice, brief)
}

fn field(voice: &Voice, label: String, value: String) -> String {
    paint(style::LABEL, say!(voice, "{label}: ", "{label}：")) + &value
}

fn place(voice: &Voice, brief: &Brief) -> String {
    let project = voice.name(&brief.project);
    let Some(head) = &brief.head else { return say!(voice, "{project} (not in git)", "{project}（不在 git 中）") };
    let branch =
        head.branch.as_ref().map_or_else(|| say!(voice, "detached HEAD", "分离的 HEAD"), |branch| voice.name(branch));
    let commit = head.commit.map_or_else(|| say!(voice, "(no commit yet)", "（尚无提交）"), |id| id.short());
    let dirty = if brief.dirty == Some(true) {
        say!(voice, ", with uncommitted changes", "，有未提交的改动")
    } else {
        String::new()
    };
    format!("{project} @ {branch} {commit}{dirty}")
}

fn status(voice: &Voice, brief: &Brief) -> String {
    let review = match &brief.basis {
        Basis::Note(review) => review,
        Basis::Rebuilt(history) => return rebuilt::status(voice, history),
    };
    let stated = review.source.note.status.as_ref().map(|status| voice.sentence(&voice.clip(&status.text, 160)));
    let standing = match (review.source.origin, review.standing.freshness) {
        (Origin::Plan, Freshness::Unanchored) => {
            say!(
                voice,
                "there is no note, so this is from {}",
                "没有交接记录，以下依据 {}",
                voice.name(&review.source.path)
            )
        }
        _ => standing::environment(voice, review),
    };
    let standing = if voice.lang == crate::config::Lang::En { capitalized(&standing) } else { standing };
    stated.into_iter().chain([voice.sentence(&standing)]).collect::<Vec<_>>().join(&say!(voice, " ", ""))
}

fn checked(voice: &Voice, brief: &Brief) -> String {
    let Basis::Note(review) = &brief.basis else {
        return say!(voice, "no note, so no claims", "没有记录，无可核对");
    };
    let tally = |verdict: Verdict, name: String| match brief.count(verdict) {
        0 => format!("{name} 0"),
        number => paint(style::of_verdict(verdict), format!("{name} {number}")),
    };
    let counts = [
        tally(Verdict::Verified, say!(voice, "verified", "已证实")),
        tally(Verdict::Stale, say!(voice, "stale", "已过时")),
        tally(Verdict::Unknown, say!(voice, "unknown", "未知")),
    ]
    .join(" / ");
    match review.stale_claims().next() {
        Some(first) => say!(voice, "{counts}; {}", "{counts}；{}", reason::in_short(voice, review, first)),
        None => counts,
    }
}

fn next(voice: &Voice, brief: &Brief) -> String {
    let action = step::action(voice, &brief.step, 240);
    let check = brief.check.as_ref().filter(|check| !action.contains(*check)).map(|check| voice.clip(check, 100));
    let remarks = match &brief.step {
        Step::Baseline(_) | Step::Question(_) => return action,
        Step::Gate(_) => vec![say!(voice, "an open gate, before any new work", "未通过的关卡，先于新工作")],
        Step::Plan { path, .. } => vec![say!(voice, "from {}", "出自 {}", voice.name(path))],
        Step::Handover(_) => Vec::new(),
    };
    let check = check
        .filter(|_| !matches!(brief.step, Step::Gate(_)))
        .map(|check| say!(voice, "check with `{check}`", "用 `{check}` 验证"));
    match remarks.into_iter().chain(check).collect::<Vec<_>>().join(&say!(voice, "; ", "；")) {
        remarks if remarks.is_empty() => action,
        remarks => say!(voice, "{action} ({remarks})", "{action}（{remarks}）"),
    }
}

fn risk(voice: &Voice, brief: &Brief) -> String {
    let of_step = match (brief.risk, brief.gate) {
        (Some(risk), _) => Some(step::risk(voice, risk)),
        (None, Gate::FixBaseline) => Some(say!(
            voice,
            "a check fails; start nothing new (if it was mistyped: `takeover verify --forget`)",
            "检查未通过，不要开始新工作（如果是命令敲错了：`takeover verify --forget`）"
        )),
        (None, Gate::Confirm) => Some(say!(voice, "none found; level 2 waits for a yes", "未发现；第 2 级须先确认")),
        _ => None,
    };
    let leak = brief.leaks.then(|| {
        say!(voice, "the note holds a secret: run `takeover redact`", "记录中含有密钥，请运行 `takeover redact`")
    });
    match of_step.into_iter().chain(leak).collect::<Vec<_>>().join(&say!(voice, "; ", "；")) {
        risks if risks.is_empty() => say!(voice, "none", "无"),
        risks => paint(style::BAD, risks),
    }
}

/// Labels and values, most needed first.
fn about_the_note(voice: &Voice, brief: &Brief, review: &Review) -> Vec<(String, String)> {
    let (source, note) = (&review.source, &review.source.note);
    let stale: Vec<&Claim> = review.stale_claims().skip(1).collect();
    let label = || say!(voice, "Stale", "已过时");
    let shown = if stale.len() > MOST_STALE { MOST_STALE - 1 } else { stale.len() };
    let mut details: Vec<_> =
        stale.iter().take(shown).map(|claim| (label(), reason::in_short(voice, review, claim))).collect();
    if stale.len() > shown {
        let more = stale.len() - shown;
        details.push((
            label(),
            say!(
                voice,
                "{more} more; `takeover brief --level 1` lists them",
                "另有 {more} 条，见 `takeover brief --level 1`"
            ),
        ));
    }
    // A file that changed by losing its edits does not suggest that the step is done.
    let is_set_back = matches!(review.uncommitted, Uncommitted::Lost { .. });
    let is_doubtful = |claim: &&Claim| claim.kind == Kind::Next && claim.verdict == Verdict::Unknown && !is_set_back;
    if let Some(claim) = review.claims.iter().find(is_doubtful).filter(|_| matches!(brief.step, Step::Handover(_))) {
        details.push((say!(voice, "Check first", "先核实"), reason::why(voice, review, claim)));
    }
    let written = voice.ago(brief.written.unwrap_or(source.modified));
    let mut origin = match source.origin {
        Origin::Kept => {
            let other = source
                .branch()
                .filter(|&stated| brief.head.as_ref().and_then(|head| head.branch.as_deref()) != Some(stated));
            let flag =
                other.map(|branch| format!(" --branch {}", shell::word(&voice.text(branch)))).unwrap_or_default();
            say!(
                voice,
                "a kept copy, written {written}; `takeover restore{flag}` brings it back",
                "保留的副本，写于{written}；`takeover restore{flag}` 可恢复"
            )
        }
        Origin::OtherWorktree => {
            say!(voice, "another worktree's, written {written}", "来自另一个工作树，写于{written}")
        }
        Origin::Handover | Origin::Plan => {
            say!(voice, "{}, written {written}", "{}，写于{written}", voice.name(&source.path))
        }
    };
    if let Some(line) = note.broken_front_matter {
        origin += &say!(voice, "; its front matter is broken at line {line}", "；其 front matter 在第 {line} 行有误");
    }
    if brief.own_note_is_kept {
        origin += &say!(
            voice,
            "; this branch has a note of its own: `takeover restore`",
            "；当前分支另有自己的记录：`takeover restore`"
        );
    }
    details.push((say!(voice, "Source", "来源"), origin));
    if matches!(brief.step, Step::Plan { blueprint: true, .. }) {
        details.push((say!(voice, "Blueprint", "蓝图"), say!(voice, "read sections 4, 5 and 8", "阅读第 4、5、8 节")));
    }
    let sections = [
        (say!(voice, "Blockers", "阻塞"), &note.blockers),
        (say!(voice, "Do not redo", "不要重做"), &note.do_not_redo),
        (say!(voice, "Decisions", "已定"), &note.decisions),
    ];
    details.extend(sections.into_iter().filter_map(|(label, items)| Some((label, first_of(voice, items)?))));
    details
}

/// One entry of a long list would pass for the whole, so that is only pointed to.
fn first_of(voice: &Voice, items: &[Item]) -> Option<String> {
    let (first, rest) = items.split_first()?;
    if items.len() > MOST_QUOTED_OF {
        return Some(say!(voice, "{} entries, from line {}", "共 {} 条，自第 {} 行起", items.len(), first.line));
    }
    let first = voice.clip(&first.text, 110);
    Some(if rest.is_empty() {
        first
    } else {
        say!(voice, "{first} (and {} more)", "{first}（另有 {} 条）", rest.len())
    })
}
