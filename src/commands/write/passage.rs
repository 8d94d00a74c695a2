//! Cuts a note's text at its headings, so that a section can be moved or extended exactly as it was written.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::note::{self, Field};

/// The level of a line that only looks like a heading, such as `**Decisions:**`.
const MAKESHIFT: usize = 7;

/// A heading, and what lies under it up to the next one that is as high.
pub struct Passage<'a> {
    pub title: &'a str,
    pub level: usize,
    /// Where the heading starts.
    pub start: usize,
    pub content: Range<usize>,
    /// The numbers of the content's lines.
    pub lines: Range<usize>,
}

impl Passage<'_> {
    /// The reader knows the words for each section, so it is asked what it makes of a statement under this title.
    pub fn holds(&self, field: Field) -> bool {
        const SAMPLE: &str = "The owner signs the contract";
        let is_sample = |note: note::Note| field.items(&note).iter().any(|item| item.text == SAMPLE);
        self.title == field.heading() || note::read(&format!("## {}\n\n{SAMPLE}\n", self.title)).is_ok_and(is_sample)
    }
}

/// In the order of the text, which has LF line endings. A passage under a subheading is also part of the one above.
pub fn passages(text: &str) -> Vec<Passage<'_>> {
    let breaks: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let line_at = |offset: usize| breaks.partition_point(|&at| at < offset) + 1;
    let (mut all, mut open, mut depth) = (Vec::<Passage>::new(), Vec::<usize>::new(), 0);
    for (event, range) in Parser::new_ext(text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter() {
        depth += usize::from(matches!(event, Event::Start(_)));
        depth -= usize::from(matches!(event, Event::End(_)));
        let first_line = || text[range.clone()].split_inclusive('\n').next().unwrap_or_default();
        let (level, end) = match event {
            Event::Start(Tag::Heading { level, .. }) if depth == 1 => (level as usize, range.end),
            Event::Start(Tag::Paragraph) if depth == 1 && is_framed(first_line()) => {
                (MAKESHIFT, range.start + first_line().len())
            }
            _ => continue,
        };
        while let Some(ended) = open.pop_if(|index| all[*index].level >= level) {
            (all[ended].content.end, all[ended].lines.end) = (range.start, line_at(range.start));
        }
        open.push(all.len());
        let title = first_line().trim_matches(|c: char| c.is_whitespace() || "#*:：【】".contains(c));
        all.push(Passage {
            title,
            level,
            start: range.start,
            content: end..text.len(),
            lines: line_at(end)..usize::MAX,
        });
    }
    all
}

fn is_framed(line: &str) -> bool {
    let line = line.trim().trim_end_matches([':', '：']);
    let inside = |open, close| line.strip_prefix(open)?.strip_suffix(close).filter(|it: &&str| !it.contains(open));
    inside("**", "**").or(inside("【", "】")).is_some()
}

pub fn has_code_block(text: &str) -> bool {
    Parser::new(text).any(|event| matches!(event, Event::Start(Tag::CodeBlock(_))))
}

/// `text` with a section of ours at its end.
pub fn with_section(text: &str, field: Field, content: &str) -> String {
    let content = content.trim_start_matches('\n').trim_end();
    format!("{}\n\n## {}\n\n{content}\n", text.trim_end(), field.heading()).trim_start_matches('\n').to_owned()
}

/// Whether an edit of one field left alone what else the note claims or asks for.
pub fn keeps_orders(before: &str, after: &str, edited: Field) -> bool {
    let (Ok(before), Ok(after)) = (note::read(before), note::read(after)) else { return false };
    let orders = [Field::Next, Field::Done, Field::Verify, Field::Gate, Field::Blockers];
    orders.into_iter().all(|field| field == edited || field.texts(&before) == field.texts(&after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_in_code_or_front_matter_cuts_nothing() {
        let text = "---\na: 1\n---\n## One\n```\n## No\n```\n### Under\n- ## Nor\n\n## Two\n**Three:**\nx\n";
        let cut: Vec<_> = passages(text).into_iter().map(|it| (it.title, &text[it.content])).collect();
        let expected = [
            ("One", "```\n## No\n```\n### Under\n- ## Nor\n\n"),
            ("Under", "- ## Nor\n\n"),
            ("Two", "**Three:**\nx\n"),
            ("Three", "x\n"),
        ];
        assert_eq!(cut, expected);
    }

    #[test]
    fn any_text_is_cut_within_its_bounds() {
        let parts =
            ["# ", "## ", "\n", "\n\n", "---\n", "===\n", "**", "```", "- ", "> ", "  ", "\t", "【", "】", "é", "a:"];
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let text: String = (0..14).map(|_| parts[random.usize(..parts.len())]).collect();
            assert!(passages(&text).into_iter().all(|it| text.get(it.content).is_some()), "{text:?}");
        }
    }
}
