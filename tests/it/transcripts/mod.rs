//! All that a user sees of each command and hook. The records are in `snapshots`, and are the place to start reading.

mod commands;
mod hooks;
mod sessions;
mod sync;
mod terminal;

use terminal::Terminal;

const WRITE_A_NOTE: &str = "takeover write --status 'Discounts are computed, but not shown' \
    --done 'Discounts in `src/cart.py`' --done 'Stock is reserved in `src/stock.py`' \
    --decision 'Discounts are whole percents' --verify 'test -f src/cart.py' \
    --next 'Show the discount in `src/page.py`'";

/// The scenes that several transcripts share.
impl Terminal {
    fn with_hooks(self) -> Terminal {
        self.given("The hooks are installed.", "takeover install")
    }

    fn with_a_note(self) -> Terminal {
        self.given("The branch topic has two commits, and a note about them.", WRITE_A_NOTE)
    }

    fn after_a_revert(self) -> Terminal {
        self.given("Someone reverts the discounts.", "git revert --no-edit HEAD")
    }

    fn with_a_leak(self) -> Terminal {
        self.given("HANDOVER.md holds a token.", r#"printf '# Handover\n\nDeploy with %s\n' "$TOKEN" > HANDOVER.md"#)
    }

    fn with_a_committed_leak(self) -> Terminal {
        self.with_a_leak().given("It is committed.", "git add HANDOVER.md; git commit -qnm 'Hand over'")
    }
}
