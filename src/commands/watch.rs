//! What a hook does after HEAD has moved, and before a push: it looks at the note, the leaks and the ignore rule.

use std::path::PathBuf;
use std::time::SystemTime;

use super::write;
use crate::error::{ConfigProblem, Error, Result};
use crate::git::Walk;
use crate::guard::ignore::{self, Exposure};
use crate::guard::{self, Found};
use crate::review::claims::{Kind, Uncommitted, Verdict};
use crate::review::freshness::Freshness;
use crate::review::{Occasion, Review};
use crate::workspace::locate::{self, Origin, Source};
use crate::workspace::places::Reach;
use crate::workspace::project::Project;
use crate::workspace::store::{Remark, Store};
use crate::workspace::{config, files};

/// Scanning this many files again costs less than remembering that they were scanned.
const FEW_FILES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Checkout,
    /// After a merge or a rewrite.
    Other,
    /// The push guard scans for leaks itself.
    Push,
}

/// What a hook has to say, and has not said before. A check that fails becomes a trouble, and the others still run.
#[derive(Default)]
pub struct Notices {
    pub config_problems: Vec<ConfigProblem>,
    /// Without the stale claims that were told before.
    pub stale: Option<Review>,
    /// The checked-out branch has a kept note, while the one in `.handoff/` is another branch's.
    pub own_note_is_kept: bool,
    /// A checkpoint has the work that the stale note has lost.
    pub can_recover: bool,
    pub leaks: Vec<Found>,
    pub excluded_folder: bool,
    /// A `!` rule outranks the one that hooks can add.
    pub folder_is_exposed: bool,
    pub troubles: Vec<Error>,
}

pub fn watch(project: &Project, occasion: &Occasion, moment: Moment) -> Result<Notices> {
    let mut notices = Notices { config_problems: project.config_problems.clone(), ..Notices::default() };
    if !project.has_work_tree() {
        return Ok(notices);
    }
    let store = Store::of(project.repo()?);
    let filing = store.file_what_waits();
    let question = ignore::Question::ask(project);
    let staleness = watch_note(project, occasion, moment, &mut notices);
    let leaks = if moment == Moment::Push { Ok(()) } else { new_leaks(project).map(|leaks| notices.leaks = leaks) };
    let exposure = question.and_then(|question| question.exposure(project)).and_then(|exposure| {
        if exposure == Exposure::NotIgnored {
            let is_new = ignore::exclude(project)?;
            let is_exposed = ignore::Question::ask(project)?.exposure(project)? == Exposure::NotIgnored;
            notices.folder_is_exposed = is_exposed && store.is_news(branch(project), "exposed");
            notices.excluded_folder = is_new && !is_exposed;
        }
        Ok(())
    });
    notices.troubles.extend([filing, staleness, leaks, exposure].into_iter().filter_map(Result::err));
    notices.troubles.retain(|trouble| store.is_news(branch(project), &format!("{trouble:?}")));
    if moment != Moment::Push {
        notices.config_problems.retain(|problem| store.is_news(branch(project), &format!("{problem:?}")));
    }
    Ok(notices)
}

fn branch(project: &Project) -> &str {
    project.branch().unwrap_or("HEAD")
}

fn watch_note(project: &Project, occasion: &Occasion, moment: Moment, notices: &mut Notices) -> Result<()> {
    // Hooks say nothing of a kept note, so without a file they need not look for one.
    if project.finder.named_files(&project.config).is_empty() {
        return Ok(());
    }
    let mut found = locate::find(project, Walk::Short)?;
    let kept = match &found {
        // Git overwrites an ignored file without asking, so an untracked `latest.md` is kept as soon as it is seen.
        Some(source) if project.config.notes.is_empty() && source.is_in_folder() => source.keep(project),
        _ => locate::latest(project).and_then(|latest| latest.map_or(Ok(()), |latest| latest.keep(project))),
    };
    notices.troubles.extend(kept.err());
    if moment == Moment::Checkout
        && found.as_ref().is_some_and(|it| it.origin == Origin::Kept)
        && write::follow_branch(project)?
    {
        found = locate::find(project, Walk::Short)?;
    }
    let store = Store::of(project.repo()?);
    let is_watched = |source: &Source| {
        let states_something = source.note.branch.is_some() || source.note.head.is_some();
        source.origin != Origin::Kept
            && (states_something || source.is_in_folder())
            && !store.has(Remark::Dismissed, &source.digest)
    };
    let Some(source) = found.filter(is_watched) else { return Ok(()) };
    let mut review = Review::of(project, source, occasion, &[])?;
    if !keep_the_news(&store, occasion.returning_to.as_deref().unwrap_or(branch(project)), &mut review) {
        return Ok(());
    }
    // Only a full search sees whether a newer note has taken this one's place.
    let is_current = || Ok(locate::find(project, Walk::Full)?.is_some_and(|it| it.digest == review.source.digest));
    if review.source.is_in_folder() || is_current()? {
        notices.can_recover = super::sessions::may_be_saved(project, &review);
        notices.own_note_is_kept = notices.stale.insert(review).source.hides_a_kept_note(project)?;
    }
    Ok(())
}

/// Drops the stale claims that were told on this branch before. Tells whether anything is new.
fn keep_the_news(store: &Store, branch: &str, review: &mut Review) -> bool {
    let note = review.source.digest.clone();
    let is_news_here = |fact: String| store.is_news(&note, &format!("{branch}\0{fact}"));
    let has_standing_changed = review.is_stale()
        && match review.standing.freshness {
            Freshness::Advanced | Freshness::Rewritten => {
                !store.has(Remark::Mentioned, &note) && store.is_news(&note, "behind")
            }
            Freshness::Merged => store.is_news(&note, "merged"),
            freshness => freshness.is_mismatch() && is_news_here(format!("{freshness:?}")),
        };
    let is_loss_new = match &review.uncommitted {
        lost @ Uncommitted::Lost { .. } => is_news_here(format!("{lost:?}")),
        _ => false,
    };
    review.claims.retain(|claim| {
        claim.verdict != Verdict::Stale
            || claim.kind == Kind::Environment
            || is_news_here(format!("{:?} {:?}", claim.line, claim.reason))
    });
    has_standing_changed || is_loss_new || review.stale_claims().next().is_some()
}

/// Of many files, only those that changed since the last scan are read again.
fn new_leaks(project: &Project) -> Result<Vec<Found>> {
    let (store, started) = (Store::of(project.repo()?), SystemTime::now());
    let mut paths: Vec<PathBuf> = project.finder.guarded_files(&project.config, Reach::Top)?;
    if paths.is_empty() {
        return Ok(Vec::new());
    }
    let are_many = paths.len() > FEW_FILES;
    let config_changed = files::changed(&project.root.join(config::FILE));
    if let Some(last) = store.last_scan().filter(|&last| are_many && config_changed < last) {
        paths.retain(|path| files::changed(&project.root.join(path)) >= last);
    }
    let found = guard::in_files(project.scanner(), &project.root, &paths, &|_| ())?.by_confidence().0.found;
    if are_many {
        store.mark_scan(started);
    }
    let is_news = |in_file: &&[Found]| {
        let fact: Vec<_> = in_file.iter().map(|it| (&it.path, &it.leak.rule, &it.leak.excerpt.text)).collect();
        store.is_news(branch(project), &format!("{fact:?}"))
    };
    Ok(found.chunk_by(|one, next| one.path == next.path).filter(is_news).flatten().cloned().collect())
}
