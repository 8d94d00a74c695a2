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

enum Piece {
    Text(&'static str),
    Slot(&'static str),
    Plural(&'static str, &'static str, &'static str),
}

fn fill(translations: &[&[Piece]], lang: Lang, values: &[(&str, &dyn Display)]) -> String {
    let value = |name: &str| values.iter().find(|(slot, _)| *slot == name).map(|(_, value)| value.to_string());
    let filled = translations[lang as usize].iter().map(|piece| match *piece {
        Piece::Text(text) => text.to_owned(),
        Piece::Slot(name) => value(name).unwrap_or_default(),
        Piece::Plural(name, one, other) => if value(name).as_deref() == Some("1") { one } else { other }.to_owned(),
    });
    filled.collect()
}

pub fn look_up_help(lang: Lang, key: &str) -> Option<String> {
    HELP.iter().find(|(own, _)| *own == key).map(|(_, translations)| fill(translations, lang, &[]))
}

include!(concat!(env!("OUT_DIR"), "/messages.rs"));
