//! The scanner's entry points, and what its options suppress.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, Read};

use regex::bytes::{Regex, RegexBuilder};

use super::detect::{self, Detector, HomePath, Secret};
use super::rule::{General, Rule};
use super::stream::Stream;
use super::{Identity, Kind, OptionProblem, Options, REDACTED, Redacted, Redaction, RuleInfo, Scan, providers, redact};
use crate::encoding::BLOCK;

pub struct Scanner {
    pub(super) detector: Detector,
    own_ids: Vec<String>,
    disabled: HashSet<String>,
    allowed: HashSet<String>,
}

/// How a match is reported.
pub(super) struct Label<'a> {
    pub rule: &'a str,
    pub fingerprint: Option<String>,
    pub identity: Identity,
}

impl Scanner {
    /// Builds a scanner from whatever is usable in the options.
    pub fn new(options: Options) -> (Self, Vec<OptionProblem>) {
        let unknown = |id: &&String| {
            !(options.rules.iter().any(|rule| rule.id == **id)
                || General::ALL.iter().any(|rule| rule.id() == *id)
                || providers::all().any(|provider| provider.id == *id))
        };
        let mut problems: Vec<_> =
            options.disable.iter().filter(unknown).map(|id| OptionProblem::UnknownRule { id: id.clone() }).collect();
        let (mut own_ids, mut patterns) = (Vec::new(), Vec::new());
        for rule in options.rules {
            match compile(&rule.pattern) {
                Some(pattern) => {
                    own_ids.push(rule.id);
                    patterns.push(pattern);
                }
                None => problems.push(OptionProblem::BadPattern { id: rule.id }),
            }
        }
        let scanner = Self {
            detector: Detector::new(patterns, options.home.as_deref()),
            own_ids,
            disabled: options.disable.into_iter().collect(),
            allowed: options.allow.into_iter().collect(),
        };
        (scanner, problems)
    }

    /// Scans a file in any supported encoding, or binary data.
    pub fn scan(&self, bytes: &[u8]) -> Scan {
        let mut stream = Stream::new(self);
        let mut rest = bytes;
        while let Some(block) = rest.get(..BLOCK) {
            rest = &rest[stream.push(block)..];
        }
        stream.finish(rest)
    }

    /// Gives the same result as [`Self::scan`], in bounded memory. Reads to the end.
    pub fn scan_reader(&self, mut reader: impl Read) -> io::Result<Scan> {
        let mut stream = Stream::new(self);
        let mut block = Vec::with_capacity(BLOCK);
        loop {
            reader.by_ref().take((BLOCK - block.len()) as u64).read_to_end(&mut block)?;
            if block.len() < BLOCK {
                return Ok(stream.finish(&block));
            }
            let used = stream.push(&block);
            block.drain(..used);
        }
    }

    /// Hides every secret in text that is about to be printed, whatever allows it. Line breaks and paths stay.
    pub fn mask<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let bytes = text.as_bytes();
        let secrets = self.detector.find(bytes, None).secrets;
        if secrets.is_empty() {
            return Cow::Borrowed(text);
        }
        let (mut masked, mut copied) = (Vec::with_capacity(bytes.len()), 0);
        for Secret { extent, .. } in secrets {
            masked.extend(&bytes[copied..extent.start]);
            masked.extend(REDACTED.bytes());
            masked.extend(bytes[extent.clone()].iter().filter(|b| matches!(b, b'\r' | b'\n')));
            copied = extent.end;
        }
        masked.extend(&bytes[copied..]);
        Cow::Owned(String::from_utf8_lossy(&masked).into_owned())
    }

    /// Replaces what a scan would report. Every other byte stays, in the file's own encoding.
    /// A binary file comes back as it is.
    pub fn redact(&self, bytes: &[u8], what: &Redaction) -> Redacted {
        redact::redact(self, bytes, what)
    }

    /// The built-in rules, then the user's.
    pub fn rules(&self) -> Vec<RuleInfo> {
        let secret = |id: &str, description: &str| RuleInfo {
            id: id.to_owned(),
            kind: Kind::Secret,
            description: description.to_owned(),
        };
        let general = General::ALL.into_iter().map(General::info);
        let providers = providers::all().map(|provider| secret(provider.id, provider.description));
        general.chain(providers).chain(self.own_ids.iter().map(|id| secret(id, "Project rule"))).collect()
    }

    /// `None` if the options suppress this secret.
    pub(super) fn label_secret(&self, text: &[u8], secret: &Secret) -> Option<Label<'_>> {
        let rule = match secret.rule {
            Rule::Own(index) => self.own_ids.get(index).map_or("", String::as_str),
            Rule::Provider(index) => providers::all().nth(index).map_or("", |provider| provider.id),
            Rule::General(rule) => rule.id(),
        };
        let identity = Identity::of(&text[secret.value.clone()]);
        let fingerprint = (!detect::is_guessable(text, secret)).then(|| identity.fingerprint());
        self.unless_suppressed(Label { rule, fingerprint, identity })
    }

    /// `None` if the options suppress this path. One fingerprint covers everything under the same home folder.
    pub(super) fn label_path(&self, text: &[u8], path: &HomePath) -> Option<Label<'_>> {
        self.unless_suppressed(Label {
            rule: General::HomePath.id(),
            fingerprint: Some(Identity::of(&text[path.whole.start..path.name.end]).fingerprint()),
            identity: Identity::of(&text[path.whole.clone()]),
        })
    }

    fn unless_suppressed<'a>(&self, label: Label<'a>) -> Option<Label<'a>> {
        let allowed = label.fingerprint.as_ref().is_some_and(|fingerprint| self.allowed.contains(fingerprint));
        (!allowed && !self.disabled.contains(label.rule)).then_some(label)
    }
}

/// ASCII classes come first: they compile faster, and their `\b` sees a boundary beside Chinese text.
fn compile(pattern: &str) -> Option<Regex> {
    let build = |unicode| RegexBuilder::new(pattern).unicode(unicode).multi_line(true).crlf(true).build().ok();
    build(false).or_else(|| build(true)).filter(|regex| !regex.is_match(b""))
}
