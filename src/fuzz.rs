//! What the targets in `fuzz/` call. Only fuzzing builds have this module. A panic is a finding.

use crate::cli::hook::{event, input};
use crate::note;
use crate::review::survival::Pins;
use crate::secrets::{Options, Redaction, Scanner};
use crate::text::encoding;
use crate::workspace::config::Config;

pub fn note(bytes: &[u8]) {
    let text = encoding::decode(bytes);
    let _ = (note::sole_link(&text), note::stamp(&note::Stamp::default(), &text));
    let (Ok(note), tasks) = (note::read(&text), note::tasks(&text)) else { return };
    let _ = Pins::parse(&note.pins).to_lines();
    for item in note.next.iter().chain(&note.done).chain(&note.status).chain(&note.blockers) {
        assert!(!item.text.contains('\n') && item.line > 0);
        let _ = (note::risk(&item.text), note::waits_on_outside(&item.text), note::find_task(&item.text, &tasks));
        let _ = note.next.first().map(|next| note::is_blocked_by(&next.text, &item.text));
        let _ = (note::mentions(&item.text, item.line), note::assertions(&item.text));
    }
}

pub fn scanner(bytes: &[u8]) {
    let (scanner, _) = Scanner::new(Options { home: Some("/srv/people/kim".to_owned()), ..Options::default() });
    let scan = scanner.scan(bytes);
    assert!(scanner.scan_reader(bytes).is_ok_and(|streamed| streamed == scan));
    assert!(scan.leaks.iter().all(|leak| leak.excerpt.text.get(leak.excerpt.span.clone()).is_some()));
    let everything =
        Redaction { secrets: true, paths: true, low: true, project_root: Some("/srv/people/kim/app".to_owned()) };
    let redacted = scanner.redact(bytes, &everything).bytes;
    assert!(!scan.leaks.is_empty() || redacted == bytes);
    assert_eq!(scanner.scan(&redacted).leaks, []);
    let text = encoding::decode(bytes);
    assert_eq!(scanner.mask(&text).matches('\n').count(), text.matches('\n').count());
}

pub fn config(bytes: &[u8]) {
    let (config, _) = Config::parse(bytes);
    let _ = (config.guards(b"docs/a.md"), config.ignores(b"docs/a.md"));
    Scanner::new(config.scanner).0.scan(bytes);
}

pub fn hook_input(bytes: &[u8]) {
    let _ = event::Event::parse(bytes);
    // A ref that went missing here would be pushed unscanned.
    let lines = bytes.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
    assert!(input::parse_updates(bytes).map_or(true, |updates| updates.len() == lines.count()));
}
