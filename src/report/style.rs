//! Colours. `terminal` strips them for pipes and `NO_COLOR`.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::review::claims::Verdict;

pub const LABEL: Style = Style::new().bold();
pub const QUIET: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn of_verdict(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Verified => GOOD,
        Verdict::Unknown => WARNING,
        Verdict::Stale => BAD,
    }
}

/// Starts a line that appears amid git's own output.
pub fn speaker(style: Style) -> String {
    paint(style.bold(), "takeover:")
}

pub fn strip(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// A remark amid git's own output.
pub fn warning(text: String) -> String {
    format!("{} {text}", speaker(WARNING))
}
