//! Claims that work was pushed, merged or released. Only a ref can show that; a file that is there does not.

use super::{Judge, Reason, Ruling, Verdict};
use crate::error::Result;
use crate::git::{Holder, Oid, Walk};
use crate::note::{self, Assertion};
use crate::review::names::{Kind, Name, trunk_tips};

impl Judge<'_> {
    /// `None` where a ref shows it of the note's head, but the claim names nothing that ties it to that.
    pub(super) fn assertion(&self, assertion: Assertion, claim: &str, names: &[Name]) -> Result<Option<Ruling>> {
        let unshown = Some((Verdict::Unknown, Reason::NotShown(assertion)));
        if assertion == Assertion::ChecksPass {
            return self.checks_pass(claim).map(Some);
        }
        // No ref can make a claim stale, and a hook speaks of nothing else.
        let Some(checkout) = self.checkout.filter(|checkout| checkout.walk == Walk::Full) else { return Ok(unshown) };
        let (repo, trunk) = (checkout.repo, note::named_trunk(claim));
        let Some(named) = subjects(names) else { return Ok(unshown) };
        let own_head = self.standing.head.or(self.standing.anchor);
        let subjects = if named.is_empty() { own_head.into_iter().collect() } else { named.clone() };
        let has_all = |holder| Ok(!subjects.is_empty() && repo.lacking(&subjects, holder)?.is_empty());
        let has_tag = names.iter().any(|name| name.kind == Kind::Tag && name.state.is_there());
        let is_shown = match assertion {
            Assertion::ChecksPass | Assertion::Deployed => false,
            Assertion::Released => has_tag || !named.is_empty() && has_all(Holder::AnyTag)?,
            Assertion::Pushed if trunk.is_none() => has_all(Holder::AnyRemote)?,
            Assertion::Pushed | Assertion::Merged => {
                let tips = trunk_tips(repo, trunk, assertion == Assertion::Pushed)?;
                let each = tips.into_iter().map(|tip| has_all(Holder::Commit(tip))).collect::<Result<Vec<bool>>>()?;
                each.contains(&true)
            }
        };
        let is_tied = !named.is_empty() || has_tag || trunk.is_some() && self.source.branch().is_some();
        Ok(if is_shown { is_tied.then_some((Verdict::Verified, Reason::Shown)) } else { unshown })
    }
}

/// The commits that a claim is about: those that it cites, and the tips of the branches that it names, trunks aside.
/// `None` if one of them is not here to ask about.
fn subjects(names: &[Name]) -> Option<Vec<Oid>> {
    let is_subject = |name: &&Name| match name.kind {
        Kind::Commit | Kind::PullRequest => true,
        Kind::Branch => note::named_trunk(&name.text()).is_none(),
        _ => false,
    };
    names.iter().filter(is_subject).map(|name| name.commit).collect()
}
