//! What a new note takes over from its branch's last one. Whatever it does not take is named.

use std::collections::HashSet;

use bstr::ByteSlice;

use super::passage::{self, Passage, passages, with_section};
use super::{Manuscript, Notice};
use crate::note::{self, Carried, Draft, Field, Item, Note};
use crate::text::{self, encoding};
use crate::workspace::files::Readers;
use crate::workspace::locate::{self, Source};
use crate::workspace::project::Project;
use crate::workspace::store::{Remark, Store};

/// These stand until somebody says otherwise. Blockers describe one moment, so they are only named.
const CARRIED: [Field; 4] = [Field::Gate, Field::Decisions, Field::DoNotRedo, Field::Questions];

/// The last note of this branch.
pub struct Previous {
    /// With LF line endings, and without secrets.
    pub text: String,
    pub note: Note,
    pub readers: Readers,
    /// A gate that was guessed from another layout, or stands in a dismissed note, must not hold up every later one.
    has_firm_gate: bool,
}

impl Previous {
    pub fn find(project: &Project, notices: &mut Vec<Notice>) -> Option<Previous> {
        let store = project.repo.as_ref().map(Store::of);
        let here = locate::latest(project).unwrap_or_else(|_| {
            notices.push(Notice::Unreadable);
            None
        });
        let kept = || {
            let kept = store.as_ref().zip(project.branch()).map(|(store, branch)| store.offered(branch));
            kept.transpose()?.flatten().map(|kept| Source::of_kept(project, kept)).transpose()
        };
        let source = match here {
            Some(here) if is_of_this_branch(project, &here) => {
                locate::overtaking(project, &here).map(|newer| newer.or(Some(here)))
            }
            // A note that was written on a detached HEAD serves only a branch that has none of its own.
            Some(here) => kept().map(|kept| match kept {
                None if here.branch().is_none() => Some(here),
                kept => {
                    notices.extend(passed_over(&here, kept.as_ref()));
                    kept
                }
            }),
            None => kept(),
        };
        let previous = source.map(|source| source.map(|source| Previous::of(project, store.as_ref(), &source)));
        if matches!(previous, Err(_) | Ok(Some(None))) {
            notices.push(Notice::Unreadable);
        }
        previous.ok()??
    }

    fn of(project: &Project, store: Option<&Store>, source: &Source) -> Option<Previous> {
        // The source's own text also masks mere guesses, which must not be lost.
        let bytes = project.without_secrets(&source.bytes);
        let text = text::with_line_feeds(&encoding::decode_strict(&bytes)?).into_owned();
        let note = note::read(&text).ok()?;
        let is_dismissed = store.is_some_and(|store| store.has(Remark::Dismissed, &source.digest));
        Some(Previous {
            readers: Readers::of(&project.root.join(source.path.to_path_lossy())),
            has_firm_gate: note.format.is_some() && !is_dismissed,
            text,
            note,
        })
    }

    /// The manuscript's text, with the sections that it leaves unsaid.
    pub fn carry_into(&self, manuscript: &Manuscript, notices: &mut Vec<Notice>) -> String {
        let (mut body, passages) = (manuscript.text.clone(), passages(&self.text));
        for field in CARRIED.into_iter().filter(|&field| !settles(manuscript, field)) {
            let items = field.items(&self.note);
            if field == Field::Gate && !self.has_firm_gate {
                continue;
            }
            let (whole, loose) = self.as_written(field, &passages, &items);
            let written = [whole.trim_end(), &one_line_each(field, &loose)].join("\n\n");
            if written.trim().is_empty() {
                continue;
            }
            let extended = extend(&body, field, &written, &items);
            let lost_code = match extended {
                Some(_) => !loose.is_empty() && passage::has_code_block(&self.text),
                None => passage::has_code_block(&written),
            };
            notices.extend(lost_code.then_some(Notice::Flattened(field)));
            let Some(extended) = extended.or_else(|| extend(&body, field, &one_line_each(field, &items), &items))
            else {
                continue;
            };
            body = extended;
            notices
                .extend(items.first().filter(|_| field == Field::Gate).map(|it| Notice::GateStands(it.text.clone())));
        }
        body
    }

