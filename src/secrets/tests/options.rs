//! Markers, fingerprints, own rules, the user's home and the project root.

use fastrand::Rng;

use super::{everything, fill, generate, scanner};
use crate::error::OptionProblem;
use crate::secrets::{Options, OwnRule, REDACTED, Redaction, Scanner};

fn token() -> String {
    generate("ghp_{alnum:36}", &mut Rng::with_seed(7))
}

#[test]
fn a_marker_allows_its_line_but_masking_ignores_it() {
    let text = format!("{0} <!-- takeover:allow -->\n好 {0}", token());
    let scan = scanner().scan(text.as_bytes());
    assert_eq!(scan.leaks.iter().map(|leak| (leak.line, leak.column)).collect::<Vec<_>>(), [(2, 3)]);
    assert_eq!(scan.suppressed, 1);
    assert_eq!(scanner().redact(text.as_bytes(), &everything()).secrets, 1);
    assert!(!scanner().mask(&text).contains(&token()));
}

#[test]
fn a_fingerprint_allows_its_value_anywhere() {
    let allow = scanner().scan(token().as_bytes()).leaks[0].fingerprint.iter().cloned().collect();
    let scan = Scanner::new(Options { allow, ..Options::default() }).0.scan(format!("\nTOKEN={}", token()).as_bytes());
    assert_eq!((scan.leaks.len(), scan.suppressed), (0, 1));
}

#[test]
fn a_guessable_value_has_no_fingerprint() {
    for template in
        ["password: «password»", "Authorization: Basic «basic»", "password: «Tundra-Quartz-Walnut-70{digit:2}»"]
    {
        let text = fill(template, &mut Rng::with_seed(8)).0;
        assert_eq!(scanner().scan(text.as_bytes()).leaks[0].fingerprint, None, "{template}");
    }
}

#[test]
fn own_rules_and_disable_apply_and_report_their_mistakes() {
    let rule = |id: &str, pattern: &str| OwnRule { id: id.to_owned(), pattern: pattern.to_owned() };
    let (scanner, problems) = Scanner::new(Options {
        rules: vec![rule("door", r"door (?<secret>\d{4})"), rule("broken", "(")],
        disable: vec!["github-token".to_owned(), "nonesuch".to_owned()],
        ..Options::default()
    });
    assert_eq!(
        problems,
        [
            OptionProblem::UnknownRule { id: "nonesuch".to_owned() },
            OptionProblem::BadPattern { id: "broken".to_owned() }
        ]
    );
    let scan = scanner.scan(format!("door 7301\nTOKEN={}", token()).as_bytes());
    assert_eq!((scan.leaks.len(), scan.suppressed), (1, 1));
    assert_eq!(scan.leaks[0].excerpt.text, format!("door {REDACTED}"));
}

#[test]
fn the_users_own_home_counts_wherever_it_is() {
    let count = |home: &str, text: &str| {
        Scanner::new(Options { home: Some(home.to_owned()), ..Options::default() }).0.scan(text.as_bytes()).leaks.len()
    };
    assert_eq!(count("/srv/people/rk", "/srv/people/rk/a and /srv/people/rk2/a"), 1);
    assert_eq!(count("/root", "/root/a"), 0);
    assert_eq!(count("/home/runner", "/home/runner/a"), 0);
}

#[test]
fn project_paths_become_relative() {
    for root in ["/srv/shop", "/home/rkovacs/shop"] {
        let what = Redaction { project_root: Some(root.to_owned()), ..everything() };
        let redacted = scanner().redact(format!("`{root}/src/a.rs` in {root}. Not /opt/shop2.").as_bytes(), &what);
        assert_eq!(String::from_utf8_lossy(&redacted.bytes), "`src/a.rs` in .. Not /opt/shop2.");
    }
}

#[test]
fn a_fingerprint_holds_with_or_without_the_name_before_its_value() {
    let mut rng = fastrand::Rng::with_seed(9);
    let (key, other) = (generate("{alnum:24}", &mut rng), generate("{alnum:24}", &mut rng));
    let leaks = |text: &str, allowed: &str| {
        let allow = vec![crate::secrets::Identity::of(allowed.as_bytes()).fingerprint()];
        Scanner::new(Options { allow, ..Options::default() }).0.scan(text.as_bytes()).leaks.len()
    };
    let command = format!("apksigner sign --ks-pass pass:{key} app.apk");
    assert_eq!(leaks(&command, &other), 1);
    assert_eq!(leaks(&command, &key), 0);
    assert_eq!(leaks(&command, &format!("pass:{key}")), 0);
    assert_eq!(leaks(&format!("API_TOKEN={other}.{key}"), &key), 1);
}
