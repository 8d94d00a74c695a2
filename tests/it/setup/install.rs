//! Native hooks: what `install` writes, what it keeps, and what `doctor` makes of it.

use crate::sandbox::Sandbox;

/// Names, modes, link targets and contents of every hook folder, and the config.
const SNAPSHOT: &str = r#"
{ find .git/hooks* .githooks .husky 2>/dev/null || :; } | sort | while read -r path; do
    if [ -L "$path" ]; then echo "$path -> $(readlink "$path")"
    elif [ -f "$path" ]; then echo "$(ls -l "$path" | cut -c1-10) $path $(cksum < "$path")"
    else echo "$path/"; fi
done; cat .git/config"#;

const SHORT_PATH: &str = r#"PATH="$(dirname "$(command -v git)"):/usr/bin:/bin""#;

impl Sandbox {
    pub fn hook_files(&self) -> String {
        self.sh(SNAPSHOT)
    }

    pub fn script(&self, path: &str, text: &str) {
        self.put(path, text);
        self.sh(&format!("chmod +x '{path}'"));
    }

    /// A leak on a branch other than the current one must not reach the remote.
    #[track_caller]
    pub fn assert_guarded(&self) {
        self.sh("git switch -qc leaky; save HANDOVER.md \"Deploy with $TOKEN\"; git switch -q -");
        let (arrived, ran) = self.push("origin leaky");
        assert!(!arrived, "{}", ran.text);
        ran.says("HANDOVER.md").hides(self.token());
        self.sh("git branch -qD leaky");
    }

    /// The main job: a warning at a checkout, a blocked leak, and a clean push that arrives.
    #[track_caller]
    pub fn assert_working(&self) {
        self.sh("save src/page.py");
        self.note_done("Discounts in `src/cart.py`");
        self.run("git switch -qc elsewhere").exits(0).says("takeover brief");
        self.sh("git switch -q -; git branch -qD elsewhere");
        self.assert_guarded();
        let (arrived, ran) = self.push("origin HEAD");
        assert!(arrived, "{}", ran.text);
    }

    /// Runs the commands that `doctor` prints, as a user would paste them.
    #[track_caller]
    pub fn follow_doctor(&self) {
        let advice = self.run("takeover doctor");
        self.sh(advice.says("To mend this").stdout.split_once("run:\n").unwrap().1);
        let after = self.run("takeover doctor");
        assert!(after.code == 0 && !after.text.contains("To mend this"), "{}", after.text);
    }
}

fn installed() -> Sandbox {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover install");
    sandbox
}

#[test]
fn installs_once_and_leaves_no_trace() {
    let sandbox = Sandbox::project();
    let before = sandbox.hook_files();
    sandbox.run("cd src; takeover install").exits(0).says(".git/hooks");
    let after = sandbox.hook_files();
    sandbox.run("takeover install").exits(0).says("up to date");
    assert_eq!(sandbox.hook_files(), after);
    sandbox.assert_working();
    sandbox.sh("takeover doctor; takeover uninstall; takeover uninstall");
    assert_eq!(sandbox.hook_files(), before);
}

#[test]
fn earlier_hooks_keep_their_arguments_input_and_veto() {
    let sandbox = Sandbox::project();
    for hook in ["pre-push", "pre-commit", "post-checkout", "post-merge", "post-rewrite"] {
        let script = "#!/bin/sh\necho \"${0##*/} $# $(wc -l | tr -d ' ')\" >> ../calls\ntest ! -e ../veto\n";
        sandbox.script(&format!(".git/hooks/{hook}"), script);
    }
    let before = sandbox.hook_files();
    sandbox.sh("takeover install; takeover install; git switch -q main; git merge -q topic");
    sandbox.sh("git commit -q --amend -m Reworded; git push -q origin main topic; git push -q");
    let calls = "post-checkout 3 0\npost-merge 1 0\npre-commit 0 0\npost-rewrite 1 1\npre-push 2 2\npre-push 2 0\n";
    assert_eq!(sandbox.read("../calls"), calls);
    sandbox.assert_guarded();
    sandbox.sh("save a.txt; touch ../veto");
    assert!(!sandbox.push("origin main").0);
    sandbox.run("git commit -q --allow-empty -m Vetoed").exits(1);
    sandbox.sh("takeover uninstall");
    assert_eq!(sandbox.hook_files(), before);
}

#[test]
fn more_refs_than_fit_in_a_pipe_reach_both_hooks() {
    let sandbox = Sandbox::project();
    sandbox.script(".git/hooks/pre-push", "#!/bin/sh\ngrep -c ^refs/tags/\n");
    sandbox.sh("takeover install; seq 800 | sed 's|.*|create refs/tags/v& HEAD|' | git update-ref --stdin");
    assert_eq!(sandbox.sh("git push -q --dry-run --tags"), "800");
    sandbox.sh("save HANDOVER.md \"Deploy with $TOKEN\"; git tag zzz; git reset -q --hard HEAD~");
    assert!(!sandbox.push("--tags").0);
}