    /// The text under the field's headings, and those of its items that stand elsewhere.
    fn as_written(&self, field: Field, passages: &[Passage], items: &[Item]) -> (String, Vec<Item>) {
        let (mut text, mut loose, mut end) = (String::new(), items.to_vec(), 0);
        for passage in passages {
            let content = &self.text[passage.content.clone()];
            let is_inside = |item: &Item| passage.lines.contains(&item.line);
            if passage.start >= end
                && passage.holds(field)
                && (loose.iter().any(is_inside) || passage::has_code_block(content))
            {
                text.extend([content.trim_start_matches('\n').trim_end(), "\n\n"]);
                loose.retain(|item| !is_inside(item));
                end = passage.content.end;
            }
        }
        (text, loose)
    }

    /// What this note held and `body` does not. A next action counts if the author of `body` cannot have seen it.
    pub fn left_behind(&self, body: &str, is_unseen: bool) -> Vec<Notice> {
        let new = note::read(body).unwrap_or_default();
        let fields = CARRIED.into_iter().chain([Field::Blockers]).chain(is_unseen.then_some(Field::Next));
        let left = |field: Field| {
            let old = field.items(&self.note);
            let mut items = missing(&old, &field.items(&new));
            if field == Field::Gate && !items.is_empty() {
                // Only a gate's first open condition is read, while all of them go.
                let (whole, _) = self.as_written(field, &passages(&self.text), &old);
                items = Some(whole).filter(|it| !it.is_empty()).map_or(items, |it| list_lines(&it));
            }
            (!items.is_empty()).then_some(Notice::LeftBehind { field, items })
        };
        let stated: HashSet<usize> = Field::ALL.iter().flat_map(|it| it.items(&self.note)).map(|it| it.line).collect();
        let warnings = self.note.warnings.iter().filter(|it| !stated.contains(&it.line) && !body.contains(&it.text));
        let warnings: Vec<String> = warnings.map(|warning| warning.text.clone()).collect();
        fields.filter_map(left).chain((!warnings.is_empty()).then_some(Notice::WarningsLeftBehind(warnings))).collect()
    }
}

fn list_lines(text: &str) -> Vec<String> {
    let lines = text.lines().map(|line| line.trim().trim_start_matches("- "));
    lines.filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

fn is_of_this_branch(project: &Project, source: &Source) -> bool {
    let is_inherited = || {
        let store = Store::of(project.repo.as_ref()?);
        let kept = store.newest(project.branch()).ok()?.filter(|kept| kept.digest() == source.digest)?;
        store.is_of_earlier_branch(&kept).ok()
    };
    let is_unstamped = source.branch().is_none() && source.note.format.is_none();
    (is_unstamped || source.branch() == project.branch()) && is_inherited() != Some(true)
}

/// Says so if another branch's note has standing items that this branch's lacks.
fn passed_over(other: &Source, own: Option<&Source>) -> Option<Notice> {
    let own = |field: Field| own.map(|own| field.items(&own.note)).unwrap_or_default();
    let count = CARRIED.into_iter().map(|field| missing(&field.items(&other.note), &own(field)).len()).sum();
    (count > 0).then(|| Notice::OfOtherBranch { branch: other.branch().map(str::to_owned), count })
}

/// Whether the manuscript has its own word on a field, even an empty one.
fn settles(manuscript: &Manuscript, field: Field) -> bool {
    let text = &manuscript.text;
    manuscript.cleared.contains(&field)
        || match field {
            Field::Decisions => note::has_section(text, Carried::Decisions),
            Field::DoNotRedo => note::has_section(text, Carried::DoNotRedo),
            Field::Questions => note::has_section(text, Carried::Questions),
            _ => {
                passages(&text::with_line_feeds(text)).iter().any(|passage| passage.holds(field))
                    || note::read(text).is_ok_and(|note| !field.items(&note).is_empty())
            }
        }
}

/// `body` with one more section, if that reads back with all of `items` and changes no order that the note gives.
fn extend(body: &str, field: Field, content: &str, items: &[Item]) -> Option<String> {
    let extended = with_section(body, field, content);
    let reads_back = missing(items, &field.items(&note::read(&extended).ok()?)).is_empty();
    (reads_back && passage::keeps_orders(body, &extended, field)).then_some(extended)
}

fn one_line_each(field: Field, items: &[Item]) -> String {
    Draft::content(field, &items.iter().map(|item| item.text.clone()).collect::<Vec<_>>())
}

fn missing(items: &[Item], from: &[Item]) -> Vec<String> {
    let present: HashSet<&str> = from.iter().map(|item| item.text.as_str()).collect();
    items.iter().filter(|item| !present.contains(item.text.as_str())).map(|item| item.text.clone()).collect()
}
