//! Answers for mentions. Each kind is looked up in one go, and each name once.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use bstr::BString;
use once_cell::unsync::OnceCell;

use super::name::{Detail, Finding, Kind, Name, State};
use super::paths::{Paths, may_mean};
use super::refs::{self, Refs};
use super::symbols::{self, Symbol};
use super::{Scene, commits, past, scripts};
use crate::error::Result;
use crate::note::{self, Citation, Item, Manifest, Mention, Verb};
use crate::text::code::Role;

pub struct Inquiry<'a> {
    scene: &'a Scene<'a>,
    paths: Paths<'a>,
    refs: Refs,
    /// What the note's decisions name.
    decided: OnceCell<Vec<Mention>>,
    found: RefCell<HashMap<Citation, Rc<Finding>>>,
}

impl<'a> Inquiry<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Inquiry<'a> {
        Inquiry {
            scene,
            paths: Paths::new(scene),
            refs: Refs::default(),
            decided: OnceCell::new(),
            found: RefCell::default(),
        }
    }

    /// Every name of the note, at each line that has it. Asked first, it lets all later questions share one search.
    /// A hook speaks only of claims and steps, and so looks no further.
    pub fn of_note(&self) -> Result<Vec<Name>> {
        let (source, note) = (self.scene.source, &self.scene.source.note);
        let (claimed, planned) = (mentions_in(&note.done), mentions_in(&note.next));
        let all = match self.scene.is_hook() {
            true => claimed.iter().chain(&planned).cloned().collect(),
            false => note::all_mentions(&source.text, note),
        };
        self.look_up(all.iter().chain(&claimed).chain(&planned))?;
        let objects = claimed.iter().filter(|mention| mention.verb != Verb::None).map(|mention| &mention.citation);
        let absent: Vec<&Citation> = objects.filter(|citation| self.is_absent(citation)).collect();
        self.keep(or_unknown(past::recall(self.scene, &absent), Vec::new())?);
        Ok(self.names(all))
    }

    /// The names in any piece of text, in order: each with its state now, and whether it was there at the note's time.
    pub fn within(&self, item: &Item) -> Result<Vec<Name>> {
        let mentions = note::mentions(&item.text, item.line);
        self.look_up(mentions.iter())?;
        Ok(self.names(mentions))
    }

    /// Whether the note's decisions speak of `name` or of its file, so that its absence may be on purpose.
    pub fn is_declared(&self, name: &Name) -> bool {
        let note = &self.scene.source.note;
        let decided = self.decided.get_or_init(|| mentions_in(note.decisions.iter().chain(&note.do_not_redo)));
        name.detail != Detail::NotInCheckout && decided.iter().any(|mention| speaks_of(mention, name))
    }

    /// Leaves out what only might have been a name, and turned out to be none here.
    fn names(&self, mentions: Vec<Mention>) -> Vec<Name> {
        let (found, mut seen) = (self.found.borrow(), HashSet::new());
        let name = |mention: Mention| {
            let finding = found.get(&mention.citation)?.clone();
            let is_known = !matches!(finding.state, State::Absent | State::Unknown)
                || matches!(finding.detail, Detail::Stashed | Detail::Ambiguous | Detail::OnceThere);
            // A plain word is in every project's code; it is this project's name only if it is defined here.
            let is_plain = finding.kind == Kind::Symbol && finding.role < Role::Definition;
            let is_claimed = mention.verb == Verb::Makes && finding.kind == Kind::Symbol && !finding.state.is_there();
            (mention.citation.is_certain() || is_known && !is_plain || is_claimed).then_some(Name { mention, finding })
        };
        let names = mentions.into_iter().filter_map(name);
        names
            .filter(|name| seen.insert((name.mention.citation.clone(), name.mention.line, name.mention.verb)))
            .collect()
    }

    fn look_up<'m>(&self, mentions: impl Iterator<Item = &'m Mention>) -> Result<()> {
        let (mut batch, mut asked) = (Batch::default(), HashSet::new());
        for citation in mentions.map(|mention| &mention.citation) {
            if !self.found.borrow().contains_key(citation) && asked.insert(citation) {
                let answer = self.answer_or_queue(citation, &mut batch);
                let answer = or_unknown(answer, Some(Finding::unknown(Kind::Path, Detail::NoHistory)))?;
                self.keep(answer.map(|finding| (citation, finding)));
            }
        }
        let scene = self.scene;
        self.settle(Kind::Symbol, batch.symbols, |symbols| symbols::find(scene, symbols))?;
        self.settle(Kind::Commit, batch.commits, |cited| commits::commits(scene, cited))?;
        self.settle(Kind::PullRequest, batch.pull_requests, |numbers| commits::pull_requests(scene, numbers))?;
        for (manifest, queue) in batch.scripts {
            self.settle(Kind::Script, queue, |names| scripts::find(scene, manifest, names))?;
        }
        self.excuse_the_ignored(asked)
    }

    fn answer_or_queue<'m>(&self, citation: &'m Citation, batch: &mut Batch<'m>) -> Result<Option<Finding>> {
        let scene = self.scene;
        match citation {
            Citation::Path { path, certain } => {
                let finding = self.paths.find(path)?;
                // A name such as `kim/login` reads like a path.
                let may_be_branch =
                    finding.state == State::Absent && !certain && !scene.is_hook() || scene.knew_branch(path);
                let branch = may_be_branch.then(|| self.refs.branch(scene, path)).transpose()?;
                return Ok(branch.filter(|it| matches!(it.state, State::Present | State::Gone)).or(Some(finding)));
            }
            Citation::Branch { name } if scene.resolver.is_on_disk(name.as_bytes()) && name.contains('/') => {
                return self.paths.find(name).map(Some);
            }
            Citation::Branch { name } => return self.refs.branch(scene, name).map(Some),
            Citation::Tag { name, .. } => return refs::tag(scene, name).map(Some),
            Citation::Symbol { name, called: false, .. } if scene.names_a_file(name)? => {
                return self.paths.find(name).map(Some);
            }
            Citation::Symbol { name, .. } => batch.symbols.push((citation, Symbol { name, within: Vec::new() })),
            Citation::Test { path, name } => match self.paths.find(path)? {
                file if !file.state.is_there() => return Ok(Some(Finding { kind: Kind::Symbol, ..file })),
                file => batch
                    .symbols
                    .push((citation, Symbol { name, within: file.places.into_iter().chain(file.path).collect() })),
            },
            Citation::Commit { hex, .. } => batch.commits.push((citation, hex)),
            Citation::PullRequest { number, .. } => batch.pull_requests.push((citation, *number)),
            Citation::Script { manifest, name, .. } => {
                batch.scripts.entry(*manifest).or_default().push((citation, name))
            }
        }
        Ok(None)
    }

    fn settle<T>(&self, kind: Kind, queue: Queue<T>, find: impl FnOnce(&[T]) -> Result<Vec<Finding>>) -> Result<()> {
        if queue.is_empty() {
            return Ok(());
        }
        let (citations, questions): (Vec<_>, Vec<_>) = queue.into_iter().unzip();
        let findings = or_unknown(find(&questions), vec![Finding::unknown(kind, Detail::NoHistory); citations.len()])?;
        self.keep(citations.into_iter().zip(findings));
        Ok(())
    }

    /// Calls absent only what was looked for everywhere, at both times.
    fn keep<'m>(&self, findings: impl IntoIterator<Item = (&'m Citation, Finding)>) {
        for (citation, finding) in findings {
            let is_in_files = matches!(finding.kind, Kind::Path | Kind::Symbol | Kind::Script);
            let finding = match finding.state {
                State::Absent if is_in_files && self.scene.is_hook() => {
                    Finding::unknown(finding.kind, Detail::OverBudget)
                }
                State::Absent if is_in_files && !self.scene.knows_then() => {
                    Finding::unknown(finding.kind, Detail::NoHistory)
                }
                State::Absent if is_in_files && finding.detail == Detail::None && self.scene.has_unpinned_work() => {
                    Finding::unknown(finding.kind, Detail::Unpinned)
                }
                _ => finding,
            };
            self.found.borrow_mut().insert(citation.clone(), finding.into());
        }
    }

    fn is_absent(&self, citation: &Citation) -> bool {
        self.found.borrow().get(citation).is_some_and(|it| it.state == State::Absent && it.detail == Detail::None)
    }

    /// An ignored file that is missing may well be there for the note's writer.
    fn excuse_the_ignored(&self, asked: HashSet<&Citation>) -> Result<()> {
        let spelling = |citation: &Citation| match citation {
            Citation::Path { path, certain: true } if self.is_absent(citation) => self.scene.resolver.spelled(path),
            _ => None,
        };
        let missing: Vec<(&Citation, BString)> = asked.into_iter().filter_map(|it| Some((it, spelling(it)?))).collect();
        let Some(repo) = self.scene.repo().filter(|_| !missing.is_empty()) else { return Ok(()) };
        // A rule for a folder matches only a name that ends in a slash, or one below it.
        let as_folder = |path: &BString| BString::from([path.as_slice(), b"/"].concat());
        let paths: Vec<BString> = missing.iter().flat_map(|(_, path)| [path.clone(), as_folder(path)]).collect();
        let ignored = repo.ignored(&paths)?;
        let excused = missing.iter().filter(|(_, path)| ignored.contains(path) || ignored.contains(&as_folder(path)));
        self.keep(excused.map(|(citation, _)| (*citation, Finding::unknown(Kind::Path, Detail::Ignored))));
        Ok(())
    }
}

