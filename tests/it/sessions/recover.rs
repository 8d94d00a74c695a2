//! Lost work: when the brief asks about it, and how `recover` puts it back.

use crate::sandbox::{Sandbox, cases};

const TREE: &str =
    "git status --porcelain -uall; git diff; find . -name .git -prune -o -type f -exec cksum {} + | sort";

/// A session has left its paging uncommitted.
fn after_a_turn() -> Sandbox {
    let sandbox = Sandbox::project();
    sandbox.sh("prompt 'Add paging'; start_paging; answer Done");
    sandbox
}

fn asks_to(events: &str, command: Option<&str>) {
    let sandbox = after_a_turn();
    sandbox.sh(events);
    let brief = sandbox.json("brief");
    let action = brief["next"]["action"].as_str().unwrap();
    assert_eq!(["takeover recover", "git stash pop"].into_iter().find(|it| action.contains(it)), command, "{action}");
    assert!(command.is_none() || brief["gate"] == "ask");
}

const RECOVER: Option<&str> = Some("takeover recover");

cases!(asks_to {
    wiped: "wipe", RECOVER;
    wiped_in_a_turn: "prompt Tidy; wipe; answer Oops", RECOVER;
    wiped_before_many_other_turns: "wipe; for n in $(seq 25); do prompt Go; save src/tax.py; echo $n > n.txt; answer Done; done", RECOVER;
    only_cleaned: "git clean -qfd", RECOVER;
    reset_to_an_earlier_commit: "git reset -q --hard main; wipe", RECOVER;
    wiped_on_a_renamed_branch: "git branch -m paging; wipe", RECOVER;
    wiped_again_after_recovery: "wipe; takeover recover; wipe", RECOVER;
    wiped_after_a_dismissal_of_other_work: "git clean -qfd; takeover dismiss; wipe", RECOVER;
    wiped_after_a_write: "takeover write --next Test; wipe", RECOVER;
    stashed: "git stash -qu", Some("git stash pop");
    stashed_in_part: "git stash -q; git clean -qfd", RECOVER;
    untouched: ":", None;
    edited_further: "edit src/paging.py 50 20; echo '# More' >> src/page.py", None;
    renamed: "mv src/paging.py src/pages.py", None;
    committed: "git add .; commit_edits", None;
    committed_with_changes: "echo 'LIMIT = 9' > src/paging.py; git add .; commit_edits", None;
    committed_and_reverted: "git add .; commit_edits; revert", None;
    committed_on_another_branch: "git switch -qc paging; git add .; commit_edits; git switch -q topic", None;
    stashed_for_another_branch: "git stash -qu; git switch -q main; prompt Hotfix", None;
    a_scratch_file_cleared_by_the_agent: "prompt Tidy; rm src/paging.py; answer Done", None;
    recovered: "wipe; prompt Go; takeover recover", None;
    dismissed: "wipe; takeover dismiss; prompt Go", None;
    handed_over: "wipe; takeover write --next Test; answer Done", None;
});

#[test]
fn every_kind_of_change_comes_back_as_it_was() {
    for format in ["", "--object-format=sha256"] {
        let sandbox = Sandbox::project_with(format);
        sandbox.sh(r"start_paging; printf '\0\377\r\n' > ':logo.png'; ln -s src/cart.py link; : > empty");
        sandbox.sh("chmod +x src/stock.py; rm README.md; mkdir README.md; echo Hello > README.md/index");
        let work = sandbox.sh(&format!("rm -r tests; echo none > tests; answer Done; {TREE}"));
        let wiped = sandbox.sh(&format!("wipe; {TREE}"));
        let planned = sandbox.sh("takeover recover --dry-run | tail -n +2");
        assert_eq!(sandbox.sh(TREE), wiped);
        assert_eq!(sandbox.sh("takeover recover | tail -n +2"), planned);
        assert_eq!(sandbox.sh(TREE), work);
        sandbox.run("test -L link; takeover recover").exits(0).says("No checkpoint");
    }
}

#[test]
fn work_from_before_the_first_commit_comes_back() {
    let sandbox = Sandbox::empty();
    sandbox.sh("git init -q; echo 'An idea' > idea.md; answer Done; git clean -qf; takeover recover; test -f idea.md");
}

#[test]
fn nothing_that_git_lacks_is_overwritten() {
    let sandbox = Sandbox::project();
    sandbox.sh("start_paging; rm README.md; mkdir docs; echo 'How to page' > docs/paging.md; answer Done; wipe");
    sandbox.sh("git update-index --assume-unchanged src/page.py README.md; mkdir ../outside; ln -s ../outside docs");
    sandbox.sh("for file in src/page.py README.md src/paging.py src/paging.py.recovered; do echo mine > $file; done");
    sandbox.run("takeover recover").exits(1).says("src/paging.py.recovered-2").says("README.md had been deleted");
    assert_eq!(
        sandbox.sh("cat src/page.py README.md src/paging.py src/paging.py.recovered | uniq; ls ../outside"),
        "mine"
    );
    sandbox.sh("grep -q next_page src/page.py.recovered; grep -q 'How to' docs-paging.md.recovered");
}

#[test]
fn commits_made_since_are_merged_in() {
    let sandbox = after_a_turn();
    sandbox.sh("wipe; edit src/page.py 'page_1()' 'first_page()'; commit_edits; prompt Go");
    sandbox.run("takeover recover").exits(0).says("merged    src/page.py");
    sandbox.sh("grep -q first_page src/page.py; grep -q next_page src/page.py");
}

#[test]
fn the_newest_loss_comes_first_and_buries_no_other() {
    let sandbox = after_a_turn();
    sandbox.sh("wipe; prompt Tax; echo 'RATE = 7' > src/tax.py; answer Done; wipe; prompt Oops");
    sandbox.run("takeover recover; test ! -e src/paging.py").exits(0).says("src/tax.py").says("An earlier checkpoint");
    sandbox.sh("takeover recover; test -f src/paging.py");
}

#[test]
fn a_removed_worktrees_work_comes_back_in_another() {
    let sandbox = Sandbox::project();
    sandbox.sh("git worktree add -q ../side; cd ../side; start_paging; answer Done");
    sandbox.run("takeover recover").says("No checkpoint");
    sandbox.run("git worktree remove --force ../side; forget; takeover brief").says("src/paging.py on side");
    sandbox.run("takeover recover; grep -q next_page src/page.py").exits(0).says("on side");
}

#[test]
fn a_git_hook_offers_the_work_that_write_saved() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover install; start_paging; takeover write --next Test; wipe");
    sandbox.run("takeover hook post-merge 0").says("takeover recover");
    sandbox.sh("takeover dismiss; takeover recover");
    assert_eq!(sandbox.json("brief")["uncommitted"], "present");
}

#[test]
fn dismissing_a_sessions_work_leaves_the_note_in_force() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover write --next 'Translate the help'; start_paging; answer Done; wipe; takeover dismiss");
    assert_eq!(sandbox.json("brief")["gate"], "proceed");
}
