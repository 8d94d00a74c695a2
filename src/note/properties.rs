//! Seeded property tests. A failure prints the input that caused it.

use fastrand::Rng;

use super::markdown::front_matter::body;
use super::*;
use crate::text::one_line;

const PIECES: &str = "\n¦\n¦\n\n¦ ¦ ¦  ¦\t¦# ¦## ¦### ¦- ¦* ¦1. ¦2)¦> ¦---¦===¦```¦~~~¦`¦``¦**¦~~¦_¦|¦|-|-|¦[¦]¦(¦)¦](¦[x] ¦[ ] ¦\\¦<¦>¦\
    <next_action>¦</next_action>¦<!--¦-->¦:¦: ¦：¦::¦\"¦'¦&a¦*a¦{¦.¦/¦—¦✅¦（¦）¦、¦é¦İ¦\u{0}¦\u{1b}¦\u{a0}¦\u{feff}¦Next¦Done¦Status¦\
    Verify¦Gate¦Branch¦HEAD¦commit¦7c0ffee¦2032-05-06¦Session 3¦src/oven.rs¦delete¦table¦bell¦S1-T2¦下一步¦删除¦完了¦다음¦make";

fn soup(rng: &mut Rng, most: usize) -> String {
    let pieces: Vec<&str> = PIECES.split('¦').collect();
    (0..rng.usize(1..most)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}

fn cases() -> impl Iterator<Item = Rng> {
    (0..1000).map(Rng::with_seed)
}

fn any_note(rng: &mut Rng) -> String {
    let opening = ["", "## Next\n", "## Verify\n", "---\ndone:"][rng.usize(..4)];
    format!("{opening}{}", soup(rng, 80))
}

#[test]
fn nothing_panics_and_every_item_is_one_line_of_the_note() {
    for mut rng in cases() {
        let (text, other) = (any_note(&mut rng), soup(&mut rng, 6));
        let note = read(&text).unwrap_or_default();
        for item in note.next.iter().chain(&note.done).chain(&note.status) {
            assert!(!item.text.contains('\n') && (1..=text.lines().count()).contains(&item.line), "{text:?}");
        }
        _ = (citations(&text), risk(&text), waits_on_outside(&text), sole_link(&text));
        _ = (is_blocked_by(&text, &other), find_task(&other, &tasks(&text)));
        _ = (stamp(&Stamp::default(), &text), has_section(&text, Carried::Decisions));
    }
}

#[test]
fn line_endings_change_nothing() {
    for mut rng in cases() {
        let text = any_note(&mut rng);
        for ending in ["\r\n", "\r"] {
            let other = text.replace('\n', ending);
            assert_eq!((read(&other), tasks(&other)), (read(&text), tasks(&text)), "{text:?}");
            assert_eq!(body(&other), body(&text).replace('\n', ending), "{text:?}");
        }
    }
}

/// A value that means something: "none" and template placeholders are dropped on reading.
fn value(rng: &mut Rng) -> String {
    format!("{}bell {}loud", soup(rng, 5), soup(rng, 5))
}

#[test]
fn a_draft_reads_back_as_it_was_given() {
    for mut rng in cases() {
        let [status, priority, next, gate] = [(); 4].map(|()| rng.bool().then(|| value(&mut rng)));
        let [done, blockers, decisions, do_not_redo, questions, verify] =
            [(); 6].map(|()| (0..rng.usize(..3)).map(|_| value(&mut rng)).collect::<Vec<_>>());
        let verify: Vec<String> = verify.iter().map(|command| one_line(command)).collect();
        let draft = Draft { status, priority, next, gate, done, verify, blockers, decisions, do_not_redo, questions };
        let markdown = draft.to_markdown();
        let note = read(&markdown).unwrap();
        for (items, values) in [
            (note.status.as_slice(), draft.status.as_slice()),
            (note.priority.as_slice(), draft.priority.as_slice()),
            (&note.next, draft.next.as_slice()),
            (note.gate.as_slice(), draft.gate.as_slice()),
            (&note.done, &draft.done),
            (&note.blockers, &draft.blockers),
            (&note.decisions, &draft.decisions),
            (&note.do_not_redo, &draft.do_not_redo),
            (&note.questions, &draft.questions),
        ] {
            let given: Vec<String> = values.iter().map(|value| one_line(value)).collect();
            assert_eq!(items.iter().map(|item| item.text.clone()).collect::<Vec<_>>(), given, "{markdown:?}");
        }
        let commands: Vec<String> = note.verify.into_iter().filter_map(|check| check.command).collect();
        assert_eq!(commands, draft.verify, "{markdown:?}");
    }
}

#[test]
fn a_stamp_reads_back_as_it_was_given() {
    for mut rng in cases().take(300) {
        let ours = Stamp {
            branch: Some(["1e3", "null", "a#b", "it's", "功能/铃", "1.10"][rng.usize(..6)].to_owned()),
            head: Some(format!("{:07}", rng.u32(..9_999_999))),
            dirty: Some(rng.bool()),
            written: "2032-05-06T07:08:09Z".to_owned(),
            chain: Some(one_line(&value(&mut rng))),
            chain_digest: Some("12e4567".to_owned()),
            pins: (0..rng.usize(..4)).map(|_| one_line(&value(&mut rng))).collect(),
        };
        let Note { branch, head, dirty, written, chain, chain_digest, pins, broken_front_matter, .. } =
            read(&stamp(&ours, "Words.\n")).unwrap();
        assert_eq!(Stamp { branch, head, dirty, written: written.unwrap(), chain, chain_digest, pins }, ours);
        assert_eq!(broken_front_matter, None);
    }
}
