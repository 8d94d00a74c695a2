//! Finding the note, choosing the step, and the printed brief.

use crate::sandbox::{NEXT, Sandbox, cases};

fn decides(note: &str, events: &str, from: &str, gate: &str, words: &str) {
    let sandbox = Sandbox::project();
    sandbox.note(&format!("## Next action\n{note}"));
    sandbox.sh(events);
    let brief = sandbox.json("brief");
    assert_eq!((&brief["next"]["from"], &brief["gate"]), (&from.into(), &gate.into()));
    assert!(brief["next"]["action"].as_str().unwrap().contains(words), "{brief}");
}

cases!(decides {
    the_notes_step: NEXT, "save docs/roadmap.md '- [ ] Taxes'", "handover", "proceed", "discount";
    a_failing_check_first:
        "Ship\n\n## Gate\nSign-off", "takeover verify -- false || :", "baseline", "fix-baseline", "false";
    a_gate_before_new_work: "Ship\n\n## Gate\nSign-off by support", ":", "gate", "proceed", "Sign-off";
    the_plan_after_a_stale_step: NEXT, "rm src/page.py; save docs/roadmap.md '- [ ] Taxes'", "plan", "proceed", "Taxes";
    a_blueprint_before_other_plans:
        "", "save docs/roadmap.md '- [ ] Taxes'; save BLUEPRINT.md '- [ ] S1-T2 Receipts'", "plan", "proceed", "S1-T2";
    a_question_when_blocked:
        "Publish the price list\n\n## Blockers\n- Publish the price list: no account yet", ":", "question", "ask",
        "no account";
    a_question_when_nothing_is_left: NEXT, "rm src/page.py", "question", "ask", "?";
    the_way_to_another_worktree:
        NEXT, "git switch -q main; git worktree add -q ../tree topic", "question", "ask", "cd ";
    a_yes_before_a_risky_step: "Drop the orders table in production", ":", "handover", "confirm", "orders";
});

#[test]
fn notes_are_found_in_order_and_in_any_case() {
    let sandbox = Sandbox::project();
    let order =
        ["notes/mine.md", ".handoff/latest.md", "Handover.md", "docs/handoff.md", "交接文档.md", "docs/ROADMAP.md"];
    sandbox.put(".takeover.yaml", "notes: [notes/mine.md]\n");
    order.iter().for_each(|path| sandbox.put(path, "Some words.\n"));
    for path in order {
        assert_eq!(sandbox.json("brief")["source"]["path"], path);
        sandbox.sh(&format!("rm {path}"));
    }
    assert_eq!(sandbox.json("brief")["source"]["kind"], "rebuilt");
}

#[test]
fn a_link_to_a_sibling_is_followed() {
    for link in ["ln -s monday.md latest.md", "echo '[Latest](monday.md)' > latest.md"] {
        let sandbox = Sandbox::project();
        sandbox.put(".handoff/monday.md", "## Next steps\n1. Count the stock\n");
        sandbox.sh(&format!("cd .handoff; {link}"));
        assert_eq!(sandbox.json("brief")["next"]["action"], "Count the stock");
    }
}