fn mentions_in<'i>(items: impl IntoIterator<Item = &'i Item>) -> Vec<Mention> {
    items.into_iter().flat_map(|item| note::mentions(&item.text, item.line)).collect()
}

/// That a folder is mentioned says nothing of its files, nor a file of its symbols, unless it is said to go.
fn speaks_of(mention: &Mention, name: &Name) -> bool {
    match (&mention.citation, &name.mention.citation, &name.path) {
        (Citation::Symbol { name: cited, .. }, ..) => *cited == name.text(),
        (Citation::Path { path: cited, .. } | Citation::Test { path: cited, .. }, _, Some(path)) => {
            let is_itself = name.kind == Kind::Path && path.ends_with(cited.as_bytes())
                || mention.citation == name.mention.citation;
            may_mean(cited.as_bytes(), path) && (is_itself || mention.verb.takes_away())
        }
        (cited, own, _) => cited == own,
    }
}

type Queue<'m, T> = Vec<(&'m Citation, T)>;

#[derive(Default)]
struct Batch<'m> {
    symbols: Queue<'m, Symbol<'m>>,
    commits: Queue<'m, &'m str>,
    pull_requests: Queue<'m, u32>,
    scripts: HashMap<Manifest, Queue<'m, &'m str>>,
}

/// What a shallow or partial clone lacks cannot be told, which is no failure.
fn or_unknown<T>(result: Result<T>, unknown: T) -> Result<T> {
    match result {
        Err(error) if error.is_missing_object() => Ok(unknown),
        other => other,
    }
}
