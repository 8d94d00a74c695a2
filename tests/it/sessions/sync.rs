//! `sync` between clones of a bare repository.

use serde_json::Value;

use crate::sandbox::{Ran, Sandbox, cases};

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/sync-1");

const STEPS: &str = r#"
REF=refs/takeover/notes
remote() { git --git-dir=../origin.git "$@"; }
# clone NAME [FLAGS]: its remote is not called origin.
clone() { git clone -q -o hub -b topic "${@:2}" "file://$PWD/../origin.git" "../$1"; }
# hand_over CLONE STEP
hand_over() { takeover -C "../$1" write --next "$2" >/dev/null; takeover -C "../$1" sync; }
# publish FOLDER: makes it the ref's content, as anyone who may push can.
publish() {
    GIT_INDEX_FILE=$1.index remote --work-tree="$1" add -A
    remote update-ref $REF "$(remote commit-tree -m Notes "$(GIT_INDEX_FILE=$1.index remote write-tree)")"
}
# plant NUMBER [SECONDS]: reads a file for `publish "$HOME/ref"`.
plant() {
    mkdir -p "$HOME/ref"; echo 1 > "$HOME/ref/format"
    cat > "$HOME/ref/$(printf '%011d000000000-%064d.md' "${2:-1767312000}" "$1")"
}
note_for() { printf -- '---\nbranch: %s\n---\n## Next action\n%s\n' "$1" "$2"; }
hook() { printf '#!/bin/sh\n%s\n' "$2" > "$1"; chmod +x "$1"; }
"#;

/// The project, and a second clone on the same branch in `../laptop`.
struct Clones(Sandbox);

impl Clones {
    fn new() -> Clones {
        let clones = Clones(Sandbox::project());
        clones.sh("git push -qu origin topic; clone laptop");
        clones
    }

    fn run(&self, script: &str) -> Ran {
        self.0.run(&format!("{STEPS}{script}"))
    }

    #[track_caller]
    fn sh(&self, script: &str) -> Ran {
        let ran = self.run(script);
        ran.exits(0);
        ran
    }

    fn brief(&self, clone: &str) -> Value {
        self.0.json(&format!("-C ../{clone} brief"))
    }

    /// The next step of each note in the log.
    fn log(&self, clone: &str) -> Vec<String> {
        let log = self.0.json(&format!("-C ../{clone} log"));
        log["notes"].as_array().unwrap().iter().map(|note| note["next"].as_str().unwrap().to_owned()).collect()
    }

    /// Looks at every object, whether a ref reaches it or not.
    fn remote_has(&self, text: &str) -> bool {
        self.sh("remote cat-file --batch-all-objects --batch").text.contains(text)
    }
}

#[test]
fn a_note_reaches_the_other_clone_and_its_uncommitted_work_does_not() {
    let clones = Clones::new();
    clones.sh("echo 'def add_tax(): pass' > src/tax.py; echo draft > private-draft.txt");
    clones.sh("takeover write --done 'Added `src/tax.py`' --done 'Added `add_tax()`' --next 'Round the totals'");
    clones.sh("takeover sync").says("for topic").says("Anyone who can fetch from ../origin.git");
    assert!(!clones.remote_has("private-draft") && !clones.remote_has("\"dirty ") && !clones.remote_has("\"file "));
    clones.sh("cd ../laptop; takeover sync; takeover check; test -z \"$(git status --porcelain)\"");
    let brief = clones.brief("laptop");
    assert_eq!([&brief["next"]["action"], &brief["uncommitted"]], ["Round the totals", "unknown"]);
    let states: Vec<_> = brief["references"].as_array().unwrap().iter().map(|name| &name["state"]).collect();
    assert_eq!(states, ["unknown", "unknown"]);
    clones.sh("takeover sync").says("No note to send");
    assert_eq!(clones.brief("kiosk")["uncommitted"], "present");
}

