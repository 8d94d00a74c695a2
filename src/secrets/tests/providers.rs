//! Samples that each provider rule must and must not match, generated from its shapes.

use std::collections::HashSet;

use fastrand::Rng;

use super::{generate, random_run, render, rules_in, scanner};
use crate::secrets::REDACTED;
use crate::secrets::formats::providers;

const SURROUNDINGS: [(&str, &str); 9] = [
    ("", ""),
    ("Try ", "."),
    ("(", "), then"),
    ("|", "|"),
    ("先试", "再说"),
    ("_", "_ "),
    ("**`", "`**"),
    ("\"log\\n", "\\n\""),
    ("A=", "\r\n"),
];

fn shapes() -> impl Iterator<Item = (&'static str, &'static str)> {
    providers::all().iter().flat_map(|rule| rule.shapes.split(' ').map(|shape| (rule.id, shape)))
}

#[test]
fn ids_are_unique_and_there_are_enough() {
    let rules = scanner().rules();
    assert_eq!(rules.iter().map(|rule| &rule.id).collect::<HashSet<_>>().len(), rules.len());
    assert!(providers::all().len() >= 200);
}

#[test]
fn each_shape_is_found_whatever_touches_it() {
    let mut rng = Rng::with_seed(1);
    let mut missed = Vec::new();
    for (id, shape) in shapes() {
        for (before, after) in SURROUNDINGS {
            let (token, secret) = render(shape, &mut rng, random_run);
            let text = format!("{before}{token}{after}");
            let masked = format!("{before}{}{REDACTED}{after}", &token[..secret]);
            if rules_in(&text) != [id] || scanner().mask(&text) != masked {
                missed.push(format!("{id}: {text:?} gave {:?}, {:?}", rules_in(&text), scanner().mask(&text)));
            }
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

#[test]
fn filler_and_shortened_tokens_stay_clean() {
    let mut rng = Rng::with_seed(2);
    let filler =
        |_: &mut Rng, alphabet: &[u8], length| vec![*b"xX0".iter().find(|b| alphabet.contains(b)).unwrap(); length];
    for (id, shape) in shapes() {
        let (token, secret) = render(shape, &mut rng, random_run);
        let kept = &token[..secret + (token.len() - secret).min(24) / 2];
        let samples = [
            render(shape, &mut rng, filler).0,
            format!("{kept}..."),
            format!("{kept}********{}", &token[token.len() - 3..]),
        ];
        for sample in samples {
            assert_eq!(rules_in(&sample), [""; 0], "{id}: {sample}");
        }
    }
}

#[test]
fn a_key_id_brings_its_secret_along() {
    let mut rng = Rng::with_seed(3);
    for rule in providers::all() {
        let (Some(partner), Some(shape)) = (rule.partner, rule.shapes.split(' ').next()) else { continue };
        let row = format!("ci,{},{}", generate(shape, &mut rng), generate(partner, &mut rng));
        assert_eq!(scanner().mask(&row), format!("ci,{REDACTED},{REDACTED}"), "{}", rule.id);
    }
}

/// Written from what each vendor says of its format, and not from the rule.
#[test]
fn tokens_as_their_vendors_describe_them_are_found_whole() {
    let mut rng = Rng::with_seed(4);
    let mut random = |length: usize| -> String { (0..length).map(|_| rng.alphanumeric()).collect() };
    let samples = [
        // A prefix for each kind, and up to 255 characters.
        ("github-token", format!("ghp_{}", random(251))),
        // An installation token may be the app's id and a web token.
        ("github-app-token", format!("ghs_480213_eyJ{}.eyJ{}.{}-{}", random(33), random(380), random(40), random(45))),
        // A routable token ends in a version and a checksum.
        ("gitlab-token", format!("glpat-{}.01.{}", random(38), random(9).to_lowercase())),
        // From 40 to 44 characters, and in a service token perhaps the config's name.
        ("doppler-token", format!("dp.said.{}", random(44))),
        ("doppler-token", format!("dp.st.dev_eu-1.{}", random(40))),
        // 40 characters and a checksum.
        ("cloudflare-token", format!("cfk_{}{}", random(40), hex::encode(random(4)))),
        ("cloudflare-token", format!("cfat_{}{}", random(40), hex::encode(random(4)))),
        // 84 characters, with a signature at 76.
        ("azure-devops-token", format!("{}AZDO{}", random(76), random(4))),
    ];
    for (id, token) in samples {
        let text = format!("Try {token}.");
        assert_eq!((rules_in(&text), &*scanner().mask(&text)), (vec![id.to_owned()], "Try [REDACTED]."));
    }
}
