//! What the targets in `fuzz/` call. Only fuzzing builds have this module. A panic is a finding.

use bstr::ByteSlice;

use crate::cli::hook::{event, input};
use crate::commands::install::script::Script;
use crate::commands::install::settings::Document;
use crate::commands::install::{Hook, shell};
use crate::commands::write::passage;
use crate::note;
use crate::review::names::search::Search;
use crate::review::survival::Pins;
use crate::review::survival::hunk::Hunk;
use crate::review::survival::text::{Grain, Text};
use crate::secrets::{Options, Redaction, Scanner};
use crate::text::encoding;
use crate::workspace::checkpoints::Snapshot;
use crate::workspace::config::Config;
use crate::workspace::places;

pub fn note(bytes: &[u8]) {
    let text = encoding::decode(bytes);
    let _ = (note::sole_link(&text), note::stamp(&note::Stamp::default(), &text));
    assert!(passage::passages(&text).into_iter().all(|passage| text.get(passage.content).is_some()));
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
    assert!(if encoding::is_binary(bytes) { redacted == bytes } else { scanner.scan(&redacted).leaks.is_empty() });
    let text = encoding::decode(bytes);
    assert_eq!(scanner.mask(&text).matches('\n').count(), text.matches('\n').count());
}

/// The input is a file's name, its old text and its new one, with `@@` between.
pub fn code(bytes: &[u8]) {
    let [path, old, new] = bytes.splitn_str(3, "@@").collect::<Vec<_>>()[..] else { return };
    let _ = (places::rank(path), places::role(&Config::default(), path));
    for &grain in Grain::all_for(path) {
        let [old, new] = [old, new].map(|text| Text::of(path, text, grain));
        assert!(Hunk::all(&old, &old).is_empty());
        Hunk::all(&old, &new);
    }
    let Ok(search) = Search::new(["total", "Cart.sync"]) else { return };
    for symbol in search.in_file(path, old).into_keys() {
        search.new_name(symbol, path, old, new);
    }
}

/// Our config and records, and the files of other tools that `install` edits.
pub fn config(bytes: &[u8]) {
    let (config, _) = Config::parse(bytes);
    let _ = (config.guards(b"docs/a.md"), config.ignores(b"docs/a.md"));
    Scanner::new(config.scanner).0.scan(b"The key is in the drawer.");
    let _ = serde_json::from_slice::<Snapshot>(bytes);
    let _ = shell::heeded_call(bytes, Hook::PrePush, true);
    if let Some(script) = Script::marked(bytes, Hook::PrePush).or_else(|| Script::joinable(bytes)) {
        let _ = (script.is_reached(Hook::PrePush), script.edition(Hook::PrePush));
        script.with_us(Hook::PrePush, &script.slots());
    }
    let Ok(document) = Document::parse(bytes.to_str_lossy().into_owned()) else { return };
    let (root, members) = (&document.root, &document.root.members);
    for member in members {
        assert!(
            Document::parse(document.without(root, member)).is_ok_and(|it| it.root.members.len() + 1 == members.len())
        );
    }
    if let Some(first) = members.first() {
        let longer = Document::parse(document.with(root, first.key.as_deref(), &serde_json::json!({"list": [1]})));
        assert!(longer.is_ok_and(|it| it.root.members.len() == members.len() + 1));
    }
}

pub fn hook_input(bytes: &[u8]) {
    let _ = event::Event::parse(bytes);
    // A ref that went missing here would be pushed unscanned.
    let lines = bytes.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
    assert!(input::parse_updates(bytes).map_or(true, |updates| updates.len() == lines.count()));
}
