//! Every sentence that takeover says: a folder for each language, a file for each topic.
//!
//! A line is `key = text`. `{name}` is a slot, and `{name|one|other}` picks a word by whether that slot is 1.
//! `\n` breaks the line, and `\s` is a space at either end. `build.rs` makes a struct of each message, so the
//! compiler reports a missing or unused one, and a slot that is left empty.

#![allow(non_camel_case_types, reason = "a message is spelled as in its catalogue")]

use std::fmt::Display;

use crate::workspace::config::Lang;

/// A message in the language of a voice: `msg!(voice, common::ago, span = "2 days")`. A slot may be a bare variable.
macro_rules! msg {
    (@value $slot:ident) => { $slot };
    (@value $slot:ident $value:expr) => { $value };
    ($voice:expr, $topic:ident :: $key:ident $(, $slot:ident $(= $value:expr)?)* $(,)?) => {
        $crate::report::messages::$topic::$key { $($slot: &msg!(@value $slot $($value)?) as &dyn std::fmt::Display),* }
            .say($voice.lang)
    };
}

/// `message` has the translations in the order of `Lang`, and in each a slot stands between two zero bytes. It is one
/// string because every pointer in a table would have to be set when the program starts.
fn fill(message: &str, lang: Lang, values: &[(&str, &dyn Display)]) -> String {
    let value = |name: &str| values.iter().find(|(slot, _)| *slot == name).map(|(_, value)| value.to_string());
    let pieces = message.split('\u{1}').nth(lang as usize).unwrap_or_default().split('\0');
    let filled = pieces.enumerate().map(|(at, piece)| match piece.split('|').collect::<Vec<_>>()[..] {
        _ if at % 2 == 0 => piece.to_owned(),
        [name, one, other] => if value(name).as_deref() == Some("1") { one } else { other }.to_owned(),
        _ => value(piece).unwrap_or_default(),
    });
    filled.collect()
}

pub fn look_up_help(lang: Lang, key: &str) -> Option<String> {
    HELP.iter().find(|(own, _)| *own == key).map(|(_, message)| fill(message, lang, &[]))
}

include!(concat!(env!("OUT_DIR"), "/messages.rs"));
