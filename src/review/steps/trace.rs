//! What each commit says and changes, in the terms of the steps. Every commit is read once, for all steps.

use std::collections::{HashMap, HashSet};

use bstr::ByteSlice;

use super::wording::{Milestone, Wording};
use crate::error::Result;
use crate::git::{Oid, Repo, Touch};
use crate::review::names::Scene;
use crate::review::since::Work;
use crate::text::code::{is_code, without_comments, without_layout};
use crate::text::terms::{self, Term, terms, terms_and_pairs};
use crate::text::words::steps::{LEXICON, REVERT};
use crate::text::{Tags, start_of};
use crate::workspace::places::is_prose;

/// The work on a step comes soon after the note, so the oldest commits are read first. Of later ones, only the
/// message and the paths are.
const BYTES_READ: usize = 8 << 20;
const LARGEST_FILE: u64 = 256 << 10;
const MOST_FILES_READ: usize = 100;
const LONGEST_MESSAGE: usize = 4 << 10;

pub struct Trace<'a> {
    pub work: &'a Work<'a>,
    pub subject: HashSet<Term>,
    /// The lists that have a word of the subject.
    pub subject_tags: Tags,
    pub milestone: Option<Milestone>,
    /// Terms and pairs, with those of the subject.
    pub message: HashSet<Term>,
    pub subject_ids: Vec<String>,
    pub message_ids: Vec<String>,
    /// For each file that has more of a step's terms or pairs than before, how many more.
    pub gains: Vec<HashMap<Term, i32>>,
    pub gained: HashSet<Term>,
    /// The terms in the name of each file that it brought.
    pub new_files: Vec<Vec<Term>>,
    pub is_only_prose: bool,
}

/// Leaves out reverts, what they revert, and commits that change only layout.
pub fn of<'a>(scene: &Scene, work: &'a [Work<'a>], steps: &[Wording]) -> Result<Vec<Trace<'a>>> {
    let Some(repo) = scene.repo() else { return Ok(Vec::new()) };
    let wanted = steps.iter().flat_map(|step| step.terms.iter().chain(&step.pairs)).copied().collect();
    let mut reader = Reader { repo, wanted, bytes_left: BYTES_READ };
    standing(repo, work)?.into_iter().filter_map(|work| reader.trace(work).transpose()).collect()
}

/// The commits that neither undo another nor were undone. Undoing a revert brings its victim back.
fn standing<'a>(repo: &Repo, work: &'a [Work<'a>]) -> Result<Vec<&'a Work<'a>>> {
    let (mut undone_changes, mut undone_commits, mut standing) = (HashSet::new(), HashSet::new(), Vec::new());
    for work in work.iter().rev() {
        let commit = repo.commit(work.commit)?;
        let is_undone = |touch: &&Touch| undone_changes.contains(&(&touch.new_path, touch.old, touch.new));
        if undone_commits.contains(&work.commit) || work.touches.iter().all(is_undone) {
            continue;
        }
        undone_changes.extend(work.touches.iter().map(|touch| (&touch.old_path, touch.new, touch.old)));
        if LEXICON.start_of(&commit.subject).is_some_and(|(_, tags)| tags.has(REVERT)) {
            undone_commits.extend(commit.body.split(|c: char| !c.is_ascii_hexdigit()).filter_map(Oid::parse));
        } else {
            standing.push(work);
        }
    }
    standing.reverse();
    Ok(standing)
}

struct Reader<'a> {
    repo: &'a Repo,
    wanted: HashSet<Term>,
    bytes_left: usize,
}

impl Reader<'_> {
    fn trace<'a>(&mut self, work: &'a Work<'a>) -> Result<Option<Trace<'a>>> {
        let is_only_prose = work.touches.iter().all(|touch| is_prose(&touch.new_path));
        let (mut gains, mut only_layout) = (Vec::new(), 0);
        for touch in work.touches.iter().filter(|touch| is_code(&touch.new_path)).take(MOST_FILES_READ) {
            let (Some(old), Some(new)) = (self.text(touch.old)?, self.text(touch.new)?) else { continue };
            if touch.old != touch.new
                && touch.old.and(touch.new).is_some()
                && without_layout(&old).eq(without_layout(&new))
            {
                only_layout += 1;
            } else {
                // A comment that says what is still to do has all the words of the step.
                let [old, new] = [old, new].map(|text| without_comments(&touch.new_path, &text));
                gains.push(self.gains(&old, &new));
            }
        }
        if only_layout == work.touches.len() {
            return Ok(None);
        }
        gains.retain(|gains| !gains.is_empty());
        let commit = self.repo.commit(work.commit)?;
        let subject = start_of(&commit.subject, LONGEST_MESSAGE);
        let message = format!("{subject}\n{}", start_of(&commit.body, LONGEST_MESSAGE));
        let ids = |text| terms::ids(text).map(|(_, id)| id).collect();
        let file_name =
            |touch: &&Touch| terms(&touch.new_path.to_path_lossy().file_stem().unwrap_or_default().to_string_lossy());
        let subject_tokens = LEXICON.tokens(subject);
        Ok(Some(Trace {
            work,
            subject: terms(subject).into_iter().collect(),
            subject_tags: subject_tokens.iter().fold(Tags::NONE, |tags, token| tags | token.tags),
            milestone: Milestone::in_tokens(&subject_tokens),
            message: terms_and_pairs(&message).collect(),
            subject_ids: ids(subject),
            message_ids: ids(&message),
            gained: gains.iter().flat_map(HashMap::keys).copied().collect(),
            gains,
            new_files: work.touches.iter().filter(|it| it.old.is_none()).take(MOST_FILES_READ).map(file_name).collect(),
            is_only_prose,
        }))
    }

    /// Empty for no file. `None` for one that is too large, past the budget, or not in this clone.
    fn text(&mut self, blob: Option<Oid>) -> Result<Option<Vec<u8>>> {
        let Some(blob) = blob else { return Ok(Some(Vec::new())) };
        if self.bytes_left == 0 || !self.repo.has_object(blob)? {
            return Ok(None);
        }
        let text = self.repo.blob(blob, LARGEST_FILE)?;
        self.bytes_left = self.bytes_left.saturating_sub(text.as_ref().map_or(0, Vec::len));
        Ok(text.filter(|text| !text.contains(&0)))
    }

    /// Counting terms rather than lines makes moved and rewrapped code cancel out.
    fn gains(&self, old: &[u8], new: &[u8]) -> HashMap<Term, i32> {
        let mut lines = HashMap::<&[u8], i32>::new();
        for (text, sign) in [(old, -1), (new, 1)] {
            text.lines().for_each(|line| *lines.entry(line.trim_ascii()).or_default() += sign);
        }
        let mut gains = HashMap::new();
        for (line, count) in lines.into_iter().filter(|&(_, count)| count != 0) {
            for term in terms_and_pairs(&line.to_str_lossy()).filter(|term| self.wanted.contains(term)) {
                *gains.entry(term).or_default() += count;
            }
        }
        gains.retain(|_, count| *count > 0);
        gains
    }
}
