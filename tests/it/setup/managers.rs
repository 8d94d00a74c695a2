//! The recipes of docs/hooks.md, with the real tools. `scripts/install-tools` fetches them.

use crate::sandbox::Sandbox;

/// The file that docs/hooks.md gives under a comment with its name.
fn recipe(name: &str) -> String {
    let rest = include_str!("../../../docs/hooks.md").split_once(&format!("\n# {name}\n")).unwrap().1;
    rest.split_once("```").unwrap().0.to_owned()
}

impl Sandbox {
    /// Commits the documented config for the hook repository at `url`.
    pub fn configure_pre_commit(&self, url: &str, id: &str) {
        let rev = self.sh(&format!("git -C '{url}' rev-parse HEAD"));
        let config = recipe(".pre-commit-config.yaml").replace("URL", url).replace("REV", &rev);
        self.put(".pre-commit-config.yaml", config.replace("id: takeover", &format!("id: {id}")));
        self.sh("git add .; git commit -qm 'Configure hooks'");
    }
}

fn with_manifest() -> Sandbox {
    let sandbox = Sandbox::project();
    sandbox.put("../manifest/.pre-commit-hooks.yaml", include_str!("../../../.pre-commit-hooks.yaml"));
    sandbox.sh("cd ../manifest; git init -q; git add .; git commit -qm Manifest");
    sandbox.configure_pre_commit(sandbox.top.join("manifest").to_str().unwrap(), "takeover-system");
    sandbox
}

#[test]
#[ignore = "needs pre-commit and prek"]
fn the_manifest_serves_every_stage() {
    for manager in ["pre-commit", "prek"] {
        let sandbox = with_manifest();
        sandbox.sh(&format!("{manager} install"));
        assert_eq!(sandbox.json("doctor")["hooks"][0]["route"], manager);
        sandbox.assert_working();
        sandbox.follow_doctor();
        for step in ["git commit -qn --amend -m Reworded", "git rebase -q side", "git merge -q --no-edit side"] {
            sandbox.sh("git switch -qC side; save side.txt; git switch -q topic; save topic.txt");
            sandbox.note_done("Discounts in `src/cart.py`");
            sandbox.run(step).exits(0).says("takeover brief");
        }
        let commit = sandbox.run("echo $TOKEN > HANDOVER.md; git add .; git commit -qm Notes");
        commit.exits(1).says("HANDOVER.md").hides(sandbox.token());
        sandbox.sh("git commit -qnm Notes");
        sandbox.run(&format!("{manager} run --all-files")).exits(1).says("HANDOVER.md");
    }
}

#[test]
#[ignore = "needs pre-commit and prek"]
fn a_missing_push_stage_is_noticed() {
    for manager in ["pre-commit", "prek"] {
        let sandbox = with_manifest();
        sandbox.sh(&format!("{manager} install --hook-type pre-commit"));
        sandbox.run("echo more >> README.md; git commit -qam More").exits(0).says("pre-push");
        sandbox.run("takeover doctor").exits(1).says(&format!("{manager} install --hook-type pre-push"));
        sandbox.follow_doctor();
        sandbox.assert_guarded();
    }
}

#[test]
#[ignore = "needs pre-commit and prek"]
fn a_config_that_skips_the_push_is_not_vouched_for() {
    for manager in ["pre-commit", "prek"] {
        let sandbox = with_manifest();
        sandbox.sh(&format!("{manager} install; takeover doctor"));
        sandbox.run("SKIP=lint,takeover-system takeover doctor").exits(1);
        let config = sandbox.read(".pre-commit-config.yaml");
        for change in ["stages: [pre-commit]", "always_run: false", "entry: 'true'", "args: [--help]"] {
            sandbox.put(".pre-commit-config.yaml", config.replace("-system", &format!("-system, {change}")));
            sandbox.run("takeover doctor").exits(1);
        }
        sandbox.put(".pre-commit-config.yaml", config);
        // With a recent git, prek registers itself in git's config and writes no script.
        if !sandbox.cwd.join(".git/hooks/pre-push").exists() {
            continue;
        }
        sandbox.run("SKIP=takeover-system takeover doctor").says("unset SKIP");
        sandbox.put(".git/hooks/pre-push", sandbox.read(".git/hooks/pre-push").replacen("\n\n", "\nexit 0\n", 1));
        sandbox.follow_doctor();
        sandbox.assert_guarded();
    }
}

