//! The branch, the head and the uncommitted work that a note states.

use once_cell::sync::Lazy;

use super::score::{Candidate, sure};
use crate::note::Note;
use crate::note::markdown::{Kind, is_lead_in};
use crate::note::outline::{Age, Node, Outline, Role, date_in, words};
use crate::text::words::note::*;
use crate::text::{self, Tags, Token, features, is_branch_name, is_commit_id, is_extension, is_wordy, trunk_names};

/// Words that neither name a value nor keep a label from naming it: "is", "at", "current".
const NEUTRAL: Tags = LINK.or(VALUE);

pub fn fill(note: &mut Note, outline: &Outline) {
    let stated = |field, candidates: Vec<Candidate>| sure(field, &candidates).map(|best| best.value.clone());
    note.branch = note.branch.take().or_else(|| stated("branch", branches(outline)));
    note.head = note.head.take().or_else(|| stated("head", heads(outline)));
    let mut current = outline.nodes.iter().filter(|node| node.age != Age::Old);
    note.dirty = note.dirty.or_else(|| current.find_map(|node| dirty(outline, node)));
}

/// What stands before a value and says what it is.
#[derive(Default)]
struct Lead {
    /// Of the nearest word that is not neutral.
    nearest: Tags,
    all: Tags,
    unknown_words: usize,
    /// A colon or the edge of a cell follows it.
    is_label: bool,
    /// The value has no words before it, so these are those of its column or of the title above.
    is_inherited: bool,
}

impl Lead {
    fn of(outline: &Outline, node: &Node, at: usize) -> Lead {
        let before = &node.tokens[..at];
        let marks = before.iter().rev().take_while(|token| token.kind == text::Kind::Punct).count();
        let (before, marks) = before.split_at(at - marks);
        let is_label = marks.iter().any(|mark| mark.is_mark(":：=|—"));
        let clause = before.rsplit(|token| token.is_mark("|,;·.(，；。、（{—")).next().unwrap_or_default();
        let is_cut_off = marks.iter().any(|mark| mark.is_mark(",;·.，；。、"));
        let own = Lead { is_label, ..Lead::read(if is_cut_off { &[] } else { clause }) };
        if let Some(column) = column(outline, node, at).filter(|column| column.all.has(BRANCH | HEAD | COMMIT)) {
            return Lead { is_label: true, is_inherited: true, ..column };
        }
        let is_bare = words(before).all(|word| word.is(NEUTRAL | ON | COMMIT | HEDGE));
        let parent = outline.parent(node).filter(|parent| {
            is_bare
                && node.index - parent.index <= 3
                && (words(before).next().is_some() || node.index - parent.index <= 2)
        });
        match parent.and_then(|parent| Some(Lead::read(&parent.tokens[..parent.title?.value]))) {
            Some(above) if above.all.has(BRANCH | HEAD | COMMIT | GIT) => {
                Lead { is_label: true, is_inherited: true, ..above }
            }
            _ => own,
        }
    }

    fn read(tokens: &[Token]) -> Lead {
        let mut lead = Lead::default();
        for (distance, word) in
            words(tokens).rev().filter(|word| !word.is(NEUTRAL) || word.is(COMMIT)).take(4).enumerate()
        {
            let tags = if on_a_remote(word.text).is_some() { ELSEWHERE } else { word.tags };
            lead.nearest = if distance == 0 { tags } else { lead.nearest };
            lead.all |= tags;
            lead.unknown_words += usize::from(!tags.has(BRANCH | HEAD | COMMIT | GIT | ON | PUSHED | FILLER));
        }
        lead
    }
}

/// The header of the column that token `at` of a row stands in.
fn column(outline: &Outline, row: &Node, at: usize) -> Option<Lead> {
    let header = outline.nodes[..row.index].iter().rev().take(2).find(|node| node.block.kind != Kind::Row)?;
    let cells_before = row.tokens[..at].iter().filter(|token| token.is_mark("|")).count();
    let cell = header.tokens.split(|token| token.is_mark("|")).nth(cells_before)?;
    (row.block.kind == Kind::Row && header.block.kind == Kind::HeaderRow).then(|| Lead::read(cell))
}