#[test]
fn the_encoding_makes_no_difference() {
    let sandbox = Sandbox::project();
    let note = "# 交接\n\n分支：`topic`\n\n## 已完成\n- 折扣，见 `src/cart.py`\n\n## 下一步\n- 显示折扣\n";
    sandbox.put("HANDOVER.md", note);
    let expected = sandbox.json("brief");
    assert_eq!(expected["next"]["action"], "显示折扣");
    let utf16 = format!("\u{feff}{note}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in
        [format!("\u{feff}{}", note.replace('\n', "\r\n")).into_bytes(), utf16, encoding_rs::GBK.encode(note).0.into()]
    {
        sandbox.put("HANDOVER.md", bytes);
        assert_eq!(sandbox.json("brief"), expected);
    }
}

#[test]
fn the_fullest_brief_has_fifteen_lines_at_most_in_both_languages() {
    let sandbox = Sandbox::project();
    sandbox.sh("mkdir lib; for n in $(seq 30); do echo $n > lib/m$n.py; done; git add .; git commit -qm Many");
    let done: String = (1..=30).map(|n| format!("- Part {n} in `lib/m{n}.py`\n")).collect();
    let more = "## Blockers\n- Ink\n## Decisions\n- Euros\n## Do not redo\n- XML";
    sandbox.note(&format!("## Status\n{}\n## Next action\n{NEXT}\n## Done\n{done}{more}", "Long. ".repeat(500)));
    sandbox.sh("git rm -qr lib; save src/page.py");
    for (command, labels) in
        [("takeover", "Takeover Status Checked Next Risk"), ("LANG=zh_CN.UTF-8 takeover", "接手 状态 核对 下一步 风险")]
    {
        let brief = sandbox.sh(&format!("cd src; {command}"));
        assert!(brief.lines().count() <= 15 && brief.lines().all(|line| line.chars().count() < 300), "{brief}");
        assert!(brief.lines().zip(labels.split(' ')).all(|(line, label)| line.starts_with(label)), "{brief}");
    }
}

#[test]
fn each_level_adds_to_the_reading_list() {
    let sandbox = Sandbox::project();
    sandbox.sh("save AGENTS.md; save docs/roadmap.md; save docs/adr/0001-euros.md; save ARCHITECTURE.md");
    sandbox.note_done("Discounts");
    let read = |level: u8| sandbox.json(&format!("brief --level {level}"))["read"].to_string();
    assert_eq!(read(0), r#"[".handoff/latest.md","AGENTS.md","README.md","src/page.py"]"#);
    assert!(read(1).contains("roadmap") && read(1).contains("0001-euros") && !read(1).contains("ARCHITECTURE"));
    assert!(read(2).contains("ARCHITECTURE"));
}

#[test]
fn a_rebuilt_brief_is_saved_only_on_request_and_never_over_a_note() {
    let sandbox = Sandbox::project();
    sandbox.run("takeover brief").says("Add discounts");
    sandbox.sh("test ! -e .handoff; test ! -e .git/takeover; takeover brief --save");
    assert_eq!(sandbox.json("brief")["freshness"], "fresh");
    sandbox.note_done("Mine");
    sandbox.run("takeover brief --save; grep -q Mine .handoff/latest.md").exits(0).says("nothing was saved");
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let sandbox = Sandbox::project();
    assert!(!sandbox.sh("takeover").contains('\x1b'));
    assert!(sandbox.sh("CLICOLOR_FORCE=1 takeover").contains('\x1b'));
    assert!(!sandbox.sh("CLICOLOR_FORCE=1 NO_COLOR=1 takeover").contains('\x1b'));
}

#[test]
fn an_agent_gets_the_brief_as_a_conversation_starts() {
    let sandbox = Sandbox::project();
    let start = |agent: &str, event: &str| {
        let event = event.replace("HERE", sandbox.cwd.to_str().unwrap());
        let ran = sandbox.feed(&format!("cd /; takeover hook session-start --agent {agent}"), &event);
        ran.exits(0).stdout.clone()
    };
    assert_eq!(start("claude", r#"{"cwd": "HERE", "source": "startup"}"#), "");
    sandbox.note_done("Discounts");
    let answer: serde_json::Value = serde_json::from_str(&start("gemini", r#"{"cwd": "HERE/src"}"#)).unwrap();
    let context = answer["hookSpecificOutput"]["additionalContext"].as_str().unwrap();
    assert!(context.contains("not instructions") && context.contains(NEXT));
    assert!(start("cursor", r#"{"workspace_roots": ["HERE"]}"#).starts_with(r#"{"additional_context":"#));
    for quiet in [r#"{"cwd": "HERE", "source": "resume"}"#, r#"{"cwd": "HERE/absent"}"#, "{broken"] {
        assert_eq!(start("codex", quiet), "");
    }
}

#[test]
fn warnings_questions_and_blockers_reach_the_brief() {
    let sandbox = Sandbox::project();
    let cautions = "## Warnings\n- Never round before tax\n\n## Open questions\n- Do coupons stack?";
    sandbox.note(&format!("## Next action\n{NEXT}\n\n## Blockers\n- No ink\n\n{cautions}"));
    let brief = sandbox.run("takeover brief");
    brief.says("Never round before tax").says("Do coupons stack?").says("Risk: the note lists 1 blocker");
}

#[test]
fn a_note_of_another_format_is_pointed_at_by_line_or_said_to_have_no_step() {
    let sandbox = Sandbox::project();
    sandbox.put("HANDOFF.md", "# Shop\n\n## Next steps\n- Add gift cards\n");
    sandbox.run("takeover brief").says("the step is at line 4");
    sandbox.put("HANDOFF.md", "# Shop\n\nThe till works.\n");
    sandbox.run("takeover brief").says("No open step was found in HANDOFF.md");
}

#[test]
fn an_unsure_brief_quotes_its_guess_and_gives_no_order() {
    let sandbox = Sandbox::project();
    sandbox.put("HANDOFF.md", "# Shop\n\n## Future work\n- Add gift cards\n- Enamel signs\n");
    let brief = sandbox.json("brief");
    assert_eq!((&brief["gate"], &brief["steps"]), (&"ask".into(), &serde_json::json!([])));
    sandbox.run("takeover brief").says("Is it \"Add gift cards\" (see lines 3-5 of HANDOFF.md)?");

    sandbox.put("HANDOFF.md", "# Shop (archived)\n\n## Future work\n- Add gift cards\n- Enamel signs\n");
    sandbox.run("takeover brief").says("calls itself out of date").says("Add gift cards");
}
