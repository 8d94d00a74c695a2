//! What `verify` asks and reports.

use crate::commands::verify::{Check, Ran};
use crate::report::style::{self, paint};
use crate::report::voice::is_unprintable;
use crate::report::{Voice, lines};
use crate::workspace::store::Filing;

/// Hides nothing of what would run: an invisible character is shown as its escape.
pub fn question(voice: &Voice, checks: &[Check]) -> String {
    let visible = |character: char| {
        if is_unprintable(character) { character.escape_unicode().to_string() } else { character.to_string() }
    };
    let commands = checks.iter().map(|check| format!("  {}", check.line.chars().map(visible).collect::<String>()));
    msg!(voice, write::run_them, commands = lines(commands))
}

pub fn declined(voice: &Voice) -> String {
    lines([msg!(voice, write::nothing_run)])
}

pub fn result(voice: &Voice, check: &Check, ran: &Ran) -> String {
    let result = match ran.passed {
        true => paint(style::GOOD, msg!(voice, write::passed)),
        false => paint(style::BAD, msg!(voice, write::failed)),
    };
    let receipt = match ran.receipt {
        Some(Filing::Filed) => msg!(voice, write::receipt_filed),
        Some(Filing::Waiting) => msg!(voice, write::receipt_waits),
        None => msg!(voice, write::no_receipt),
    };
    let said = msg!(voice, write::checked, command = voice.clip(&check.line, 200), result, receipt);
    format!("{} {said}\n", style::speaker(style::LABEL))
}

pub fn forgotten(voice: &Voice, commands: &[String]) -> String {
    if commands.is_empty() {
        return lines([msg!(voice, write::no_failures)]);
    }
    lines(commands.iter().map(|command| msg!(voice, write::forgot, command = voice.clip(command, 200))))
}