#[test]
fn of_two_notes_the_newer_counts_and_the_other_stays_in_the_log() {
    let clones = Clones::new();
    clones.sh("takeover write --next 'Add paging'; hand_over laptop 'Add search'");
    clones.sh("takeover sync; takeover -C ../laptop sync");
    for clone in ["kiosk", "laptop"] {
        assert_eq!(clones.log(clone), ["Add search", "Add paging"]);
    }
    clones.sh("hand_over kiosk 'Add filters'; takeover -C ../laptop sync");
    for clone in ["kiosk", "laptop"] {
        assert_eq!(clones.log(clone), ["Add filters", "Add search", "Add paging"]);
    }
}

#[test]
fn a_note_written_after_another_arrived_is_newer_whatever_the_clocks_say() {
    let clones = Clones::new();
    clones.sh("note_for topic 'Add search' | plant 1 $(($(date +%s) + 3600)); publish $HOME/ref");
    clones.sh("takeover sync; takeover -C ../laptop sync; hand_over kiosk 'Add paging'; takeover -C ../laptop sync");
    assert_eq!(clones.brief("laptop")["next"]["action"], "Add paging");
}

#[test]
fn a_note_waits_for_its_branch_to_be_checked_out() {
    let clones = Clones::new();
    clones.sh("git switch -qc spike; git push -q origin spike; hand_over kiosk 'Try a cache'");
    clones.sh("cd ../laptop; git fetch -q; takeover sync; test ! -e .handoff");
    assert_eq!(clones.0.json("-C ../laptop list")["notes"][0]["branch_gone"], false);
    clones.sh("git -C ../laptop switch -q spike");
    assert_eq!(clones.brief("laptop")["next"]["action"], "Try a cache");
}

#[test]
fn a_note_that_was_overtaken_from_another_branch_gives_way() {
    let clones = Clones::new();
    clones.sh("takeover write --next 'Add paging'; hand_over laptop 'Add search'");
    clones.sh("git switch -q main; takeover sync; git switch -q topic");
    assert_eq!(clones.brief("kiosk")["next"]["action"], "Add search");
    clones.sh("takeover write --amend --decision 'Search is by prefix'");
    assert_eq!(clones.log("kiosk"), ["Add search", "Add search", "Add paging"]);
}

#[test]
fn no_push_sends_a_note_and_a_mirror_push_loses_none() {
    let clones = Clones::new();
    clones.sh("takeover install; hand_over kiosk 'Add paging'; takeover -C ../laptop sync");
    clones
        .sh("takeover write --next 'Add search'; git push -q --mirror origin; test -z \"$(remote for-each-ref $REF)\"");
    assert!(!clones.remote_has("Add search"));
    clones.sh("takeover -C ../laptop sync; takeover sync; clone third; takeover -C ../third sync");
    assert_eq!(clones.log("third"), ["Add search", "Add paging"]);
}

#[test]
fn a_note_from_one_remote_never_goes_to_another() {
    let clones = Clones::new();
    clones.sh("hand_over laptop 'Add search'; takeover sync; git init -q --bare ../public.git");
    clones.sh("takeover sync ../public.git; test -z \"$(git ls-remote ../public.git)\"");
}

#[test]
fn dismissed_notes_and_those_of_deleted_branches_stay_here() {
    let clones = Clones::new();
    clones.sh("git switch -qc spike; takeover write --next 'Try a cache'; git switch -q topic; git branch -qD spike");
    clones.sh("takeover write --next 'Add paging'; takeover dismiss");
    clones.sh("takeover sync").says("dismissed: topic").says("gone: spike");
    assert!(!clones.remote_has("Next action"));
}

#[test]
fn a_dry_run_exchanges_nothing() {
    let clones = Clones::new();
    clones.sh("takeover write --next 'Add paging'; hand_over laptop 'Add search'");
    clones.sh("takeover sync --dry-run").says("Would send").says("Would receive");
    assert!(!clones.remote_has("Add paging"));
    assert_eq!(clones.log("kiosk"), ["Add paging"]);
}

