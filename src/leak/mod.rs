//! Finds secrets and personal paths in prose: bytes in, masked findings out.
//!
//! `stream` cuts input into windows and `detect` finds byte ranges in each. A matched value is only ever such a
//! range, or a secret type while `digest` hashes it; what leaves this module holds no part of it.

mod detect;
mod digest;
mod excerpt;
mod marker;
mod providers;
mod redact;
mod rule;
mod scanner;
mod stream;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use crate::error::OptionProblem;
pub use digest::Identity;
pub use scanner::Scanner;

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

/// What [`Scanner::redact`] replaces.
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
    pub description: String,
}