#[test]
#[ignore = "needs prek"]
fn preks_toml_is_read_with_its_stages() {
    let sandbox = Sandbox::project();
    let config = "[[repos]]\nrepo = 'local'\n[[repos.hooks]]\nid = 'takeover'\nname = 'takeover'\nentry = 'takeover hook'\n\
                  language = 'system'\nalways_run = true\npass_filenames = false\n";
    sandbox.put("prek.toml", format!("{config}stages = ['pre-commit']\n"));
    sandbox.run("prek install --hook-type pre-push; takeover doctor").exits(1);
    sandbox.put("prek.toml", format!("{config}stages = ['pre-push']\n"));
    sandbox.sh("git add .; git commit -qm Config; takeover doctor");
    sandbox.assert_guarded();
    sandbox.run("prek install --hook-type pre-push --skip takeover; takeover doctor").exits(1);
}

#[test]
#[ignore = "needs pre-commit"]
fn the_projects_own_config_works() {
    let sandbox = Sandbox::project();
    sandbox.put(".pre-commit-config.yaml", include_str!("../../../.pre-commit-config.yaml"));
    sandbox.sh("git add .; git commit -qm Config; pre-commit install");
    let report = sandbox.json("doctor");
    assert!(report["hooks"].as_array().unwrap().iter().all(|hook| hook["route"] == "pre-commit"), "{report}");
    sandbox.assert_working();
}

#[test]
#[ignore = "needs pre-commit and prek"]
fn native_hooks_live_beside_pre_commit_in_either_order() {
    let config = "default_install_hook_types: [pre-commit, post-checkout, pre-push]\nrepos:\n- repo: local\n  hooks:\n  \
                  - {id: lint, name: their-lint, entry: 'true', language: system, always_run: true}\n";
    for manager in ["pre-commit", "prek"] {
        for order in [["takeover", manager], [manager, "takeover"]] {
            let sandbox = Sandbox::project();
            sandbox.put(".pre-commit-config.yaml", config);
            // prek fails now and then on a legacy hook that exits without reading its input.
            sandbox.script(".git/hooks/pre-push", "#!/bin/sh\ncat >/dev/null; echo own-hook\n");
            sandbox.sh("git add .; git commit -qm Config");
            sandbox.sh(&format!("for tool in {0} {0}; do $tool install; done; takeover doctor", order.join(" ")));
            sandbox.assert_working();
            for step in [":", "takeover uninstall"] {
                sandbox.sh(&format!("{step}; save a.txt"));
                let ran = sandbox.push("origin topic").1;
                let counts = ["their-lint", "own-hook"].map(|name| ran.exits(0).text.matches(name).count());
                assert_eq!(counts, [1, 1], "{order:?}: {}", ran.text);
            }
            sandbox.run("grep -r takeover .git/hooks*").exits(1);
        }
    }
}

#[test]
#[ignore = "needs lefthook"]
fn the_lefthook_recipe_works() {
    let sandbox = Sandbox::project();
    for file in ["lefthook.yml", ".lefthook/pre-push/takeover.sh"] {
        sandbox.put(file, recipe(file));
    }
    sandbox.sh("git add .; git commit -qm Config; git push -qu origin topic; lefthook install");
    let report = sandbox.json("doctor");
    assert!(report["hooks"].as_array().unwrap().iter().all(|hook| hook["route"] == "lefthook"), "{report}");
    sandbox.assert_guarded();
    sandbox.assert_working();
    sandbox.run("echo $TOKEN > HANDOVER.md; git add HANDOVER.md; git commit -qm Notes").exits(1).says("HANDOVER.md");

    sandbox.run("LEFTHOOK=0 takeover doctor").exits(1).says("unset LEFTHOOK");
    sandbox.run("LEFTHOOK_CONFIG=other.yml takeover doctor").exits(1);
    sandbox.put("off.sh", "export LEFTHOOK=0\n");
    for local in [
        "pre-push: {skip: true}",
        "rc: off.sh",
        "lefthook: 'true'",
        "pre-push: {scripts: {takeover.sh: {use_stdin: false}}}",
        "pre-push: {scripts: {takeover.sh: {only: [{ref: main}]}}}",
        "pre-push: {commands: {first: {run: cat, use_stdin: true}}}",
    ] {
        sandbox.put("lefthook-local.yml", local);
        sandbox.run("takeover doctor").exits(1);
    }
    sandbox.run("rm lefthook-local.yml; sed -i.bak 's/^/# /' lefthook.yml; takeover doctor").exits(1);
}

#[test]
#[ignore = "needs lefthook"]
fn native_hooks_recover_from_each_lefthook_install() {
    let sandbox = Sandbox::project();
    sandbox.put(
        "lefthook.yml",
        "post-checkout:\n  commands:\n    a: {run: echo their-job}\npre-push:\n  commands:\n    a: {run: 'true'}\n",
    );
    sandbox.sh("git add .; git commit -qm Config; takeover install");
    for _ in 0..3 {
        sandbox.sh("lefthook install");
        sandbox.run("takeover doctor").exits(1);
        sandbox.follow_doctor();
        sandbox.assert_working();
        sandbox.run("git switch -q topic").says("their-job");
    }
}

