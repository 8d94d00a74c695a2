//! Every kind of repository that git can work in gets the warning and the block.

use crate::sandbox::{Sandbox, cases};

fn does_the_main_job(sandbox: &Sandbox) {
    sandbox.sh("takeover install; git switch -qc work; save src/cart.py 'def tax(): pass'");
    sandbox.sh("takeover write --next Ship --done \"Taxes (commit $(git rev-parse --short HEAD))\"");
    assert_eq!(sandbox.verdicts("done"), ["verified"]);
    assert_eq!(sandbox.run("git switch -q work").text, "");
    sandbox.run("git switch -q --detach HEAD~").exits(0).says("the note for work").says("not in this checkout");
    sandbox.sh("git switch -q work; save HANDOVER.md $TOKEN; save src/more.py");
    let (arrived, blocked) = sandbox.push("origin work");
    assert!(!arrived);
    sandbox.sh(blocked.says("HANDOVER.md:1").command());
    assert!(sandbox.push("origin work").0);
}

fn in_a(set_up: &str) {
    let mut sandbox = Sandbox::project();
    sandbox.sh("git push -q origin topic:main");
    sandbox.cwd = sandbox.sh(&format!("URL=file://$PWD/../origin.git; {{ {set_up}; }} >&2; pwd")).into();
    does_the_main_job(&sandbox);
}

cases!(in_a {
    linked_worktree: "git worktree add -q --detach ../tree; cd ../tree";
    worktree_of_a_bare_clone: "git clone -q --bare $URL ../bare; git -C ../bare worktree add -q ../tree; cd ../tree";
    submodule: "git -c protocol.file.allow=always submodule add -q $URL vendor; cd vendor";
    shallow_clone: "enter_clone --depth 1";
    blobless_clone: "enter_clone --filter=blob:none";
    treeless_clone: "enter_clone --filter=tree:0";
    sparse_clone: "enter_clone; git sparse-checkout set --sparse-index src";
    separate_git_folder: "enter_clone --separate-git-dir ../elsewhere";
    clone_with_alternates: "git clone -q --shared ../origin.git ../clone; cd ../clone";
    folder_with_an_odd_name: "git clone -q $URL \"../it's 项目\"; cd \"../it's 项目\"";
});

#[test]
fn sha256() {
    does_the_main_job(&Sandbox::project_with("--object-format=sha256"));
}

#[test]
fn reftable_works_or_is_refused_as_git_refuses_it() {
    let sandbox = Sandbox::project();
    if sandbox.has_git(45) {
        does_the_main_job(&Sandbox::project_with("--ref-format=reftable"));
    } else {
        sandbox.sh("git config core.repositoryFormatVersion 1; git config extensions.refStorage reftable");
        sandbox.run("takeover brief").exits(2).says("refstorage");
    }
}

#[test]
fn a_bare_repository_has_its_commits_scanned() {
    let mut sandbox = Sandbox::project();
    sandbox.sh(
        "save HANDOVER.md $TOKEN; git clone -q --bare . ../bare; git -C ../bare remote set-url origin ../origin.git",
    );
    sandbox.cwd = sandbox.top.join("bare");
    sandbox.sh("takeover install");
    sandbox.run("takeover brief").exits(2).says("work tree");
    let (arrived, blocked) = sandbox.push("origin topic");
    assert!(!arrived);
    sandbox.sh(blocked.command());
    assert!(sandbox.push("origin topic").0);
}

#[test]
fn before_the_first_commit() {
    let sandbox = Sandbox::empty();
    sandbox.sh("git init -q; takeover install; takeover brief; takeover scan --history");
    sandbox.sh("takeover write --next Start; takeover check");
    assert_eq!(sandbox.json("brief")["freshness"], "fresh");
    sandbox.run("echo $TOKEN > HANDOVER.md; git add .; git commit -qm First").exits(1).says("HANDOVER.md:1");
}

#[test]
fn outside_git() {
    let sandbox = Sandbox::empty();
    sandbox.put("src/cart.py", "pass\n");
    sandbox.run("takeover brief").exits(0).says("src/cart.py");
    sandbox.sh("takeover write --next Ship --done 'Cart in `src/cart.py`'");
    sandbox.sh("cd src; takeover check; takeover list; takeover log");
    let brief = sandbox.json("brief");
    assert!(brief["branch"].is_null() && brief["head"].is_null() && brief["dirty"].is_null());
    assert_eq!(sandbox.verdicts("done"), ["verified"]);
    sandbox.run("takeover install").exits(2).says("git init");
}
