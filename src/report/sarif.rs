//! Findings as SARIF 2.1.0, for code scanning services.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::finding::Finding;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn text(findings: &[Finding], suppressed: usize) -> String {
    let rules: BTreeMap<&str, &str> = findings.iter().map(|finding| (&*finding.rule, &*finding.message)).collect();
    let rules: Vec<Value> =
        rules.into_iter().map(|(id, text)| json!({"id": id, "shortDescription": {"text": text}})).collect();
    super::json(&json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "takeover", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
            "columnKind": "unicodeCodePoints",
            "results": findings.iter().map(result).collect::<Vec<_>>(),
            "properties": {"suppressed": suppressed},
        }],
    }))
}

fn result(finding: &Finding) -> Value {
    let scheme = if finding.path.starts_with('/') { "file://" } else { "" };
    let uri = format!("{scheme}{}", utf8_percent_encode(&finding.path, ESCAPED_IN_URI));
    let fingerprints: BTreeMap<_, _> =
        finding.fingerprint.iter().map(|fingerprint| ("takeover/v1", fingerprint)).collect();
    json!({
        "ruleId": finding.rule,
        "level": "error",
        "message": {"text": finding.message},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": uri},
            "region": {"startLine": finding.line.unwrap_or(1), "startColumn": finding.column.unwrap_or(1)},
        }}],
        "partialFingerprints": fingerprints,
        "properties": {"kind": finding.kind, "commit": finding.commit},
    })
}
