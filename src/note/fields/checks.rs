//! How a note says its work can be verified.

use super::sections;
use crate::arrange::Arrange;
use crate::note::markdown::{Kind, is_lead_in};
use crate::note::outline::{Age, Node, Outline, Role, says_nothing};
use crate::note::shell::{self, is_command, without_prompt_and_comment};
use crate::note::{Check, Item};
use crate::text::words::note::{LEXICON, ROUTINE};
use crate::text::{self, tokens};

/// A check without a command can never be confirmed, so a test report in prose would swamp the other claims.
const MOST_WITHOUT_COMMAND: usize = 3;

/// The checks in the note's current verification sections.
pub fn find(outline: &Outline) -> Vec<Check> {
    let mut checks = Vec::new();
    let mut without_command = 0;
    for node in sections::statements(outline, Role::Verify).filter(|node| node.age != Age::Old) {
        let Some(section) = outline.section(node) else { continue };
        let item = sections::item(node);
        let check = match section.block.kind {
            // In front matter, a command needs no backticks.
            Kind::Open if is_command(&item.text) && !item.text.contains('`') => {
                Check { command: Some(item.text.clone()), text: item.text, line: item.line }
            }
            _ if section.block.text == "Verify" && node.block.kind == Kind::Bullet => from_own_item(item),
            _ => from_sentence(item),
        };
        let is_manual = check.command.is_none()
            && section.title.is_some_and(|title| title.own_words == 0)
            && !is_lead_in(&check.text)
            && !says_nothing(node.value());
        without_command += usize::from(is_manual);
        if check.command.is_some() || is_manual && without_command <= MOST_WITHOUT_COMMAND {
            checks.push(check);
        }
    }
    let fences = outline.nodes.chunk_by(|a, b| a.block.is_code() && a.block.kind == b.block.kind);
    let is_current =
        |first: &Node| first.block.is_code() && first.age != Age::Old && outline.role(first) == Some(Role::Verify);
    checks.extend(fences.filter(|fence| fence.first().is_some_and(is_current)).flat_map(in_code));
    checks.arrange_by_key(|check| check.line);
    checks
}

/// In our format an item that is one code span is a command, whatever program it names.
pub fn from_own_item(item: Item) -> Check {
    let code = item.text.trim_start_matches('`');
    let fence = &item.text[..item.text.len() - code.len()];
    match code.strip_suffix(fence).filter(|command| !command.contains(fence) && !command.trim().is_empty()) {
        Some(command) => Check { command: Some(command.trim().to_owned()), text: item.text, line: item.line },
        None => from_sentence(item),
    }
}

fn from_sentence(Item { text, line }: Item) -> Check {
    let command = tokens(&text).into_iter().find(|token| token.kind == text::Kind::Code && is_command(token.text));
    Check { command: command.map(|code| code.text.to_owned()), text, line }
}

/// Code blocks hold output and comments too, so a program that is not known needs a prompt or a plain shell fence.
fn in_code(fence: &[Node]) -> Vec<Check> {
    let lines = shell::whole_lines(fence.iter().map(|line| (line.block.line, line.block.text.as_str())));
    let has_prompt = |line: &Item| line.text.starts_with("$ ");
    // A quote that is left open goes on in the next lines.
    let is_whole = |line: &str| shlex::split(line).is_some();
    let is_plain_script = fence.iter().all(|line| matches!(line.block.kind, Kind::Code { is_shell: true, .. }))
        && !lines.iter().any(|line| has_prompt(line) || shell::is_compound(&line.text) || !is_whole(&line.text));
    let check = |line: &Item| {
        let command = without_prompt_and_comment(&line.text);
        let runs = is_command(command) || (is_plain_script || has_prompt(line)) && shell::may_be_command(command);
        let is_routine =
            !command.contains("&&") && LEXICON.start_of(command).is_some_and(|(_, tags)| tags.has(ROUTINE));
        let text = line.text.strip_prefix("$ ").unwrap_or(&line.text).to_owned();
        (runs && !is_routine && is_whole(command)).then(|| Check {
            command: Some(command.to_owned()),
            text,
            line: line.line,
        })
    };
    lines.iter().filter_map(check).collect()
}
