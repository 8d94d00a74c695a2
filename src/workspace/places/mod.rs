//! A path in; whether it is a note, a plan or an agent's file, out. The patterns are in `data/places.txt`.
//!
//! Start at [`role`], which the guards ask, and [`rank`], by which a note is chosen. `finder` looks on the disk.

mod finder;
mod pattern;

use bstr::ByteSlice;
pub use finder::{Finder, Reach, is_own, walk_error};
use once_cell::sync::Lazy;
use pattern::{Folded, Pattern, Sieve, Spelled, fits, section, spells};

use super::config::Config;

pub const FOLDER: &str = ".handoff";
pub const LATEST: &str = ".handoff/latest.md";
pub const ARCHIVE: &str = ".handoff/archive";

type Spellings = Lazy<Vec<&'static str>>;
static PROSE: Spellings = Lazy::new(|| section("prose").collect());
pub static RANKED_NOTES: Spellings = Lazy::new(|| section("note.ranked").collect());
pub static PROTOCOL_PLANS: Spellings = Lazy::new(|| section("plan.protocol").collect());
static COMMON_PLANS: Spellings = Lazy::new(|| section("plan.common").collect());
static USUAL_FOLDERS: Spellings = Lazy::new(|| section("usual").collect());

static LISTED: Lazy<Spelled> = Lazy::new(|| Spelled::all_of(&["note.ranked"]));
static PLANS: Lazy<Spelled> = Lazy::new(|| Spelled::all_of(&["plan.protocol", "plan.common"]));

/// Every section that can give a file a rank or a role.
const CLAIMING: [&str; 8] =
    ["note.ranked", "note.word", "note.name", "report", "plan.protocol", "plan.common", "agent.any", "agent.prose"];
static SIEVE: Lazy<Sieve> = Lazy::new(|| Sieve::all_of(&CLAIMING));

type Patterns = Lazy<Vec<Pattern>>;
static NOTE_WORDS: Patterns = Lazy::new(|| Pattern::all_of("note.word"));
static NOTE_NAMES: Patterns = Lazy::new(|| Pattern::all_of("note.name"));
static REPORTS: Patterns = Lazy::new(|| Pattern::all_of("report"));
static NO_NOTES: Patterns = Lazy::new(|| Pattern::all_of("note.not"));
static VENDORED: Patterns = Lazy::new(|| Pattern::all_of("vendored"));
static ARCHIVED: Patterns = Lazy::new(|| Pattern::all_of("archived"));
static AGENT_FILES: Patterns = Lazy::new(|| Pattern::all_of("agent.any"));
static AGENT_PROSE: Patterns = Lazy::new(|| Pattern::all_of("agent.prose"));

/// How a file is guarded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Against secrets, where a commit adds them.
    Agent,
    /// Against secrets and personal paths, in commits and in the work tree.
    Handover,
}

/// How good a claim a file has, by its place alone, to be the note. The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Its position among the ranked notes.
    Listed(usize),
    /// By its own name.
    Named,
    /// By the name of a folder.
    Filed,
    Plan(usize),
    Archived,
    /// Named like a status report, which it may not be.
    Report,
}

impl Rank {
    pub fn is_a_current_note(self) -> bool {
        self <= Rank::Filed
    }
}

/// Every plan's spelling, in order.
pub fn plans() -> impl Iterator<Item = &'static str> {
    PROTOCOL_PLANS.iter().chain(&*COMMON_PLANS).copied()
}

/// The `.handoff` folder that holds `path`, at whatever depth.
pub fn folder_of(path: &[u8]) -> Option<&[u8]> {
    let is_folder =
        |&end: &usize| fits(FOLDER.as_bytes(), path[..end].rsplit(|&byte| byte == b'/').next().unwrap_or_default());
    memchr::memchr_iter(b'/', path).find(is_folder).map(|end| &path[..end])
}

pub fn is_prose(path: &[u8]) -> bool {
    let extension = path.rfind_byte(b'.').map_or(&[][..], |dot| &path[dot + 1..]);
    PROSE.iter().any(|prose| extension.eq_ignore_ascii_case(prose.as_bytes()))
}

fn any(patterns: &[Pattern], path: &Folded) -> bool {
    let stem = path.stem();
    patterns.iter().any(|pattern| pattern.matches(path, stem))
}

/// What the name of a prose file, or of a folder above it, suggests.
fn suggested(path: &Folded) -> Option<Rank> {
    if any(&NOTE_WORDS, path) || any(&NOTE_NAMES, path) {
        return Some(Rank::Named);
    }
    let is_filed = NOTE_WORDS.iter().any(|word| word.names_a_folder(path));
    is_filed.then_some(Rank::Filed).or_else(|| any(&REPORTS, path).then_some(Rank::Report))
}

