//! The push guard, judged by what reaches the remote. Every way out that it prints is run.

use crate::sandbox::{Sandbox, cases};

pub const LEAK: &str = "save HANDOVER.md $TOKEN";
pub const TIDY: &str = "git rm -q HANDOVER.md; git commit -qnm Tidy";
const PERSONAL_PATH: &str = "save HANDOVER.md $PLACE";
const PUBLISH: &str = "git push -q origin topic";
const LEAVE: &str = "git switch -q main";
const UPSTREAM: &str = "git init -q --bare ../up; git remote add up ../up";
const EMPTY_REPOSITORY: &str = "git init -q --bare ../public";
const NEW_BRANCH: &str = "git switch -qc new; save a";
const RENAME_OUT: &str = "git mv HANDOVER.md old.md; git commit -qm Move";
const SYMLINK: &str = "ln -s log/1.md HANDOVER.md; git add HANDOVER.md; git commit -qnm Link";
const POINTER: &str = "save HANDOVER.md 'See [the note](log/1.md)'";
const OTHERS_PUSH: &str =
    "git clone -q ../origin.git ../other; (cd ../other; git switch -q $BRANCH; save b; git push -q)";

/// Takes the steps, then installs the hooks. `$PLACE` is a personal path.
pub fn prepared(steps: &[&str]) -> Sandbox {
    let sandbox = Sandbox::project();
    sandbox.sh(&format!("PLACE=/Users/{}/kiosk/out.log\n{}\ntakeover install", "odalys", steps.join("\n")));
    sandbox
}

fn passes(steps: &[&str], refs: &str) {
    let (arrived, ran) = prepared(steps).push(refs);
    assert!(arrived, "{}", ran.text);
}

cases!(passes {
    a_stale_note: &["mkdir .handoff", "echo 'Branch: gone' > .handoff/latest.md"], "origin topic";
    a_secret_outside_the_notes: &["save src/key.py $TOKEN"], "origin topic";
    a_leak_on_a_branch_that_stays: &["git switch -qc side", LEAK, "git switch -q topic"], "origin topic";
    a_path_in_an_ignored_note: &["mkdir .handoff", "echo $PLACE > .handoff/latest.md"], "origin topic";
    a_published_path: &[PERSONAL_PATH, PUBLISH, "save HANDOVER.md"], "origin topic";
    a_published_path_rebased: &[PERSONAL_PATH, PUBLISH, "advance", "git rebase -q main"], "-f origin topic";
    a_path_from_upstream: &[UPSTREAM, PERSONAL_PATH, "git push -q up topic"], "origin topic";
    a_deletion: &[PUBLISH, "echo $TOKEN > HANDOVER.md"], "origin :topic";
    a_shared_folder: &["save .takeover.yaml 'share: true'", "save .handoff/latest.md"], "origin topic";
    a_folder_that_the_remote_has: &["save .handoff/latest.md", PUBLISH, "save .handoff/latest.md"], "origin topic";
    a_path_in_an_agents_file: &["save CLAUDE.md $PLACE"], "origin topic";
    a_secret_in_local_settings: &["mkdir .claude", "echo $TOKEN > .claude/settings.local.json"], "origin topic";
    a_file_that_the_config_ignores: &["save .takeover.yaml 'ignore: [HANDOVER.md]'", LEAK], "origin topic";
    a_marked_line: &["save HANDOVER.md \"$TOKEN takeover:allow\""], "origin topic";
    a_tag_of_a_blob: &["git tag data HEAD:README.md"], "origin data";
    a_force_over_unknown_commits: &["BRANCH=main", OTHERS_PUSH], "-f origin topic:main";
    what_only_a_published_tag_has: &[LEAK, TIDY, "git tag v1", "git push -q origin v1", "save a"], "origin topic";
    what_a_branch_has_that_moved_on: &[LEAK, TIDY, PUBLISH, "BRANCH=topic", OTHERS_PUSH, NEW_BRANCH], "origin new";
    what_a_url_has: &[LEAK, TIDY, PUBLISH, "git remote remove origin", "git remote add origin ../origin.git", NEW_BRANCH], "../origin.git new";
});