#[test]
fn symlinked_hooks_still_find_their_name_and_neighbours() {
    let sandbox = Sandbox::project();
    sandbox.script(".git/hooks/dispatch", "#!/bin/sh\nfor part in \"$0\".d/*; do . \"$part\"; done\n");
    sandbox.put(".git/hooks/pre-push.d/one", "echo part ran");
    sandbox.script("tools/after", "#!/bin/sh\ncat \"$(dirname \"$0\")/../../README.md\"\n");
    sandbox.sh("cd .git/hooks; ln -s dispatch pre-push; ln -s ../../tools/after post-checkout; ln -s gone post-merge");
    let before = sandbox.hook_files();
    sandbox.sh("takeover install");
    sandbox.push("origin topic").1.exits(0).says("part ran");
    sandbox.run("git switch -q main; git merge -q topic").exits(0).says("# Kiosk");
    sandbox.sh("takeover uninstall");
    assert_eq!(sandbox.hook_files(), before);
}

#[test]
fn a_hook_that_was_off_stays_off() {
    let sandbox = Sandbox::project();
    sandbox.put(".git/hooks/pre-push", "#!/bin/sh\nexit 1\n");
    let before = sandbox.hook_files();
    sandbox.run("takeover install").says("stays off");
    sandbox.assert_working();
    sandbox.sh("takeover uninstall");
    assert_eq!(sandbox.hook_files(), before);
}

#[test]
fn a_second_earlier_hook_does_not_overwrite_the_first() {
    let sandbox = Sandbox::project();
    for name in ["first", "second"] {
        sandbox.script(".git/hooks/pre-push", &format!("#!/bin/sh\necho {name}\n"));
        sandbox.sh("takeover install");
    }
    sandbox.push("origin topic").1.says("second");
    sandbox.sh("takeover uninstall; grep -q second .git/hooks/pre-push; grep -q first .git/hooks/pre-push.backup-1");
}

#[test]
fn lines_that_another_tool_appends_survive() {
    let sandbox = installed();
    sandbox.sh("for hook in post-checkout pre-push; do echo 'echo appended; cat' >> .git/hooks/$hook; done");
    sandbox.run("git switch -q main").says("appended");
    sandbox.push("origin topic").1.says("appended").says("refs/heads/topic");
    sandbox.run("takeover install").says("up to date");
    sandbox.sh("takeover uninstall");
    assert_eq!(sandbox.read(".git/hooks/pre-push"), "#!/bin/sh\necho appended; cat\n");
}

#[test]
fn an_earlier_hook_and_appended_lines_both_run_after_uninstall() {
    let sandbox = Sandbox::project();
    sandbox.script(".git/hooks/pre-push", "#!/bin/sh\nsed 's/^/first: /'\ntest ! -e refuse\n");
    sandbox.script(".git/hooks/post-checkout", "#!/bin/sh\necho first ran\n");
    sandbox.sh("takeover install");
    sandbox.sh("for hook in post-checkout pre-push; do echo 'sed s/^/added:/' >> .git/hooks/$hook; done");
    for command in ["uninstall", "install", "uninstall"] {
        sandbox.sh(&format!("takeover {command}"));
        sandbox.run("git checkout -q topic").says("first ran");
        sandbox.run("git push -n origin topic:new").exits(0).says("first: refs/heads/topic").says("added:refs/heads");
    }
    sandbox.run("touch refuse; git push -n origin topic:new").exits(1);
}

#[test]
fn half_of_our_lines_is_an_error() {
    let sandbox = installed();
    sandbox.sh("head -4 .git/hooks/pre-push > ../half; cat ../half > .git/hooks/pre-push");
    sandbox.run("takeover install").exits(2).says(".git/hooks/pre-push");
    sandbox.run("takeover doctor").exits(1);
}

#[test]
fn installs_at_once_chain_the_earlier_hook_once() {
    let sandbox = Sandbox::project();
    sandbox.script(".git/hooks/pre-push", "#!/bin/sh\necho theirs\n");
    sandbox.sh("for n in 1 2 3 4 5 6; do takeover install & done; wait; grep theirs .git/hooks.before-takeover/*");
    assert_eq!(sandbox.push("origin topic").1.text, "theirs\n");
}

