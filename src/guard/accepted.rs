//! Old findings that a project has accepted by their place, since a password has no fingerprint.

use super::{Found, Sweep};

/// Git abbreviates no id further.
const SHORTEST_ID: usize = 7;

/// Leaves out what `allow` names as `COMMIT:PATH:LINE`. A commit never changes, so such a place holds one line for good.
pub fn without_accepted(mut sweep: Sweep, allow: &[String]) -> Sweep {
    let places: Vec<_> =
        allow.iter().filter_map(|entry| entry.split_once(':')).filter(|(id, _)| id.len() >= SHORTEST_ID).collect();
    let is_accepted = |Found { path, commit, leak }: &Found| {
        let is_in = |id: &str| commit.is_some_and(|commit| commit.to_string().starts_with(id));
        places.iter().any(|(id, place)| is_in(id) && *place == format!("{path}:{}", leak.line))
    };
    let before = sweep.found.len();
    sweep.found.retain(|found| !is_accepted(found));
    Sweep { suppressed: sweep.suppressed + before - sweep.found.len(), ..sweep }
}
