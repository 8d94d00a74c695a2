//! The mentions in one line.

use super::path::Setting;
use super::shape;
use super::verb::{is_ornament, verb_of};
use super::{Citation, Manifest, Mention, Verb, path};
use crate::text::words::mentions::{
    JOINER, LABEL_BRANCH, LABEL_COMMIT, LABEL_OTHER_ID, LABEL_PULL_REQUEST, LABEL_TAG, LEXICON, RUNNER_JUST,
    RUNNER_MAKE, RUNNER_PACKAGE, RUNNER_PACKAGE_OR_BUILT_IN,
};
use crate::text::{Kind, Tags, Token, is_commit_id};

const LABELS: Tags = LABEL_COMMIT.or(LABEL_BRANCH).or(LABEL_TAG).or(LABEL_PULL_REQUEST).or(LABEL_OTHER_ID);
const RUNNERS: Tags = RUNNER_PACKAGE.or(RUNNER_PACKAGE_OR_BUILT_IN).or(RUNNER_MAKE).or(RUNNER_JUST);

pub fn mentions(text: &str, line: usize, fenced: bool) -> impl Iterator<Item = Mention> {
    let setting = if fenced { Setting::Code } else { Setting::Prose };
    read(text, setting, Verb::None).into_iter().map(move |(citation, verb)| Mention { citation, verb, line, fenced })
}

/// `outer` is what the clause around a code span does to it, which is to the first thing in it.
fn read(text: &str, setting: Setting, outer: Verb) -> Vec<(Citation, Verb)> {
    let line = Line { text, tokens: LEXICON.tokens(text), setting };
    let mut found: Vec<(Citation, Verb)> = Vec::new();
    let mut last_called_commit = None;
    for (at, token) in line.tokens.iter().enumerate() {
        let verb = || if at == 0 && outer != Verb::None { outer } else { verb_of(&line.tokens, at) };
        match line.citation(at, last_called_commit) {
            Some(citation) => {
                if matches!(citation, Citation::Commit { called_commit: true, .. }) {
                    last_called_commit = Some(at);
                }
                found.push((citation, verb()));
            }
            None if token.kind == Kind::Code && setting == Setting::Prose && !is_commit_id(token.text) => {
                found.extend(read(token.text, Setting::Code, verb()));
            }
            None => {}
        }
    }
    found
}

struct Line<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    setting: Setting,
}

impl Line<'_> {
    fn citation(&self, at: usize, last_called_commit: Option<usize>) -> Option<Citation> {
        let token = self.tokens.get(at)?;
        let (before, after) = (&self.text[..token.span.start], &self.text[token.span.end..]);
        let label = || self.label(at);
        match token.kind {
            Kind::Punct => None,
            Kind::Hex | Kind::Code if is_commit_id(token.text) => self.commit(at, last_called_commit),
            Kind::Link => path::parse(&token.text.replace("%20", " "), Setting::Marked),
            Kind::Code => shape::of_span(token.text, label()),
            Kind::Number if before.ends_with(['#', '!']) || label().has(LABEL_PULL_REQUEST) => {
                let (number, certain) = (token.text.parse().ok()?, label().has(LABEL_PULL_REQUEST));
                (certain || before.ends_with("(#") && after.starts_with(')'))
                    .then_some(Citation::PullRequest { number, certain })
            }
            Kind::Word if token.is(RUNNERS) => self.script(at),
            // In code, `bake(3)` is a call. In prose, "file(s)" is none.
            Kind::Word | Kind::Name if self.setting == Setting::Code && after.starts_with('(') => {
                shape::symbol(&format!("{}()", token.text), Setting::Code)
            }
            Kind::Word => None,
            // The tail of a glob, a placeholder or a variable is no name.
            _ if before.ends_with(['>', '}', '$', '%']) || before.ends_with('*') && !before.ends_with("**") => None,
            _ if after.starts_with(['<', '{']) && token.kind == Kind::Path => None,
            _ if after.starts_with("_*") || after.starts_with('*') && !after.starts_with("**") => None,
            _ => shape::of_word(token.text, self.setting, label()),
        }
    }

    /// What the word before a token calls it, or else the word after it.
    fn label(&self, at: usize) -> Tags {
        let is_word = |token: &&Token| !is_ornament(token) && !token.is_mark(":：(（[=#!@");
        let before = self.tokens[..at].iter().rev().take(8).find(is_word);
        let after = self.tokens[at + 1..].iter().take(4).find(|token| !is_ornament(token));
        [before, after].into_iter().flatten().find(|token| token.is(LABELS)).map_or(Tags::NONE, |token| token.tags)
    }

    fn commit(&self, at: usize, last_called: Option<usize>) -> Option<Citation> {
        let (Token { text: hex, kind, .. }, label) = (self.tokens.get(at)?, self.label(at));
        let is_link = |token: &Token| token.is(JOINER) || token.is_mark(",，、./+&→");
        let continues_list =
            last_called.is_some_and(|last| at - last <= 3 && self.tokens[last + 1..at].iter().all(is_link));
        let called_commit = label.has(LABEL_COMMIT) || continues_list;
        // 32 digits are a digest or a key.
        let is_plausible = *kind == Kind::Code || hex.len() <= 16 || matches!(hex.len(), 40 | 64);
        (called_commit || is_plausible && !label.has(LABEL_OTHER_ID))
            .then(|| Citation::Commit { hex: (*hex).to_owned(), called_commit })
    }

    fn script(&self, at: usize) -> Option<Citation> {
        let runner = self.tokens.get(at)?;
        let is_part = |c: char| c.is_ascii_alphanumeric() || "_-:./".contains(c);
        let rest = self.text[runner.span.end..].strip_prefix(' ')?;
        let name = rest.split(|c| !is_part(c)).next()?.trim_end_matches(['.', ':']);
        let is_command = self.setting == Setting::Code && (at == 0 || self.tokens[at - 1].is_mark("&;$"));
        let manifest = match () {
            () if runner.is(RUNNER_PACKAGE | RUNNER_PACKAGE_OR_BUILT_IN) => Manifest::Package,
            // Outside a command, "make" and "just" are words.
            () if !is_command => return None,
            () if runner.is(RUNNER_MAKE) => Manifest::Makefile,
            () => Manifest::Justfile,
        };
        let is_name =
            name.starts_with(|c: char| c.is_ascii_alphanumeric()) && !rest[name.len()..].starts_with(['=', '*']);
        is_name.then(|| Citation::Script {
            runner: runner.text.to_owned(),
            manifest,
            name: name.to_owned(),
            certain: !runner.is(RUNNER_PACKAGE_OR_BUILT_IN) && !name.contains(['.', '/']),
        })
    }
}
