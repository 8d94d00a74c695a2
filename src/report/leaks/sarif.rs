//! Findings as SARIF 2.1.0, for code scanning services.

use std::collections::HashMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::finding::{Descriptions, confidence_name, kind_name};
use crate::arrange::Arrange;
use crate::guard::{Found, Sweep};
use crate::report::{Voice, leaks};
use crate::secrets::{Kind, Leak};
use crate::text::digest;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn text(voice: &Voice, sweep: &Sweep) -> String {
    let descriptions = Descriptions::new(voice, &sweep.found);
    let mut one_of_each: Vec<&Leak> = sweep.found.iter().rev().map(|found| &found.leak).collect();
    one_of_each.arrange_by(|one, other| one.rule.cmp(&other.rule));
    one_of_each.dedup_by(|one, other| one.rule == other.rule);
    let rules: Vec<Value> = one_of_each.iter().map(|leak| rule(voice, leak, descriptions.of(leak))).collect();
    let mut seen = HashMap::new();
    let results = sweep.found.iter().map(|found| {
        // A hash of the line itself would let a password be cracked from the report, so this is of the masked one.
        let line = digest::of(format!("{}\n{}", found.leak.rule, found.leak.excerpt.text).as_bytes());
        let count = seen.entry((&found.path, line.clone())).and_modify(|count| *count += 1).or_insert(1_usize);
        result(voice, found, descriptions.of(&found.leak), format!("{line:.16}:{count}"))
    });
    crate::report::json(&json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "takeover", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Vec<_>>(),
            "properties": {"suppressed": sweep.suppressed},
        }],
    }))
}

fn rule(voice: &Voice, leak: &Leak, rule: &str) -> Value {
    let (explanation, help) = match leak.kind {
        Kind::Secret => (msg!(voice, leaks::explain_secret, rule), msg!(voice, leaks::help_secret)),
        Kind::PersonalPath => (msg!(voice, leaks::explain_path, rule), msg!(voice, leaks::help_path)),
    };
    json!({
        "id": leak.rule,
        "shortDescription": {"text": rule},
        "fullDescription": {"text": explanation},
        "help": {"text": format!("{help}\n{}", leaks::false_alarm(voice))},
        "properties": {"tags": ["security"]},
    })
}

fn result(voice: &Voice, Found { path, commit, leak }: &Found, message: &str, line_hash: String) -> Value {
    let path = voice.name(path);
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    let mut fingerprints = json!({"primaryLocationLineHash": line_hash});
    if let Some(fingerprint) = &leak.fingerprint {
        fingerprints["takeover/v1"] = json!(fingerprint);
    }
    let (end_line, end_column) = leak.end;
    json!({
        "ruleId": leak.rule,
        "level": if leak.blocks() { "error" } else { "note" },
        "message": {"text": message},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": format!("{scheme}{}", utf8_percent_encode(&path, ESCAPED_IN_URI))},
            "region": {"startLine": leak.line, "startColumn": leak.column, "endLine": end_line, "endColumn": end_column},
        }}],
        "partialFingerprints": fingerprints,
        "properties": {
            "kind": kind_name(leak.kind),
            "commit": commit.map(|id| id.to_string()),
            "confidence": confidence_name(leak),
        },
    })
}
