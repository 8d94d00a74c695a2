//! Whole notes, ours and other people's. Every fixture is invented.

use super::front_matter::body;
use super::*;

fn note(text: &str) -> Note {
    read(text).unwrap()
}

fn texts(items: &[Item]) -> Vec<&str> {
    items.iter().map(|item| item.text.as_str()).collect()
}

fn next(text: &str) -> Option<String> {
    note(text).next.first().map(|item| item.text.clone())
}

fn status(text: &str) -> Option<String> {
    note(text).status.map(|item| item.text)
}

fn stated(text: &str) -> (Option<String>, Option<String>) {
    let note = note(text);
    (note.branch, note.head)
}

#[test]
fn reads_our_format_with_its_lines() {
    let note = note(
        "---\nformat: 1\nbranch: ovens\nhead: 0012345\ndirty: true\nwritten: 2032-05-06T07:08:09Z\npins:\n  - \"a b\"\n---\n\
         ## Status\nThe timer rings.\n\n## Next action\nWire `bell()`\nto the timer\n\n## Done\n- Timer\n- [ ] Bell\n\n\
         ## Verify\n- `bake --dry`\n- `make test` passed\n- Listen\n\n## Gate\nTaste it\n\n## Blockers\n- None\n",
    );
    assert_eq!((note.format, note.head.as_deref(), note.dirty), (Some(1), Some("0012345"), Some(true)));
    assert_eq!((note.written.as_deref(), note.pins), (Some("2032-05-06T07:08:09Z"), vec!["a b".to_owned()]));
    assert_eq!(note.next, [Item { text: "Wire `bell()` to the timer".into(), line: 14 }]);
    assert_eq!(note.done, [Item { text: "Timer".into(), line: 18 }]);
    let commands: Vec<_> = note.verify.iter().map(|check| check.command.as_deref()).collect();
    assert_eq!(commands, [Some("bake --dry"), Some("make test"), None]);
    assert_eq!((note.gate.unwrap().text.as_str(), note.blockers), ("Taste it", vec![]));
}

#[test]
fn a_stamped_note_takes_no_branch_from_its_body() {
    assert_eq!(stated("---\nformat: 1\n---\nBranch: ovens\nCommit: 7c0ffee\n"), (None, None));
}

#[test]
fn finds_branch_and_head_however_they_are_stated() {
    for text in [
        "> Branch: topic/ovens\n> Last commit: 7c0ffee Add a timer\n",
        "**Updated**: today | **Branch**: topic/ovens | **HEAD**: 7c0ffee (pushed)\n",
        "- **Branch:** `topic/ovens` @ `7c0ffee`\n",
        "| Key | Value |\n|---|---|\n| Active branch | `topic/ovens` |\n| Latest commit | `7c0ffee Add a timer` |\n",
        "| Branch | HEAD |\n|---|---|\n| topic/ovens | 7c0ffee |\n",
        "---\ngit_branch: topic/ovens\ngit_commit: \"7c0ffee\"\n---\n",
        "## Git state\n```\nBranch: topic/ovens\nRecent commits:\n  7c0ffee Add a timer\n  1111111 Start\n```\n",
        "## Current branch\n\n`topic/ovens`\n\n## State\nClean, HEAD = `7c0ffee`.\n",
        "We are on branch `topic/ovens` at `7c0ffee`.\n",
        "## Current task\nThe bell, on branch `topic/ovens` (pushed, at `7c0ffee`).\n",
        "**HEAD:** 7c0ffee (topic/ovens)\n",
        "Last commit: `7c0ffee` on `topic/ovens`\n",
        "Git: branch `topic/ovens`, last pushed commit is `7c0ffee`\n",
        "| Branch | topic/ovens |\n|---|---|\n| Commit | 7c0ffee |\n",
        "## Git state\n```\nOn branch topic/ovens\n```\n## Recent commits\n| Id | Subject |\n|-|-|\n| 7c0ffee | Timer |\n",
        "- ブランチ：topic/ovens（最新 7c0ffee）\n",
        "## Next\n- Bake\n\nBranch: topic/ovens\nCommit: 7c0ffee\n",
        "**当前分支**：`topic/ovens`（未合并）\n**最新提交**：7c0ffee\n",
        "- 作業ブランチ: topic/ovens\n- 最新コミット: `7c0ffee`\n",
        "- 현재 브랜치: `topic/ovens`\n- 마지막 커밋: `7c0ffee`\n",
    ] {
        assert_eq!(stated(text), (Some("topic/ovens".into()), Some("7c0ffee".into())), "{text}");
    }
}