fn is_refused(leak: &str) {
    let clones = Clones::new();
    clones.sh(&format!("mkdir .handoff; note_for topic \"Deploy {leak}\" > .handoff/latest.md"));
    clones.run("takeover sync").exits(1).says("latest.md:5").hides(clones.0.token());
    assert!(!clones.remote_has("Deploy"));
    clones.sh("takeover redact; takeover sync");
    assert!(clones.remote_has("Deploy") && !clones.remote_has(clones.0.token()) && !clones.remote_has("wendy"));
}

cases!(is_refused {
    a_secret_is_refused_until_it_is_redacted: "with $TOKEN";
    a_personal_path_is_refused_until_it_is_redacted: "from /home/$(echo wendy)/kiosk";
});

#[test]
fn a_value_that_does_not_block_is_still_masked() {
    let clones = Clones::new();
    clones.sh("mkdir .handoff; note_for topic \"Deploy with $TOKEN takeover:allow\" > .handoff/latest.md");
    clones.sh("takeover sync; grep -q $TOKEN .handoff/latest.md").says("1 value that may be secret is masked");
    assert!(clones.remote_has("Deploy with [REDACTED]") && !clones.remote_has(clones.0.token()));
}

#[test]
fn clones_that_sync_at_once_lose_nothing() {
    let clones = Clones::new();
    clones.sh("for n in 1 2 3 4; do clone c$n; takeover -C ../c$n write --next \"Add page $n\"; done");
    clones
        .sh("for n in 1 2 3 4; do takeover -C ../c$n sync & ids=\"$ids $!\"; done; for id in $ids; do wait $id; done");
    clones.sh("takeover sync");
    assert_eq!(clones.log("kiosk"), ["Add page 4", "Add page 3", "Add page 2", "Add page 1"]);
}

#[test]
fn a_lost_race_is_run_again() {
    let clones = Clones::new();
    clones.sh("note_for topic 'Add search' | plant 1; publish $HOME/ref; remote update-ref refs/rival $REF");
    clones.sh("remote update-ref -d $REF");
    clones.sh("hook ../origin.git/hooks/update \"rm hooks/update; git update-ref $REF refs/rival\"");
    clones.sh("hand_over kiosk 'Add paging'; takeover -C ../laptop sync");
    assert_eq!(clones.log("laptop"), ["Add paging", "Add search"]);
}

#[test]
fn a_rejected_push_says_why_and_still_receives() {
    let clones = Clones::new();
    clones.sh("hand_over laptop 'Add search'; hook ../origin.git/hooks/pre-receive 'echo Branches only; exit 1'");
    let ran = clones.run("hand_over kiosk 'Add paging'");
    assert!(!ran.exits(2).says("Branches only").says("Received 1 note").text.contains("Sent"));
    clones.sh("rm ../origin.git/hooks/pre-receive; takeover sync").says("Sent 1 note");
    assert_eq!(clones.log("kiosk"), ["Add paging", "Add search"]);
}

