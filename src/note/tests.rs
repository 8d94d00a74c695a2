//! Whole notes, ours and other people's. Every fixture is invented.

use super::markdown::front_matter::body;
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
fn every_invented_layout_is_read_as_labelled() {
    let mut wrong = Vec::new();
    for case in include_str!("../../data/labels/layouts.txt").split("\n%% ").skip(1) {
        let (labels, text) = case.split_once('\n').unwrap();
        let note = note(text);
        let line = |item: Option<&Item>| item.map(|item| item.line.to_string());
        let found = [note.branch, note.head, line(note.next.first()), line(note.status.as_ref())];
        if labels.split(' ').zip(&found).any(|(label, it)| label != "?" && label != it.as_deref().unwrap_or("-")) {
            wrong.push(format!("{case:?}: {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn an_unsure_reader_gives_a_guess_and_no_step() {
    let note = note("# Ovens\n## Future work\n- A brass dial\n- Enamel\n## Parts\nIn the drawer.\n");
    let guess = Guess { step: Item { text: "A brass dial".into(), line: 3 }, lines: (2, 4) };
    assert_eq!((note.next, note.guess), (vec![], Some(guess)));
}

#[test]
fn detached_is_no_branch_unless_our_own_format_says_so() {
    assert_eq!(note("---\nbranch: detached\n---\nOvens.\n").branch, None);
    assert_eq!(note("---\nformat: 1\nbranch: detached\n---\nOvens.\n").branch.as_deref(), Some("detached"));
}

#[test]
fn a_list_under_no_title_gives_all_its_open_steps() {
    let steps = note("- [ ] Wire the bell\n- [x] Fit the timer\n- [ ] Paint the door\n\n## Parts\n- Dial\n").next;
    assert_eq!(steps.iter().map(|step| step.line).collect::<Vec<_>>(), [1, 3]);
}

#[test]
fn a_colon_in_a_wrapped_line_starts_no_label() {
    for rest in ["по тайлам: без задержки", "Frontend. Naheliegend: die Glocke"] {
        assert_eq!(
            next(&format!("## Next steps\n1. Wire the bell\n   {rest}\n")).unwrap(),
            format!("Wire the bell {rest}")
        );
    }
}

#[test]
fn a_label_goes_only_if_it_says_nothing() {
    assert_eq!(next("*Next step: wire the bell*").unwrap(), "wire the bell");
    assert!(
        next("## Next steps\n1. **Quick actions** — asked for, and still missing\n").unwrap().contains("Quick actions")
    );
}

#[test]
fn a_status_that_is_a_heading_comes_with_what_it_says() {
    assert!(status("# Ovens\n## Status\n### Working parts\nThe bell rings.\n").unwrap().contains("The bell rings"));
}

#[test]
fn a_fenced_prompt_is_read_if_it_is_most_of_the_note() {
    let fence = "```\n## Context\nOvens.\n## Done\n- Timer\n## Next steps\n1. Wire the bell\n```\n";
    assert_eq!(next(&format!("# Prompt\n## Use\nPaste it.\n{fence}")).as_deref(), Some("Wire the bell"));
    assert_eq!(next(&format!("# Ovens\n## A sample\n{fence}{}", "Words.\n\n".repeat(9))), None);
}

#[test]
fn a_step_in_running_prose_is_only_its_sentence() {
    let step = next("# Ovens\nThe timer rings now. The next step is to wire the bell. It hangs by the door.\n");
    assert_eq!(step.as_deref(), Some("The next step is to wire the bell."));
}

#[test]
fn warnings_come_from_their_section_or_their_wording() {
    let note = note(
        "# Ovens\n## Gotchas\n- The door sticks when it is hot\n## Parts\n- Pliers\n\n⚠️ NEVER touch the gas valve\n",
    );
    let mut lines: Vec<_> = note.warnings.iter().map(|warning| warning.line).collect();
    lines.sort_unstable();
    assert_eq!(lines, [3, 7]);
}

#[test]
fn a_note_is_dated_by_its_title_a_label_or_its_newest_entry() {
    for text in
        ["# Ovens, 6 May 2032", "**Updated:** 2032-05-06", "更新：2032年5月6日", "## 2032-05-01\nA\n## 2032-05-06\nB"]
    {
        assert_eq!(note(text).date, Some(jiff::civil::date(2032, 5, 6)), "{text}");
    }
    assert_eq!(note("The sale starts on 2032-05-06.").date, None);
}

#[test]
fn a_note_is_deprecated_only_if_it_says_so_of_itself() {
    for text in ["Status: obsolete", "# Ovens (archived)", "> **Superseded** by day-2.md", "This file is out of date."]
    {
        assert!(note(text).deprecated.is_some(), "{text}");
    }
    for text in ["Status: the old API is deprecated", "Deprecated calls are gone", "## Done\n- Archived"] {
        assert_eq!(note(text).deprecated, None, "{text}");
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
fn a_short_title_takes_the_line_under_it() {
    assert_eq!(next("## Next\n### Kitchen\n- Wire the bell\n").as_deref(), Some("Kitchen: Wire the bell"));
    assert_eq!(next("## Next\nRun this:\n```\nmake bell\n```\n").as_deref(), Some("Run this: `make bell`"));
}

#[test]
fn a_short_step_takes_its_details_and_its_subject() {
    assert_eq!(next("## Next\n1. Wire the bell\n   - red;\n   - blue\n").as_deref(), Some("Wire the bell: red; blue"));
    let step = next("## Next: the new bell\nRun this:\n```\nmake bell\n```\n");
    assert_eq!(step.as_deref(), Some("the new bell: Run this: `make bell`"));
}

#[test]
fn a_step_keeps_the_lead_in_of_its_details_and_a_lead_in_takes_what_follows() {
    let under_a_heading = "## Next steps\n### 1. Bell\nWire the bell to the timer with:\n```sh\nbake --wire\n```\n";
    assert_eq!(next(under_a_heading).unwrap(), "Bell: Wire the bell to the timer with: `bake --wire`");
    assert_eq!(
        next("## Next action\nStart day 1 with:\n\n**The brass bell**\n").unwrap(),
        "Start day 1 with: **The brass bell**"
    );
}

#[test]
fn a_long_chain_of_lead_ins_gives_a_short_step() {
    let step = next(&format!("## Next steps\n{}", "Wire the bell to the timer with:\n\n".repeat(2000))).unwrap();
    assert!(step.len() < 1000, "{step}");
}

#[test]
fn a_short_status_comes_with_its_stage() {
    let position = "## Current position\nPhase: 2 of 5 (Bells)\nPlan: 1 of 3\nStatus: In progress\n";
    assert_eq!(status(position).unwrap(), "Phase: 2 of 5 (Bells); In progress");
    assert_eq!(status("# Ovens\nProject: Bakery\nStatus: Ready for review\n").unwrap(), "Ready for review");
}

#[test]
fn a_command_that_serves_or_awaits_a_value_is_no_check() {
    let note = note("## Testing\n```sh\ncd web && npm run dev\nnode bake.js <oven>\nnpm test < cases.txt\n```\n");
    assert_eq!(note.check(), Some("npm test < cases.txt"));
}

#[test]
fn what_is_superseded_or_done_on_a_date_is_no_step() {
    let superseded = "## Still open (superseded)\n- Wire the bell\n## Remaining\n- Paint the door\n";
    let dated = "## Next steps\n| Task | State |\n|---|---|\n| Wire the bell | Done (July 3, 2031) |\n| Paint the door | Pending |\n";
    for text in [superseded, dated] {
        assert_eq!(texts(&note(text).next), ["Paint the door"], "{text}");
    }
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
fn only_the_newest_entry_of_a_log_counts() {
    let entry =
        |title, name| format!("## {title}\nBranch: {name}\n### Done\n- Bell {name}\n### Next\n- Paint {name}\n");
    for titles in [
        ["2032-05-06", "2032-05-09"],
        ["Session 9", "Session 10"],
        ["30 April 2032", "May 2nd, 2032"],
        ["2032-05-06 09:00", "2032-05-06 17:30"],
    ] {
        let (old, new) = (entry(titles[0], "old"), entry(titles[1], "fresh"));
        for note in [note(&format!("{old}{new}")), note(&format!("{new}{old}"))] {
            assert_eq!(note.branch.as_deref(), Some("fresh"), "{titles:?}");
            assert_eq!((texts(&note.next), texts(&note.done)), (vec!["Paint fresh"], vec!["Bell fresh"]));
        }
    }
}

#[test]
fn a_section_between_older_entries_is_as_old() {
    let log = "## 2032-05-09\nNext: Wire the bell\n## 2032-05-06\n## Next steps\n- Buy a bell\n## 2032-05-01\n";
    assert_eq!(next(log).as_deref(), Some("Wire the bell"));
}

#[test]
fn a_status_does_not_pass_for_more_than_it_is() {
    assert_eq!(status("## 1. Goal\nA bell that rings twice\n").as_deref(), Some("Goal: A bell that rings twice"));
    let lead_in = "Both ovens heat evenly now, except for one stubborn part:";
    assert_eq!(status(&format!("## Status\n{lead_in}\n- the door\n")), Some(format!("{lead_in} the door")));
    assert!(status("## Licence status\nPaid until the spring\n").is_none_or(|text| text.starts_with("Licence")));
}

#[test]
fn without_a_status_section_the_current_task_or_the_headline_serves() {
    let task = "## Current task\nTuning the oven bell\n";
    assert_eq!(status(&format!("{task}## Next\n- Paint it\n")).as_deref(), Some("Current task: Tuning the oven bell"));
    assert_eq!(status(task), None);
    assert_eq!(
        status("# Log\n## 2032-05-06 — Timer rings twice, door shuts\n").as_deref(),
        Some("2032-05-06 — Timer rings twice, door shuts")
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
    assert_eq!((note.blockers, note.gate), (vec![], None));
    assert_ne!(note.status.map(|status| status.text).as_deref(), Some("Colours"));
}

#[test]
fn help_with_a_fault_forbids_nothing() {
    assert_eq!(note("## If bells don't ring\n- Check the fuse\n").do_not_redo, []);
    assert_eq!(texts(&note("## Don't touch\n- The fuse\n").do_not_redo), ["The fuse"]);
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
fn a_step_that_is_a_heading_comes_with_what_it_says() {
    let text =
        "## Next steps\n### Finish the timer of the second oven\nWire `bell()` to it.\n### Paint the door\nRed.\n";
    assert_eq!(note(text).next[0].text, "Finish the timer of the second oven: Wire `bell()` to it.");
}

#[test]
fn an_empty_section_is_still_there() {
    assert!(has_section("## Decisions\n\n## Next\n- Bake\n", Carried::Decisions));
    assert!(has_section("---\ndo_not_redo: []\n---\n", Carried::DoNotRedo));
    assert!(!has_section("## Decisions\n- Open questions: later\n", Carried::Questions));
}

fn steps(text: &str) -> Vec<String> {
    note(text).next.into_iter().map(|item| item.text).collect()
}

#[test]
fn uncommitted_work_is_read_from_its_own_label() {
    for (text, dirty) in [
        ("## Git status\n- Branch: fix/dirty-flag", None),
        ("## Git status\n- Dirty: no", Some(false)),
        ("## Git status\n- Modified: none", None),
        ("## Git\n- Status: clean", Some(false)),
        ("## Uncommitted changes\n- Modified: `src/oven.rs`", Some(true)),
        ("Working tree: no modified files", Some(false)),
        ("---\ngit: {branch: ovens, dirty: true}\n---", Some(true)),
    ] {
        assert_eq!(note(text).dirty, dirty, "{text}");
    }
}

#[test]
fn a_shell_fence_holds_commands_of_any_program() {
    for (code, expected) in [
        (
            "sh\n# all\nexport HOT=1\nbin/ci\ntest -e src\nbake twice &&\n  taste\nok 3",
            &["bin/ci", "test -e src", "bake twice && taste"][..],
        ),
        ("console\n$ bake twice\nbaking two loaves", &["bake twice"]),
        ("bash\nfor loaf in a b; do\n  bake $loaf\ndone\nmake test", &["make test"]),
        ("sh\nbake <<EOF\nflour and water\nEOF", &[]),
        ("sh\npython3 -c \"\nimport ovens\n\"\nmake test", &["make test"]),
        ("python\nimport ovens", &[]),
        ("\nscripts/check\nbaking two loaves", &["scripts/check"]),
    ] {
        let checks = note(&format!("## Verify\n```{code}\n```\n")).verify;
        assert_eq!(checks.iter().filter_map(|check| check.command.as_deref()).collect::<Vec<_>>(), expected, "{code}");
    }
}

#[test]
fn a_list_given_as_the_next_action_reads_back_as_several() {
    for (value, count) in [
        ("1. Add a bell\n2. Add a dial", 2),
        ("- Add a bell\r\n  - loud\r\n- Add a dial\r\n- Paint it", 3),
        ("Next steps:\n* Add a bell\n* Add a dial", 2),
        ("1、接上铃铛\n2、刷上油漆", 2),
        ("Add a bell:\n- loud\n- brass", 1),
        ("1. Add a bell\n   - loud\n   - brass", 1),
        ("Add a bell\nto the oven", 1),
    ] {
        let draft = Draft { next: Some(value.into()), ..Draft::default() };
        assert_eq!(steps(&draft.to_markdown()).len(), count, "{value}");
    }
}

#[test]
fn the_list_under_an_order_holds_its_details() {
    assert_eq!(steps("## Next action\nAdd a bell:\n- loud\n- brass\n"), ["Add a bell: loud; brass"]);
    assert_eq!(steps("## 下一步\n添加铃铛：\n1. 响亮\n2. 黄铜\n"), ["添加铃铛: 响亮; 黄铜"]);
    assert_eq!(steps("## Next\nFix these:\n- the bell\n- the dial\n"), ["Fix these: the bell", "Fix these: the dial"]);
    assert!(steps("## Next\nAdd a bell:\n- loud\n\nAdd a dial:\n- round\n").len() > 1);
}