#[test]
fn the_recorded_path_serves_a_short_path_and_path_serves_a_moved_program() {
    let sandbox = Sandbox::project();
    sandbox.sh(r#"mkdir "../it's here"; mv ../bin/takeover "../it's here"; "../it's here/takeover" install"#);
    sandbox.assert_guarded();
    sandbox.sh(r#"mv "../it's here/takeover" ../bin"#);
    sandbox.assert_guarded();
}

#[test]
fn without_the_program_only_the_push_is_stopped() {
    let sandbox = installed();
    sandbox.sh("rm ../bin/takeover");
    let ran =
        sandbox.run(&format!("{SHORT_PATH}; git switch -q main; git merge -q topic; git commit -q --amend -m New"));
    assert_eq!((ran.code, ran.text.as_str()), (0, ""));
    sandbox.run(&format!("{SHORT_PATH}; git push -q origin topic")).exits(1).says("git push --no-verify");
}

#[test]
fn a_crash_never_fails_a_checkout() {
    let sandbox = installed();
    sandbox.sh("rm ../bin/takeover; printf '#!/bin/sh\\nexit 101\\n' > ../bin/takeover; chmod +x ../bin/takeover");
    sandbox.sh("git switch -q main");
    assert!(!sandbox.push("origin topic").0);
}

#[test]
fn a_tracked_hooks_folder_gets_no_machine_path() {
    let sandbox = Sandbox::project();
    sandbox.script(".githooks/pre-push", "#!/usr/bin/env bash\nread -r ref _; echo \"saw $ref\"; exit 0\n");
    sandbox.sh("git add .; git commit -qm Hooks; git config core.hooksPath .githooks");
    let before = sandbox.hook_files();
    sandbox.sh("takeover install; takeover install; takeover doctor");
    sandbox.run(&format!("git grep --untracked -F '{}'", sandbox.top.display())).exits(1);
    sandbox.run(&format!("{SHORT_PATH}; git push -q origin topic")).exits(0).says("saw refs/heads/topic");
    sandbox.assert_working();
    sandbox.sh("takeover uninstall");
    assert_eq!(sandbox.hook_files(), before);
}

#[test]
fn a_global_hooks_path_is_refused_with_a_way_out() {
    let sandbox = Sandbox::project();
    sandbox.sh("mkdir ~/hooks; git config --global core.hooksPath ~/hooks");
    sandbox.run("takeover install").exits(2).says("core.hooksPath");
    sandbox.follow_doctor();
    sandbox.assert_guarded();
    assert_eq!(sandbox.sh("ls ~/hooks"), "");
}

#[test]
fn doctor_names_each_fault_and_its_advice_mends_it() {
    for (damage, problem) in [
        ("rm -r .git/hooks", "missing"),
        ("chmod -x .git/hooks/pre-push", "not-executable"),
        ("echo 'exit 0' > .git/hooks/pre-push", "foreign"),
        (r#"printf '%s\n' 'takeover hook pre-push "$@"' 'echo linted' > .git/hooks/pre-push"#, "foreign"),
        ("git config core.hooksPath .other", "missing"),
        ("git config core.hooksPath /dev/null", "hooks-off"),
        ("git config core.hooksPath ''", "hooks-off"),
        (r#"awk '{ print $0 "\r" }' .git/hooks/pre-push > ../crlf; cat ../crlf > .git/hooks/pre-push"#, "broken"),
    ] {
        let sandbox = installed();
        sandbox.sh(damage);
        sandbox.run("takeover doctor").exits(1);
        let report = sandbox.json("doctor");
        assert_eq!((&report["schema"], &report["push_guard"]), (&1.into(), &false.into()));
        assert_eq!(report["hooks"][0]["problem"], problem, "{damage}");
        sandbox.follow_doctor();
        sandbox.assert_guarded();
    }
}

#[test]
fn one_install_serves_every_worktree() {
    let sandbox = Sandbox::project();
    sandbox.sh("git worktree add -q ../second main; cd ../second; takeover install");
    sandbox.assert_working();
    assert_eq!(sandbox.json("doctor")["unguarded"], serde_json::json!([]));
}

#[test]
fn doctor_names_unguarded_submodules_and_worktrees() {
    let mut sandbox = Sandbox::project();
    sandbox.sh("git -c protocol.file.allow=always submodule -q add \"$PWD/../origin.git\" 'vendor/a part'");
    sandbox.sh("git worktree add -q ../second main; git config core.hooksPath .githooks; takeover install");
    sandbox.run("takeover doctor").exits(0).says("Submodule vendor/a part").says("second is not guarded");
    sandbox.follow_doctor();
    sandbox.cwd.push("vendor/a part");
    sandbox.assert_guarded();
}

#[test]
fn a_bare_repository_is_guarded() {
    let mut sandbox = Sandbox::project();
    sandbox.sh("save HANDOVER.md \"Deploy with $TOKEN\"; git clone -q --bare . ../mirror.git");
    sandbox.cwd = sandbox.top.join("mirror.git");
    sandbox.sh("git remote set-url origin ../origin.git; takeover install; takeover doctor");
    let (arrived, ran) = sandbox.push("origin topic");
    assert!(!arrived);
    ran.says("HANDOVER.md");
    sandbox.sh("takeover uninstall; test ! -e hooks/pre-push");
}
