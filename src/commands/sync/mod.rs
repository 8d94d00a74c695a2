//! Exchanges notes with other clones, through a ref of their own on a remote.
//!
//! A remote's name enters. Each branch's newest note leaves, and other clones' notes become kept copies.
//! Start at [`sync`]: `outgoing` chooses what may leave, `parcel` is the form in which a note travels, `depot` is the
//! ref, and `incoming` checks and keeps what it holds.

mod depot;
mod incoming;
mod outgoing;
mod parcel;

use depot::Depot;
pub use depot::REFERENCE;
pub use incoming::{Arrival, Fault, Intake};
pub use outgoing::Withheld;
pub use parcel::Parcel;

use super::write::{self, Restored};
use crate::error::{Error, Result, SyncError};
use crate::git::{Repo, Transfer};
use crate::guard::Found;
use crate::text::digest;
use crate::workspace::locate;
use crate::workspace::places::LATEST;
use crate::workspace::project::Project;

/// An attempt is repeated only if another clone's got through, so this many clones can sync at the same moment.
const MOST_ATTEMPTS: usize = 10;

pub struct Request<'a> {
    /// A name or a URL.
    pub remote: Option<&'a str>,
    pub is_dry_run: bool,
}

pub struct Exchange {
    /// The remote's URL, without a login.
    pub address: String,
    /// The notes that the remote lacked.
    pub sent: Vec<Parcel>,
    /// Why they did not get there after all.
    pub failure: Option<Error>,
    pub withheld: Vec<(String, Withheld)>,
    pub intake: Intake,
    /// A received note became this worktree's `latest.md`.
    pub placed: Option<Restored>,
}

/// The inner error has the findings for which nothing was exchanged.
pub fn sync(project: &Project, request: &Request) -> Result<std::result::Result<Exchange, Vec<Found>>> {
    let repo = project.repo()?;
    let url = url_of(repo, request.remote)?;
    let address = without_login(&url);
    let remote = digest::of(&address);
    let outbox = outgoing::gather(project, &remote)?;
    if !outbox.leaks.is_empty() {
        return Ok(Err(outbox.leaks));
    }
    let transfer = Transfer::open(repo, &url, REFERENCE)?;
    let (depot, failure) = deliver(&transfer, &outbox.parcels, request.is_dry_run)?;
    let intake = incoming::receive(project, &depot, &remote, request.is_dry_run)?;
    let is_for_here = |arrival: &Arrival| arrival.is_newest && arrival.parcel.branch.as_deref() == project.branch();
    let has_news = !request.is_dry_run && project.branch().is_some() && intake.arrivals.iter().any(is_for_here);
    let placed = if has_news { put_in_place(project)? } else { None };
    let sent = outbox.parcels.into_iter().filter(|parcel| depot.lacks(parcel)).collect();
    Ok(Ok(Exchange { address, sent, failure, withheld: outbox.withheld, intake, placed }))
}

/// Gives the ref as it was before the push, which is worth reading even if the push failed.
fn deliver<'a>(transfer: &'a Transfer, parcels: &[Parcel], is_dry_run: bool) -> Result<(Depot<'a>, Option<Error>)> {
    let mut tip = transfer.tip()?;
    for _ in 0..MOST_ATTEMPTS {
        let attempt = Depot::fetch(transfer, tip).map(|depot| {
            let failure = if is_dry_run { None } else { depot.add(parcels).err() };
            (depot, failure)
        });
        if matches!(attempt, Ok((_, None))) {
            return attempt;
        }
        // Hosts word a lost race in many ways. That the ref has moved is the one sure sign.
        match transfer.tip() {
            Ok(now) if now != tip => tip = now,
            _ => return attempt,
        }
    }
    Err(Error::Sync(SyncError::Busy))
}

/// Notes are read from where they are pushed to, even if the remote's code is fetched from elsewhere.
fn url_of(repo: &Repo, typed: Option<&str>) -> Result<String> {
    let known = repo.remotes()?;
    let name = typed.map_or_else(|| repo.usual_remote(), |typed| Ok(Some(typed.to_owned())))?;
    let usable = name.filter(|name| known.contains(name) || name.contains(['/', '\\', ':']));
    let url = usable.and_then(|name| repo.push_urls(&name).into_iter().next());
    url.ok_or_else(|| Error::Sync(SyncError::WhichRemote(known.to_vec())))
}

fn without_login(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else { return url.to_owned() };
    let login = rest.split('/').next().and_then(|authority| authority.rfind('@'));
    format!("{scheme}://{}", login.map_or(rest, |end| &rest[end + 1..]))
}

/// Agents read `latest.md` itself, so it should be what the brief reads. A file that git tracks is left alone.
fn put_in_place(project: &Project) -> Result<Option<Restored>> {
    let gives_way = match locate::latest(project)? {
        Some(latest) => locate::own_instead_of(project, &latest)?.is_some(),
        None => true,
    };
    let is_untracked = project.repo()?.index(&[LATEST.as_bytes()])?.is_empty();
    (gives_way && is_untracked).then(|| write::restore(project, None)).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_no_login() {
        assert_eq!(without_login("https://ann:a@b@example.com/x@y.git"), "https://example.com/x@y.git");
        assert_eq!(without_login("git@example.com:team/kiosk"), "git@example.com:team/kiosk");
    }
}
