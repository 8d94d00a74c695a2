//! An outline in, the fields of a [`Note`] out.
//!
//! Start at `score`, which is how `step`, `status`, `checkout` and `warning` choose among their candidates. `sections`
//! and `checks` copy what stands under a title, `standing` reads what the note says of itself, and `plan` reads tasks.

mod checkout;
pub mod checks;
pub mod plan;
pub mod score;
mod sections;
mod standing;
mod status;
mod step;
mod warning;
mod wording;

use super::Note;
use super::outline::Outline;

/// Adds to what the front matter's own keys gave.
pub fn fill(note: &mut Note, outline: &Outline) {
    step::fill(note, outline);
    note.status = status::find(outline, note.next.first().map(|step| step.line));
    note.warnings = warning::find(outline);
    note.warnings.retain(|warning| note.next.iter().take(1).chain(&note.status).all(|it| it.line != warning.line));
    note.verify = checks::find(outline);
    sections::fill(note, outline);
    standing::fill(note, outline);
    if note.format.is_none() {
        checkout::fill(note, outline);
    }
}

/// The candidates of each scored field, for fitting the weights.
pub fn candidates(outline: &Outline) -> [(&'static str, Vec<score::Candidate>); 5] {
    [
        ("step", step::candidates(outline)),
        ("status", status::candidates(outline)),
        ("branch", checkout::branches(outline)),
        ("head", checkout::heads(outline)),
        ("warning", warning::candidates(outline)),
    ]
}
