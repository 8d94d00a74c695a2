//! The git hooks that takeover runs in, and the script for each.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hook {
    PrePush,
    PreCommit,
    PostCheckout,
    PostMerge,
    PostRewrite,
}

impl Hook {
    pub const ALL: [Hook; 5] = [Hook::PrePush, Hook::PreCommit, Hook::PostCheckout, Hook::PostMerge, Hook::PostRewrite];

    pub fn named(name: &str) -> Option<Hook> {
        Hook::ALL.into_iter().find(|hook| hook.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Hook::PrePush => "pre-push",
            Hook::PreCommit => "pre-commit",
            Hook::PostCheckout => "post-checkout",
            Hook::PostMerge => "post-merge",
            Hook::PostRewrite => "post-rewrite",
        }
    }

    /// Whether a failure of the hook stops git.
    pub fn is_guard(self) -> bool {
        matches!(self, Hook::PrePush | Hook::PreCommit)
    }

    pub(super) fn template(self) -> &'static str {
        match self {
            Hook::PrePush => include_str!("../../../hooks/pre-push"),
            Hook::PreCommit => include_str!("../../../hooks/pre-commit"),
            Hook::PostCheckout => include_str!("../../../hooks/post-checkout"),
            Hook::PostMerge => include_str!("../../../hooks/post-merge"),
            Hook::PostRewrite => include_str!("../../../hooks/post-rewrite"),
        }
    }
}
