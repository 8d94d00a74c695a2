//! Chooses the names that a reader must be told of. Most names that are not there are other people's, or were meant
//! to go, and a warning about those would teach the reader to skip all warnings.

use std::collections::HashSet;

use super::Inquiry;
use super::name::{Detail, Kind, Name, State};
use crate::error::Result;
use crate::note::Note;
use crate::text::code::is_code;

/// What is gone unannounced, then what a `done` claim cites or says was made and never was there. Each name once.
pub fn alarms(inquiry: &Inquiry, note: &Note, names: &[Name]) -> Result<Vec<Name>> {
    let announced: HashSet<_> =
        names.iter().filter(|name| name.mention.verb.takes_away()).map(Name::identity).collect();
    let is_lost = |name: &&Name| match name.kind {
        _ if name.state != State::Gone || announced.contains(&name.identity()) => false,
        // Branches are deleted as they are merged, and the freshness says what became of the commits.
        Kind::Branch | Kind::Commit => false,
        Kind::Symbol if name.mention.fenced => false,
        _ => !inquiry.is_declared(name),
    };
    let mut alarms: Vec<Name> = names.iter().filter(is_lost).cloned().collect();
    for claim in &note.done {
        let claimed = inquiry.within(claim)?;
        let invented =
            claimed.iter().filter(|name| is_invented(name, &claimed) && !announced.contains(&name.identity()));
        alarms.extend(invented.cloned());
    }
    let mut seen = HashSet::new();
    alarms.retain(|name| seen.insert(name.identity()));
    Ok(alarms)
}

/// `beside` holds the other names of the same claim.
fn is_invented(name: &Name, beside: &[Name]) -> bool {
    // Symbols are not looked for in prose or in ignored files, so one that is said to be there is not missed.
    let is_unsearched = |other: &Name| {
        other.kind == Kind::Path
            && (other.was_there.is_none() || other.path.as_ref().is_some_and(|path| !is_code(path)))
    };
    let is_claimed = match name.kind {
        Kind::Commit => true,
        Kind::Path | Kind::Script => name.is_made(),
        Kind::Symbol => name.is_made() && !beside.iter().any(is_unsearched),
        // A clone need not have the writer's refs.
        Kind::PullRequest | Kind::Branch | Kind::Tag => false,
    };
    is_claimed && name.state == State::Absent && name.detail == Detail::None && name.mention.citation.is_certain()
}