#[test]
fn other_branches_and_commits_are_not_the_notes() {
    for text in [
        "Base branch: main\nTarget branch: release\n主分支：main\n",
        "Branch: merged to main\nHEAD: origin/main (7c0ffee)\n",
        "# Ovens\n## Hosting\n- Branch: pages\n",
        "## Done\n- Timer\n  - Commit: 7c0ffee\n  - Branch: timer\n",
        "```\ngit checkout -b demo\n```\n",
        "Branch: `topic/<name>`\n",
        "---\nbranch: --output=x\nhead: --output=x\n---\n",
    ] {
        assert_eq!(stated(text), (None, None), "{text}");
    }
}

#[test]
fn a_subject_or_a_remote_after_the_head_is_no_branch() {
    for remark in ["(fix/bell: louder)", "(main menu)", "on `origin/main`", "(pushed)"] {
        assert_eq!(stated(&format!("HEAD: 7c0ffee {remark}\n")), (None, Some("7c0ffee".into())), "{remark}");
    }
}

#[test]
fn reads_uncommitted_work() {
    for (text, dirty) in [
        ("Working tree: clean", Some(false)),
        ("**Uncommitted changes:** None", Some(false)),
        ("Dirty: yes, two files", Some(true)),
        ("未提交变更：\n- `src/oven.rs`", Some(true)),
        ("Working directory: ~/ovens", None),
    ] {
        assert_eq!(note(text).dirty, dirty, "{text}");
    }
}

#[test]
fn finds_the_next_action_in_any_layout() {
    for text in [
        "## 🎯 3. What's next\nWire the bell\n",
        "Next steps\n----------\n* Wire the bell\n",
        "**Next steps**\n- Wire the bell\n",
        "Status: fine\nNext: Wire the bell\n",
        "- Done:\n  - Timer\n- Next:\n  - Wire the bell\n",
        "## Next: Wire the bell\nIt is in the drawer.\n",
        "<next_action>\nWire the bell\n</next_action>\n",
        "<next_action>Wire the bell</next_action>\n",
        "---\nnext_steps:\n  - Wire the bell\n  - Paint it\n---\n",
        "## Next actions\n| # | Task | State |\n|---|---|---|\n| 1 | Buy a bell | ✅ |\n| 2 | Wire the bell | todo |\n",
        "## Next\nIn this order:\n1. ~~Buy a bell~~\n2. [x] Unpack it\n3. Test it (done)\n4. Read this file\n5. Wire the bell\n",
        "## Next\n### Short term\n- Wire the bell\n### Later\n- Paint it\n",
        "## Next\n### 1. Buy a bell ✅\n- Any shop\n### 2. Wire the bell\n- Red to red\n",
        "## Backlog\n- Paint it\n## Remaining\n- Polish it\n## Next steps\n- Wire the bell\n",
        "## Next.js\n- Upgrade\n```\n# Next steps\n- Nothing\n```\n<!--\n## Next\n- Hidden\n-->\n## To do\n- Wire the bell\n",
        "## Start here\n- Tests: green\n- Next steps, in order:\n  1. Wire the bell\n",
        "## Next\n1. Read `docs/bells.md`\n2. Run `git pull`\n3. Wire the bell\n",
        "## Next\n- **Task:** Wire the bell\n- **Estimate:** an hour\n",
        "## Next\n- Tools: pliers and tape\n### 1. Wire the bell\n",
        "## Next\n```\n1. Buy a bell (done)\n2. Wire the bell\n```\n",
        "## Status and next steps\n- The timer rings\n- Wire the bell\n",
        "## Status\nThe timer rings. Next: Wire the bell\n## Backlog\n- Paint it\n",
        "## Progress\n- [x] Timer\n- [ ] Wire the bell\n",
        "## Uncommitted changes (in progress)\n- `oven.rs`\n## Later\n- Wire the bell\n",
        "# Remaining work\n## Overview\nTwo small jobs are left.\n## 1. Wire the bell\n",
        "## To do\n## Done / next steps\n**Done:**\n- Timer\n\n**Next:** Wire the bell\n",
        "## Open items\n- The door squeaks\n### Next steps\n1. Wire the bell\n",
        "## To do\n### This week\n- Wire the bell\n### Next week\n- Paint it\n",
        "## What should be done next\n- Wire the bell\n",
        "## 五、未完成\n- Wire the bell\n",
        "## 次の一手\n1. Wire the bell\n",
        "## 다음 단계\n1. Wire the bell\n",
    ] {
        assert_eq!(next(text).as_deref(), Some("Wire the bell"), "{text}");
    }
}