/// The features that branches and heads share.
fn of_place(outline: &Outline, node: &Node, lead: &Lead, is_first: bool) -> impl Iterator<Item = &'static str> + use<> {
    let under = |lists| {
        outline
            .ancestors(node)
            .take(3)
            .any(|outer| outer.has(lists) && date_in(&outer.tokens).is_none() && !outline.is_note_title(outer))
    };
    let role = outline.role(node);
    features! {
        "label" => lead.is_label,
        "label_above" => lead.is_inherited,
        "only_known_words" => lead.unknown_words == 0 && !lead.all.is_empty(),
        "elsewhere" => lead.all.has(ELSEWHERE | SETTING),
        "git_line" => lead.all.has(GIT) || node.is_titled(GIT | TREE),
        "under_git" => under(GIT | TREE | BRANCH),
        "under_settings" => under(SETTING),
        "in_status" => role == Some(Role::Status),
        "in_done" => role == Some(Role::Done),
        "in_steps" => role == Some(Role::Steps),
        "under_item" => outline.parent(node).is_some_and(|parent| parent.block.is_list_item()),
        "under_base" => outline.parent(node)
            .is_some_and(|it| it.is_titled(ELSEWHERE) && words(it.label()).count() == 1),
        "of_a_finished_item" => role == Some(Role::Done) && outline.parent(node)
            .is_some_and(|it| it.block.is_list_item()),
        "remote_line" => words(node.value()).take(1).any(|it| on_a_remote(it.text).is_some()) && node.is_titled(HEAD),
        "in_code" => node.block.is_code(),
        "past" => words(&node.tokens).take(2).any(|word| word.is(PAST)),
        "long_line" => node.tokens.len() > 40,
        "first" => is_first,
    }
}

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
            if !(is_named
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
                "after_head" => lead.nearest.has(HEAD),
                "head_points_to" => lead.nearest.has(HEAD) && node.block.text.contains("HEAD ->"),
                "beside_the_head" => node.is_titled(HEAD) && has_usual_prefix && !words_follow,
                "named_first" => is_quoted && at == 0 && (before_branch || is_called_branch),
                "merged_away" => lead.all.has(BRANCH) && lead.nearest.has(PUSHED),
                "before_branch" => before_branch,
                "called_the_branch" => is_called_branch,
                "opens_branch_line" => node.is_titled(BRANCH) && words(&node.tokens[..at]).count() <= 1,
                "beside_commit" => beside_commit,
                "head_line" => node.is_titled(HEAD),
                "opens_line" => words(&node.tokens[..at]).count() <= 2,
                "on_a_remote" => name != written,
                "quoted" => is_quoted,
                "trunk" => is_trunk,
                "slash" => name.contains('/'),
                "usual_prefix" => has_usual_prefix,
                "could_be_anything" => !(is_named || before_branch || beside_commit || is_trunk || has_usual_prefix),
                "pushed_to_trunk" => is_trunk && lead.nearest.has(PUSHED),
                "right_before_commit" => after().find(|it| it.kind != text::Kind::Punct && !it.is(NEUTRAL))
                    .is_some_and(|it| commit_in(it).is_some()),
                "identifier" => name.contains(|c: char| c.is_ascii_uppercase() || "._=".contains(c)),
                "after_pushed" => lead.nearest.has(PUSHED),
                "status_line" => node.is_titled(STATUS | TREE),
                "all_on_trunk" => is_trunk && node.has(PUSHED | CLEAN),
                "plain_word" => is_plain,
                "plain_in_prose" => is_plain && !lead.is_label && !lead.all.has(CURRENT_BRANCH),
                "words_follow" => words_follow,
                "word_of_a_sentence" => is_plain && words_follow && !lead.is_label,
                "after_work_on" => lead.nearest.has(WORK_ON),
            };
            let is_first = !candidates.iter().take(50).any(|it| it.features.contains(&"after_branch"));
            let all = features.chain(of_place(outline, node, &lead, is_first));
            candidates.push(Candidate { value: name.to_owned(), ..Candidate::new(outline, node, all) });
        }
    }
    candidates
}

