//! The one shape in which `scan`, `check` and `lint` report, and its JSON.

use std::collections::HashMap;

use serde::Serialize;

use crate::guard::Found;
use crate::report::{SCHEMA, Voice, json};
use crate::secrets::{Confidence, General, Kind, Leak, Origin, RuleInfo};

#[derive(Default, Serialize)]
pub struct Finding {
    pub kind: &'static str,
    pub rule: String,
    pub path: String,
    pub line: Option<u64>,
    pub column: Option<u64>,
    pub commit: Option<String>,
    pub fingerprint: Option<String>,
    pub message: String,
    /// Only a leak has one.
    pub confidence: Option<&'static str>,
}

#[derive(Serialize)]
struct Report<'a> {
    schema: u32,
    findings: &'a [Finding],
    suppressed: usize,
}

pub fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Secret => "secret",
        Kind::PersonalPath => "personal-path",
    }
}

pub fn confidence_name(leak: &Leak) -> &'static str {
    match leak.confidence {
        Confidence::Low => "low",
        Confidence::High => "high",
    }
}

pub fn description(voice: &Voice, rule: &RuleInfo) -> String {
    match rule.origin {
        Origin::Provider(name) => name.to_owned(),
        Origin::Own => msg!(voice, leaks::own_rule),
        Origin::General(General::PrivateKey) => msg!(voice, leaks::private_key),
        Origin::General(General::Jwt) => msg!(voice, leaks::jwt),
        Origin::General(General::UrlPassword) => msg!(voice, leaks::url_password),
        Origin::General(General::WebhookUrl) => msg!(voice, leaks::webhook_url),
        Origin::General(General::AuthHeader) => msg!(voice, leaks::auth_header),
        Origin::General(General::CommandPassword) => msg!(voice, leaks::command_password),
        Origin::General(General::Password) => msg!(voice, leaks::password),
        Origin::General(General::LoginPair) => msg!(voice, leaks::login_pair),
        Origin::General(General::TableCredential) => msg!(voice, leaks::table_credential),
        Origin::General(General::LabelledSecret) => msg!(voice, leaks::labelled_secret),
        Origin::General(General::PrefixedToken) => msg!(voice, leaks::prefixed_token),
        Origin::General(General::HomePath) => msg!(voice, leaks::home_path),
    }
}

/// What each rule finds, by its id.
pub struct Descriptions(HashMap<String, String>);

impl Descriptions {
    pub fn new(voice: &Voice, found: &[Found]) -> Descriptions {
        let rules = if found.is_empty() { Vec::new() } else { voice.scanner().rules() };
        Descriptions(rules.iter().map(|rule| (rule.id.clone(), description(voice, rule))).collect())
    }

    pub fn of<'a>(&'a self, leak: &'a Leak) -> &'a str {
        self.0.get(&leak.rule).unwrap_or(&leak.rule)
    }
}

pub fn of_leaks(voice: &Voice, found: &[Found]) -> Vec<Finding> {
    let descriptions = Descriptions::new(voice, found);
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
            confidence: Some(confidence_name(leak)),
        }));
    }
    findings
}

pub fn as_json(findings: &[Finding], suppressed: usize) -> String {
    json(&Report { schema: SCHEMA, findings, suppressed })
}