#[test]
#[ignore = "needs husky"]
fn husky_runs_takeover_in_either_order() {
    for first in [":", "takeover install"] {
        let sandbox = Sandbox::project();
        sandbox.put(".husky/pre-push", "read -r ref _\necho \"saw $ref\"\n");
        sandbox.sh("git add .; git commit -qm Husky");
        sandbox.sh(&format!("{first}; husky"));
        sandbox.run("takeover doctor").exits(1);
        sandbox.sh("takeover install; husky; takeover doctor");
        sandbox.run(&format!("git grep --untracked -F '{}'", sandbox.top.display())).exits(1);
        sandbox.push("origin topic").1.exits(0).says("saw refs/heads/topic");
        sandbox.assert_working();
        sandbox.sh("git worktree add -q ../second -b second");
        sandbox.run("takeover doctor").says("npx husky");
        sandbox.run("cd ../second; takeover install").exits(2).says("npx husky");
        assert_eq!(sandbox.sh("takeover uninstall >&2; git status --porcelain"), "");
        sandbox.run("grep -r takeover .git/hooks* .git/config").exits(1);
    }
}

#[test]
#[ignore = "needs husky"]
fn the_short_husky_recipe_works() {
    let sandbox = Sandbox::project();
    sandbox.put(".husky/pre-push", recipe(".husky/pre-push"));
    sandbox.sh("husky; takeover doctor; takeover install");
    assert_eq!(sandbox.read(".husky/pre-push"), recipe(".husky/pre-push"));
    sandbox.assert_guarded();
    sandbox.run("HUSKY=0 takeover doctor").exits(1).says("unset HUSKY");
    sandbox.put("../config/husky/init.sh", "exit 0\n");
    sandbox.run("XDG_CONFIG_HOME=../config takeover doctor").exits(1).says("init.sh");
    sandbox.run("rm .husky/_/pre-push; takeover doctor").exits(1).says("npx husky");
}

#[test]
#[ignore = "needs husky"]
fn a_linked_husky_script_is_not_switched_off() {
    let sandbox = Sandbox::project();
    sandbox.put("tools/check", "echo own-hook\n");
    sandbox.sh("husky; ln -s ../tools/check .husky/pre-push");
    sandbox.run("takeover install").exits(2).says("chmod +x .husky/pre-push");
    sandbox.sh("chmod +x .husky/pre-push; takeover install; takeover doctor");
    sandbox.push("origin topic").1.exits(0).says("own-hook");
}

#[test]
#[ignore = "needs git-lfs"]
fn large_files_arrive_in_either_order_but_not_with_a_leak() {
    for setup in [
        "git lfs install && takeover install",
        "takeover install; git lfs install || :",
        "git config core.hooksPath tools/hooks; takeover install; git lfs install || :",
        "git config lfs.storage \"$PWD/../store\"; takeover install; git lfs install || :",
    ] {
        let sandbox = Sandbox::project();
        sandbox.sh("git remote set-url origin \"file://$PWD/../origin.git\"");
        sandbox.sh(&format!("{setup}; git lfs track '*.bin'; git add .; save picture.bin; takeover doctor"));
        let uploaded = || sandbox.sh("find ../origin.git -path '*/lfs/objects/*' -type f").lines().count();
        sandbox.assert_guarded();
        assert_eq!(uploaded(), 0);
        sandbox.assert_working();
        assert_eq!(uploaded(), 1, "{setup}");
    }
}

#[test]
#[ignore = "needs git-lfs"]
fn uninstall_says_when_large_files_would_stay_behind() {
    for edit in [":", "echo 'echo pushing' >> .git/hooks/pre-push"] {
        let sandbox = Sandbox::project();
        sandbox.sh("takeover install; git lfs install || :; git lfs track '*.bin'; git add .; save picture.bin");
        sandbox.run(&format!("{edit}; takeover uninstall")).exits(0).says("git lfs install");
    }
}

#[test]
#[ignore = "needs actionlint"]
fn the_pull_request_job_finds_a_removed_leak() {
    let (sandbox, workflow) = (Sandbox::project(), recipe(".github/workflows/takeover.yml"));
    sandbox.feed("actionlint -", &workflow).exits(0);
    let scan = workflow.lines().find_map(|line| line.split_once("- run: takeover")).unwrap().1;
    let job = format!(
        "BASE=$(git rev-parse main) HEAD=$(git rev-parse topic); rm -rf ../runner; git clone -q . ../runner
         cd ../runner; git switch -q --detach $BASE; git merge -q --no-ff -m Merge $HEAD; takeover{scan}"
    );
    sandbox.run(&job).exits(0);
    sandbox.sh("save HANDOVER.md \"Deploy with $TOKEN\"; git rm -q HANDOVER.md; git commit -qm 'Drop the note'");
    sandbox.run(&job).exits(1).says("HANDOVER.md").hides(sandbox.token());
}
