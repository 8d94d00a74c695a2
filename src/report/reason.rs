//! Words for claims: their kinds, their verdicts, and why.

use bstr::{BString, ByteSlice};

use super::{Voice, standing};
use crate::claims::{Claim, Kind, Reason, Verdict};
use crate::engine::Review;
use crate::repo::Oid;

pub fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Environment => "environment",
        Kind::Done => "done",
        Kind::Next => "next",
        Kind::Priority => "priority",
        Kind::Verification => "verification",
    }
}

pub fn verdict_name(claim: &Claim) -> &'static str {
    match (claim.kind, claim.verdict) {
        (Kind::Next, Verdict::Verified) => "valid",
        (Kind::Priority, Verdict::Verified) => "current",
        (Kind::Priority, Verdict::Stale) => "outdated",
        (Kind::Verification, Verdict::Verified) => "pass",
        (Kind::Verification, Verdict::Stale) => "fail",
        (Kind::Verification, Verdict::Unknown) => "not-run",
        (_, Verdict::Verified) => "verified",
        (_, Verdict::Stale) => "stale",
        (_, Verdict::Unknown) => "unknown",
    }
}

/// What the note says. The `environment` claim has no words of its own.
pub fn statement(voice: &Voice, review: &Review, claim: &Claim) -> String {
    if claim.kind != Kind::Environment {
        return voice.text(&claim.text);
    }
    let head = review.source.note.head.as_ref().map(|head| format!("{head:.7}"));
    let stated: Vec<&str> = review.source.branch().into_iter().chain(head.as_deref()).collect();
    if stated.is_empty() {
        say!(voice, "no branch or head stated", "未写明分支和提交")
    } else {
        voice.text(&stated.join(" @ "))
    }
}

/// The claim in brief, and its reason.
pub fn in_short(voice: &Voice, review: &Review, claim: &Claim) -> String {
    let why = why(voice, review, claim);
    match claim.kind {
        Kind::Environment => why,
        Kind::Next => say!(voice, "next step {}: {why}", "下一步{}：{why}", voice.quote(&claim.text, 50)),
        _ => say!(voice, "{}: {why}", "{}：{why}", voice.quote(&claim.text, 50)),
    }
}

