//! What git shows of a step outright. A proof must cover every order that the step gives.

use bstr::BString;
use once_cell::unsync::OnceCell;

use super::wording::Wording;
use super::{Proof, Sign, State};
use crate::arrange::distinct;
use crate::error::Result;
use crate::git::{Holder, Oid, Repo, Walk};
use crate::note::{self, Task, Verb};
use crate::review::freshness::Freshness;
use crate::review::names::{self, Detail, Kind, Name, Scene};
use crate::review::since::{Since, Work};
use crate::text::code::Role;
use crate::text::terms::{self, terms};
use crate::text::words::steps::{
    FILLER, ITS_KIND, PURPOSE, THEN, VERB_ADD, VERB_COMMIT, VERB_CREATE, VERB_IMPLEMENT, VERB_MERGE, VERB_PUSH,
    VERB_REMOVE, VERB_TAG,
};
use crate::text::{self, Token, is_cjk};
use crate::workspace::locate;

type Settled = Option<(State, Option<Oid>)>;

pub struct Prover<'a> {
    scene: &'a Scene<'a>,
    work: &'a [Work<'a>],
    since: &'a Since,
    /// The tasks of each plan but the note itself.
    plans: OnceCell<Vec<(BString, Vec<Task>)>>,
}

impl<'a> Prover<'a> {
    pub fn new(scene: &'a Scene<'a>, work: &'a [Work<'a>], since: &'a Since) -> Prover<'a> {
        Prover { scene, work, since, plans: OnceCell::new() }
    }

    pub fn settle(&self, step: &Wording, names: &[Name]) -> Result<Settled> {
        let settled = match self.scene.repo() {
            Some(repo) if step.only_says(VERB_MERGE) => self.merged(repo, step, names)?,
            // A hook has no status, and what is only likely is not worth its time.
            Some(repo) if step.only_says(VERB_COMMIT | VERB_PUSH) && !self.scene.is_hook() => self.saved(repo, step)?,
            Some(repo) if step.only_says(VERB_TAG) => tagged(repo, step)?,
            _ => made_or_removed(step, names),
        };
        if settled.is_some() || self.scene.is_hook() { Ok(settled) } else { self.ticked(step) }
    }

    fn merged(&self, repo: &Repo, step: &Wording, names: &[Name]) -> Result<Settled> {
        let (standing, own) = (self.scene.standing, self.scene.source.branch());
        let is_subject = |name: &&Name| match name.kind {
            Kind::Branch => note::named_trunk(&name.text()).is_none(),
            kind => kind == Kind::PullRequest,
        };
        let trunks = names::trunk_tips(repo, note::named_trunk(step.text), false)?;
        let is_in_trunk = |commit: Oid| {
            let lacking = trunks.iter().map(|&tip| repo.lacking(&[commit], Holder::Commit(tip)));
            Ok(lacking.collect::<Result<Vec<_>>>()?.iter().any(|lacking| lacking.is_empty()))
        };
        // A squash leaves no ancestor behind, but the freshness has followed the note's own work here.
        let own_arrival = || -> Result<Option<Oid>> {
            let arrival = standing.copy.as_ref().map(|copy| copy.holder).or(standing.head);
            let Some(arrival) = arrival.filter(|_| standing.freshness == Freshness::Merged) else { return Ok(None) };
            Ok(is_in_trunk(arrival)?.then_some(arrival))
        };
        // A branch that has no commit of its own yet is in every trunk.
        if standing.anchor == repo.head().commit && !self.since.uncommitted.is_empty() {
            return Ok(None);
        }
        let mut merged = None;
        for name in names.iter().filter(is_subject) {
            let arrival = match name.commit {
                Some(commit) if name.kind == Kind::PullRequest || is_in_trunk(commit)? => Some(commit),
                _ if own == Some(&name.text()) => own_arrival()?,
                _ => None,
            };
            let Some(arrival) = arrival else { return Ok(None) };
            merged = Some((name.text(), arrival));
        }
        // "Merge this branch", but not "merge the two config files".
        if merged.is_none() && step.tokens.iter().all(|token| token.kind != text::Kind::Word || !token.tags.is_empty())
        {
            let is_only_own = names.iter().all(|name| name.kind == Kind::Branch);
            merged = own.map(str::to_owned).zip(own_arrival()?).filter(|_| is_only_own);
        }
        Ok(merged.map(|(name, commit)| (State::Done(Proof::Merged(name)), Some(commit))))
    }

    /// For a step that says to commit, to push, or both.
    fn saved(&self, repo: &Repo, step: &Wording) -> Result<Settled> {
        let scene = self.scene;
        // A note that says to commit is often committed with the work that it means.
        let with_the_note = scene.standing.anchor.filter(|_| scene.source.is_committed(scene.project).unwrap_or(false));
        let later = self.work.first().map(|work| work.commit).or(with_the_note);
        let commit =
            if step.says(VERB_COMMIT) { later.filter(|_| self.since.uncommitted.is_empty()) } else { scene.then };
        let Some(commit) = commit.filter(|_| !self.since.has_new_stash) else { return Ok(None) };
        let sign = match step.says(VERB_PUSH) {
            // In Chinese, "commit" is also "submit".
            says_push if (says_push || step.text.contains(is_cjk)) && !step.tokens.iter().all(is_about_saving) => None,
            false => Some(Sign::Committed),
            true => repo.lacking(&[commit], Holder::AnyRemote)?.is_empty().then_some(Sign::Pushed),
        };
        Ok(sign.map(|sign| (State::LikelyDone(sign, commit), Some(commit))))
    }