/// The way out must let the same push through, with the project's own work and none of the leak.
fn blocks(steps: &[&str], refs: &str, words: &str) {
    let sandbox = prepared(steps);
    let (arrived, blocked) = sandbox.push(refs);
    assert!(!arrived, "{}", blocked.text);
    blocked.hides(sandbox.token()).says(words);
    assert!(!blocked.text.contains("odalys"), "{}", blocked.text);
    sandbox.sh(blocked.command());
    let (arrived, again) = sandbox.push(refs);
    assert!(arrived, "{}\n{}", blocked.text, again.text);
    let published = sandbox.run("git -C ../origin.git log --all -p -m --text");
    assert!(!published.hides(sandbox.token()).says("def discount").text.contains("odalys"));
    assert_eq!(sandbox.sh("git diff --name-only HEAD"), "");
}

cases!(blocks {
    an_ignored_note: &["mkdir .handoff", "echo $TOKEN > .handoff/latest.md"], "origin topic", "redact .handoff/latest.md";
    a_nested_folder: &["mkdir src/.handoff", "echo $TOKEN > \"src/.handoff/it's 1.log\""], "origin topic", "src/.handoff";
    the_last_commit: &[LEAK], "origin topic", "redact --commits refs/heads/topic";
    a_personal_path: &["save docs/roadmap.md \"See $PLACE\""], "origin topic", "1 personal path";
    a_note_by_pattern: &["save apps/till/next-session.txt $PLACE"], "origin topic", "next-session.txt:1";
    an_agents_file: &["save api/.cursor/mcp.json $TOKEN"], "origin topic", "mcp.json:1";
    an_earlier_commit: &[LEAK, "save a", "save b"], "origin topic", "HANDOVER.md:1";
    added_then_deleted: &[LEAK, TIDY], "origin topic", "further commit will not help";
    renamed_into_a_note: &["save log.txt $TOKEN", "git mv log.txt HANDOVER.md", "git commit -qm Move"], "origin topic", "HANDOVER.md:1";
    renamed_out_of_a_note: &[LEAK, RENAME_OUT], "origin topic", "HANDOVER.md:1";
    renamed_out_on_another_branch: &[LEAK, RENAME_OUT, LEAVE], "origin topic", "HANDOVER.md:1";
    guarded_by_another_branch: &["save .takeover.yaml 'guard: [log.txt]'", "save log.txt $TOKEN", LEAVE], "origin topic", "log.txt:1";
    a_guarded_file: &["save .takeover.yaml 'guard: [\"*.txt\"]'", "save deep/log.txt $TOKEN"], "origin topic", "deep/log.txt:1";
    utf16: &["echo $TOKEN | iconv -t UTF-16 > HANDOVER.md", "git add .", "git commit -qm Notes"], "origin topic", "HANDOVER.md:1";
    below_a_merge: &[LEAK, "advance", "git merge -q --no-edit main"], "origin topic", "HANDOVER.md:1";
    inside_a_merge: &["advance", "git merge -q --no-commit main", LEAK, TIDY], "origin topic", "HANDOVER.md:1";
    another_branch: &[LEAK, LEAVE], "origin topic", "refs/heads/topic";
    the_second_ref: &["git switch -qc z", LEAK, "git switch -q topic"], "origin topic z", "refs/heads/z";
    an_annotated_tag: &[LEAK, "git tag -am One v1", "git reset -q --hard HEAD~"], "origin v1", "refs/tags/v1";
    a_typed_revision: &[LEAK, "save a"], "origin HEAD~:refs/heads/part", "HANDOVER.md:1";
    a_detached_head: &["git switch -q --detach", LEAK], "origin HEAD:refs/heads/x", "--commits HEAD";
    a_url: &[LEAK], "../origin.git topic", "HANDOVER.md:1";
    one_of_two_remotes: &[UPSTREAM, LEAK], "origin topic", "--remote origin";
    a_mirror: &[LEAK, "git tag v1"], "--mirror origin", "refs/tags/v1";
    a_replaced_commit: &[LEAK, "save a", "git replace HEAD~ HEAD~2", LEAVE], "origin topic", "HANDOVER.md:1";
    the_folder_itself: &["save .handoff/latest.md Words"], "origin topic", "share: true";
    the_folder_earlier: &["save .handoff/latest.md $TOKEN", "save a", LEAVE], "origin topic", "--drop-handoff";
    the_target_of_a_symlink: &["save log/1.md $TOKEN", SYMLINK, LEAVE], "origin topic", "log/1.md:1";
    the_target_of_a_published_symlink: &[SYMLINK, PUBLISH, "save log/1.md $TOKEN", TIDY], "origin topic", "log/1.md:1";
    the_target_of_a_pointer: &[POINTER, "save log/1.md $TOKEN", LEAVE], "origin topic", "log/1.md:1";
    an_uncommitted_target_of_a_pointer: &[POINTER, "mkdir log", "echo $TOKEN > log/1.md"], "origin topic", "log/1.md:1";
    a_link_to_the_root: &["ln -s . docs", "git add docs", "save status.md $TOKEN", LEAVE], "origin topic", "status.md:1";
    a_copy_of_a_note: &[LEAK, "cp HANDOVER.md copy.txt", "git add .", "git commit -qm Copy"], "origin topic", "HANDOVER.md:1";
    a_linked_folder: &["ln -s manual docs", "git add docs", "save manual/status.md $TOKEN", LEAVE], "origin topic", "manual/status.md:1";
    an_ignored_link_to_a_tracked_folder: &["save .gitignore .handoff", "ln -s log .handoff", "save log/1.md $TOKEN", "git rm -q log/1.md", "save log/2.md"], "origin topic", "log/1.md:1";
});

