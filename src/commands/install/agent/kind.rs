//! The coding agents that takeover knows: where each keeps its settings, and what it calls its events.

use std::env;

use clap::ValueEnum;
use serde_json::{Value, json};

const TIMEOUT_SECONDS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Agent {
    Claude,
    Codex,
    Gemini,
    Cursor,
}

/// One of our commands, and the event at which an agent runs it.
#[derive(Clone, Copy)]
pub struct Call {
    agent: Agent,
    pub event: &'static str,
    hook: &'static str,
}

impl Agent {
    /// As `--agent` takes it.
    pub fn id(self) -> &'static str {
        match self {
            Agent::Claude => "claude",
            Agent::Codex => "codex",
            Agent::Gemini => "gemini",
            Agent::Cursor => "cursor",
        }
    }

    pub fn with_id(id: &str) -> Option<Agent> {
        Agent::from_str(id, false).ok()
    }

    pub fn title(self) -> &'static str {
        match self {
            Agent::Claude => "Claude Code",
            Agent::Codex => "Codex",
            Agent::Gemini => "Gemini CLI",
            Agent::Cursor => "Cursor",
        }
    }

    /// Whether this process is a command that the agent runs.
    pub fn is_the_caller(self) -> bool {
        let mark = match self {
            Agent::Claude => "CLAUDECODE",
            Agent::Codex => "CODEX_THREAD_ID",
            Agent::Gemini => "GEMINI_CLI",
            Agent::Cursor => return false,
        };
        env::var_os(mark).is_some()
    }

    /// Relative to the project or to the home folder, like the skill.
    pub(super) fn settings(self) -> &'static str {
        match self {
            Agent::Claude => ".claude/settings.json",
            Agent::Codex => ".codex/hooks.json",
            Agent::Gemini => ".gemini/settings.json",
            Agent::Cursor => ".cursor/hooks.json",
        }
    }

    pub(super) fn skill(self) -> &'static str {
        match self {
            Agent::Claude => ".claude/skills/takeover/SKILL.md",
            Agent::Codex | Agent::Gemini | Agent::Cursor => ".agents/skills/takeover/SKILL.md",
        }
    }

    /// The variable that moves a part of the user's own files, and the start of the paths that it stands for.
    pub(super) fn relocation(self) -> Option<(&'static str, &'static str)> {
        match self {
            Agent::Claude => Some(("CLAUDE_CONFIG_DIR", ".claude/")),
            Agent::Codex => Some(("CODEX_HOME", ".codex/")),
            Agent::Gemini => Some(("GEMINI_CLI_HOME", "")),
            Agent::Cursor => None,
        }
    }

    pub(super) fn calls(self) -> Vec<Call> {
        let (start, checkpoints): (_, &[_]) = match self {
            Agent::Claude | Agent::Codex => ("SessionStart", &["UserPromptSubmit", "Stop"]),
            Agent::Gemini => ("SessionStart", &["BeforeAgent", "AfterAgent"]),
            Agent::Cursor => ("sessionStart", &[]),
        };
        let checkpoints = checkpoints.iter().map(|event| Call { agent: self, event, hook: "checkpoint" });
        [Call { agent: self, event: start, hook: "session-start" }].into_iter().chain(checkpoints).collect()
    }
}

impl Call {
    pub fn is_checkpoint(self) -> bool {
        self.hook == "checkpoint"
    }

    pub fn invocation(self) -> String {
        format!("takeover hook {} --agent {}", self.hook, self.agent.id())
    }

    /// An older program exits 2 on a checkpoint, which would drop the prompt or make the agent go on.
    pub fn command(self) -> String {
        self.invocation() + if self.is_checkpoint() { " || exit 0" } else { "" }
    }

    /// Has no matcher: the agents spell theirs differently, and the command itself keeps quiet on a resume.
    pub fn entry(self) -> Value {
        let timeout = if self.agent == Agent::Gemini { TIMEOUT_SECONDS * 1000 } else { TIMEOUT_SECONDS };
        match self.agent {
            Agent::Cursor => json!({"command": self.command(), "timeout": timeout}),
            _ => json!({"hooks": [{"type": "command", "command": self.command(), "timeout": timeout}]}),
        }
    }
}
