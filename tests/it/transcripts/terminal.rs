//! A user at a terminal, and the record of all that they saw.

use regex::Regex;

use crate::sandbox::Sandbox;

/// What depends on the clock, and what stands in its place.
const CLOCK: [(&str, &str); 7] = [
    (r"\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{8}", "[TIME]-[DIGEST]"),
    (r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|\+00:00)?", "[TIME]"),
    (r"\d+ minutes? ago", "just now"),
    (r"\d+ ?分钟前", "刚刚"),
    (r"\d+ days ago|\d+ ?天前", "[DAYS AGO]"),
    (r"\b[0-9a-f]{64}\b", "[DIGEST]"),
    (r"-[0-9a-f]{16}\.note", "-[DIGEST].note"),
];

pub struct Terminal {
    sandbox: Sandbox,
    seen: String,
}

impl Terminal {
    /// In the sandbox's project. The date is fixed, and with it every commit id.
    pub fn open() -> Terminal {
        let mut sandbox = Sandbox::project();
        for name in ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"] {
            sandbox.env.insert(name.to_owned(), "1767312000 +0000".to_owned());
        }
        Terminal { sandbox, seen: String::new() }
    }

    pub fn in_chinese(mut self) -> Terminal {
        self.sandbox.env.insert("TAKEOVER_LANG".to_owned(), "zh".to_owned());
        self
    }

    /// Tells the reader what happens off the screen.
    pub fn given(mut self, story: &str, script: &str) -> Terminal {
        self.sandbox.sh(script);
        self.seen += &format!("# {story}\n");
        self
    }

    /// Records both streams in the order of their writing, then the exit code.
    pub fn run(mut self, command: &str) -> Terminal {
        let ran = self.sandbox.run(&format!("exec 2>&1; {command}"));
        ran.hides(self.sandbox.token());
        self.seen += &format!("$ {command}\n{}[exit {}]\n\n", ran.text, ran.code);
        self
    }

    /// Compares the record with `snapshots/NAME.snap`.
    #[track_caller]
    pub fn matches(self, name: &str) {
        let mut seen = self.seen.replace(self.sandbox.top.to_str().unwrap(), "[SANDBOX]");
        seen = seen.replace(env!("CARGO_PKG_VERSION"), "[VERSION]");
        for (pattern, stand_in) in CLOCK {
            seen = Regex::new(pattern).unwrap().replace_all(&seen, stand_in).into_owned();
        }
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, seen);
        });
    }
}
