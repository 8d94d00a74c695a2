//! Chooses what a new note pins: its branch's work, what it cites, and what is not committed.

use bstr::BString;

use crate::error::{Error, Result};
use crate::git::{Oid, Repo, Walk};
use crate::note::{self, Citation};
use crate::review::freshness::own_work;
use crate::review::names::{Resolver, has_symbol, uncommitted_symbols};
use crate::review::survival::{Checkout, Pins, Place, Scope};
use crate::text::trunk_names;
use crate::workspace::project::Project;

const MOST_ANCESTORS: usize = 12;
const FILES_OF_THE_HEAD: usize = 6;
const FILES_OF_A_CITED_COMMIT: usize = 3;
const MOST_UNCOMMITTED_FILES: usize = 100;
/// Well inside the limit on front matter.
const MOST_BYTES: usize = 100 << 10;

pub fn pins(project: &Project, body: &str, uncommitted: &[BString]) -> Result<Vec<String>> {
    let Some((repo, head)) = project.repo.as_ref().and_then(|repo| Some((repo, repo.head().commit?))) else {
        return Ok(Vec::new());
    };
    let checkout = Checkout::new(repo, head, Walk::Full);
    let mut pins = Pins { incomplete: uncommitted.len() > MOST_UNCOMMITTED_FILES, ..Pins::default() };
    unless_absent(pin_head(project, &checkout, &mut pins))?;
    for path in uncommitted.iter().take(MOST_UNCOMMITTED_FILES) {
        let change = checkout.uncommitted_change(path.strip_suffix(b"/").unwrap_or(path))?;
        pins.incomplete |= change.is_none();
        pins.work.entry(Scope::Uncommitted).or_default().files.extend(change);
    }
    let nothing = Pins::default();
    let resolver = Resolver::new(project, Some(&checkout), Some(head), &nothing).with_uncommitted(uncommitted.to_vec());
    let note = note::read(body).unwrap_or_default();
    let mut symbols = Vec::new();
    for citation in note.next.iter().take(1).chain(&note.done).flat_map(|item| note::citations(&item.text)) {
        if let Citation::Symbol { name, certain: true, .. } = &citation {
            symbols.push(name.clone());
        }
        unless_absent(pin_citation(project, &checkout, &resolver, citation, &mut pins))?;
    }
    pins.tests.extend(uncommitted_symbols(&checkout, uncommitted, &symbols)?);

    let (all, mut size) = (pins.to_lines(), 0);
    // A file's name may itself look like a secret or a home folder, and the note must pass its own scan.
    let is_clean = |line: &&String| project.scanner().scan(line.as_bytes()).leaks.is_empty();
    let fits = |line: &&String| {
        size += line.len();
        size <= MOST_BYTES
    };
    let mut lines: Vec<String> = all.iter().filter(is_clean).take_while(fits).cloned().collect();
    let uncommitted_files =
        |lines: &[String]| Pins::parse(lines).work.get(&Scope::Uncommitted).map(|work| work.files.len());
    if !pins.incomplete && uncommitted_files(&lines) != uncommitted_files(&all) {
        lines.extend(Pins { incomplete: true, ..Pins::default() }.to_lines());
    }
    Ok(lines)
}

/// What a shallow or partial clone lacks goes unpinned.
fn unless_absent(result: Result<()>) -> Result<()> {
    if matches!(result, Err(Error::ObjectMissing(_))) { Ok(()) } else { result }
}

/// The head's work is what its branch added to the trunk; on the trunk itself, its last commit that did any.
fn pin_head(project: &Project, checkout: &Checkout, pins: &mut Pins) -> Result<()> {
    let (repo, head) = (checkout.repo, checkout.head);
    let mut recent = repo.recent(head, MOST_ANCESTORS)?;
    let mut forks: Vec<(usize, Oid)> = Vec::new();
    for name in trunks() {
        for trunk in repo.branch_tip(name)?.into_iter().chain(repo.remote_tips(name)?) {
            let relation = repo.relate(trunk, head, Walk::Short)?.filter(|relation| relation.gained > 0);
            forks.extend(relation.and_then(|it| Some((it.gained, it.base?))));
        }
    }
    let fork = forks.into_iter().min().map(|(_, base)| base);
    // What lies beyond the fork is the trunk's, which stays.
    recent.truncate(recent.iter().position(|id| Some(*id) == fork).map_or(MOST_ANCESTORS, |index| index + 1));
    let older = recent.iter().skip(1).copied().chain(fork.filter(|fork| !recent.contains(fork)));
    pins.ancestors = recent.iter().take(1).copied().chain(older.clone()).map(|id| format!("{id:.10}")).collect();
    for base in fork.into_iter().chain(older).map(Some).chain((repo.first_parent(head)?.is_none()).then_some(None)) {
        let work = own_work(project, repo.diff(base, Some(head))?);
        if !work.files.is_empty() {
            pins.work.insert(Scope::Head, checkout.sample(work, (base, head), FILES_OF_THE_HEAD));
            break;
        }
    }
    Ok(())
}

/// `HEAD` is the default branch of a remote.
fn trunks() -> impl Iterator<Item = &'static str> {
    trunk_names().chain(["HEAD"])
}

/// No squash or rebase takes such a commit away, so a pin would tell nothing that it does not.
fn is_on_a_shared_trunk(repo: &Repo, commit: Oid) -> Result<bool> {
    for name in trunks() {
        for tip in repo.remote_tips(name)? {
            if repo.relate(commit, tip, Walk::Short)?.is_some_and(|relation| relation.dropped == 0) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn pin_citation(
    project: &Project,
    checkout: &Checkout,
    resolver: &Resolver,
    citation: Citation,
    pins: &mut Pins,
) -> Result<()> {
    let repo = checkout.repo;
    let (cited, test) = match citation {
        Citation::Commit { hex, .. } => {
            if let Some(id) = repo.find_commit(&hex)?
                && !is_on_a_shared_trunk(repo, id)?
            {
                let work = own_work(project, repo.changes(id)?);
                let work = checkout.sample(work, (repo.first_parent(id)?, id), FILES_OF_A_CITED_COMMIT);
                pins.work.insert(Scope::Commit(format!("{id:.12}")), work);
            }
            return Ok(());
        }
        Citation::Branch { name } => {
            pins.branches.extend(repo.has_branch_anywhere(&name)?.then(|| name.into()));
            return Ok(());
        }
        Citation::Path { path, .. } => (path, None),
        Citation::Test { path, name } => (path, Some(name)),
        _ => return Ok(()),
    };
    let Ok([path]) = <[BString; 1]>::try_from(resolver.resolve(&cited)?) else {
        pins.branches.extend(repo.branch_tip(&cited)?.map(|_| cited.into()));
        return Ok(());
    };
    // An ignored file may hold a guessable secret, which even a digest would give away.
    let is_private = repo.entry(checkout.head, &path)?.is_none()
        && repo.start_ignore_check(std::slice::from_ref(&path))?.all_ignored().unwrap_or(true);
    if let Some(mark) = checkout.mark(Place::WorkTree, &path)? {
        pins.files.insert(path.clone(), Some(mark).filter(|_| !is_private));
    }
    if let Some(name) = test {
        let is_there = checkout.bytes(Place::WorkTree, &path)?.is_some_and(|bytes| has_symbol(&path, &bytes, &name));
        pins.tests.extend(is_there.then(|| format!("{path}::{name}").into()));
    }
    Ok(())
}
