//! Text in, a flat list of blocks out. Notes are Markdown only loosely, so this goes line by line and also takes
//! `**Next**`, `【下一步】`, `=== NEXT ===` and `<next_action>` for headings.
//!
//! Start at [`parse`]. `line` tells what one line is, and `front_matter` turns YAML keys into blocks too.

pub mod front_matter;
mod line;

use line::Line;
pub use line::{after_marker, checkbox, fence, is_lead_in};

use crate::text::words::note as words;
use crate::text::{is_cjk, is_wordy, start_of};

/// The level of a heading that has none of its own.
pub const MAKESHIFT: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Heading(u8),
    /// `<name>`, or a key of the front matter. It holds all blocks up to its `Close`.
    Open,
    Close,
    Paragraph,
    Bullet,
    Numbered,
    HeaderRow,
    Row,
    /// One line of a code block.
    Code {
        /// The line of its fence.
        fence: usize,
        is_shell: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Block {
    pub kind: Kind,
    /// On one line, without its marker. The cells of a row are parted by `|`.
    pub text: String,
    /// Counted from 1.
    pub line: usize,
    pub last_line: usize,
    pub indent: usize,
    /// The state of its checkbox.
    pub ticked: Option<bool>,
}

impl Block {
    fn new(kind: Kind, text: &str, line: usize, indent: usize) -> Block {
        let (ticked, text) = line::checkbox(text);
        Block { kind, text: text.to_owned(), line, last_line: line, indent, ticked }
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.kind, Kind::Heading(_) | Kind::Open)
    }

    pub fn is_list_item(&self) -> bool {
        matches!(self.kind, Kind::Bullet | Kind::Numbered)
    }

    pub fn is_code(&self) -> bool {
        matches!(self.kind, Kind::Code { .. })
    }

    /// Whether it is a paragraph, a list item or a row of data.
    pub fn is_statement(&self) -> bool {
        self.is_list_item() || matches!(self.kind, Kind::Paragraph | Kind::Row)
    }
}

/// Parses `source`, which has LF line endings and starts at line `first_line`.
pub fn parse(source: &str, first_line: usize) -> Vec<Block> {
    let lines: Vec<&str> = source.lines().collect();
    let wrapper = wrapping_fence(&lines).or_else(|| fenced_prompt(&lines));
    let last_comment_end = lines.iter().rposition(|line| line.contains("-->"));
    let mut parser = Parser::default();
    let mut in_comment = false;
    for (index, text) in lines.iter().enumerate() {
        let opens_comment = text.trim_start().starts_with("<!--") && last_comment_end >= Some(index);
        in_comment |= opens_comment && parser.fence.is_none();
        let is_hidden = in_comment || wrapper.is_some_and(|fences| fences.contains(&index));
        in_comment &= !text.contains("-->");
        parser.take(if is_hidden { "" } else { text }, first_line + index);
    }
    parser.blocks
}

/// The lines that open and close a fence around the whole note, as a chat assistant leaves it.
fn wrapping_fence(lines: &[&str]) -> Option<[usize; 2]> {
    let has_section = |lines: &[&str]| lines.iter().any(|line| line.starts_with("##"));
    let mut first_lines = lines.iter().enumerate().filter(|(_, line)| !line.trim().is_empty()).take(3);
    let (opening, (marks, language)) = first_lines.find_map(|(index, text)| Some((index, line::fence(text)?)))?;
    let closing = lines.iter().rposition(|line| line.trim_end() == marks).filter(|&closing| closing > opening)?;
    let is_markdown = matches!(language, "markdown" | "md")
        || language == "xml" && opening == 0
        || matches!(language, "" | "text") && opening == 0 && has_section(&lines[..closing]);
    (is_markdown && !has_section(&lines[..opening]) && !has_section(&lines[closing..])).then_some([opening, closing])
}

/// The lines that open and close a prompt to paste, where that has sections and is much of the note.
fn fenced_prompt(lines: &[&str]) -> Option<[usize; 2]> {
    let fences: Vec<_> = lines.iter().enumerate().filter_map(|(at, text)| Some((at, line::fence(text)?.1))).collect();
    fences.as_chunks().0.iter().find_map(|&[(opening, language), (closing, _)]| {
        let sections = lines[opening..closing].iter().filter(|line| line.starts_with("## ")).count();
        let is_prose = matches!(language, "" | "text" | "markdown" | "md");
        (is_prose && sections > 2 && (closing - opening) * 2 > lines.len()).then_some([opening, closing])
    })
}

#[derive(Default)]
struct Parser<'a> {
    blocks: Vec<Block>,
    /// The marks and the indent of the open fence, and the kind of its lines.
    fence: Option<(&'a str, usize, Kind)>,
    last_rule: Option<usize>,
}