#[test]
fn the_way_out_works_from_a_subfolder() {
    let mut sandbox = prepared(&[LEAK, "mkdir .handoff", "echo $TOKEN > .handoff/latest.md"]);
    sandbox.cwd.push("src");
    sandbox.sh(sandbox.push("origin topic").1.command());
    assert!(sandbox.push("origin topic").0);
}

#[test]
fn a_secret_from_upstream_blocks_without_a_rewrite() {
    let (arrived, ran) = prepared(&[UPSTREAM, LEAK, "git push -q up topic"]).push("origin topic");
    assert!(!arrived && !ran.says("--no-verify").text.contains("--commits"));
}

#[test]
fn a_commit_on_no_branch_gets_no_command_that_would_do_nothing() {
    let (arrived, ran) = prepared(&[LEAK, "git reset -q --hard HEAD~"]).push("origin ORIG_HEAD:refs/heads/x");
    assert!(!arrived && !ran.says("give it a branch").text.contains("--commits"));
}

#[test]
fn an_allowed_fingerprint_passes() {
    let sandbox = prepared(&[LEAK]);
    let fingerprint = sandbox.json("scan")["findings"][0]["fingerprint"].clone();
    sandbox.push("origin topic").1.says(fingerprint.as_str().unwrap());
    sandbox.put(".takeover.yaml", format!("allow: [{fingerprint}]\n"));
    assert!(sandbox.push("origin topic").0);
}

#[test]
fn a_broken_config_neither_blocks_nor_disarms() {
    let sandbox = prepared(&[]);
    sandbox.put(".takeover.yaml", "later: [\n");
    assert!(sandbox.push("origin topic").0);
    sandbox.sh(LEAK);
    sandbox.run(PUBLISH).exits(1).says(".takeover.yaml:1").says("HANDOVER.md:1");
}

/// The tracking refs have the leak, and the repository that the push goes to has not.
fn is_not_trusted(change: &[&str]) {
    let sandbox = prepared(&[&[LEAK, TIDY, PUBLISH, EMPTY_REPOSITORY, NEW_BRANCH], change].concat());
    sandbox.run("git push -q origin new").exits(1).says("HANDOVER.md:1");
    assert_eq!(sandbox.sh("git -C ../public for-each-ref"), "");
}

cases!(is_not_trusted {
    after_a_change_of_url: &["git remote set-url origin ../public"];
    with_a_push_url: &["git fetch -q", "git remote set-url --push origin ../public"];
    with_a_second_url: &["git fetch -q", "git remote set-url --add origin ../public"];
    with_a_rewritten_push_url: &["git fetch -q", "git config url.../public.pushInsteadOf ../origin.git"];
    with_a_question_that_would_go_elsewhere: &["git config url.../public.pushInsteadOf ../origin.git", "git config url.../origin.git.insteadOf ../public"];
    after_a_purge: &["git fetch -q", "git -C ../origin.git branch -f topic main"];
    after_a_deletion: &["git fetch -q", "git -C ../origin.git branch -qD topic"];
});

