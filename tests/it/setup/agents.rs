//! `install --agent`: each agent's settings and skill, and the command that they name.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const AGENTS: [(&str, &str); 4] = [
    ("claude", ".claude/settings.json"),
    ("codex", ".codex/hooks.json"),
    ("gemini", ".gemini/settings.json"),
    ("cursor", ".cursor/hooks.json"),
];
const CLAUDE_SKILL: &str = ".claude/skills/takeover/SKILL.md";
const SHARED_SKILL: &str = ".agents/skills/takeover/SKILL.md";

#[test]
fn each_agent_gets_its_own_shape_and_a_command_that_answers() {
    let sandbox = Sandbox::project();
    sandbox.note_done("Discounts in `src/cart.py`");
    for (agent, file) in AGENTS {
        sandbox.sh(&format!("cd src; takeover install --agent {agent}; takeover install --agent {agent}"));
        let command = format!("takeover hook session-start --agent {agent}");
        let checkpoint = format!("takeover hook checkpoint --agent {agent} || exit 0");
        let grouped = |[prompt, end]: [&str; 2], timeout| {
            let group = |command| json!([{"hooks": [{"type": "command", "command": command, "timeout": timeout}]}]);
            json!({"hooks": {"SessionStart": group(&command), prompt: group(&checkpoint), end: group(&checkpoint)}})
        };
        let expected = match agent {
            "cursor" => json!({"version": 1, "hooks": {"sessionStart": [{"command": command, "timeout": 10}]}}),
            "gemini" => grouped(["BeforeAgent", "AfterAgent"], 10_000),
            _ => grouped(["UserPromptSubmit", "Stop"], 10),
        };
        assert_eq!(serde_json::from_str::<Value>(&sandbox.read(file)).unwrap(), expected);

        let (event, pointer) = match agent {
            "cursor" => (json!({"workspace_roots": [sandbox.cwd]}), "/additional_context"),
            _ => (json!({"cwd": sandbox.cwd, "source": "startup"}), "/hookSpecificOutput/additionalContext"),
        };
        let answer: Value = serde_json::from_str(&sandbox.feed(&command, &event.to_string()).stdout).unwrap();
        assert!(answer.pointer(pointer).unwrap().as_str().unwrap().contains("src/page.py"));
    }
    sandbox.sh("test ! -e .git/hooks/pre-push");
    sandbox.run(&format!("git grep --untracked -F '{}'", sandbox.top.display())).exits(1);
}

#[test]
fn uninstall_removes_what_install_created() {
    let sandbox = Sandbox::project();
    let before = sandbox.sh("ls -A");
    sandbox.sh("takeover install --agent claude --agent codex --agent gemini --agent cursor");
    sandbox.sh(&format!("takeover uninstall --agent claude --agent codex --agent gemini; test -f {SHARED_SKILL}"));
    sandbox.sh("takeover uninstall --agent cursor; takeover uninstall --agent cursor");
    assert_eq!(sandbox.sh("ls -A"), before);
}

#[test]
fn settings_come_back_byte_for_byte() {
    let sandbox = Sandbox::project();
    for original in [
        r#"{"theirs":{"n":1.50,"big":123456789012345678901234567890,"s":"\u00e9"}}"#,
        "{\r\n\t\"version\": 1,\r\n\t\"hooks\": {\r\n\t\t\"PreToolUse\": [ ]\r\n\t}\r\n}\r\n",
        "// Team settings\n{\n    \"theme\": \"dark\" // at night\n}\n",
        r#"{"version": 1, "hooks": {"SessionStart": [{"hooks": [{"command": "a"}]}], "sessionStart": [{"command": "b"}]}}"#,
    ] {
        for (agent, file) in AGENTS {
            sandbox.put(file, original);
            sandbox.sh(&format!("takeover install --agent {agent}; takeover install --agent {agent}"));
            assert_eq!(sandbox.read(file).matches("hook session-start").count(), 1);
            sandbox.sh(&format!("takeover uninstall --agent {agent}"));
            assert_eq!(sandbox.read(file), original, "{agent}");
        }
    }
}

