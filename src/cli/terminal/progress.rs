//! A percentage that counts up in place. `indicatif` needs the C maths library, which every hook would then load.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};

pub struct Progress {
    total: u64,
    done: AtomicU64,
}

impl Progress {
    pub fn towards(total: u64) -> Progress {
        Progress { total: total.max(1), done: AtomicU64::new(0) }
    }

    pub fn advance(&self, more: u64) {
        let before = self.done.fetch_add(more, Ordering::Relaxed);
        let percent = |done: u64| (done.saturating_mul(100) / self.total).min(100);
        if percent(before + more) > percent(before) {
            show(&format!("{}%", percent(before + more)));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        show("");
    }
}

fn show(text: &str) {
    let _ = io::stderr().write_all(format!("{text:>4}\r").as_bytes());
}
