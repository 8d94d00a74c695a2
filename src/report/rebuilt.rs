//! Words for a project that has no note, and the note that `brief --save` makes of them.

use super::{Voice, step};
use crate::brief::{Basis, Brief, Rebuilt, Step};
use crate::note::Draft;

const MOST_FILES: usize = 6;

pub fn status(voice: &Voice, history: &Rebuilt) -> String {
    match (history.commits.first(), history.recent_files.first()) {
        (Some((id, subject)), _) => {
            say!(
                voice,
                "No handover note. The latest commit is {id:.7} {}.",
                "没有交接记录。最近的提交是 {id:.7} {}。",
                voice.quote(subject, 100)
            )
        }
        (None, Some(file)) => {
            say!(voice, "No handover note. The newest file is {}.", "没有交接记录。最新的文件是 {}。", voice.name(file))
        }
        (None, None) => say!(voice, "No handover note, and no history.", "没有交接记录，也没有历史。"),
    }
}

/// Labels and values.
pub fn details(voice: &Voice, history: &Rebuilt) -> Vec<(String, String)> {
    let earlier = history.commits.iter().skip(1);
    let mut details: Vec<_> = earlier
        .map(|(id, subject)| (say!(voice, "Before", "此前"), format!("{id:.7} {}", voice.clip(subject, 90))))
        .collect();
    if !history.other_notes.is_empty() {
        let branches = voice.names(&history.other_notes, 3);
        details.insert(
            0,
            (
                say!(voice, "Other notes", "其他记录"),
                say!(voice, "{branches}; see `takeover list`", "{branches}，见 `takeover list`"),
            ),
        );
    }
    let lists = [
        (say!(voice, "Uncommitted", "未提交"), &history.uncommitted),
        (say!(voice, "Changed lately", "最近改动"), &history.recent_files),
    ];
    details.extend(
        lists
            .into_iter()
            .filter(|(_, files)| !files.is_empty())
            .map(|(label, files)| (label, voice.names(files, MOST_FILES))),
    );
    details.extend(history.changelog.as_ref().map(|(path, entry)| (voice.name(path), voice.clip(entry, 90))));
    details
}

pub fn as_note(voice: &Voice, brief: &Brief) -> String {
    let mut draft = Draft { verify: brief.check.iter().cloned().collect(), ..Draft::default() };
    match &brief.basis {
        Basis::Rebuilt(history) => {
            draft.status = Some(say!(
                voice,
                "Rebuilt from the project's history; nobody has confirmed it.",
                "依据项目历史重建，未经确认。"
            ));
            draft.done = history
                .commits
                .iter()
                .map(|(id, subject)| format!("{} (commit {id:.10})", voice.clip(subject, 100)))
                .collect();
        }
        Basis::Note(plan) => {
            let path = voice.name(&plan.source.path);
            draft.status =
                Some(say!(voice, "Rebuilt from `{path}`; nobody has confirmed it.", "依据 `{path}` 重建，未经确认。"));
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
    say!(
        voice,
        "There is a note already, so nothing was saved. `takeover write` replaces it.\n",
        "已有交接记录，未保存。可用 `takeover write` 写新的。\n"
    )
}
