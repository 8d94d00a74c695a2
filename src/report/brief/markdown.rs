//! The brief as Markdown, for a pull request or a job summary.

use crate::commands::brief::Brief;
use crate::report::verdicts::reason;
use crate::report::{Voice, brief, lines, style};

pub fn text(voice: &Voice, brief: &Brief) -> String {
    let plain = style::strip(&brief::text(voice, brief));
    let mut rows = plain.lines();
    let mut text = vec![format!("### {}\n", inert(rows.next().unwrap_or_default()))];
    text.extend(rows.map(|row| {
        let (label, value) = row.trim_start().split_once([':', '：']).unwrap_or((row, ""));
        format!("- **{}**{}", inert(label), msg!(voice, brief::label, label = "")) + &inert(value.trim_start())
    }));
    if let Some(review) = brief.basis.review() {
        text.push(format!("\n{}\n|---|---|---|---|", msg!(voice, notes::markdown_columns)));
        text.extend(review.claims.iter().filter(|claim| claim.counted).map(|claim| {
            let line = claim.line.map(|line| line.to_string()).unwrap_or_default();
            let (statement, why) = (reason::statement(voice, review, claim), reason::why(voice, review, claim));
            format!(
                "| {} | {line} | {} | {} |",
                reason::verdict_name(claim),
                inert(&voice.clip(&statement, 160)),
                inert(&why)
            )
        }));
    }
    lines(text)
}

/// A note's words must not become a link, an image, HTML or a mention where they are posted. Code stays code.
fn inert(text: &str) -> String {
    let escaped = |part: &str| -> String {
        let escape = |it: char| "\\`*_[]<>|&~#$".contains(it).then_some('\\').into_iter().chain([it]);
        part.chars().flat_map(escape).collect()
    };
    let code = |part: &str| format!("<code>{}</code>", escaped(part));
    let word =
        |word: &str| if word.contains('@') && word != "@" || word.contains("://") { code(word) } else { escaped(word) };
    let prose = |part: &str| part.split(' ').map(word).collect::<Vec<_>>().join(" ");
    text.split('`').enumerate().map(|(at, part)| if at % 2 == 1 { code(part) } else { prose(part) }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_note_stays_text() {
        assert_eq!(inert("`a|b` <img> ![x](y) @team"), r"<code>a\|b</code> \<img\> !\[x\](y) <code>@team</code>");
    }
}