#[test]
fn a_handler_that_shares_our_group_stays() {
    let sandbox = Sandbox::project();
    let settings = |ours| {
        format!(r#"{{"hooks": {{"SessionStart": [{{"matcher": "startup", "hooks": [{ours}{{"command": "a"}}]}}]}}}}"#)
    };
    sandbox.put(".claude/settings.json", settings(r#"{"command": "takeover hook session-start --agent claude"},"#));
    sandbox.sh("takeover uninstall --agent claude");
    assert_eq!(sandbox.read(".claude/settings.json"), settings(""));
}

#[test]
fn the_users_own_command_and_comments_stay() {
    let sandbox = Sandbox::project();
    let settings = |handlers| format!(r#"{{"hooks": {{"SessionStart": [{{"hooks": [{handlers}]}}]}}}}"#);
    let wrapped = settings(r#"{"command": "make env; takeover hook session-start --agent claude"}"#);
    sandbox.put(".claude/settings.json", &wrapped);
    sandbox.run("takeover install --agent claude; takeover uninstall --agent claude").says("your own command");
    assert_eq!(sandbox.read(".claude/settings.json"), wrapped);

    sandbox.put(
        ".claude/settings.json",
        settings(r#"/* Ask Ana */{"command": "takeover hook session-start --agent claude"}"#),
    );
    sandbox.sh("takeover uninstall --agent claude");
    assert_eq!(sandbox.read(".claude/settings.json"), settings("/* Ask Ana */"));
}

#[test]
fn setting_up_an_agent_says_that_pushes_need_more() {
    let sandbox = Sandbox::project();
    sandbox.run("takeover install --agent claude").says("no git hooks").says("run `takeover install`");
    sandbox.sh("takeover install");
    assert!(sandbox.sh("takeover install --agent claude").ends_with("This set up no git hooks."));
}

#[test]
fn settings_that_cannot_be_merged_are_left_alone() {
    let sandbox = Sandbox::project();
    let deep = "[".repeat(100_000);
    for broken in
        ["{\"a\": ", "[]", "7", r#"{"hooks": []}"#, r#"{"hooks": {"SessionStart": {}}}"#, "{} /*", "\"\\", &deep]
    {
        sandbox.put(".claude/settings.json", broken);
        sandbox.run("takeover install --agent claude").exits(2).says(".claude/settings.json");
        assert_eq!(sandbox.read(".claude/settings.json"), broken);
        sandbox.sh("test ! -e .claude/skills");
    }
}

#[test]
fn symlinks_are_followed_only_inside_the_project() {
    let sandbox = Sandbox::project();
    sandbox.sh("mkdir ~/.claude; ln -s ~/.claude .claude");
    sandbox.run("takeover install --agent claude").exits(2);
    assert_eq!(sandbox.sh("ls ~/.claude"), "");
    sandbox.sh("mkdir .gemini; echo '{\"a\": 1}' > shared.json; ln -s ../shared.json .gemini/settings.json");
    sandbox.sh("takeover install --agent gemini; test -L .gemini/settings.json; grep -q session-start shared.json");
}

#[test]
fn the_skill_follows_the_language_until_the_user_edits_it() {
    let sandbox = Sandbox::project();
    sandbox.sh("TAKEOVER_LANG=zh takeover install --agent claude");
    assert!(sandbox.read(CLAUDE_SKILL).starts_with(include_str!("../../../skills/zh/takeover/SKILL.md")));
    sandbox.sh("takeover install --agent claude");
    assert!(sandbox.read(CLAUDE_SKILL).starts_with(include_str!("../../../skills/en/takeover/SKILL.md")));

    let edited = sandbox.read(CLAUDE_SKILL).replace("## Red lines", "## House rules");
    sandbox.put(CLAUDE_SKILL, &edited);
    sandbox.run("takeover install --agent claude").exits(0).says("Left");
    sandbox.run("takeover uninstall --agent claude").exits(0).says("Left");
    assert_eq!(sandbox.read(CLAUDE_SKILL), edited);
}

#[test]
fn the_skills_example_is_a_note_that_passes() {
    for skill in
        [include_str!("../../../skills/en/takeover/SKILL.md"), include_str!("../../../skills/zh/takeover/SKILL.md")]
    {
        let front: Value = serde_yaml::from_str(skill.split("---\n").nth(1).unwrap()).unwrap();
        assert_eq!(front["name"], "takeover");
        assert!(front["description"].as_str().unwrap().chars().count() <= 1024);

        let sandbox = Sandbox::project();
        sandbox.sh("save src/auth.py; save src/api.py");
        sandbox.sh(skill.split_once("```sh\n").unwrap().1.split_once("```").unwrap().0);
        sandbox.sh("takeover lint");
        assert_eq!(sandbox.json("brief")["gate"], "proceed");
    }
}

#[test]
fn the_settings_of_the_first_release_gain_the_checkpoints() {
    let sandbox = Sandbox::project();
    let start = json!([{"hooks": [{"type": "command", "command": "takeover hook session-start --agent claude"}]}]);
    sandbox.put(".claude/settings.json", json!({"hooks": {"SessionStart": start}}).to_string());
    sandbox.run("takeover install --agent claude").says("git config takeover.checkpoints false");
    let settings: Value = serde_json::from_str(&sandbox.read(".claude/settings.json")).unwrap();
    assert_eq!(settings["hooks"]["SessionStart"], start);

    let command = settings["hooks"]["Stop"][0]["hooks"][0]["command"].as_str().unwrap();
    sandbox.sh("rm ../bin/takeover; echo 'exit 2' > ../bin/takeover; chmod +x ../bin/takeover");
    sandbox.run(command).exits(0);
    sandbox.run(&format!("PATH=/nowhere; {command}")).exits(0);
}

#[test]
fn a_global_set_up_touches_no_project_and_comes_out_whole() {
    let sandbox = Sandbox::project();
    sandbox.sh("git rm -q .gitignore; commit_edits; mkdir ~/dotfiles ~/.claude; echo '{\"a\": 1}' > ~/dotfiles/claude");
    let before = sandbox.sh("ln -s ~/dotfiles/claude ~/.claude/settings.json; find ~; cat ~/dotfiles/claude");
    let agents = "--agent claude --agent codex --agent gemini --global";
    let installed = sandbox.run(&format!("CODEX_HOME=~/codex takeover install {agents}"));
    installed.exits(0).says("~/.claude/settings.json").says("$CODEX_HOME/hooks.json").says("git config --global");
    sandbox.sh("grep -q checkpoint ~/dotfiles/claude ~/codex/hooks.json; test -f ~/.agents/skills/takeover/SKILL.md");
    assert_eq!(sandbox.sh("git status --porcelain --ignored"), "");
    sandbox.sh(&format!("cd /; CODEX_HOME=~/codex takeover uninstall {agents}; rmdir ~/codex"));
    assert_eq!(sandbox.sh("find ~; cat ~/dotfiles/claude"), before);
    sandbox.run("takeover install --global").exits(2).says("--agent");
}

#[test]
fn several_hooks_for_one_start_give_one_brief() {
    let sandbox = Sandbox::project();
    sandbox.note_done("Discounts");
    let briefs_for = |session: &str| {
        let start = format!(r#"echo '{{"session_id": "{session}"}}' | takeover hook session-start"#);
        sandbox.sh(&format!("{start} --agent claude & {start} --agent claude & {start}; wait")).lines().count()
    };
    assert_eq!([briefs_for("one"), briefs_for("two")], [1, 1]);
}

#[test]
fn only_copilot_gets_the_brief_at_the_top_of_the_answer() {
    let sandbox = Sandbox::project();
    sandbox.note_done("Discounts");
    for (source, is_at_the_top) in [("new", true), ("startup", false)] {
        let ran = sandbox.feed("takeover hook session-start --agent claude", &json!({"source": source}).to_string());
        let answer: Value = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!(answer["additionalContext"] == answer["hookSpecificOutput"]["additionalContext"], is_at_the_top);
    }
}

#[test]
fn the_plugin_has_this_versions_skill_and_number() {
    let read = |path: &str| std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let (copy, original) = ("plugins/takeover/skills/takeover/SKILL.md", "skills/en/takeover/SKILL.md");
    assert!(read(copy) == read(original), "run: cp {original} {copy}");
    for manifest in ["plugins/takeover/.claude-plugin/plugin.json", "plugins/takeover/gemini-extension.json"] {
        assert_eq!(serde_json::from_str::<Value>(&read(manifest)).unwrap()["version"], env!("CARGO_PKG_VERSION"));
    }
}
