//! `install` and `uninstall` harm nobody: other tools' hooks, other repositories, clones, and the user's ignore rules.

use crate::sandbox::{Sandbox, cases};

fn with_own_hook() -> Sandbox {
    let sandbox = Sandbox::project();
    sandbox.script(".git/hooks/pre-push", "#!/bin/sh\necho own-hook\n");
    sandbox
}

#[track_caller]
fn assert_push_prints(sandbox: &Sandbox, expected: &str) {
    sandbox.sh("save a.txt");
    assert_eq!(sandbox.push("origin topic").1.exits(0).text, expected);
}

#[test]
fn the_earlier_hook_follows_a_copy_of_our_script() {
    let sandbox = with_own_hook();
    sandbox.sh("takeover install; mkdir -p .tool/hooks; cp .git/hooks/pre-push .tool/hooks");
    for step in ["git config core.hooksPath .tool/hooks", "takeover install", "takeover uninstall"] {
        sandbox.sh(step);
        assert_push_prints(&sandbox, "own-hook\n");
    }
}

#[test]
fn a_committed_hook_in_another_language_keeps_running() {
    let sandbox = Sandbox::project();
    sandbox.script(".githooks/pre-push", "#!/usr/bin/env perl\nprint qq(own-hook\\n);\n");
    sandbox.sh("git config core.hooksPath .githooks");
    for step in ["takeover install", "takeover uninstall"] {
        sandbox.sh(step);
        assert_eq!(sandbox.run("git add -A").text, "");
        assert_push_prints(&sandbox, "own-hook\n");
    }
}

fn wrapped(place: &str) {
    for (sandbox, own) in [(with_own_hook(), "own-hook\n"), (Sandbox::project(), "")] {
        sandbox.sh(&format!("takeover install; mkdir -p $(dirname {place}); mv .git/hooks/pre-push {place}"));
        let stops_a_loop = "[ -z \"$INSIDE\" ] || exit 9; export INSIDE=1";
        sandbox.script(
            ".git/hooks/pre-push",
            &format!("#!/bin/sh\n{stops_a_loop}\n{place} \"$@\" || exit\necho wrapper\n"),
        );
        for step in [":", "takeover install", "takeover uninstall"] {
            sandbox.sh(step);
            assert_push_prints(&sandbox, &format!("{own}wrapper\n"));
        }
    }
}

cases!(wrapped {
    a_wrapper_that_renamed_our_script: ".git/hooks/pre-push.old";
    a_wrapper_with_a_folder_of_parts: ".git/hooks/pre-push.d/10-earlier";
    a_wrapper_with_a_folder_of_old_hooks: ".git/hooks/former/pre-push";
    a_wrapper_that_moved_the_whole_folder: ".git/hooks.old/pre-push";
});

fn leading_to_our_committed_script(setup: &str) {
    let sandbox = Sandbox::project();
    sandbox.sh("git config core.hooksPath .githooks; takeover install; git config --unset core.hooksPath");
    sandbox.sh(&format!("{setup}; chmod +x .git/hooks/pre-push; takeover install; takeover doctor"));
    assert_push_prints(&sandbox, "");
    sandbox.assert_guarded();
}

cases!(leading_to_our_committed_script {
    a_link_to_our_script_causes_no_loop: "ln -s ../../.githooks/pre-push .git/hooks";
    a_hook_that_sources_our_script_causes_no_loop: "echo '. .githooks/pre-push' > .git/hooks/pre-push";
});

fn outside(setup: &str) {
    let sandbox = Sandbox::project();
    sandbox.script("../shared/pre-push", "#!/bin/sh\n");
    sandbox.sh(setup);
    let snapshot = || sandbox.sh("ls ..; ls -A ../shared; cat ../shared/*");
    let before = snapshot();
    sandbox.run("takeover install").exits(2).says("outside this repository");
    sandbox.sh("takeover uninstall");
    sandbox.follow_doctor();
    sandbox.assert_guarded();
    assert_eq!(snapshot(), before);
}

cases!(outside {
    a_linked_hooks_folder_is_refused: "rm -r .git/hooks; ln -s ../../shared .git/hooks";
    a_hooks_path_next_door_is_refused: "git config core.hooksPath ../shared";
    another_machines_hooks_path_is_refused: "git config core.hooksPath \"$PWD/../host/hooks\"";
    a_new_folder_behind_a_link_is_refused: "ln -s ../shared tools; git config core.hooksPath tools/hooks";
});

#[test]
fn committed_hooks_work_in_a_clone_that_converts_line_ends() {
    let mut sandbox = Sandbox::project();
    sandbox.put(".githooks/.gitattributes", "*.png binary\n");
    sandbox.sh("git config core.hooksPath .githooks; takeover install; git add .; git commit -qm Hooks");
    sandbox.sh("git clone -qc core.autocrlf=true -c core.safecrlf=false -c core.hooksPath=.githooks . ../clone");
    sandbox.cwd = sandbox.top.join("clone");
    sandbox.sh("git remote set-url origin ../origin.git; takeover doctor");
    sandbox.assert_guarded();
    sandbox.sh("takeover uninstall");
    assert_eq!(sandbox.read(".githooks/.gitattributes"), "*.png binary\r\n");
}

#[test]
fn the_first_releases_scripts_work_and_are_upgraded_or_removed() {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1/hooks");
    for upgrade in [":", "takeover install; takeover doctor | grep -c 'earlier version' | grep 0"] {
        let sandbox = with_own_hook();
        let before = sandbox.hook_files();
        sandbox.sh("mkdir .git/hooks.before-takeover; mv .git/hooks/pre-push .git/hooks.before-takeover");
        sandbox.sh(&format!("install -m 755 '{fixtures}'/* .git/hooks"));
        sandbox.run("takeover doctor").exits(0).says("earlier version");
        sandbox.sh(upgrade);
        sandbox.assert_guarded();
        assert_push_prints(&sandbox, "own-hook\n");
        sandbox.sh("takeover uninstall");
        assert_eq!(sandbox.hook_files(), before);
    }
}

fn without_ignore_rule() -> Sandbox {
    let sandbox = Sandbox::project();
    sandbox.sh("echo '*.log' > .gitignore; git commit -qam 'Ignore logs only'");
    sandbox
}

fn own_rule(setup: &str) {
    let sandbox = without_ignore_rule();
    sandbox.sh(&format!("{setup}; takeover install; takeover write --next Ship"));
    assert_eq!(sandbox.read(".gitignore"), "*.log\n");
    sandbox.sh("takeover check --fix");
    assert_eq!(sandbox.read(".gitignore"), "*.log\n.handoff/\n");
}

cases!(own_rule {
    a_rule_in_the_clone_is_respected: "echo .handoff/ >> .git/info/exclude";
    a_global_rule_is_respected: "mkdir -p ~/.config/git; echo '.hand*' > ~/.config/git/ignore";
    a_rule_in_the_folder_is_respected: "mkdir .handoff; echo '*' > .handoff/.gitignore";
});

#[test]
fn sharing_is_not_defeated_by_our_rules() {
    let sandbox = without_ignore_rule();
    sandbox.note_done("Discounts");
    sandbox.sh("takeover hook post-merge 0; grep handoff .git/info/exclude; takeover install; grep handoff .gitignore");
    sandbox.sh("echo 'share: true' > .takeover.yaml; takeover write --next Ship");
    sandbox.run("grep handoff .git/info/exclude").exits(1);
    sandbox.run("takeover check").exits(1).says("not-shared");
    sandbox.sh("takeover check --fix; git add .handoff");
    assert_eq!(sandbox.read(".gitignore"), "*.log\n");
}
