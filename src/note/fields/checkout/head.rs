//! The commit ids in a note, any of which could be its head.

use super::{Lead, commit_in, is_trunk, of_place, on_a_remote};
use crate::note::fields::score::Candidate;
use crate::note::markdown::{Kind, is_lead_in};
use crate::note::outline::{Outline, words};
use crate::text::words::note::*;
use crate::text::{Token, features};

pub fn heads(outline: &Outline) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for node in &outline.nodes {
        let ids: Vec<_> =
            node.tokens.iter().enumerate().filter_map(|(at, token)| Some((at, commit_in(token)?))).collect();
        for (position, &(at, id)) in ids.iter().enumerate() {
            let lead = Lead::of(outline, node, at);
            let (before, after) = node.tokens.split_at(at);
            let is_branch = |token: &Token| is_trunk(token.text) || token.is(BRANCH);
            let above = outline
                .parent(node)
                .filter(|_| candidates.last().is_none_or(|last| outline.nodes[last.node].parent != node.parent));
            let line_above =
                outline.nodes[..node.index].last().filter(|it| node.block.is_code() && is_lead_in(&it.block.text));
            let tops_a_log =
                above.into_iter().chain(line_above).any(|it| it.has(HEAD) || it.has(COMMIT) && it.has(LATEST));
            let features = features! {
                "after_head" => lead.all.has(HEAD),
                "right_after_head" => lead.nearest.has(HEAD),
                "after_commit" => lead.all.has(COMMIT),
                "after_branch" => words(before).rev().take(4).any(is_branch),
                "before_head" => words(after).take(3).any(|word| word.is(HEAD)),
                "head_line" => node.is_titled(HEAD),
                "branch_line" => node.is_titled(BRANCH),
                "below_branch" => outline.nodes[..node.index].iter().rev().take(2).any(|it| it.is_titled(BRANCH)),
                "tops_a_log" => tops_a_log,
                "opens_line" => words(before).count() <= 1,
                "later_in_line" => position > 0,
                "among_others" => ids.len() > 2,
                "below_another" => candidates.last()
                    .is_some_and(|last| last.node + 1 == node.index && last.features.contains(&"opens_line")),
                "digest_length" => id.len() == 64,
                "tells_the_tree" => node.has(TREE | CLEAN) && ids.len() == 1,
                "tells_a_push" => node.has(PUSHED) || words(before).rev().take(3).any(|it| on_a_remote(it.text).is_some()),
                "after_trunk" => words(before).rev().take(3).any(|it| is_trunk(it.text)),
                "is_at" => words(before).rev().find(|it| !it.is(LINK | COPULA))
                    .is_some_and(|it| is_trunk(on_a_remote(it.text).unwrap_or(it.text)) || it.is(TREE | CLEAN)),
                "in_row" => node.block.kind == Kind::Row,
                "in_heading" => node.block.is_heading(),
                "only_digits" => id.bytes().all(|byte| byte.is_ascii_digit()),
            };
            let all = features.chain(of_place(outline, node, &lead, candidates.is_empty()));
            candidates.push(Candidate { value: id.to_owned(), ..Candidate::new(outline, node, all) });
        }
    }
    let is_sole = candidates.windows(2).all(|pair| pair[0].value == pair[1].value);
    candidates.iter_mut().for_each(|candidate| candidate.features.extend(is_sole.then_some("only_id")));
    candidates
}
