//! What a sentence points at, and how.

/// Something in the repository that a sentence names. One that is not `certain` counts only if it is found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Citation {
    /// Hex that may be a commit id. It may as well be a record id, unless the text calls it a commit.
    Commit {
        hex: String,
        called_commit: bool,
    },
    /// A relative path.
    Path {
        path: String,
        certain: bool,
    },
    /// A symbol in one file: `tests/oven.py::Oven::test_heat`.
    Test {
        path: String,
        /// With every part: `Oven::test_heat`.
        name: String,
    },
    /// With its qualifiers and without a call's brackets: `Oven.heat`.
    Symbol {
        name: String,
        /// Whether it is written as a call.
        called: bool,
        certain: bool,
    },
    PullRequest {
        number: u32,
        certain: bool,
    },
    Branch {
        name: String,
    },
    Tag {
        name: String,
        certain: bool,
    },
    Script {
        /// As written: `npm run`.
        runner: String,
        manifest: Manifest,
        name: String,
        certain: bool,
    },
}

impl Citation {
    pub fn is_certain(&self) -> bool {
        match *self {
            Citation::Commit { called_commit: certain, .. }
            | Citation::Path { certain, .. }
            | Citation::Symbol { certain, .. }
            | Citation::PullRequest { certain, .. }
            | Citation::Tag { certain, .. }
            | Citation::Script { certain, .. } => certain,
            Citation::Test { .. } | Citation::Branch { .. } => true,
        }
    }
}

/// The kind of file that declares a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Manifest {
    Package,
    Makefile,
    Justfile,
}

/// What a clause does, or says to do, to its direct object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verb {
    None,
    Makes,
    Removes,
    /// Renames, moves, replaces, or removes from one place. It may be gone afterwards, or still there.
    Displaces,
}

impl Verb {
    /// Whether the name's absence would be no surprise.
    pub fn takes_away(self) -> bool {
        matches!(self, Verb::Removes | Verb::Displaces)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub citation: Citation,
    pub verb: Verb,
    /// Counted from 1.
    pub line: usize,
    /// Whether it stands in a code block.
    pub fenced: bool,
}