/// Reaches the remote through an ssh that logs each call. With `$MUTE`, it lets nothing but pushes through.
fn over_ssh(steps: &[&str]) -> Sandbox {
    let ssh = r#"echo "$2" >> "$HOME/calls"; case "$MUTE$2" in 1*upload-pack*) exit 255;; esac; eval "$2""#;
    let mut sandbox = prepared(&[&["git remote set-url origin \"host:$PWD/../origin.git\""], steps].concat());
    sandbox.put("../ssh", ssh);
    sandbox.env.insert("GIT_SSH_COMMAND".into(), format!("sh {}/ssh", sandbox.top.display()));
    sandbox.env.insert("GIT_SSH_VARIANT".into(), "simple".into());
    sandbox
}

#[test]
fn a_clean_push_asks_the_remote_nothing() {
    let sandbox = over_ssh(&["save HANDOVER.md Words"]);
    sandbox.sh(PUBLISH);
    assert_eq!(sandbox.sh("grep -c . ~/calls"), "1");
}

#[test]
fn without_an_answer_only_the_repository_that_was_fetched_from_is_trusted() {
    let sandbox = over_ssh(&[LEAK, TIDY]);
    sandbox.sh(&format!("git push -q --no-verify origin topic; {NEW_BRANCH}"));
    sandbox.run("MUTE=1 git push -q origin new").exits(1).says("HANDOVER.md:1");
    sandbox.sh("git fetch -q; MUTE=1 git push -q origin new");
}

#[test]
fn without_an_answer_the_way_out_still_spares_what_git_reported_as_published() {
    let sandbox = over_ssh(&[PERSONAL_PATH]);
    let published =
        sandbox.sh("git push -q --no-verify origin topic; git branch -qrD origin/topic; git rev-parse HEAD");
    sandbox.sh(LEAK);
    let blocked = sandbox.run("MUTE=1 git push -q origin topic");
    sandbox.run(&format!("export MUTE=1; {}", blocked.command())).exits(0).says("did not answer");
    assert_eq!(sandbox.sh("git rev-parse HEAD~"), published);
}

fn scans_all_that_is_unpushed(arguments: &str) {
    let sandbox = prepared(&[]);
    let hook = format!(".git/hooks/pre-push {arguments} < /dev/null");
    assert_eq!(sandbox.run(&hook).exits(0).text, "");
    sandbox.sh(&format!("{LEAK}; {LEAVE}"));
    sandbox.run(&hook).exits(1).says("HANDOVER.md:1").says("not told");
}

cases!(scans_all_that_is_unpushed {
    without_arguments_or_input: "";
    without_input: "origin ../origin.git";
});

#[test]
fn a_file_in_git_lfs_is_scanned_by_its_content() {
    let id = "ab".repeat(32);
    let object = format!("mkdir -p .git/lfs/objects/ab/ab; echo $TOKEN > .git/lfs/objects/ab/ab/{id}");
    let pointer = format!("save HANDOVER.md 'version https://git-lfs.github.com/spec/v1\noid sha256:{id}\nsize 41'");
    prepared(&[&object, &pointer]).run(PUBLISH).exits(1).says("HANDOVER.md:1");
}

#[test]
fn a_private_folder_stays_off_a_second_remote() {
    let (arrived, ran) = prepared(&[UPSTREAM, "save .handoff/latest.md", "git push -q up topic"]).push("origin topic");
    assert!(!arrived && ran.text.contains("share: true"), "{}", ran.text);
}

#[test]
fn a_note_that_the_project_ignores_draws_a_word_when_it_is_added() {
    let sandbox = prepared(&["save .gitignore HANDOFF.md", "echo Words > HANDOFF.md", "git add -f HANDOFF.md"]);
    sandbox.run("git commit -qm Notes").exits(0).says("HANDOFF.md, although the project ignores it");
    sandbox.run(PUBLISH).exits(0).says("HANDOFF.md, although the project ignores it");
    assert_eq!(sandbox.run(&format!("echo More >> HANDOFF.md; git commit -qam More; {PUBLISH}")).text, "");
}
