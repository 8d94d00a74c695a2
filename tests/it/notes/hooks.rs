//! What the hooks say after a checkout, merge or rewrite, and the ignore rule.

use crate::sandbox::{Sandbox, cases};

fn installed() -> Sandbox {
    let sandbox = Sandbox::project();
    sandbox.sh("advance; takeover install");
    sandbox
}

fn says(before: &str, command: &str, lines: usize, words: &str) {
    let sandbox = installed();
    sandbox.note_done("Discounts (commit {head})");
    sandbox.sh(before);
    let ran = sandbox.run(&format!("exec >/dev/null; {command}"));
    assert_eq!(ran.exits(0).says(words).lines(), lines, "{}", ran.text);
}

cases!(says {
    nothing_without_a_note: "rm -r .handoff", "merge_topic", 0, "";
    nothing_back_home: "git switch -q main", "git switch -q topic", 0, "";
    nothing_for_a_file: "save a; echo x >> a", "git restore a", 0, "";
    nothing_in_a_bisect: "save a; save b", "git bisect start HEAD main~; git bisect good", 0, "";
    nothing_in_a_stopped_rebase: ":", "start_rebase; git commit -q --amend -m Edited", 0, "";
    nothing_about_a_kept_note:
        "git switch -q topic; rm -r .handoff; git reset -q --hard HEAD~", "git switch -q topic", 0, "";
    nothing_once_dismissed: "takeover dismiss", "git switch -q main", 0, "";
    nothing_the_second_time_it_is_behind: "save a; git switch -q topic", "git switch -q topic", 0, "";
    what_another_branch_lacks: ":", "git switch -q main", 3, "the note for topic describes 2 commits";
    a_new_branch: ":", "git switch -qc spike", 1, "takeover brief";
    a_merge: ":", "git merge -q --no-edit main", 1, "behind";
    an_amend: ":", "git commit -q --amend -m Better", 1, "amended";
    a_rebase_once: ":", "git rebase -q main", 1, "rebased";
    a_rebase_by_patches_once: ":", "git rebase -q --apply main", 1, "rebased";
    a_revert: "revert", "git switch -q topic", 2, "reverted by";
    nothing_where_the_branch_gets_its_own_note_back:
        "git switch -q main; takeover write --next Release", "git switch -q topic", 0, "";
    a_secret: "echo $TOKEN >> .handoff/latest.md", "git switch -q topic", 1, ".handoff/latest.md:10 holds 1 secret";
    a_binary_note: r"printf '\x89PNG\0\1\2' > .handoff/latest.md", "git switch -q main", 1, "binary";
    a_broken_config: "echo 'shar: true' > .takeover.yaml", "git switch -q topic", 1, "shar";
    it_in_chinese: "echo 'lang: zh' > .takeover.yaml", "git switch -qc spike", 1, "交接记录";
});

#[test]
fn a_squash_merge_is_named_before_it_is_committed() {
    let sandbox = installed();
    sandbox.note_done("Discounts (commit {head})");
    sandbox.sh("git switch -q main");
    let ran = sandbox.run("git merge -q --squash topic 2>&1 | grep -iv -e automatic -e updating");
    assert_eq!(ran.says("squash-merged").lines(), 1, "{}", ran.text);
}

#[test]
fn an_unignored_folder_is_excluded_once_and_no_tracked_file_changes() {
    let sandbox = installed();
    sandbox.sh("git rm -q .gitignore; git commit -qm Bare");
    sandbox.note_done("Discounts");
    sandbox.run("git switch -q topic").says("info/exclude");
    assert_eq!(sandbox.run("git switch -q topic; git status --porcelain").text, "");
}

#[test]
fn check_fix_appends_in_the_files_own_line_endings() {
    let sandbox = Sandbox::project();
    sandbox.put(".gitignore", "*.log\r\n*.tmp");
    sandbox.note_done("Discounts");
    assert_eq!(sandbox.json("check")["findings"][0]["kind"], "not-ignored");
    sandbox.sh("cd src; takeover check --fix; takeover check --fix");
    assert_eq!(sandbox.read(".gitignore"), "*.log\r\n*.tmp\r\n.handoff/\r\n");
}

#[test]
fn a_tracked_folder_is_reported_and_never_untracked() {
    let sandbox = Sandbox::project();
    sandbox.sh("save .handoff/latest.md Words");
    sandbox.run("takeover check --fix").exits(1).says("git rm -r --cached").says("lose their copies");
    assert_eq!(sandbox.sh("git ls-files .handoff"), ".handoff/latest.md");
    sandbox.sh("echo 'share: true' > .takeover.yaml; takeover check");
}

#[test]
fn the_commit_guard_reads_the_index_and_its_way_out_works() {
    let sandbox = installed();
    sandbox.sh("echo \"Use $TOKEN\" > HANDOVER.md; git add HANDOVER.md");
    let blocked = sandbox.run("cd src; git commit -qm Notes");
    blocked.exits(1).says("HANDOVER.md:1").hides(sandbox.token());
    sandbox.sh(&format!("cd src; {}; git commit -qm Notes; takeover scan --history", blocked.command()));
    sandbox.sh("echo $TOKEN >> HANDOVER.md; save src/config.py $TOKEN");
    sandbox.sh("echo more >> README.md; git commit -qm Other README.md");
    sandbox.run("git commit -qam All").exits(1);
}

#[test]
fn a_rule_that_lets_the_folder_in_is_named_once() {
    let sandbox = installed();
    sandbox.sh("save .gitignore '!.handoff/'");
    sandbox.note_done("Discounts");
    assert_eq!(sandbox.run("git switch -q topic; git switch -q topic").says("check --fix").lines(), 1);
    assert_eq!(sandbox.run("takeover check --fix >/dev/null 2>&1; git switch -q topic").text, "");
}

#[test]
fn any_mix_of_ignore_rules_is_judged_as_git_judges_it() {
    let rules = [
        ".handoff/",
        "/.handoff",
        ".handoff/\r",
        " .handoff/",
        "#.handoff/",
        ".handoff/*",
        "*.md",
        "!.handoff",
        "!/.handoff/",
        "!*/",
        "!*",
        "!.hand?ff",
        "!\\.handoff",
        "!.env.example",
        "!*.md",
        "!.handoff/latest.md",
        "\u{feff}!.handoff/",
    ];
    let (sandbox, mut rng) = (Sandbox::project(), fastrand::Rng::with_seed(1));
    sandbox.note_done("Discounts");
    for _ in 0..60 {
        let files = [".gitignore", ".git/info/exclude", ".handoff/.gitignore"].map(|file| {
            // Half of the files start with the usual rule, which the others then have to outrank.
            let usual = if rng.bool() { ".handoff/\n" } else { "" };
            let others: String =
                (0..rng.usize(..3)).map(|_| format!("{}\n", rules[rng.usize(..rules.len())])).collect();
            sandbox.put(file, format!("{usual}{others}"));
            sandbox.read(file)
        });
        let is_added = sandbox.sh("git add --dry-run .").contains(".handoff/latest.md");
        assert_eq!(sandbox.run("takeover check --format json").text.contains("not-ignored"), is_added, "{files:?}");
    }
}
