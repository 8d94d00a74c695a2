//! What holds for any input.

use std::io::{self, Read};

use encoding_rs::{BIG5, EUC_KR, Encoding, GB18030, ISO_2022_JP, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use fastrand::Rng;

use super::found::SECRETS;
use super::{everything, fill, generate, scanner};
use crate::secrets::scan::{MARGIN, WINDOW};
use crate::secrets::{Options, REDACTED, Redaction, Scanner};
use crate::text::encoding::decode;

const HARMLESS: [&str; 6] = [
    "Last good commit: «{hex:40}»",
    "password: ${DB_PASSWORD}",
    "The password is in the vault, 密码长度至少8位。",
    "| User | Password |\n|--|--|\n| ops | `$OPS_PW` |",
    "-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----",
    "/home/$(whoami)/a, /Users/{user}/a and `@/home/Index.vue`",
];

fn secret_templates() -> Vec<&'static str> {
    SECRETS.iter().flat_map(|(_, templates)| templates.iter().copied()).collect()
}

/// Paragraphs with and without secrets, and the secrets.
fn note(paragraphs: usize, rng: &mut Rng) -> (String, Vec<String>) {
    let (templates, mut text, mut secrets) = (secret_templates(), String::new(), Vec::new());
    for _ in 0..paragraphs {
        let (leaking, secret) = fill(rng.choice(&templates).unwrap(), rng);
        let harmless = fill(rng.choice(HARMLESS).unwrap(), rng).0;
        text.extend([&leaking, "\n\n", &harmless, "\n\n下一步见 /home/rkovacs/a\n\n"]);
        secrets.push(secret);
    }
    (text, secrets)
}

#[test]
fn spliced_and_damaged_text_never_panics() {
    let mut rng = Rng::with_seed(9);
    let scanner = Scanner::new(Options { home: Some("/home/rkovacs".to_owned()), ..Options::default() }).0;
    let what = Redaction { project_root: Some("/home/rkovacs/a".to_owned()), ..everything() };
    let source = note(200, &mut rng).0 + r"C:\Users\Ines Duarte\a %2Fhome%2Fa%E5 -Users-a- file:///c%3A/Users/é";
    for _ in 0..3000 {
        let mut text = Vec::new();
        for _ in 0..rng.usize(1..5) {
            let start = rng.usize(..source.len());
            text.extend(source.as_bytes()[start..].iter().take(rng.usize(..60)));
            text.extend(rng.choice(b"\0\xFF\n\\\"'`*|:=/@%-._ ").filter(|_| rng.bool()));
        }
        scanner.scan(&text);
        scanner.redact(&text, &what);
        let lossy = String::from_utf8_lossy(&text);
        assert_eq!(scanner.mask(&lossy).matches('\n').count(), lossy.matches('\n').count());
    }
}

#[test]
fn no_secret_survives_in_excerpts_masks_or_redacted_files() {
    let (text, secrets) = note(300, &mut Rng::with_seed(10));
    let redacted = scanner().redact(text.as_bytes(), &everything()).bytes;
    assert_eq!(scanner().scan(&redacted).leaks, []);
    let shown = format!("{:?}{}{}", scanner().scan(text.as_bytes()), scanner().mask(&text), decode(&redacted));
    for secret in secrets {
        assert!(
            !shown.contains(&secret),
            "{:?}",
            shown.lines().find(|line| line.len() < 999 && line.contains(&secret))
        );
    }
}

