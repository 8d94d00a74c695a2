//! Words for the next step and its risk.

use super::{Voice, shell};
use crate::brief::{Question, Step};
use crate::note::Risk;

/// In at most `width` columns of the note's own words.
pub fn action(voice: &Voice, step: &Step, width: usize) -> String {
    match step {
        Step::Baseline(command) => {
            say!(voice, "Make `{}` pass again", "先让 `{}` 重新通过", voice.clip(command, width))
        }
        Step::Gate(action) | Step::Handover(action) | Step::Plan { task: action, .. } => voice.clip(action, width),
        Step::Question(asked) => question(voice, asked, width),
    }
}

fn question(voice: &Voice, question: &Question, width: usize) -> String {
    match question {
        Question::GoToBranch { branch, worktree } => {
            let branch = voice.name(branch);
            let command = match worktree {
                Some(root) => format!("cd {}", shell::path(root)),
                None => {
                    format!("git switch {}{}", if branch.starts_with('-') { "-- " } else { "" }, shell::word(&branch))
                }
            };
            say!(
                voice,
                "Go back to the work on {branch} (`{command}`), or start something new here?",
                "回到 {branch} 继续（`{command}`），还是在这里开始新的工作？"
            )
        }
        Question::GoToCommit(id) => {
            let command = format!("git switch -c recovered-{id:.7} {id:.12}");
            say!(
                voice,
                "Bring back the note's work (`{command}`), or was it dropped on purpose?",
                "找回记录所述的工作（`{command}`），还是它本就被放弃了？"
            )
        }
        Question::WorkIsGone => say!(
            voice,
            "The note's work is not in this repository. Fetch it (`git fetch --all`), or start again?",
            "记录所述的工作不在本仓库。先拉取（`git fetch --all`），还是重新开始？"
        ),
        Question::StepIsStale => say!(
            voice,
            "The note's next step no longer applies. What comes next?",
            "记录中的下一步已不适用。接下来做什么？"
        ),
        Question::StepIsBlocked(blocker) => {
            say!(
                voice,
                "The next step is blocked by {}. Is that cleared?",
                "下一步受阻于{}。是否已经解除？",
                voice.quote(blocker, width)
            )
        }
        Question::Open(question) => voice.clip(question, width),
        Question::NothingLeft => {
            say!(voice, "No next step is written down. What comes next?", "记录和计划都没有给出下一步。接下来做什么？")
        }
    }
}

pub fn risk(voice: &Voice, risk: Risk) -> String {
    let what = match risk {
        Risk::Deletion => say!(voice, "deletes something", "涉及删除"),
        Risk::Migration => say!(voice, "is a migration", "涉及迁移"),
        Risk::Permissions => say!(voice, "changes permissions", "涉及权限"),
        Risk::Keys => say!(voice, "handles keys or credentials", "涉及密钥或凭据"),
        Risk::PublicInterface => say!(voice, "changes a public interface", "涉及公共接口"),
        Risk::Irreversible => say!(voice, "may be irreversible", "可能无法撤销"),
    };
    say!(voice, "the step {what}; confirm before starting", "这一步{what}，开始前请先确认")
}