pub fn why(voice: &Voice, review: &Review, claim: &Claim) -> String {
    let file = |path: &BString| voice.clip(&path.to_str_lossy(), 160);
    let by = |commit: &Option<Oid>| commit.map(|id| say!(voice, " by {id:.7}", "被 {id:.7} ")).unwrap_or_default();
    match &claim.reason {
        Reason::Environment => standing::environment(voice, review),
        Reason::NoEvidence => say!(voice, "it cites no commit, file or test", "没有引用提交、文件或测试"),
        Reason::ObjectsMissing => say!(voice, "this clone lacks the history to check it", "这个克隆缺少核对所需的历史"),

        Reason::CommitHere(cited) => say!(voice, "commit {cited} is in this history", "提交 {cited} 在当前历史中"),
        Reason::CommitCopied { cited, copy } => {
            say!(voice, "the change of {cited} is here, as {copy:.7}", "{cited} 的改动仍在，现为 {copy:.7}")
        }
        Reason::CommitAbsent(cited) => {
            say!(voice, "commit {cited} is not in this checkout", "提交 {cited} 不在当前检出中")
        }
        Reason::CommitPartlyHere(cited) => {
            say!(
                voice,
                "commit {cited} is not in this history, and its change cannot be traced whole",
                "提交 {cited} 不在当前历史中，其改动无法完整追踪"
            )
        }
        Reason::CommitBeingSquashed(cited) => {
            say!(voice, "{cited} awaits the commit of a squash merge", "{cited} 所在的压缩合并尚未提交")
        }
        Reason::CommitTooOld(cited) => {
            say!(voice, "commit {cited} is too far back for a hook to check", "提交 {cited} 太早，钩子不作核对")
        }
        Reason::NoSuchCommit(cited) => say!(voice, "this repository has no commit {cited}", "本仓库没有提交 {cited}"),
        Reason::Undone { by: commit, path } => {
            say!(voice, "its change to {} was reverted{}", "对 {} 的改动已{}撤销", file(path), by(commit))
        }
        Reason::PartlyUndone { by: commit, path } => {
            say!(voice, "part of it, in {}, was reverted{}", "{} 中的一部分已{}撤销", file(path), by(commit))
        }
        Reason::Replaced { by, path } => say!(
            voice,
            "{by:.7} put other lines in place of its change to {}",
            "对 {} 的改动已被 {by:.7} 换成其他内容",
            file(path)
        ),
        Reason::UndoneBeforeNote(commit) => {
            say!(voice, "{commit:.7} replaced it before the note was written", "写下记录之前，它已被 {commit:.7} 取代")
        }
        Reason::UndoneInWorkTree(path) => {
            say!(voice, "uncommitted edits to {} undo it", "{} 中未提交的改动撤销了它", file(path))
        }

        Reason::Present(path) => say!(voice, "{} is there", "{} 存在", file(path)),
        Reason::EditsLost(path) => {
            say!(voice, "{} is there, but without its uncommitted edits", "{} 存在，但其未提交的改动已不在", file(path))
        }
        Reason::Renamed { from, to } => say!(voice, "{} was renamed to {}", "{} 已改名为 {}", file(from), file(to)),
        Reason::Deleted { path, by: commit } => say!(voice, "{} was deleted{}", "{} 已{}删除", file(path), by(commit)),
        Reason::DeletedInWorkTree(path) => {
            say!(voice, "{} is deleted in the work tree", "{} 已从工作区删除", file(path))
        }
        Reason::RemovedAsSaid(path) => say!(voice, "{} is gone, as the note says", "{} 确已删除", file(path)),
        Reason::StillThere(path) => {
            say!(voice, "it speaks of a removal, and {} is there", "记录提到删除，而 {} 仍在", file(path))
        }
        Reason::Declared(path) => {
            say!(voice, "{} is gone, which the note's decisions cover", "{} 不存在，记录中的决定已有说明", file(path))
        }
        Reason::NotFound(path) => say!(voice, "{} is not in this project", "项目中没有 {}", file(path)),
        Reason::Ambiguous(path) => say!(voice, "several files are called {}", "多个文件都叫 {}", file(path)),
        Reason::OtherContent(path) => say!(voice, "{} has other content here", "这里的 {} 内容不同", file(path)),
        Reason::NotInCheckout(path) => say!(voice, "{} is not in this checkout", "{} 不在当前检出中", file(path)),
        Reason::TestPresent { path, name } => say!(voice, "{} has {}", "{} 中有 {}", file(path), voice.clip(name, 80)),
        Reason::TestRemoved { path, name } => {
            say!(voice, "{} no longer has {}", "{} 中已没有 {}", file(path), voice.clip(name, 80))
        }
        Reason::TestNotFound { path, name } => {
            say!(voice, "{} has no {}", "{} 中找不到 {}", file(path), voice.clip(name, 80))
        }

        Reason::NothingChanged => say!(voice, "nothing that it names has changed", "所涉内容没有变化"),
        Reason::LacksWork => say!(voice, "this checkout lacks the note's work", "当前检出没有记录所述的工作"),
        Reason::ChangedSince(path) => {
            say!(voice, "{} has changed since, so it may be done", "{} 此后有改动，可能已经完成", file(path))
        }
        Reason::BranchDeleted(name) => say!(voice, "branch {} is gone", "分支 {} 已不存在", voice.clip(name, 120)),
        Reason::BranchNotHere(name) => {
            say!(voice, "this clone has no branch {}", "这个克隆没有分支 {}", voice.clip(name, 120))
        }
        Reason::WaitsOnOthers => {
            say!(voice, "it waits on something that cannot be checked here", "依赖这里无法核对的条件")
        }

        Reason::PlanHasItOpen(path) => say!(voice, "{} has it unfinished", "{} 中尚未完成", file(path)),
        Reason::PlanHasItFinished(path) => say!(voice, "{} has it finished", "{} 中已经完成", file(path)),
        Reason::NotInPlan => say!(voice, "no plan lists it", "计划中没有这一项"),

        Reason::Receipt { current, passed, time } => {
            let result = if *passed { say!(voice, "passed", "通过") } else { say!(voice, "failed", "失败") };
            match (current, voice.ago(crate::files::time(*time))) {
                (true, ago) => say!(voice, "it {result} on this content {ago}", "{ago}在相同内容上{result}"),
                (false, ago) => say!(voice, "it {result} {ago}, on other content", "{ago}{result}，此后内容有变"),
            }
        }
        Reason::NoReceipt => say!(voice, "`takeover verify` has not run it", "尚未用 `takeover verify` 运行"),
    }
}
