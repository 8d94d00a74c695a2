//! What a heading, or the label before a colon, says about the text under it.

use super::words;
use crate::note::markdown::{Block, Kind, is_lead_in};
use crate::text::words::note::*;
use crate::text::{self, Tags, Token};

/// The titles under which steps may stand.
pub const STEPS: Tags = FIRST.or(NEXT).or(REMAINING).or(RESUME).or(FUTURE);

const MOST_WORDS_IN_A_LABEL: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Steps,
    Blockers,
    Questions,
    DoNotRedo,
    Warnings,
    Decisions,
    /// Known to be none of the others: "Key files".
    Aside,
    Verify,
    Done,
    Gate,
    Status,
    Priority,
}

/// Of two roles in one title, the earlier counts.
const ROLES: [(Tags, Role); 12] = [
    (STEPS, Role::Steps),
    (BLOCKERS, Role::Blockers),
    (QUESTIONS, Role::Questions),
    (DO_NOT_REDO, Role::DoNotRedo),
    (WARNINGS, Role::Warnings),
    (DECISIONS, Role::Decisions),
    (ASIDE.or(ISSUES), Role::Aside),
    (VERIFY, Role::Verify),
    (DONE, Role::Done),
    (GATE, Role::Gate),
    (STATUS.or(SUMMARY).or(GOAL), Role::Status),
    (PRIORITY, Role::Priority),
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Title {
    /// Of its words outside brackets.
    pub tags: Tags,
    /// Of its words inside brackets.
    pub remark: Tags,
    /// How many of its words, outside brackets, are not those of a section's title. "Next steps" has none.
    pub own_words: usize,
    pub role: Option<Role>,
    /// The 2 of "Task 2" or "Option B".
    pub number: Option<u8>,
    /// The index of the first token after it.
    pub value: usize,
}

impl Title {
    pub(super) fn of(block: &Block, tokens: &[Token]) -> Option<Title> {
        let label = label_end(block, tokens).map(|end| Title::read(&tokens[..end], end + 1));
        let whole = || Title::read(tokens, tokens.len());
        let mut title = match label {
            Some(label)
                if !block.is_heading()
                    || label.role.is_some()
                    || label.number.is_some()
                    || label.tags.has(BRANCH | HEAD) =>
            {
                label
            }
            _ if block.is_heading() || is_lead_in(&block.text) => whole(),
            _ if block.is_code()
                && tokens.len() <= 3
                && !block.text.contains(char::is_lowercase)
                && tokens.iter().any(|it| it.is(STEPS)) =>
            {
                whole()
            }
            _ => return None,
        };
        let most_own_words = match title.role {
            // "Priority 2" and "Release gate" are the names of things.
            Some(Role::Priority | Role::Gate)
                if words(&tokens[..title.value]).count() > 1 || title.number.is_some() =>
            {
                None
            }
            _ if block.is_code() || block.kind == Kind::HeaderRow => None,
            // "If prices don't load" forbids nothing.
            Some(Role::DoNotRedo) if words(tokens).take(1).any(|word| word.is(CONDITION)) => None,
            Some(Role::Blockers | Role::Questions) if title.tags.has(DONE) => None,
            Some(Role::Blockers | Role::Questions) if block.is_heading() => Some(2),
            Some(Role::Status | Role::Verify) => Some(usize::from(block.is_heading())),
            _ if block.is_heading() => Some(3),
            _ => Some(usize::from(title.value + 2 >= tokens.len())),
        };
        title.role = title.role.filter(|_| Some(title.own_words) <= most_own_words);
        Some(title)
    }

    /// Reads all of `tokens` as a title.
    pub fn read(tokens: &[Token], value: usize) -> Title {
        let known = ROLES.iter().fold(FILLER | URGENT | MINOR, |all, &(tags, _)| all | tags);
        let mut title = Title { value, ..Title::default() };
        let numbered = |pair: &[Token]| match pair[1].text.as_bytes() {
            [digit @ b'0'..=b'9'] => Some(digit - b'0'),
            [letter @ b'A'..=b'F'] => Some(letter - b'A' + 1),
            _ => None,
        };
        title.number = tokens.windows(2).take(6).filter(|pair| pair[0].is(ENUMERATES)).find_map(numbered);
        let mut in_brackets = false;
        for token in tokens {
            in_brackets = token.is_mark("(（") && !title.tags.is_empty() | (title.own_words > 0)
                || in_brackets && !token.is_mark(")）");
            let tags = match token.kind {
                text::Kind::Punct | text::Kind::Number => continue,
                // "Blockers/Concerns" and `next_session_tasks` have the shape of a path and a name.
                text::Kind::Path | text::Kind::Name if !token.text.contains('.') => {
                    let parts = token.text.replace(['/', '_'], " ");
                    LEXICON.tokens(&parts).iter().fold(Tags::NONE, |all, part| all | part.tags)
                }
                _ => token.tags,
            };
            if in_brackets {
                title.remark |= tags;
            } else {
                title.tags |= tags;
                title.own_words += usize::from(!tags.has(known));
            }
        }
        title.role = ROLES.iter().find(|(tags, _)| title.tags.has(*tags)).map(|&(_, role)| role);
        title
    }
}

/// The index of the mark that ends a label: `Label: value`, `**Label** — value`, or a row's first cell.
fn label_end(block: &Block, tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    let end = tokens.iter().enumerate().take(40).position(|(at, token)| {
        depth += i32::from(token.is_mark("(（")) - i32::from(token.is_mark(")）"));
        let is_spaced = || !token.is_mark("-") || block.text[token.span.end..].starts_with(' ');
        let is_set_off = block.is_heading() || at > 0 && tokens[at - 1].is_mark("*");
        depth <= 0 && (token.is_mark(":：|") || token.is_mark("—–-→") && is_set_off && is_spaced())
    })?;
    let label = &tokens[..end];
    let outside = label.split(|token| token.is_mark("(（")).next().unwrap_or(label);
    let is_sentence = outside.iter().skip(2).any(|token| token.is_mark(".。"));
    (!is_sentence && (1..=MOST_WORDS_IN_A_LABEL).contains(&words(outside).count())).then_some(end)
}
