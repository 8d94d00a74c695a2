//! What a scan and a redaction give back. None of it holds any part of a secret.

use std::ops::Range;

use super::matched::Identity;
use super::rule::General;

/// What stands in for a secret in excerpts, masked text and redacted files.
pub const REDACTED: &str = "[REDACTED]";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Secret,
    PersonalPath,
}

/// How sure a finding is. Only a high one blocks or refuses; both are masked and reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Confidence {
    /// A stock, demo or local login, or a guess.
    Low,
    High,
}

/// What a redaction replaces.
#[derive(Clone, Debug, Default)]
pub struct Redaction {
    pub secrets: bool,
    pub paths: bool,
    /// Whether secrets of low confidence go too.
    pub low: bool,
    /// Absolute paths under this folder become relative; other home paths start with `~`.
    pub project_root: Option<String>,
}

/// A redacted file, and how many values were replaced in it.
pub struct Redacted {
    pub bytes: Vec<u8>,
    pub secrets: usize,
    pub paths: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scan {
    /// In the order of the text.
    pub leaks: Vec<Leak>,
    /// Findings left out because of a marker, `allow` or `disable`.
    pub suppressed: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leak {
    pub kind: Kind,
    pub confidence: Confidence,
    pub rule: String,
    pub line: u64,
    /// From 1, in characters.
    pub column: u64,
    /// The line and the column just after it.
    pub end: (u64, u64),
    /// For `allow`. A guessable value has none, since it could be cracked from a committed config.
    pub fingerprint: Option<String>,
    pub identity: Identity,
    pub excerpt: Excerpt,
}

impl Leak {
    /// Whether this is sure enough to stop a commit, a push or a write.
    pub fn blocks(&self) -> bool {
        self.confidence == Confidence::High
    }
}

/// Part of a leak's line, with every secret and user name on it masked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub text: String,
    /// The bytes of `text` that mask this leak.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleInfo {
    pub id: String,
    pub kind: Kind,
    pub origin: Origin,
}

/// Where a rule comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    General(General),
    /// With the provider's name for its token.
    Provider(&'static str),
    Own,
}
