//! The scanner's entry points, and what its options suppress.

use std::borrow::Cow;
use std::io::{self, Read};

use regex::bytes::{Regex, RegexBuilder};

use super::finding::{Kind, Origin, REDACTED, Redacted, Redaction, RuleInfo, Scan};
use super::formats::providers;
use super::rule::General;
use super::scan::{Allowance, Detector, Stream, redact};
use crate::error::OptionProblem;
use crate::text::encoding::BLOCK;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub rules: Vec<OwnRule>,
    /// Ids of rules whose findings are suppressed.
    pub disable: Vec<String>,
    /// Fingerprints of findings that are fine.
    pub allow: Vec<String>,
    /// The running user's home folder.
    pub home: Option<String>,
}

/// A user's rule. The secret is the pattern's group named `secret`, or else the whole match.
#[derive(Clone, Debug)]
pub struct OwnRule {
    pub id: String,
    pub pattern: String,
}

pub struct Scanner {
    detector: Detector,
    allowance: Allowance,
}

impl Scanner {
    /// Builds a scanner from whatever is usable in the options.
    pub fn new(options: Options) -> (Self, Vec<OptionProblem>) {
        let unknown = |id: &&String| {
            !(options.rules.iter().any(|rule| rule.id == **id)
                || General::ALL.iter().any(|rule| rule.id() == *id)
                || providers::all().iter().any(|provider| provider.id == *id))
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
        let (disabled, allowed) = (options.disable.into_iter().collect(), options.allow.into_iter().collect());
        let detector = Detector { own_rules: patterns, home: options.home };
        (Self { detector, allowance: Allowance { own_ids, disabled, allowed } }, problems)
    }

    /// Scans a file in any supported encoding, or binary data.
    pub fn scan(&self, bytes: &[u8]) -> Scan {
        let mut stream = Stream::new(&self.detector, &self.allowance);
        let mut rest = bytes;
        while let Some(block) = rest.get(..BLOCK) {
            rest = &rest[stream.push(block)..];
        }
        stream.finish(rest)
    }

    /// Gives the same result as [`Self::scan`], in bounded memory. Reads to the end.
    pub fn scan_reader(&self, mut reader: impl Read) -> io::Result<Scan> {
        let mut stream = Stream::new(&self.detector, &self.allowance);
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
        for extent in secrets.into_iter().map(|secret| secret.extent) {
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
        redact(&self.detector, &self.allowance, bytes, what)
    }

    /// The built-in rules, then the user's.
    pub fn rules(&self) -> Vec<RuleInfo> {
        let general = General::ALL.into_iter().map(|rule| (rule.id(), Origin::General(rule)));
        let providers = providers::all().iter().map(|provider| (provider.id, Origin::Provider(provider.description)));
        let own = self.allowance.own_ids.iter().map(|id| (id.as_str(), Origin::Own));
        let kind =
            |origin| if origin == Origin::General(General::HomePath) { Kind::PersonalPath } else { Kind::Secret };
        let info = |(id, origin): (&str, _)| RuleInfo { id: id.to_owned(), kind: kind(origin), origin };
        general.chain(providers).map(info).chain(own.map(info)).collect()
    }
}

/// ASCII classes come first: they compile faster, and their `\b` sees a boundary beside Chinese text.
fn compile(pattern: &str) -> Option<Regex> {
    let build = |unicode| RegexBuilder::new(pattern).unicode(unicode).multi_line(true).crlf(true).build().ok();
    build(false).or_else(|| build(true)).filter(|regex| !regex.is_match(b""))
}
