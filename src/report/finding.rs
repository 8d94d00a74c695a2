//! The one shape in which `scan`, `check` and `lint` report, and its JSON.

use serde::Serialize;

use super::{SCHEMA, Voice, json};
use crate::guard::Found;
use crate::leak::Kind;

#[derive(Default, Serialize)]
pub struct Finding {
    pub(super) kind: &'static str,
    pub(super) rule: String,
    pub(super) path: String,
    pub(super) line: Option<u64>,
    pub(super) column: Option<u64>,
    pub(super) commit: Option<String>,
    pub(super) fingerprint: Option<String>,
    pub(super) message: String,
}

#[derive(Serialize)]
struct Report<'a> {
    schema: u32,
    findings: &'a [Finding],
    suppressed: usize,
}

pub(super) fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Secret => "secret",
        Kind::PersonalPath => "personal-path",
    }
}

pub fn of_leaks(voice: &Voice, found: &[Found]) -> Vec<Finding> {
    let descriptions = super::leaks::Descriptions::new(voice, found);
    let mut findings = Vec::with_capacity(found.len());
    for in_file in found.chunk_by(|one, next| one.path == next.path) {
        let path = in_file.first().map(|found| voice.name(&found.path)).unwrap_or_default();
        findings.extend(in_file.iter().map(|Found { commit, leak, .. }| Finding {
            kind: kind_name(leak.kind),
            rule: leak.rule.clone(),
            path: path.clone(),
            line: Some(leak.line),
            column: Some(leak.column),
            commit: commit.map(|id| id.to_string()),
            fingerprint: leak.fingerprint.clone(),
            message: descriptions.of(leak).to_owned(),
        }));
    }
    findings
}

pub fn as_json(findings: &[Finding], suppressed: usize) -> String {
    json(&Report { schema: SCHEMA, findings, suppressed })
}
