//! The checkpoint hook: what it records, what it leaves alone, and what the next brief says of it.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, cases};

const STORE: &str = ".git/takeover/checkpoints";
const START: &str = "takeover hook session-start --agent codex";

fn last_request(sandbox: &Sandbox) -> Value {
    sandbox.json("brief")["last_session"]["request"].clone()
}

#[test]
fn a_checkpoint_is_silent_private_and_no_part_of_the_repository() {
    let sandbox = Sandbox::project();
    let look = "find . -type f ! -path './.git/takeover/*' -exec cksum {} + | sort";
    let before = sandbox.sh(&format!("start_paging; git add src/page.py; {look}"));
    assert_eq!(sandbox.run("prompt 'Add paging'; answer Done").exits(0).text, "");
    assert_eq!(sandbox.sh(look), before);
    assert!(!sandbox.sh("takeover brief --format markdown").contains("Add paging"));
    assert_eq!(sandbox.sh(&format!("find {STORE} -perm -040 -o -perm -004")), "");

    sandbox.sh("git push -q --mirror origin; git -C ../origin.git cat-file --batch-all-objects --batch > ../sent");
    sandbox.run("grep -ae PAGE_SIZE -e 'Add paging' ../sent").exits(1);
}

#[test]
fn neither_ignored_files_nor_the_secrets_of_a_request_are_stored() {
    let sandbox = Sandbox::project();
    sandbox.sh("save settings.env; echo '*.env' >> .gitignore; git rm -q --cached settings.env");
    sandbox.sh("for file in settings local forced; do echo $TOKEN > $file.env; done; git add -f forced.env");
    // The token lies across the point at which a request is clipped.
    sandbox.sh(&format!(r#"prompt "{}$TOKEN"; answer "It is $TOKEN""#, "word ".repeat(396)));
    sandbox.run(&format!("grep -r {} .git/takeover", &sandbox.token()[..14])).exits(1);
    sandbox.run("takeover write --next Go").says("forced.env, settings.env (ignored)");
}

#[test]
fn redact_reaches_saved_files_and_recover_says_so() {
    let sandbox = Sandbox::project();
    sandbox.sh(r#"printf 'KEY = "%s"\nLOG = "%s/log"\n' $TOKEN "$PWD" > src/keys.py; answer Done; wipe"#);
    sandbox.run("takeover redact --dry-run; takeover redact").says("copy of src/keys.py").hides(sandbox.token());
    sandbox.run("grep -r $TOKEN .git").exits(1);
    sandbox.run("takeover recover").says("taken secrets out of the saved src/keys.py");
    sandbox.sh(r#"grep -q "$PWD/log" src/keys.py"#);
}

#[test]
fn what_is_past_the_bounds_is_named_and_the_rest_is_saved() {
    let sandbox = Sandbox::project();
    sandbox.sh("start_paging; head -c 17000000 /dev/zero > film.bin; git init -q nested; answer Done");
    sandbox.run("takeover brief").says("film.bin (over 16 MiB)").says("nested/ (another repository");
    sandbox.run("wipe; takeover recover").exits(0).says("src/paging.py").says("film.bin (over 16 MiB)");
}

#[test]
fn the_store_holds_only_what_is_current_or_lost() {
    let sandbox = Sandbox::project();
    let stored = || sandbox.sh(&format!("ls {STORE}/main/files | wc -l"));
    sandbox.sh("for n in 1 2 3; do prompt Go; echo \"LIMIT = $n\" > src/limit.py; answer Done; done");
    assert_eq!(stored(), "1");
    sandbox.sh("git add .; commit_edits; answer Committed");
    assert_eq!(stored(), "0");
    sandbox.sh("for n in $(seq 22); do echo \"try $n\" > try$n.txt; answer Tried; rm try$n.txt; done; answer Undone");
    assert_eq!(stored(), "20");
    sandbox.sh(&format!("touch -t 202001010000 {STORE}/main/lost/*; save docs/faq.md; answer Later"));
    assert_eq!(stored(), "0");
}

fn is_in_the_brief(events: &str, expected: bool) {
    let sandbox = Sandbox::project();
    sandbox.sh(&format!("by_hand() {{ sleep 0.05; echo '## Next' > HANDOVER.md; sleep 0.05; }}; {events}"));
    assert_eq!(sandbox.json("brief")["last_session"].is_object(), expected);
}

cases!(is_in_the_brief {
    a_session_without_a_note: "prompt Go; answer Done", true;
    a_session_that_wrote_a_note: "prompt Go; start_paging; takeover write --next Test; answer Done", false;
    a_session_that_wrote_one_by_hand: "prompt Go; start_paging; by_hand; answer Done", false;
    a_session_that_only_committed_after_its_note: "prompt Go; start_paging; by_hand; git add .; commit_edits; answer Done", false;
    a_prompt_after_the_note: "takeover write --next Test; prompt Go", true;
    an_edit_after_the_note: "prompt Go; takeover write --next Test; sleep 0.05; start_paging; answer Done", true;
    a_commit_after_the_note: "prompt Go; by_hand; save src/tax.py; answer Done", true;
    a_session_in_another_worktree: "git worktree add -q ../side; cd ../side; prompt Go", false;
    a_session_with_checkpoints_off: "git config takeover.checkpoints no; prompt Go; test ! -e .git/takeover", false;
});

#[test]
fn a_running_session_is_told_of_the_one_before_it() {
    let mut sandbox = Sandbox::project();
    sandbox.sh("prompt 'Add paging'; SESSION=two prompt 'Carry on'");
    assert_eq!(last_request(&sandbox), "Carry on");
    sandbox.env.insert("CLAUDECODE".to_owned(), "1".to_owned());
    assert_eq!(last_request(&sandbox), "Add paging");
    sandbox.run(START).says("Carry on");
}

#[test]
fn the_plugins_command_knows_each_agent_by_its_event() {
    let sandbox = Sandbox::project();
    let behind_the_brief = "<hook_context>Next: nothing</hook_context>\n\nAdd paging";
    for (agent, event) in [
        ("claude", json!({"hook_event_name": "UserPromptSubmit", "prompt": "Add paging"})),
        ("codex", json!({"hook_event_name": "Stop", "turn_id": "1", "last_assistant_message": null})),
        ("gemini", json!({"hook_event_name": "AfterAgent", "prompt": behind_the_brief, "prompt_response": "Done"})),
    ] {
        sandbox.feed("takeover hook checkpoint", &event.to_string()).exits(0);
        let last = &sandbox.json("brief")["last_session"];
        assert_eq!([&last["agent"], &last["request"]], [agent, "Add paging"]);
    }
}

#[test]
fn a_clones_first_brief_says_what_is_recorded() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover install --agent claude; git add .; commit_edits; git push -q origin topic:main");
    sandbox
        .run("enter_clone; takeover brief --format json >/dev/null; takeover brief")
        .says("takeover.checkpoints false");
    assert!(!sandbox.sh("cd ../clone; takeover brief").contains("takeover.checkpoints"));
    let answer: Value = serde_json::from_str(&sandbox.sh(&format!("prompt Go; {START}"))).unwrap();
    assert!(answer["systemMessage"].as_str().unwrap().contains("takeover.checkpoints false"));
}

#[test]
fn no_input_and_no_damage_stops_an_agent() {
    let sandbox = Sandbox::project();
    for input in
        ["", "[", "7", r#"{"prompt": 7}"#, r#"{"cwd": "/nowhere"}"#, r#"{"cwd": "../home"}"#, r#"{"cwd": ".git"}"#]
    {
        assert_eq!(sandbox.feed("takeover hook checkpoint --agent claude", input).exits(0).stdout, "");
    }
    assert_eq!(sandbox.with_git_read_only("echo {} | takeover hook checkpoint").exits(0).stdout, "");
    sandbox.sh(&format!("for record in {STORE}/main/*.json; do : > $record; done; start_paging; prompt Go"));
    assert_eq!(last_request(&sandbox), "Go");
}

#[test]
fn a_checkpoint_files_what_a_sandboxed_write_could_not() {
    let sandbox = Sandbox::project();
    sandbox.sh("prompt Go; echo scratch > old.txt; answer Done; wipe; prompt Again; start_paging");
    sandbox.with_git_read_only("takeover write --next 'Translate the help'").exits(0);
    let brief = sandbox.json("brief");
    assert_eq!((&brief["gate"], &brief["last_session"]), (&json!("proceed"), &Value::Null));
    sandbox.sh("answer Done; test ! -e .handoff/unfiled; wipe");
    sandbox.with_git_read_only("takeover recover; test -f src/paging.py").exits(0);
}

#[test]
fn format_1_opens_whole_and_a_newer_one_is_left_alone() {
    let sandbox = Sandbox::project();
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/checkpoints-1");
    sandbox.sh(&format!("mkdir .git/takeover; cp -r '{fixture}' {STORE}"));
    // The session would otherwise have expired.
    sandbox.sh(&format!(r#"perl -pi -e 's/(secs_since_epoch":)\d+/$1.time/ge' {STORE}/main/sessions.json"#));
    let last = &sandbox.json("brief")["last_session"];
    assert_eq!([&last["request"], &last["answer"]], ["Try a script", "It runs."]);
    sandbox.sh("takeover recover; test -x 'run 100%.sh'; test -L 链接; test ! -e README.md");
    sandbox.sh("takeover recover; grep -q next_page src/page.py; grep -q PAGE_SIZE src/paging.py");

    let look = format!("cat {STORE}/main/*.json");
    let newer = sandbox.sh(&format!(r#"perl -pi -e 's/"format":1/"format":2/' {STORE}/main/*.json; {look}"#));
    sandbox.run("wipe; prompt Go; takeover brief").exits(0).says("format 2");
    sandbox.run("takeover recover").exits(2).says("Upgrade");
    assert_eq!(sandbox.sh(&look), newer);
}