fn is_trunk(name: &str) -> bool {
    static TRUNKS: Lazy<Vec<&str>> = Lazy::new(|| trunk_names().collect());
    TRUNKS.contains(&name)
}

/// The branch in `name`, if that is a remote's. A note may have been written in a clone with other remotes than ours, so
/// this goes by wording.
fn on_a_remote(name: &str) -> Option<&str> {
    name.split_once('/').filter(|(remote, _)| LEXICON.whole(remote).has(REMOTE)).map(|(_, branch)| branch)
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

/// The commit id in `token`. In backticks, its subject may follow it or its branch come first.
fn commit_in<'a>(token: &Token<'a>) -> Option<&'a str> {
    let is_id = |word: &&str| {
        is_commit_id(word)
            && word.contains(|c: char| c.is_ascii_digit())
            && (word.len() <= 16 || matches!(word.len(), 40 | 64))
    };
    match token.kind {
        text::Kind::Hex => Some(token.text).filter(is_id),
        text::Kind::Code | text::Kind::Name => {
            token.text.split([' ', '@', ':']).filter(|word| !word.is_empty()).take(2).find(is_id)
        }
        _ => None,
    }
}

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
                "after_latest" => lead.all.has(LATEST),
                "after_branch" => words(before).rev().take(4).any(is_branch),
                "after_name_at" => matches!(before, [.., name, link]
                    if name.kind == text::Kind::Code && (link.is(LINK) || link.is_mark("@"))),
                "before_head" => words(after).take(3).any(|word| word.is(HEAD)),
                "head_line" => node.is_titled(HEAD),
                "branch_line" => node.is_titled(BRANCH),
                "below_branch" => outline.nodes[..node.index].iter().rev().take(2).any(|it| it.is_titled(BRANCH)),
                "tops_a_log" => tops_a_log,
                "labelled_head" => node.is_titled(HEAD) && lead.nearest.has(HEAD) && lead.is_label,
                "opens_line" => words(before).count() <= 1,
                "later_in_line" => position > 0,
                "among_others" => ids.len() > 2,
                "below_another" => candidates.last()
                    .is_some_and(|last| last.node + 1 == node.index && last.features.contains(&"opens_line")),
                "only_digits" => id.bytes().all(|byte| byte.is_ascii_digit()),
            };
            let all = features.chain(of_place(outline, node, &lead, candidates.is_empty()));
            candidates.push(Candidate { value: id.to_owned(), ..Candidate::new(outline, node, all) });
        }
    }
    candidates
}

/// What a label such as "Uncommitted changes" or "Working tree" says, beside it or below it.
fn dirty(outline: &Outline, node: &Node) -> Option<bool> {
    let is_git_status =
        node.is_titled(STATUS) && outline.parent(node).is_some_and(|parent| parent.is_titled(GIT | TREE));
    let is_question = node.is_titled(DIRTY) && node.title.is_some_and(|title| title.own_words <= 2);
    if !(is_question || is_git_status || node.is_titled(TREE)) {
        return None;
    }
    let below = outline.descendants(node).first().filter(|below| is_question || below.title.is_none());
    let answer = Some(node.value()).filter(|value| words(value).next().is_some()).or(below.map(|it| &it.tokens[..]))?;
    let first = words(answer).next()?;
    if first.is(NO | NOTHING | CLEAN) {
        return (is_question || first.is(CLEAN) || words(answer).any(|word| word.is(CHANGED))).then_some(false);
    }
    let verdict = words(answer).take(6).find(|word| word.is(CLEAN | CHANGED)).map(|word| word.is(CHANGED));
    verdict.or((is_question && (first.is(YES) || first.kind != text::Kind::Word)).then_some(true))
}