#[test]
fn what_is_no_note_is_named_and_left_on_the_remote() {
    let clones = Clones::new();
    clones.sh(r#"
        note_for topic 'Add search' | plant 1
        head -c 5000000 /dev/zero | tr '\0' a | plant 2
        seq 9999 | gzip | plant 3
        printf -- '---\nformat: 2\n---\nLater\n' | plant 4
        note_for topic 'Win for ever' | plant 5 9000000000
        cd "$HOME/ref"; mkdir folder; echo text > folder/note.md; ln -s format link.md; echo text > $'\e[2J.md'"#);
    let ran = clones.sh("publish $HOME/ref; before=$(git count-objects -v); takeover sync; test \"$(git count-objects -v)\" = \"$before\"");
    ran.says("Skipped 7 files").says("past the limits").says("newer takeover").says("a day ahead");
    assert!(!ran.text.contains('\x1b'));
    clones.sh("takeover list; hand_over kiosk 'Add paging'; test $(remote ls-tree $REF | wc -l) = 10");
    assert_eq!(clones.log("kiosk"), ["Add paging", "Add search"]);
}

#[test]
fn a_received_note_brings_no_secret_no_lost_work_and_no_link() {
    let clones = Clones::new();
    clones.sh(r#"
        front='branch: topic\ndirty: true\nhandover_chain: README.md\npins:\n  - "dirty - 0000000010 gone.py"'
        printf -- "---\n$front\n---\n## Next action\nDeploy with $TOKEN\n" | plant 1; publish $HOME/ref"#);
    clones.sh("takeover sync; cat .handoff/latest.md .git/takeover/kept/*/*").hides(clones.0.token());
    assert_eq!(clones.brief("kiosk")["uncommitted"], "unknown");
    assert_eq!(clones.log("kiosk"), ["Deploy with [REDACTED]"]);
    clones.sh("takeover sync").says("No note to send");
}

fn is_left_alone(setup: &str, advice: &str) {
    let clones = Clones::new();
    let before = clones.sh(&format!("{setup}; remote rev-parse $REF")).stdout;
    clones.run("hand_over kiosk 'Add paging'").exits(2).says(advice);
    assert_eq!(clones.sh("remote rev-parse $REF").stdout, before);
}

cases!(is_left_alone {
    a_newer_format_is_left_alone: "echo | plant 1; echo 2 > $HOME/ref/format; publish $HOME/ref", "Upgrade";
    a_ref_with_code_is_left_alone: "remote update-ref $REF main", "--delete";
    a_ref_that_is_no_commit_is_left_alone: "remote update-ref $REF main:README.md", "--delete";
});

#[test]
fn the_remote_is_the_one_pushed_to_and_never_guessed() {
    let clones = Clones::new();
    clones.sh("git remote add backup ../nowhere.git; git switch -qc spike; takeover write --next 'Try a cache'");
    clones.run("takeover sync").exits(2).says("backup, origin");
    clones.run("takeover sync backup").exits(2).says("could not be read");
    clones.sh("git config remote.pushDefault backup; git remote set-url --push backup ../origin.git; takeover sync");
    assert!(clones.remote_has("Try a cache"));
}

fn syncs_and_leaves_git_as_it_was(setup: &str) {
    let clones = Clones::new();
    clones.sh(&format!("remote config uploadpack.allowFilter true; hand_over kiosk 'Add paging'; {setup}"));
    let state = "cd ../odd; git for-each-ref; git count-objects -v; cat .git/config; test ! -s .git/FETCH_HEAD";
    let before = clones.sh(state).stdout;
    clones.sh("hand_over odd 'Add search'; takeover sync");
    assert_eq!(clones.sh(state).stdout, before);
    for clone in ["kiosk", "odd"] {
        assert_eq!(clones.log(clone), ["Add search", "Add paging"]);
    }
}

cases!(syncs_and_leaves_git_as_it_was {
    in_a_shallow_clone: "clone odd --depth 1";
    in_a_partial_clone: "clone odd --filter=blob:none";
    with_a_remote_that_mirrors: "clone odd -c remote.hub.mirror=true -c remote.hub.fetch='+refs/*:refs/hub/*'";
    with_a_hook_that_blocks_pushes: "clone odd; hook ../odd/.git/hooks/pre-push 'exit 1'";
    with_signing_that_fails: "clone odd -c commit.gpgSign=true -c gpg.program=false";
});

#[test]
fn version_1_of_the_ref_opens() {
    let clones = Clones::new();
    clones.sh(&format!("cp -r '{FIXTURE}/ref' $HOME; publish $HOME/ref; takeover sync"));
    assert_eq!(clones.log("kiosk"), ["Print the receipt"]);
}

#[test]
fn version_1_of_a_received_copy_opens_and_refills_the_ref() {
    let clones = Clones::new();
    clones.sh(&format!("hand_over kiosk 'Add paging'; cd .git/takeover/kept/*; rm ./*; cp '{FIXTURE}'/kept/* ."));
    clones.sh("rm -r .handoff; remote update-ref -d $REF; takeover sync");
    clones.sh(&format!("mkdir $HOME/ref; remote archive $REF | tar -xC $HOME/ref; diff -r $HOME/ref '{FIXTURE}/ref'"));
}