#[test]
fn a_short_title_takes_the_line_under_it() {
    assert_eq!(next("## Next\n### Kitchen\n- Wire the bell\n").as_deref(), Some("Kitchen: Wire the bell"));
    assert_eq!(next("## Next\nRun this:\n```\nmake bell\n```\n").as_deref(), Some("Run this: `make bell`"));
}

#[test]
fn a_numbered_step_opens_no_section() {
    let note = note("## Next\n1. Verify: the bell rings\n2. Paint it\n");
    assert_eq!((texts(&note.next), note.verify), (vec!["Verify: the bell rings", "Paint it"], vec![]));
}

#[test]
fn a_code_block_gives_its_first_real_command() {
    let code = "```\n# once\ncd ovens\n$ make bell \\\n  LOUD=1  # slow\n```\n";
    assert_eq!(next(&format!("## Next\n{code}")).as_deref(), Some("`make bell LOUD=1`"));
    assert_eq!(
        next(&format!("## Next\n### Bell\n{code}Mind your ears.\n")).as_deref(),
        Some("Bell: `make bell LOUD=1`")
    );
}

#[test]
fn work_on_a_routine_or_a_document_is_a_step() {
    for step in ["Add CI/CD", "Fix npm install", "Review `docs/bells.md`", "Read `bells.md` and fix the wiring"] {
        assert_eq!(next(&format!("## Next\n1. {step}\n2. Paint it\n")).as_deref(), Some(step));
    }
}

#[test]
fn placeholders_and_look_alikes_are_no_steps() {
    for text in
        ["## Next\n- [Describe the step]\n", "## Next\nNone.\n", "## What not to do\n- Shout\n", "## 下一步\n暂无\n"]
    {
        assert_eq!(next(text), None, "{text}");
    }
}

#[test]
fn only_the_newest_entry_of_a_log_counts() {
    let entry =
        |title, name| format!("## {title}\nBranch: {name}\n### Done\n- Bell {name}\n### Next\n- Paint {name}\n");
    for titles in [
        ["2032-05-06", "2032-05-09"],
        ["Session 9", "Session 10"],
        ["30 April 2032", "May 2nd, 2032"],
        ["2032-05-06 09:00", "2032-05-06 17:30"],
    ] {
        let (old, new) = (entry(titles[0], "old"), entry(titles[1], "new"));
        for note in [note(&format!("{old}{new}")), note(&format!("{new}{old}"))] {
            assert_eq!(note.branch.as_deref(), Some("new"));
            assert_eq!((texts(&note.next), texts(&note.done)), (vec!["Paint new"], vec!["Bell new"]));
        }
    }
}

#[test]
fn a_section_between_older_entries_is_as_old() {
    let log = "## 2032-05-09\nNext: Wire the bell\n## 2032-05-06\n## Next steps\n- Buy a bell\n## 2032-05-01\n";
    assert_eq!(next(log).as_deref(), Some("Wire the bell"));
}

#[test]
fn the_status_is_a_sentence_about_the_work() {
    for text in [
        "## Current state\n- Branch: ovens\n- Updated: today\n- The timer rings twice\n",
        "---\nstatus: in_progress\n---\n## Summary\nThe timer rings twice\n",
        "## Status\nThis document records where the ovens stand.\n\nThe timer rings twice\n",
        "Updated: today | Status: The timer rings twice | Owner: nobody\n",
        "## Status: The timer rings twice\n",
        "## Done\n- Bell\n  - Status: shiny and very loud\n## Where we are\nThe timer rings twice\n",
    ] {
        assert_eq!(status(text).as_deref(), Some("The timer rings twice"), "{text}");
    }
}

#[test]
fn a_status_does_not_pass_for_more_than_it_is() {
    assert_eq!(status("## 1. Goal\nA bell that rings twice\n").as_deref(), Some("Goal: A bell that rings twice"));
    let lead_in = "Both ovens heat evenly now, except for one stubborn part:";
    assert_eq!(status(&format!("## Status\n{lead_in}\n- the door\n")), Some(format!("{lead_in} the door")));
    assert_eq!(status(&format!("{}## Licence status\nPaid until the spring\n", "Words.\n\n".repeat(30))), None);
}

