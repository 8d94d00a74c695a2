//! The names in a note that could be its branch.

use super::{Lead, NEUTRAL, commit_in, is_trunk, of_place, on_a_remote};
use crate::note::fields::score::Candidate;
use crate::note::markdown::Kind;
use crate::note::outline::{Node, Outline, words};
use crate::text::words::note::*;
use crate::text::{self, Token, features, is_branch_name, is_commit_id, is_extension, is_wordy};

pub fn branches(outline: &Outline) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for node in &outline.nodes {
        let names_branch = node.has(BRANCH) || outline.parent(node).is_some_and(|it| it.is_titled(BRANCH | GIT));
        let may_be_labelled = names_branch || node.block.kind == Kind::Row || node.has(HEAD);
        let has_commit = || node.tokens.iter().any(|it| commit_in(it).is_some());
        if !(may_be_labelled || node.has(GIT | ON | TREE | PUSHED | STATUS) || has_commit()) {
            continue;
        }
        for (at, token) in node.tokens.iter().enumerate() {
            // An ordinary word is a name only right after a label or the word "branch".
            let follows = || words(&node.tokens[..at]).rfind(|it| !it.is(NEUTRAL | ON | HEDGE | COMMIT));
            let is_named_here =
                || may_be_labelled && (node.block.kind == Kind::Row || follows().is_none_or(|it| it.is(BRANCH | HEAD)));
            if token.kind == text::Kind::Word && !is_trunk(token.text) && !is_named_here() {
                continue;
            }
            let Some(written) = branch_at(node, token) else { continue };
            let name = on_a_remote(written).unwrap_or(written);
            let lead = Lead::of(outline, node, at);
            let after = || {
                node.tokens[at..]
                    .iter()
                    .filter(|it| it.span.start >= token.span.start + written.len() && !it.is_mark("*"))
            };
            let is_quoted = token.kind == text::Kind::Code;
            let is_trunk = is_trunk(name);
            let is_plain = !is_quoted && !is_trunk && !name.contains('/');
            let before_branch = !is_plain && after().next().is_some_and(|word| word.is(BRANCH));
            let nearby = &node.tokens[at.saturating_sub(5)..node.tokens.len().min(at + 7)];
            let beside_commit = nearby.iter().any(|it| commit_in(it).is_some() || it.is(HEAD));
            let has_usual_prefix =
                name.split_once('/').is_some_and(|(prefix, _)| LEXICON.whole(prefix).has(BRANCH_PREFIX));
            let is_called_branch =
                !is_plain && after().find(|it| !it.is(NEUTRAL)).is_some_and(|it| it.is(CURRENT_BRANCH | WORK_ON));
            let is_named = lead.nearest.has(BRANCH) || lead.is_inherited && lead.all.has(BRANCH);
            let is_the_repositorys = is_trunk && node.tokens[..at].iter().any(|it| it.is(GIT));
            if !(is_named
                || is_the_repositorys
                || !is_plain
                    && (before_branch
                        || is_called_branch
                        || beside_commit
                        || lead.nearest.has(ON | GIT | PUSHED | STATUS))
                || has_usual_prefix && node.has(BRANCH)
                || lead.nearest.has(HEAD) && node.block.text.contains("HEAD ->"))
            {
                continue;
            }
            let words_follow = !is_quoted
                && after().next().is_some_and(|it| {
                    it.kind == text::Kind::Word && !it.is(NEUTRAL | HEAD | COMMIT | BRANCH) || it.is_mark(":：")
                });
            let features = features! {
                "after_branch" => is_named,
                "after_current_branch" => is_named && lead.all.has(CURRENT_BRANCH),
                "after_on" => lead.nearest.has(ON),
                "head_points_to" => lead.nearest.has(HEAD) && node.block.text.contains("HEAD ->"),
                "beside_the_head" => node.is_titled(HEAD) && has_usual_prefix && !words_follow,
                "decorates_commit" => !is_plain && !words_follow
                    && matches!(&node.tokens[..at], [.., id, bracket] if bracket.is_mark("(") && commit_in(id).is_some()),
                "named_first" => is_quoted && at == 0 && (before_branch || is_called_branch),
                "merged_away" => lead.all.has(BRANCH) && lead.nearest.has(PUSHED),
                "before_branch" => before_branch,
                "called_the_branch" => is_called_branch,
                "opens_branch_line" => node.is_titled(BRANCH) && words(&node.tokens[..at]).count() <= 1,
                "head_line" => node.is_titled(HEAD),
                "on_a_remote" => name != written,
                "quoted" => is_quoted,
                "trunk" => is_trunk,
                "usual_prefix" => has_usual_prefix,
                "could_be_anything" => !(is_named || before_branch || beside_commit || is_trunk || has_usual_prefix),
                "right_before_commit" => after().find(|it| it.kind != text::Kind::Punct && !it.is(NEUTRAL))
                    .is_some_and(|it| commit_in(it).is_some()),
                "identifier" => name.contains(|c: char| c.is_ascii_uppercase() || "._=".contains(c)),
                "status_line" => node.is_titled(STATUS | TREE),
                "all_on_trunk" => is_trunk && node.has(PUSHED | CLEAN),
                "plain_word" => is_plain,
                "plain_in_prose" => is_plain && !lead.is_label && !lead.all.has(CURRENT_BRANCH),
                "words_follow" => words_follow,
                "word_of_a_sentence" => is_plain && words_follow && !lead.is_label,
                "trunk_of_repository" => is_the_repositorys,
                "exact_label" => lead.is_label && node.is_titled(BRANCH) && words(&node.tokens).count() <= 4,
                "after_work_on" => lead.nearest.has(WORK_ON),
            };
            let is_first = !candidates.iter().take(50).any(|it| it.features.contains(&"after_branch"));
            let all = features.chain(of_place(outline, node, &lead, is_first));
            candidates.push(Candidate { value: name.to_owned(), ..Candidate::new(outline, node, all) });
        }
    }
    candidates
}

/// The branch name that `token` could start.
fn branch_at<'a>(node: &Node<'a>, token: &Token<'a>) -> Option<&'a str> {
    let (before, rest) = node.block.text.split_at(token.span.start);
    let name = match token.kind {
        text::Kind::Punct | text::Kind::Link | text::Kind::Hex | text::Kind::Number => return None,
        text::Kind::Code if token.text.contains(" @") || token.text.contains(" (") => {
            token.text.split([' ', '@']).next()?
        }
        text::Kind::Code => token.text.split('@').next()?,
        _ if before.ends_with(|c: char| c.is_ascii_alphanumeric() || "-/".contains(c)) => return None,
        _ => {
            let run = text::start_of(rest, 256).split(|c| !is_wordy(c) && !"/._-+#".contains(c)).next()?;
            let is_spaced = !before.ends_with(text::is_cjk) && run.contains('/');
            if is_spaced { run } else { run.split(text::is_cjk).next()? }.trim_end_matches('.')
        }
    };
    let name = name.strip_prefix("refs/heads/").unwrap_or(name);
    let is_file = name.rsplit_once('.').is_some_and(|(_, extension)| is_extension(extension));
    let is_word = token.kind != text::Kind::Code
        && LEXICON.whole(name).has(NO_NAME | NOTHING | BRANCH | HEAD | COMMIT | LINK | ON);
    let is_other = is_file || is_word || is_commit_id(name) || name.contains(['<', '{', '(', '$']);
    (is_branch_name(name) && !is_other).then_some(name)
}
