//! The output that the READMEs show is what the program prints.

use crate::sandbox::Sandbox;

/// Runs the `$` lines of every console block in one project, and compares what follows each.
fn replay(readme: &str, language: &str) {
    let mut sandbox = Sandbox::project();
    let date = "1767312000 +0000";
    let settings = [("TAKEOVER_LANG", language), ("GIT_AUTHOR_DATE", date), ("GIT_COMMITTER_DATE", date)];
    sandbox.env.extend(settings.map(|(name, value)| (name.to_owned(), value.to_owned())));
    let note = readme.split_once("```markdown\n").unwrap().1.split_once("```").unwrap().0;
    sandbox.feed(include_str!("readme.sh"), note).exits(0);
    let blocks = readme.split("```console").skip(1).map(|block| block.split_once("\n```").unwrap().0);
    let steps: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(steps.len() >= 5);
    for step in steps {
        let step = step.replace("\\\n", " ");
        let (command, shown) = step.split_once('\n').unwrap_or((&step, ""));
        assert_eq!(sandbox.run(&format!("exec 2>&1; {command}")).text.trim_end(), shown, "{command}");
    }
}

#[test]
fn in_english() {
    replay(include_str!("../../README.md"), "en");
}

#[test]
fn in_chinese() {
    replay(include_str!("../../README.zh.md"), "zh");
}
