//! `doctor` vouches only for a guard that would run. Where it does not, its advice makes one run.

use crate::sandbox::{Sandbox, cases};

const HOOK: &str = ".git/hooks/pre-push";

#[track_caller]
fn assert_noticed_and_mended(sandbox: &Sandbox, problem: &str) {
    assert_eq!(sandbox.json("doctor")["hooks"][0]["problem"], problem);
    sandbox.follow_doctor();
    sandbox.assert_guarded();
}

fn own_script(body: &str) {
    let sandbox = Sandbox::project();
    sandbox.script(HOOK, &format!("#!/bin/sh\n{}\n", body.replace("CALL", "takeover hook pre-push \"$@\"")));
    assert_noticed_and_mended(&sandbox, "foreign");
}

cases!(own_script {
    a_script_that_drains_its_input: "cat >/dev/null\nCALL";
    a_script_that_may_leave_early: "[ -n \"$CI\" ] || exit 0\nCALL";
    a_call_in_a_function_that_nothing_calls: "guard() {\nCALL || exit\n}";
    a_call_that_is_only_printed: "echo CALL";
    a_trap_that_hides_the_answer: "trap 'exit 0' EXIT\nCALL";
});

fn edited_script(from: &str, to: &str, problem: &str) {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover install");
    sandbox.put(HOOK, sandbox.read(HOOK).replacen(from, to, 1));
    assert_noticed_and_mended(&sandbox, problem);
    sandbox.sh(&format!("takeover uninstall; grep -rqF '{}' .git/hooks", to.lines().next().unwrap()));
}

cases!(edited_script {
    an_exit_above_our_lines: "# takeover: begin", "exit 0 # paused\n# takeover: begin", "foreign";
    a_reader_above_our_lines: "# takeover: begin", "cat >/dev/null\n# takeover: begin", "foreign";
    a_command_behind_the_recorded_path: "\n[ -x", "; exit 0 # paused\n[ -x", "broken";
    our_call_made_harmless: "hook pre-push \"$@\" || exit", "hook pre-push \"$@\" || true", "broken";
});

fn recorded_program(content: &str) {
    let sandbox = Sandbox::project();
    sandbox.sh("mkdir ../old; cp ../bin/takeover ../old; ../old/takeover install; rm ../old/takeover");
    sandbox.script("../old/takeover", content);
    assert_noticed_and_mended(&sandbox, "broken");
}

cases!(recorded_program {
    a_program_that_is_an_empty_file: "";
    a_program_for_another_system: "\x7fELF\0\0\0\0";
    a_launcher_that_leads_nowhere: "#!/no/such/python\n";
});

#[test]
fn an_own_call_needs_the_program_on_path() {
    let sandbox = Sandbox::project();
    sandbox.script(HOOK, "#!/bin/sh\nexec takeover hook pre-push \"$@\"\n");
    sandbox.sh("takeover doctor; mkdir ../away; mv ../bin/takeover ../away");
    sandbox.run("../away/takeover doctor").exits(1).says("export PATH=");
}

#[test]
fn jujutsu_is_named() {
    let sandbox = Sandbox::project();
    sandbox.run("mkdir .jj; takeover install").says("jj git push");
    sandbox.run("takeover doctor").exits(0).says("made with git").says("jj git push");
    assert_eq!(sandbox.json("doctor")["caveats"][0], "jujutsu");
}
