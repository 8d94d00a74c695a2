//! The brief as JSON.

use serde::Serialize;

use super::step;
use crate::commands::brief::{Brief, Gate, Step};
use crate::report::verdicts::{names, progress, reason, standing};
use crate::report::{SCHEMA, Voice, json};
use crate::review::Review;
use crate::review::claims::{Claim, Verdict};
use crate::review::freshness::Freshness;
use crate::workspace::locate::Origin;

#[derive(Serialize)]
struct BriefJson {
    schema: u32,
    project: String,
    branch: Option<String>,
    head: Option<String>,
    dirty: Option<bool>,
    source: SourceJson,
    other_notes: Vec<serde_json::Value>,
    status: Option<String>,
    freshness: &'static str,
    level: u8,
    uncommitted: &'static str,
    claims: Vec<ClaimJson>,
    counts: Counts,
    references: Vec<names::Reference>,
    steps: Vec<progress::StepJson>,
    since: Option<progress::SinceJson>,
    next: Next,
    gate: &'static str,
    risk: Option<String>,
    read: Vec<String>,
    warnings: Vec<String>,
    last_session: Option<crate::report::sessions::LastSessionJson>,
}

#[derive(Serialize)]
struct SourceJson {
    path: Option<String>,
    kind: &'static str,
    branch: Option<String>,
    head: Option<String>,
}

#[derive(Serialize)]
struct ClaimJson {
    kind: &'static str,
    text: String,
    line: Option<usize>,
    verdict: &'static str,
    reason: String,
    counted: bool,
}

#[derive(Serialize)]
struct Counts {
    verified: usize,
    stale: usize,
    unknown: usize,
}

#[derive(Serialize)]
struct Next {
    action: String,
    from: &'static str,
    check: Option<String>,
    doubt: Option<DoubtJson>,
}

#[derive(Serialize)]
struct DoubtJson {
    commit: Option<String>,
    otherwise: Option<String>,
}

pub fn text(voice: &Voice, brief: &Brief) -> String {
    let (review, head) = (brief.basis.review(), brief.head.as_ref());
    let note = review.map(|review| &review.source.note);
    let broken =
        note.and_then(|note| note.broken_front_matter).map(|line| format!("the front matter is broken at line {line}"));
    json(&BriefJson {
        schema: SCHEMA,
        project: voice.name(&brief.project),
        branch: head.and_then(|head| head.branch.as_ref()).map(|branch| voice.name(branch)),
        head: head.and_then(|head| head.commit).map(|id| id.to_string()),
        dirty: brief.dirty,
        source: review
            .map_or(SourceJson { path: None, kind: "rebuilt", branch: None, head: None }, |it| source(voice, it)),
        other_notes: crate::report::notes::others_json(voice, &brief.other_notes),
        status: note.and_then(|note| note.status.as_ref()).map(|status| voice.text(&status.text)),
        freshness: standing::freshness_name(review.map_or(Freshness::Unanchored, |review| review.standing.freshness)),
        level: brief.level,
        uncommitted: review.map_or("none", |review| standing::uncommitted_name(&review.uncommitted)),
        claims: review.iter().flat_map(|review| review.claims.iter().map(|it| claim(voice, review, it))).collect(),
        counts: Counts {
            verified: brief.count(Verdict::Verified),
            stale: brief.count(Verdict::Stale),
            unknown: brief.count(Verdict::Unknown),
        },
        references: review.map_or_else(Vec::new, |review| names::references(voice, review)),
        steps: review.iter().flat_map(|review| &review.steps).map(|step| progress::step_json(voice, step)).collect(),
        since: review.map(|review| progress::since_json(voice, &review.since)),
        next: Next {
            action: step::action(voice, &brief.step, usize::MAX),
            from: origin_name(&brief.step),
            check: brief.check.as_ref().map(|check| voice.text(check)),
            doubt: brief.doubt.as_ref().map(|doubt| DoubtJson {
                commit: doubt.commit.as_ref().map(|(id, _)| id.to_string()),
                otherwise: doubt.otherwise.as_ref().map(|step| voice.text(step)),
            }),
        },
        gate: gate_name(brief.gate),
        risk: brief.risk.map(|risk| step::risk(voice, risk)),
        read: brief.read.iter().map(|path| voice.name(path)).collect(),
        warnings: broken.into_iter().chain(brief.leaks.then(|| "the note holds a secret".to_owned())).collect(),
        last_session: crate::report::sessions::json(voice, brief),
    })
}

fn source(voice: &Voice, review: &Review) -> SourceJson {
    let source = &review.source;
    // Hex that no commit or pin vouches for may be a key.
    let is_commit = review.standing.head.is_some() || !source.note.pins.is_empty();
    SourceJson {
        path: Some(voice.name(&source.path)),
        kind: match source.origin {
            Origin::Handover | Origin::OtherWorktree | Origin::OtherRef => "handover",
            Origin::Kept => "kept",
            Origin::Plan => "plan",
        },
        branch: source.note.branch.as_ref().map(|branch| voice.text(branch)),
        head: source
            .note
            .head
            .as_ref()
            .map(|head| if is_commit { voice.name(head) } else { voice.name(format!("{head:.12}")) }),
    }
}

fn claim(voice: &Voice, review: &Review, claim: &Claim) -> ClaimJson {
    ClaimJson {
        kind: reason::kind_name(claim.kind),
        text: reason::statement(voice, review, claim),
        line: claim.line,
        verdict: reason::verdict_name(claim),
        reason: reason::why(voice, review, claim),
        counted: claim.counted,
    }
}

fn origin_name(step: &Step) -> &'static str {
    match step {
        Step::Baseline(_) => "baseline",
        Step::Gate(_) => "gate",
        Step::Handover(_) => "handover",
        Step::Plan { .. } => "plan",
        Step::Question(_) => "question",
    }
}

fn gate_name(gate: Gate) -> &'static str {
    match gate {
        Gate::FixBaseline => "fix-baseline",
        Gate::Ask => "ask",
        Gate::Confirm => "confirm",
        Gate::Proceed => "proceed",
    }
}