#[test]
fn without_a_status_section_the_current_task_or_the_headline_serves() {
    let task = "## Current task\nTuning the oven bell\n";
    assert_eq!(status(&format!("{task}## Next\n- Paint it\n")).as_deref(), Some("Current task: Tuning the oven bell"));
    assert_eq!(status(task), None);
    assert_eq!(
        status("# Log\n## 2032-05-06 — Timer rings twice, door shuts\n").as_deref(),
        Some("Timer rings twice, door shuts")
    );
    assert_eq!(status("# Handover — big-oven-bell-service\n"), None);
}

#[test]
fn a_test_report_gives_its_commands_and_few_other_checks() {
    let report = format!("# Ovens\n## Test results\n{}- `make test` passes\n", "- It rang\n".repeat(9));
    let commands: Vec<_> = note(&report).verify.into_iter().map(|check| check.command).collect();
    assert_eq!(commands, [None, None, None, Some("make test".to_owned())]);
}

#[test]
fn words_inside_other_words_name_no_role() {
    let note = note(
        "## 非阻塞\n- 甲\n## 미완료\n- 을\n## Done\n### Fixed the status page\n- Colours\n## Phase 2 gate\nLint\n",
    );
    assert_eq!((texts(&note.done), texts(&note.next)), (vec!["Colours"], vec!["을"]));
    assert_eq!((note.blockers, note.status, note.gate), (vec![], None, None));
}

#[test]
fn only_an_open_gate_counts() {
    for gate in ["none", "- [x] Taste it", "Passed.", "~~Taste it~~"] {
        assert_eq!(note(&format!("## Gate\n{gate}\n")).gate, None, "{gate}");
    }
    for gate in ["Accepted (by the cook) first", "Green, then taste", "None, until it cools", "(Taste it)", "Passed?"] {
        assert!(note(&format!("## Gate\n{gate}\n")).gate.is_some(), "{gate}");
    }
}

#[test]
fn commands_come_from_code_blocks_without_their_output() {
    let note =
        note("## Validation\n```sh\n# all of it\n$ cargo test \\\n  --all\n12 passed\nnpm run lint  # slow\n```\n");
    let commands: Vec<_> = note.verify.iter().filter_map(|check| check.command.as_deref()).collect();
    assert_eq!(commands, ["cargo test --all", "npm run lint"]);
}

#[test]
fn broken_front_matter_is_reported_and_still_read() {
    let broken = note("---\nbranch: ovens\nstatus: the bell: loud\ndone: [Timer, Dial]\nnext: fix #12\n---\n");
    assert_eq!((broken.broken_front_matter, broken.branch.as_deref()), (Some(3), Some("ovens")));
    assert_eq!((texts(&broken.done), texts(&broken.next)), (vec!["Timer", "Dial"], vec!["fix #12"]));

    let unclosed = note("---\nbranch: ovens\n\n## Next\n- Bake\n\n---\n");
    assert_eq!((unclosed.broken_front_matter, unclosed.branch.as_deref()), (Some(1), Some("ovens")));
    assert_eq!(unclosed.next, [Item { text: "Bake".into(), line: 5 }]);
    assert_eq!(note("---\n# Ovens\n\nWords.\n\n---\n").broken_front_matter, None);
}

#[test]
fn aliases_are_not_expanded() {
    let text = format!("---\ndone: [&a {}, {}]\n---\n", "x".repeat(10_000), "*a, ".repeat(10_000));
    assert!(note(&text).done.iter().map(|item| item.text.len()).sum::<usize>() < text.len());
    assert_eq!(read(&format!("---\na: {}\n---\n", "[".repeat(200_000))), Err(Limit::FrontMatterDepth));
}

#[test]
fn a_stamp_replaces_its_own_keys_and_keeps_the_rest() {
    let ours = Stamp { branch: Some("no".into()), written: "2032-05-06T07:08:09Z".into(), ..Stamp::default() };
    let stamped = stamp(
        &ours,
        "---\r\nbranch: old\r\ngit_commit: 7c0ffee\r\npins:\r\n- x\r\ndone:\r\n- Timer\r\n---\r\nWords.\r\n",
    );
    assert_eq!(
        stamped,
        "---\nformat: 1\nbranch: \"no\"\nwritten: 2032-05-06T07:08:09Z\ndone:\n- Timer\n---\nWords.\r\n"
    );
    assert_eq!(body(&stamped), "Words.\r\n");
}

#[test]
fn an_empty_section_is_still_there() {
    assert!(has_section("## Decisions\n\n## Next\n- Bake\n", Carried::Decisions));
    assert!(has_section("---\ndo_not_redo: []\n---\n", Carried::DoNotRedo));
    assert!(!has_section("## Decisions\n- Open questions: later\n", Carried::Questions));
}