impl<'a> Parser<'a> {
    fn take(&mut self, source: &'a str, number: usize) {
        let (indent, text) = line::unindent(source);
        if let Some((marks, indent, kind)) = self.fence {
            if line::fence(text).is_some_and(|(closing, language)| closing.starts_with(marks) && language.is_empty()) {
                self.fence = None;
            } else if !text.is_empty() {
                self.blocks.push(Block::new(kind, source.trim(), number, indent));
            }
            return;
        }
        let above = self.blocks.last_mut().filter(|last| last.last_line + 1 == number);
        match (line::classify(text), above) {
            (Line::Fence(marks, language), _) => {
                let is_shell = super::shell::is_language(language);
                self.fence = Some((marks, indent, Kind::Code { fence: number, is_shell }));
            }
            (Line::Rule(_), Some(above)) if text.contains('|') && above.text.contains('|') => {
                above.kind = Kind::HeaderRow
            }
            (Line::Rule(level), above) => {
                let is_framed = self.last_rule.replace(number).is_some_and(|rule| rule + 2 == number);
                // Markdown makes a heading of any text right above `---`, which its author seldom meant.
                let is_title =
                    |text: &str| is_framed || text.len() <= 60 && !text.contains(": ") && !text.ends_with(['.', '。']);
                let may_be_title = |it: &Block| matches!(it.kind, Kind::Paragraph | Kind::Heading(MAKESHIFT));
                if let Some(above) =
                    above.filter(|it| may_be_title(it) && it.line == it.last_line && is_title(&it.text))
                {
                    above.kind = Kind::Heading(level);
                }
            }
            (Line::Block(Kind::Paragraph, text), Some(above))
                if above.kind == Kind::HeaderRow || above.kind == Kind::Row =>
            {
                let kind = if text.contains('|') { Kind::Row } else { Kind::Paragraph };
                self.blocks.push(Block::new(kind, &text, number, indent));
            }
            (Line::Block(Kind::Paragraph, text), None) if indent == 0 && line::opens_an_entry(&text) => {
                self.blocks.push(Block::new(Kind::Heading(1), &text, number, indent));
            }
            (Line::Block(kind, text), above) => {
                let mut pieces = cut_at_labels(&text, kind);
                let first = pieces.next().unwrap_or_default();
                match above.filter(|above| kind == Kind::Paragraph && continues(above, first)) {
                    Some(above) => {
                        let is_unspaced = |c: char| is_cjk(c) && c < '\u{ac00}' || "，。、；：".contains(c);
                        let needs_space = !(above.text.ends_with(is_unspaced) && first.starts_with(is_unspaced));
                        above.text.extend([if needs_space { " " } else { "" }, first]);
                        above.last_line = number;
                    }
                    None => self.blocks.push(Block::new(kind, first, number, indent)),
                }
                let inner = indent + usize::from(kind != Kind::Paragraph);
                self.blocks.extend(pieces.map(|piece| Block::new(Kind::Paragraph, piece, number, inner)));
            }
            (Line::Blank, _) => {}
        }
    }
}

/// Whether `line` goes on with the block above. People put labels on lines of their own, where Markdown sees one
/// paragraph.
fn continues(above: &Block, line: &str) -> bool {
    let label = |text: &str| {
        let (label, value) = start_of(text, 60).split_once([':', '：'])?;
        let is_label = !label.contains('`')
            && !label.trim_start_matches(|c| !is_wordy(c)).contains(". ")
            && label.split(' ').count() <= 5
            && !value.starts_with(['/', ':']);
        is_label.then(|| !label.starts_with(char::is_lowercase))
    };
    let starts_anew = line.starts_with(|c| matches!(c, '\u{2300}'..='\u{2bff}' | '\u{1f300}'..))
        || line::checkbox(line).0.is_some()
        || label(line).is_some_and(|is_capital| is_capital || label(&above.text) == Some(false))
        || above.text.len() < 60 && is_lead_in(&above.text) && above.kind == Kind::Paragraph;
    (above.is_list_item() || above.kind == Kind::Paragraph) && !starts_anew
}

/// Cuts "Login works. Next: the cart" in two, so that a label always starts its block.
fn cut_at_labels(text: &str, kind: Kind) -> impl Iterator<Item = &str> {
    let starts_label = |rest: &str| {
        let rest = start_of(rest, 100).trim_start_matches(|c| !is_wordy(c) && !"`.。|·".contains(c));
        words::LEXICON.start_of(rest).is_some_and(|(length, tags)| {
            tags.has(words::FIRST | words::NEXT | words::REMAINING | words::STATUS)
                && rest[length..].trim_start_matches(['*', ' ']).starts_with([':', '：'])
        })
    };
    let is_prose = matches!(kind, Kind::Paragraph | Kind::Bullet | Kind::Numbered);
    let with_labels = &text[..text.rfind([':', '：']).unwrap_or(0)];
    let breaks = with_labels.match_indices(['.', '。', '|', '·']).map(|(at, mark)| at + mark.len());
    let ends = breaks.filter(move |&at| is_prose && !text[at..].starts_with(['*', '`']) && starts_label(&text[at..]));
    ends.chain([text.len()])
        .scan(0, |start, end| Some(text[std::mem::replace(start, end)..end].trim_matches([' ', '|', '·'])))
}