#[test]
fn a_token_is_found_and_redacted_in_any_encoding_after_any_other() {
    type Encode = Box<dyn Fn(&str) -> Vec<u8>>;
    let older = |encoding: &'static Encoding| -> Encode { Box::new(move |text| encoding.encode(text).0.into_owned()) };
    let writers: [(&str, Encode); 12] = [
        ("令牌：", Box::new(|text| text.into())),
        ("令牌：", Box::new(|text| text.encode_utf16().flat_map(u16::to_le_bytes).collect())),
        ("トークン", Box::new(|text| text.encode_utf16().flat_map(u16::to_be_bytes).collect())),
        ("Ключ ", Box::new(|text| text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect())),
        ("トークン：", older(SHIFT_JIS)),
        ("ト", older(SHIFT_JIS)),
        ("鍵", older(ISO_2022_JP)),
        ("權杖：", older(BIG5)),
        ("토큰은", older(EUC_KR)),
        ("令牌是", older(GB18030)),
        ("Ключ«", older(WINDOWS_1251)),
        ("Clé “", older(WINDOWS_1252)),
    ];
    let token = generate("ghp_{alnum:36}", &mut Rng::with_seed(14));
    for (first, write_first) in &writers {
        for (second, write_second) in &writers {
            let file = |value: &str| {
                [
                    write_first(&format!("# Note\n{first}{value}\n")),
                    write_second(&format!("{second}{value} is next\r\n")),
                ]
                .concat()
            };
            assert!(!scanner().mask(&decode(&file(&token))).contains(&token[8..]), "{first} {second}");
            assert_eq!(scanner().redact(&file(&token), &everything()).bytes, file(REDACTED), "{first} {second}");
        }
    }
}

#[test]
fn a_binary_is_scanned_but_never_edited() {
    let database = format!("SQLite format 3\0\x10\0{}\0", generate("ghp_{alnum:36}", &mut Rng::with_seed(15)));
    assert_eq!(scanner().scan(database.as_bytes()).leaks.len(), 1);
    assert_eq!(scanner().redact(database.as_bytes(), &everything()).bytes, database.as_bytes());
}

#[test]
fn encodings_give_the_same_findings_and_keep_their_bytes() {
    let text = note(40, &mut Rng::with_seed(11)).0.replace('—', "-");
    let redacted = scanner().redact(text.as_bytes(), &everything()).bytes;
    let encoders: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| GB18030.encode(text).0.into_owned(),
    ];
    for encode in encoders {
        assert_eq!(scanner().scan(&encode(&text)), scanner().scan(text.as_bytes()));
        assert_eq!(scanner().redact(&encode(&text), &everything()).bytes, encode(&decode(&redacted)));
    }
}

/// Hands over a few bytes at a time, like a pipe.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(4093);
        self.0.read(&mut buffer[..length])
    }
}

#[test]
fn findings_do_not_depend_on_where_a_window_ends() {
    let mut rng = Rng::with_seed(12);
    let rows: String = (0..2000).map(|_| fill("| ops | «password» |\n", &mut rng).0).collect();
    let text = note(20, &mut rng).0 + "| User | Password |\n|--|--|\n" + &rows;
    let summary = |bytes: &[u8]| {
        scanner().scan(bytes).leaks.into_iter().map(|leak| (leak.identity, leak.excerpt)).collect::<Vec<_>>()
    };
    let expected = summary(text.as_bytes());
    for overlap in [500, 2000, MARGIN * 2] {
        let padded = " ".repeat(WINDOW - MARGIN - overlap) + "\n" + &text + &"\n".repeat(MARGIN * 5);
        assert!(summary(padded.as_bytes()) == expected, "{overlap}");
        assert!(scanner().scan_reader(Trickle(padded.as_bytes())).unwrap() == scanner().scan(padded.as_bytes()));
    }
}

#[test]
fn a_token_is_found_at_the_end_of_a_very_long_line() {
    let token = generate(" ghp_{alnum:36}", &mut Rng::with_seed(13));
    let scan = scanner().scan_reader(io::repeat(b'a').take(WINDOW as u64 * 3).chain(token.as_bytes())).unwrap();
    assert_eq!(
        scan.leaks.iter().map(|leak| (leak.line, leak.column)).collect::<Vec<_>>(),
        [(1, WINDOW as u64 * 3 + 2)]
    );
}
