//! Whether the note's next action can still be taken.

use super::{Claim, Judge, Kind, Reason, Ruling, Verdict, worst};
use crate::error::Result;
use crate::note::{self, Item};
use crate::review::names::{self, Name, State};

impl Judge<'_> {
    pub(super) fn next(&self, item: &Item) -> Result<Claim> {
        let names = self.names.within(item)?;
        let mut rulings = Vec::new();
        rulings.extend(self.standing.freshness.lacks_work().then_some((Verdict::Stale, Reason::LacksWork)));
        rulings.extend(names.iter().filter_map(|name| self.needed(name)));
        rulings.extend(note::waits_on_outside(&item.text).then_some((Verdict::Unknown, Reason::WaitsOnOthers)));
        let paths = names.iter().filter(|name| name.state.is_there()).filter_map(|name| name.path.clone()).collect();
        let ruling = worst(rulings).unwrap_or((Verdict::Verified, Reason::NothingChanged));
        Ok(Claim { paths, ..Claim::new(Kind::Next, item, ruling) })
    }

    /// A file that never existed is one to create, and gets no ruling.
    fn needed(&self, name: &Name) -> Option<Ruling> {
        let plainly = |verdict| Some((verdict, Reason::Name(name.clone())));
        let is_new = name.state == State::Present && name.was_there == Some(false);
        match (name.kind, name.state) {
            (names::Kind::Commit, _) => None,
            (names::Kind::Branch, _) if name.is_made() => None,
            (names::Kind::Branch, State::Absent) if self.source.note.pins.is_empty() => plainly(Verdict::Stale),
            (names::Kind::Branch, State::Unknown) => plainly(Verdict::Unknown),
            (_, State::Gone) => plainly(Verdict::Stale),
            (_, State::Moved) => plainly(Verdict::Verified),
            (names::Kind::Path, state) if state == State::Changed || is_new => {
                Some((Verdict::Unknown, Reason::ChangedSince(name.path.clone()?)))
            }
            _ => None,
        }
    }
}
