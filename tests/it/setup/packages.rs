//! Each way to install takeover. Cargo's are from a copy of the sources that is deleted before the program runs.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::sandbox::Sandbox;

/// Every route builds in the checkout's own build folder, so that each dependency is compiled once.
const TARGET: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/..");

/// What can go wrong with `cargo install` is a file left out, which shows without optimising. Only the wheel pays for that.
const CARGO_INSTALL: &str = "CARGO_BUILD_BUILD_DIR=$CARGO_TARGET_DIR \
    cargo install --config profile.release.package.takeover.opt-level=0 --locked --target-dir built --root cargo";

/// A project with no takeover on `PATH`, and beside it `source`: a repository of this checkout's tracked files.
fn with_source() -> Sandbox {
    let sandbox = Sandbox::project();
    let checkout = env!("CARGO_MANIFEST_DIR");
    let pack = format!("(cd '{checkout}'; git ls-files -z | tar --null -T - -cf -)");
    build(&sandbox, &format!("rm bin/takeover; mkdir source; {pack} | tar -xmf - -C source"));
    sandbox.sh("cd ../source; git init -q; git add -f .; git commit -qm Source");
    sandbox
}

/// Runs outside the seal, since toolchains and registries are set up in the real environment.
#[track_caller]
fn build(sandbox: &Sandbox, script: &str) {
    let mut command = Command::new("bash");
    command.args(["-eo", "pipefail", "-c", script]).current_dir(&sandbox.top).env("CARGO_TARGET_DIR", TARGET);
    let done = command.output().unwrap();
    let [stdout, stderr] = [&done.stdout, &done.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(done.status.success(), "{script}\n{stdout}{stderr}");
}

#[track_caller]
fn assert_does_the_job(bin: &Path) {
    let mut sandbox = Sandbox::project();
    fs::remove_file(sandbox.top.join("bin/takeover")).unwrap();
    sandbox.env.insert("PATH".to_owned(), format!("{}:{}", bin.display(), env::var("PATH").unwrap()));
    assert_eq!(Path::new(&sandbox.sh("command -v takeover")), bin.join("takeover"));
    sandbox.sh("takeover install; takeover doctor; takeover install --agent claude");
    assert!(sandbox.read(".claude/skills/takeover/SKILL.md").contains("takeover brief"));
    sandbox.assert_working();
}

#[test]
#[ignore = "builds the program"]
fn cargo_installs_from_a_git_url() {
    let sandbox = with_source();
    // Cargo would reuse what the build script made of an earlier commit. A setting that follows the sources prevents that.
    let units = u16::from_str_radix(&sandbox.sh("git -C ../source rev-parse HEAD:")[..4], 16).unwrap().max(1);
    let anew = format!("--config profile.release.package.takeover.codegen-units={units}");
    build(&sandbox, &format!("{CARGO_INSTALL} {anew} --git \"file://$PWD/source\" takeover; rm -rf source"));
    assert_does_the_job(&sandbox.top.join("cargo/bin"));
}

#[test]
#[ignore = "builds the program"]
fn cargo_installs_from_the_crate() {
    let (sandbox, name) = (with_source(), concat!("takeover-", env!("CARGO_PKG_VERSION")));
    build(&sandbox, "(cd source; cargo package --locked --no-verify --target-dir ../packed); rm -rf source");
    build(&sandbox, &format!("tar -xmzf packed/package/{name}.crate; {CARGO_INSTALL} --path {name}"));
    fs::remove_dir_all(sandbox.top.join(name)).unwrap();
    assert_does_the_job(&sandbox.top.join("cargo/bin"));
}

#[test]
#[ignore = "builds a release; needs maturin, pipx and uv"]
fn the_wheel_and_the_archive_need_no_compiler() {
    let sandbox = Sandbox::empty();
    build(&sandbox, concat!("'", env!("CARGO_MANIFEST_DIR"), "/scripts/release' dist"));
    for (install, bin) in [
        ("python3 -m venv pip; pip/bin/pip install --no-index dist/*.whl", "pip/bin"),
        (
            "PIPX_HOME=$PWD/pipx PIPX_BIN_DIR=$PWD/pipx/bin PIPX_MAN_DIR=$PWD/pipx/man pipx install dist/*.whl",
            "pipx/bin",
        ),
        ("UV_TOOL_DIR=$PWD/uv UV_TOOL_BIN_DIR=$PWD/uv-bin uv tool install --offline --no-cache dist/*.whl", "uv-bin"),
        (
            "mkdir archive; tar -xzf dist/*.tar.gz -C archive --strip-components 1; test -s archive/takeover.1",
            "archive",
        ),
    ] {
        build(&sandbox, install);
        assert_does_the_job(&sandbox.top.join(bin));
    }
}

#[test]
#[ignore = "builds a release from the newest dependencies; needs pre-commit and prek"]
fn hook_managers_build_it_even_unlocked() {
    for manager in ["pre-commit", "prek"] {
        let mut sandbox = with_source();
        sandbox.configure_pre_commit(sandbox.top.join("source").to_str().unwrap(), "takeover}, {id: takeover-brief");
        // The managers look for the toolchain again at every hook, and would download one if they found none.
        let home = env::var("HOME").unwrap();
        for (name, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            sandbox.env.insert(name.to_owned(), env::var(name).unwrap_or_else(|_| format!("{home}/{folder}")));
        }
        let caches = "PRE_COMMIT_HOME=$PWD/home/.cache/pre-commit PREK_HOME=$PWD/home/.cache/prek";
        build(&sandbox, &format!("export {caches}; cd kiosk; {manager} install-hooks"));
        sandbox.sh(&format!("{manager} install"));
        sandbox.assert_working();
        sandbox.run(&format!("{manager} run --hook-stage manual takeover-brief")).exits(0).says("Next:");
    }
}
