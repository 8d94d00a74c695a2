//! Words for a project that has no note, and the note that `brief --save` makes of them.

use super::step;
use crate::commands::brief::{Basis, Brief, Rebuilt, Step};
use crate::note::Draft;
use crate::report::Voice;
use crate::report::ranked::{Details, Rank};

const MOST_FILES: usize = 6;

pub fn status(voice: &Voice, history: &Rebuilt) -> String {
    match (history.commits.first(), history.recent_files.first()) {
        (Some((id, subject)), _) => {
            msg!(voice, brief::latest_commit, commit = id.short(), subject = voice.quote(subject, 100))
        }
        (None, Some(file)) => {
            msg!(voice, brief::newest_file, path = voice.name(file))
        }
        (None, None) => msg!(voice, brief::no_history),
    }
}

pub fn add_details(voice: &Voice, history: &Rebuilt, details: &mut Details) {
    if !history.other_notes.is_empty() {
        let branches = voice.names(&history.other_notes, 3);
        details.add(Rank::OtherNotes, msg!(voice, brief::other_notes), msg!(voice, brief::see_list, branches));
    }
    for (id, subject) in history.commits.iter().skip(1) {
        details.add(Rank::Background, msg!(voice, brief::before), format!("{id:.7} {}", voice.clip(subject, 90)));
    }
    let lists = [
        (msg!(voice, brief::uncommitted), &history.uncommitted),
        (msg!(voice, brief::changed_lately), &history.recent_files),
    ];
    for (label, files) in lists.into_iter().filter(|(_, files)| !files.is_empty()) {
        details.add(Rank::Background, label, voice.names(files, MOST_FILES));
    }
    if let Some((path, entry)) = &history.changelog {
        details.add(Rank::Background, voice.name(path), voice.clip(entry, 90));
    }
}

pub fn as_note(voice: &Voice, brief: &Brief) -> String {
    let mut draft = Draft { verify: brief.check.iter().cloned().collect(), ..Draft::default() };
    match &brief.basis {
        Basis::Rebuilt(history) => {
            draft.status = Some(msg!(voice, brief::saved_from_history));
            draft.done = history
                .commits
                .iter()
                .map(|(id, subject)| format!("{} (commit {id:.10})", voice.clip(subject, 100)))
                .collect();
        }
        Basis::Note(plan) => {
            let path = voice.name(&plan.source.path);
            draft.status = Some(msg!(voice, brief::saved_from_plan, path));
        }
    }
    let action = step::action(voice, &brief.step, usize::MAX);
    match brief.step {
        Step::Question(_) => draft.questions.push(action),
        Step::Gate(_) => draft.gate = Some(action),
        Step::Baseline(_) | Step::Handover(_) | Step::Plan { .. } => draft.next = Some(action),
    }
    draft.to_markdown()
}

pub fn not_saved(voice: &Voice) -> String {
    msg!(voice, brief::not_saved) + "\n"
}