    fn ticked(&self, step: &Wording) -> Result<Settled> {
        let scene = self.scene;
        let plans = self.plans.get_or_init(|| {
            let others = locate::plans(scene.project).into_iter().filter(|plan| plan.path != scene.source.path);
            others.map(|plan| (plan.path, note::tasks(&plan.text))).collect()
        });
        let wanted = terms(step.text);
        let is_same = |task: &&Task| {
            let stated = terms(&task.text);
            let shared = wanted.iter().filter(|term| stated.contains(term)).count();
            let has_id = |id: &String| terms::ids(&task.text).next().is_some_and(|(_, first)| first == *id);
            match &step.id {
                Some(id) => has_id(id) && shared * 2 >= wanted.len().min(stated.len()),
                None => shared * 5 > wanted.len().max(stated.len()) * 4,
            }
        };
        let has_it_ticked = |(_, tasks): &&(BString, Vec<Task>)| {
            let mut same = tasks.iter().filter(is_same).peekable();
            same.peek().is_some() && same.all(|task| task.finished)
        };
        let Some((path, _)) = plans.iter().find(has_it_ticked) else { return Ok(None) };
        let head = scene.repo().and_then(|repo| Some((repo, repo.head().commit?)));
        let commit = head.map(|(repo, head)| repo.last_change(head, path, scene.then, Walk::Short)).transpose()?;
        Ok(Some((State::Done(Proof::Ticked(path.clone())), commit.flatten())))
    }
}

/// For a step that says to tag one version.
fn tagged(repo: &Repo, step: &Wording) -> Result<Settled> {
    let is_version =
        |text: &&str| text.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit()) && text.contains('.');
    let [version] = distinct(step.tokens.iter().map(|token| token.text).filter(is_version))[..] else {
        return Ok(None);
    };
    let Some(tag) = repo.reference(&format!("refs/tags/{version}"))? else { return Ok(None) };
    Ok(Some((State::Done(Proof::Tagged(version.to_owned())), repo.peel_to_commit(tag)?)))
}

/// "Push the branch", but not "push the image to the registry".
fn is_about_saving(token: &Token) -> bool {
    token.kind != text::Kind::Word || !token.tags.is_empty() || note::named_trunk(token.text).is_some()
}

fn made_or_removed(step: &Wording, names: &[Name]) -> Settled {
    let objects: Vec<&Name> = names.iter().filter(|name| name.mention.verb != Verb::None).collect();
    if !step.only_says(VERB_ADD | VERB_CREATE | VERB_IMPLEMENT | VERB_REMOVE) || objects.len() < step.orders.len() {
        return None;
    }
    let proof = |name: &&Name| match name.mention.verb {
        Verb::Makes => is_made(step, name, names).then(|| Proof::Made((*name).clone())),
        _ => is_removed(name).then(|| Proof::Removed((*name).clone())),
    };
    let proof = objects.iter().map(proof).collect::<Option<Vec<_>>>()?.into_iter().next()?;
    // The last change to something that was always there did not make it.
    let by = objects.iter().filter(|name| !name.is_made() || name.was_there == Some(false)).find_map(|it| it.commit);
    Some((State::Done(proof), by))
}

fn is_removed(name: &Name) -> bool {
    name.state == names::State::Gone || name.detail == Detail::OnceThere
}

fn is_made(step: &Wording, name: &Name, beside: &[Name]) -> bool {
    let files: Vec<&Name> = beside.iter().filter(|it| it.kind == Kind::Path && it.mention.verb == Verb::None).collect();
    let is_in_place = files.iter().any(|file| file.path.as_ref().is_some_and(|path| name.places.contains(path)));
    let is_new = name.was_there == Some(false);
    let is_there = match name.kind {
        Kind::Symbol if is_new => is_in_place || files.is_empty(),
        // A symbol that is only used may be a library's, which the step wants used in one more place.
        Kind::Symbol => name.role == Role::Definition && (is_in_place || files.is_empty()),
        _ => true,
    };
    let is_whole_task = || !step.says(VERB_IMPLEMENT) && names_all_the_work(step, name, is_in_place);
    name.state.is_there() && name.detail != Detail::OnlyUsed && is_there && (is_new || is_whole_task())
}

/// "Create `a.py` for the parser" wants the file. "Add `a.py` to the build" and "add `bake()` tests" want more.
fn names_all_the_work(step: &Wording, name: &Name, is_in_place: bool) -> bool {
    let spelled = name.text();
    let after = step.tokens.iter().skip_while(|token| !token.text.contains(&spelled)).skip(1);
    let mut rest = after.filter(|token| token.kind != text::Kind::Punct && !token.is(ITS_KIND)).peekable();
    if rest.peek().is_some_and(|next| next.is(PURPOSE)) {
        return step.only_says(VERB_CREATE) || is_in_place;
    }
    rest.all(|token| match token.kind {
        text::Kind::Word => token.is(FILLER | THEN | VERB_ADD | VERB_CREATE),
        _ => is_in_place || step.only_says(VERB_CREATE),
    })
}