/// `None` for a file that is no note, plan or report.
pub fn rank(path: &[u8]) -> Option<Rank> {
    if !is_prose(path) || !SIEVE.passes(path) {
        return None;
    }
    let folded = Folded::new(path);
    let listed = LISTED.position(path, &folded).map(Rank::Listed);
    listed.or_else(|| PLANS.position(path, &folded).map(Rank::Plan)).or_else(|| {
        let rank = suggested(&folded).filter(|_| !any(&NO_NOTES, &folded) && !any(&VENDORED, &folded))?;
        if any(&ARCHIVED, &folded) { rank.is_a_current_note().then_some(Rank::Archived) } else { Some(rank) }
    })
}

/// Whether `path`, from the root or from a package, lies where notes usually do.
pub fn is_usual(path: &[u8]) -> bool {
    path.rsplit_once_str("/").is_none_or(|(folder, _)| is_usual_folder(folder))
}

pub fn is_usual_folder(folder: &[u8]) -> bool {
    USUAL_FOLDERS.iter().any(|usual| spells(usual, folder))
}

pub fn is_archived(path: &[u8]) -> bool {
    any(&ARCHIVED, &Folded::new(path))
}

pub fn is_plan(path: &[u8]) -> bool {
    matches!(rank(path), Some(Rank::Plan(_)))
}

/// Whether a change to `path` is handing over, rather than work.
pub fn is_handover(config: &Config, path: &[u8]) -> bool {
    folder_of(path).is_some()
        || config.notes.iter().any(|note| spells(note, path))
        || match rank(path) {
            Some(Rank::Plan(position)) => position < PROTOCOL_PLANS.len(),
            Some(Rank::Listed(_)) => true,
            Some(Rank::Report) | None => false,
            Some(_) => !config.ignores(path),
        }
}

/// `None` for a file that no scan covers.
pub fn role(config: &Config, path: &[u8]) -> Option<Role> {
    let role = if is_handover(config, path) || config.guards(path) {
        Role::Handover
    } else if !SIEVE.passes(path) {
        return None;
    } else {
        let folded = Folded::new(path);
        let name = folded.name();
        let is_agents = AGENT_FILES.iter().any(|pattern| pattern.matches(&folded, name))
            || (is_prose(path) && (any(&AGENT_PROSE, &folded) || suggested(&folded).is_some()));
        (is_agents && !any(&VENDORED, &folded)).then_some(Role::Agent)?
    };
    (!config.ignores(path)).then_some(role)
}

/// What the tool in `examples/secrets` needs to pick a repository's files. It is no stable interface.
pub mod tuning {
    pub use super::Role;

    pub fn role(path: &[u8]) -> Option<Role> {
        super::role(&super::Config::default(), path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_role(role_: Option<Role>, paths: &str) {
        for path in paths.split_whitespace() {
            assert_eq!(role(&Config::default(), path.as_bytes()), role_, "{path}");
        }
    }

    #[test]
    fn notes_are_known_by_their_names_and_folders_at_any_depth() {
        let released = "handover.MD a/b/.Handoff/x/y.log .claude/handoffs/1.md Docs/ROADMAP.md";
        assert_role(Some(Role::Handover), released);
        assert_role(
            Some(Role::Handover),
            "apps/till/AI_Hand-Off.txt docs/handovers/may/1.md ПЕРЕДАЧА.md 项目交接说明.md",
        );
    }

    #[test]
    fn what_agents_write_or_read_is_guarded_against_secrets() {
        assert_role(Some(Role::Agent), "api/CLAUDE.md .cursor/mcp.json logs/session_12.md TODO.md specs/7/tasks.md");
        assert_role(Some(Role::Agent), "STATUS.md docs/진행상황.md api/MIGRATION_PROGRESS.md");
        assert_role(Some(Role::Agent), ".claude/commands/handoff.md docs/handoff-template.md .planning/HANDOFF.json");
    }

    #[test]
    fn code_and_vendored_files_are_not_guarded() {
        assert_role(
            None,
            "src/handover.rs src/session.py x.handoff/a .handoff vendor/x/HANDOFF.md README.md explanation.md",
        );
    }

    #[test]
    fn the_sieve_passes_whatever_a_pattern_matches() {
        for pattern in CLAIMING.into_iter().flat_map(section) {
            let path = pattern.replace('*', "x");
            for spelling in [path.to_uppercase(), path.replace('-', "_"), path.replace('-', " "), path] {
                assert!(SIEVE.passes(spelling.as_bytes()), "{spelling}");
            }
        }
        assert!(!SIEVE.passes(b"src/cart.py"));
    }

    #[test]
    fn a_place_ranks_a_note() {
        let best_first = [
            "HANDOVER.md",
            "HANDOFF.md",
            "a/next_session.md",
            "handoffs/1.md",
            "TODO.md",
            "old/handoff.md",
            "a/status.md",
        ];
        assert!(best_first.map(|path| rank(path.as_bytes()).unwrap()).is_sorted_by(|a, b| a < b));
    }
}
