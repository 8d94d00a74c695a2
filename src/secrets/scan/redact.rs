//! Replaces leaks in a file and keeps every other byte.

use std::ops::Range;

use super::allowance::Allowance;
use super::detector::Detector;
use super::marker::MarkedLines;
use crate::arrange::Arrange;
use crate::secrets::finding::{REDACTED, Redacted, Redaction};
use crate::secrets::paths::{HomePath, Spelling, paths_under};
use crate::text::encoding::{self, Piece};

/// Replacing one value can bring another within reach of a key word, so redaction repeats until nothing is left.
const MAX_ROUNDS: usize = 16;

/// A range of the decoded text, and the ASCII that replaces it.
type Edit = (Range<usize>, &'static str);

pub(in crate::secrets) fn redact(
    detector: &Detector,
    allowance: &Allowance,
    bytes: &[u8],
    what: &Redaction,
) -> Redacted {
    let mut result = Redacted { bytes: bytes.to_vec(), secrets: 0, paths: 0 };
    if encoding::is_binary(bytes) {
        return result;
    }
    for _ in 0..MAX_ROUNDS {
        let document = Document::decode(&result.bytes);
        let (text, marked) = (&document.text, MarkedLines::of(&document.text));
        let found = detector.find(text, None);
        // Secrets go first and alone, so that no edit to a path can disguise one.
        let secrets = found.secrets.iter().filter(|secret| what.secrets && !marked.contains(secret.extent.start));
        let mut edits: Vec<Edit> = secrets
            .filter(|secret| (secret.is_sure || what.low) && allowance.name_secret(text, secret).is_some())
            .map(|secret| (secret.extent.clone(), REDACTED))
            .collect();
        result.secrets += edits.len();
        if edits.is_empty() && what.paths {
            let (allowed, reported): (Vec<_>, Vec<_>) =
                found.paths.iter().partition(|path| allowance.name_path(text, path).is_none());
            let project = what.project_root.iter().flat_map(|root| paths_under(text, root));
            let mut paths: Vec<Vec<Edit>> = project
                .filter(|(_, whole)| allowed.binary_search_by_key(&whole.start, |path| path.whole.start).is_err())
                .map(|(root_end, whole)| relative(text, root_end, whole))
                .chain(reported.into_iter().map(|path| under_tilde(text, path)))
                .collect();
            paths.arrange_by_key(|path| path.first().map(|(range, _)| range.start));
            for path in paths {
                let start = path.first().map_or(0, |(range, _)| range.start);
                if !marked.contains(start) && edits.last().is_none_or(|(range, _)| range.end <= start) {
                    edits.extend(path);
                    result.paths += 1;
                }
            }
        }
        if edits.is_empty() {
            break;
        }
        result.bytes = document.apply(&result.bytes, &edits);
    }
    result
}

fn relative(text: &[u8], root_end: usize, whole: Range<usize>) -> Vec<Edit> {
    let inner = root_end + text[root_end..whole.end].iter().take_while(|b| matches!(b, b'/' | b'\\')).count();
    if inner == whole.end {
        return vec![(whole.start..root_end, ".")];
    }
    [(whole.start..inner, "")].into_iter().chain(forward_slashes(text, inner..whole.end)).collect()
}

fn under_tilde(text: &[u8], path: &HomePath) -> Vec<Edit> {
    if path.spelling == Spelling::NameOnly {
        return vec![(path.name.clone(), "<user>")];
    }
    let follows_host = path.spelling == Spelling::Remote;
    let home = (path.whole.start..path.name.end, if follows_host { "/~" } else { "~" });
    [home].into_iter().chain(forward_slashes(text, path.name.end..path.whole.end)).collect()
}

/// Turns each run of backslashes into a slash, unless it escapes one.
fn forward_slashes(text: &[u8], part: Range<usize>) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut at = part.start;
    for run in text[part].chunk_by(|a, b| (*a == b'\\') == (*b == b'\\')) {
        if run.starts_with(b"\\") && text.get(at + run.len()) != Some(&b'/') {
            edits.push((at..at + run.len(), "/"));
        }
        at += run.len();
    }
    edits
}

/// A file decoded in the same blocks as a scan, so that both see the same text.
struct Document {
    text: Vec<u8>,
    /// Each piece, and where it ends in `text`.
    pieces: Vec<(Piece, usize)>,
}

impl Document {
    fn decode(bytes: &[u8]) -> Self {
        let mut text = Vec::with_capacity(bytes.len());
        let place = |piece: Piece| {
            text.extend_from_slice(&piece.transcode(bytes));
            (piece, text.len())
        };
        Self { pieces: encoding::pieces(bytes).into_iter().map(place).collect(), text }
    }

    /// Applies ascending, disjoint edits to the file that this was decoded from.
    fn apply(&self, bytes: &[u8], edits: &[Edit]) -> Vec<u8> {
        // Where two pieces meet, an edit starts in the later one and ends in the earlier.
        let mut bounds = edits.iter().flat_map(|(range, _)| [(range.start, 1), (range.end, 0)]).peekable();
        let (mut in_file, mut start) = (Vec::new(), 0);
        for (piece, end) in &self.pieces {
            let inside = std::iter::from_fn(|| bounds.next_if(|(at, needed)| at + needed <= *end));
            let located = piece.source_offsets(bytes, inside.map(|(at, _)| at.saturating_sub(start)));
            in_file.extend(located.into_iter().map(|at| (at, piece)));
            start = *end;
        }
        let (mut out, mut copied) = (Vec::with_capacity(bytes.len()), 0);
        for (&[(start, piece), (end, _)], (_, replacement)) in in_file.as_chunks().0.iter().zip(edits) {
            out.extend(&bytes[copied..start.max(copied)]);
            piece.push_ascii(replacement, &mut out);
            copied = end.max(copied);
        }
        out.extend(&bytes[copied..]);
        out
    }
}
