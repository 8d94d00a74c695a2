//! Where a note's pins stand, which no reader needs to see.

use std::ops::Range;

use super::front_matter;
use crate::text::{lines_inclusive, yaml};

/// The numbers of the lines that hold the front matter's `pins`.
pub fn lines_of_pins(text: &str) -> Range<usize> {
    let entries = yaml::entries(front_matter::split(text).yaml);
    // The opening `---` is the first line.
    let lines = |pins: &yaml::Entry| pins.line + 1..pins.line + 1 + lines_inclusive(pins.source).count();
    entries.iter().find(|entry| entry.key == "pins").map_or(0..0, lines)
}
