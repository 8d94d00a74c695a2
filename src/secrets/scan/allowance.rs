//! Names a match for the report, unless the options suppress it.

use std::collections::HashSet;
use std::ops::Range;

use crate::secrets::bytes::skip_back;
use crate::secrets::formats::providers;
use crate::secrets::matched::{Identity, Secret};
use crate::secrets::paths::HomePath;
use crate::secrets::random::random_runs;
use crate::secrets::rule::{General, Rule};

/// Of a setting or a user before a value.
const LONGEST_NAME: usize = 32;

pub(in crate::secrets) struct Allowance {
    /// The ids of the user's rules.
    pub own_ids: Vec<String>,
    pub disabled: HashSet<String>,
    pub allowed: HashSet<String>,
}

/// How a match is reported.
pub(super) struct Named<'a> {
    pub rule: &'a str,
    pub fingerprint: Option<String>,
    pub identity: Identity,
}

impl Allowance {
    pub(super) fn name_secret(&self, text: &[u8], secret: &Secret) -> Option<Named<'_>> {
        let rule = match secret.rule {
            Rule::Own(index) => self.own_ids.get(index).map_or("", String::as_str),
            Rule::Provider(index) => providers::all().get(index).map_or("", |provider| provider.id),
            Rule::General(rule) => rule.id(),
        };
        let identity = secret.identity();
        let fingerprint = (!secret.is_guessable()).then(|| identity.fingerprint());
        self.unless_suppressed(Named { rule, fingerprint, identity })
            .filter(|_| !self.allows_with_other_start(text, secret))
    }

    /// Releases differ in whether a value includes the name or the user before it, as in `pass:…`. A fingerprint in a
    /// user's config holds either way, unless it leaves a random part of the finding out.
    fn allows_with_other_start(&self, text: &[u8], secret: &Secret) -> bool {
        let Range { start, end } = secret.extent;
        let first = skip_back(text, start, LONGEST_NAME, |b| b.is_ascii_graphic());
        let follows_sign = |&at: &usize| at == first || at == start || !text[at - 1].is_ascii_alphanumeric();
        let is_allowed = |at: usize| self.allowed.contains(&Identity::of(&text[at..end]).fingerprint());
        let mut starts = (first..end.min(start + LONGEST_NAME)).filter(follows_sign);
        !self.allowed.is_empty()
            && starts.any(|at| is_allowed(at) && (at <= start || random_runs(text, start..at).is_empty()))
    }

    /// One fingerprint covers everything under the same home folder.
    pub(super) fn name_path(&self, text: &[u8], path: &HomePath) -> Option<Named<'_>> {
        // Fingerprints in users' configs leave out a drive with an escaped colon.
        let home = match &text[path.whole.start..path.name.end] {
            [_, b'\\', b':', home @ ..] | home => home,
        };
        self.unless_suppressed(Named {
            rule: General::HomePath.id(),
            fingerprint: Some(Identity::of(home).fingerprint()),
            identity: Identity::of(&text[path.whole.clone()]),
        })
    }

    fn unless_suppressed<'a>(&self, named: Named<'a>) -> Option<Named<'a>> {
        let allowed = named.fingerprint.as_ref().is_some_and(|fingerprint| self.allowed.contains(fingerprint));
        (!allowed && !self.disabled.contains(named.rule)).then_some(named)
    }
}
