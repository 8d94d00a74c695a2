use super::*;

fn path(path: &str, certain: bool) -> Citation {
    Citation::Path { path: path.into(), certain }
}

fn symbol(name: &str, certain: bool) -> Citation {
    Citation::Symbol { name: name.into(), called: false, certain }
}

fn commit(hex: &str, called_commit: bool) -> Citation {
    Citation::Commit { hex: hex.into(), called_commit }
}

/// What `text` does to the one name in it that has "old" in it.
fn verb_of_old(text: &str) -> Verb {
    mentions(text, 1).iter().find(|it| format!("{:?}", it.citation).to_lowercase().contains("old")).unwrap().verb
}

#[test]
fn paths_are_normalised() {
    for text in [
        "In `./src/oven.rs:12-20`.",
        "In `src\\oven.rs`",
        "In src/oven.rs, and (src/oven.rs).",
        "[the oven](src/oven.rs#L3)",
        "修改了src/oven.rs里的定时器",
        "**src/oven.rs**: timer",
        "Ran `python src/oven.rs --dry`",
    ] {
        assert_eq!(citations(text), [path("src/oven.rs", true)], "{text}");
    }
}

#[test]
fn odd_paths_are_kept_whole() {
    for odd in ["app/(shop)/[id]/page.tsx", "docs/烤箱.md", ".github/ci.yml", "Makefile", ".gitignore"] {
        assert_eq!(citations(&format!("See `{odd}`")), [path(odd, true)]);
    }
    assert_eq!(citations("`docs/oven notes.md`"), [path("docs/oven notes.md", false)]);
    assert_eq!(citations("`src/` and `src/oven`"), [path("src", true), path("src/oven", false)]);
}

#[test]
fn look_alikes_are_nothing_certain() {
    let text = "`/api/bake` https://example.com/a.html `@shop/oven` `src/*.rs` `oven.timer` Node.js `.py` GitHub \
                v1.2.3 `~/a.txt` `C:\\a\\b.txt` example.com/a.js `<name>.md` e.g. 3/4 file(s) `OVEN_*` make sure, bug #3";
    assert_eq!(citations(text).into_iter().filter(Citation::is_certain).collect::<Vec<_>>(), []);
}

#[test]
fn symbols_are_certain_by_their_shape() {
    for (text, name) in [
        ("`heat()`", "heat"),
        ("`Oven.heat(minutes, fan)`", "Oven.heat"),
        ("`Oven::heat`", "Oven::heat"),
        ("`preHeat`", "preHeat"),
        ("`MAX_HEAT=250`", "MAX_HEAT"),
        ("调用heat()之后", "heat"),
        ("then pre_heat runs", "pre_heat"),
    ] {
        assert_eq!(
            citations(text),
            [Citation::Symbol { name: name.into(), called: text.contains('('), certain: true }],
            "{text}"
        );
    }
    assert_eq!(citations("`Oven` and preHeat"), [symbol("Oven", false), symbol("preHeat", false)]);
}

#[test]
fn hex_is_called_a_commit_only_by_its_neighbours() {
    assert_eq!(citations("(commits 7c0ffee and `1234567`)"), [commit("7c0ffee", true), commit("1234567", true)]);
    assert_eq!(citations("已提交 7c0ffee"), [commit("7c0ffee", true)]);
    assert_eq!(citations("Timer (7c0ffee)"), [commit("7c0ffee", false)]);
    assert_eq!(citations("defaced by migration 7c0ffee"), []);
}

#[test]
fn finds_tests_refs_and_scripts() {
    let test = Citation::Test { path: "tests/oven.py".into(), name: "Oven::test_heat".into() };
    for text in ["`pytest tests/oven.py::Oven::test_heat`", "`tests/oven.py::Oven::test_heat[a::b]`"] {
        assert_eq!(citations(text), std::slice::from_ref(&test), "{text}");
    }
    let branches = ["ovens", "fix/bell"].map(|name| Citation::Branch { name: name.into() });
    assert_eq!(citations("Merge the `ovens` branch into fix/bell"), branches);
    assert_eq!(citations("PR #7"), [Citation::PullRequest { number: 7, certain: true }]);
    assert_eq!(citations("Tagged v1.2"), [Citation::Tag { name: "v1.2".into(), certain: true }]);
    let scripts = citations("Run npm run db:seed, then `cd web && make lint`");
    let name = |citation: &Citation| if let Citation::Script { name, .. } = citation { name.clone() } else { panic!() };
    assert_eq!(scripts.iter().map(name).collect::<Vec<_>>(), ["db:seed", "lint"]);
}

#[test]
fn a_branch_to_create_is_not_cited() {
    for text in [
        "Create branch `ovens`",
        "Create the `fix/bell` branch and push fix/bell",
        "Wire it on a new branch called `fix/bell`",
        "Run `git checkout -b fix/bell`",
        "Run `git switch -c fix/bell`",
        "Use `fix/bell` (new branch)",
        "新建分支 `fix/bell`",
        "创建一个 fix/bell 分支",
        "`fix/bell` ブランチを作成する",
        "`fix/bell` 브랜치를 생성",
    ] {
        assert_eq!(citations(text), [], "{text}");
    }
    for text in [
        "Create a pull request for `fix/bell`",
        "Create `fix/dial` from `fix/bell`",
        "Start a new branch off `fix/bell`",
        "Start on branch `fix/bell`",
        "从 `fix/bell` 创建分支",
        "`fix/bell` からブランチを作成",
    ] {
        assert_eq!(citations(text), [Citation::Branch { name: "fix/bell".into() }], "{text}");
    }
}

#[test]
fn a_verb_reaches_only_its_direct_object() {
    let table: [(Verb, &[&str]); 4] = [
        (
            Verb::Makes,
            &[
                "Added `old_price()` to the cart",
                "Created `a.py` (the parser) and **`old.py`**",
                "`old.py` (new)",
                "新增了 `old_price()` 函数",
                "`old.py` を作成しました",
                "Se creó el archivo `old.py`",
            ],
        ),
        (
            Verb::Removes,
            &[
                "Deleted src/old.py",
                "Removed the unused `a.py`, `b.py` and `src/old.py`",
                "Removed `old_price()` from `src/cart.py`",
                "| `old.py` | deleted |",
                "删除了 old.py",
                "`src/old.py` を削除",
            ],
        ),
        (
            Verb::Displaces,
            &[
                "Renamed `src/old.py` to `src/new.py`",
                "Removed `old_price` from the response",
                "Removed the `old_price` check",
                "`old.py` was deleted in the clean-up",
            ],
        ),
        (
            Verb::None,
            &[
                "Removed the retry from `src/old.py`",
                "`src/old.py`: removed the retry loop",
                "Deleted a.py; src/old.py does its job",
                "Renamed `a.py` to `src/old.py`",
                "删除了 old.py 中的重试",
                "Added tests for `old_price()`",
                "Added `OLD_KEY` to the dashboard",
                "Do not delete `old.py`",
            ],
        ),
    ];
    for (verb, texts) in table {
        texts.iter().for_each(|text| assert_eq!(verb_of_old(text), verb, "{text}"));
    }
}

#[test]
fn lines_and_fences_are_tracked() {
    let found = mentions("`a.py`\n````md\n```\nheat()\n````\n`b.py`", 5);
    assert_eq!(found.iter().map(|it| (it.line, it.fenced)).collect::<Vec<_>>(), [(5, false), (8, true), (10, false)]);
}

#[test]
fn assertions_need_a_subject_and_no_negation() {
    assert_eq!(
        assertions("All tests pass. Pushed and merged"),
        [Assertion::ChecksPass, Assertion::Pushed, Assertion::Merged]
    );
    assert_eq!(assertions("`make lint` 通过"), [Assertion::ChecksPass]);
    for text in
        ["`heat()` passes `fan` along", "Committed, not yet pushed", "通过配置文件加载", "Added push notifications"]
    {
        assert_eq!(assertions(text), [], "{text}");
    }
}

#[test]
fn any_text_is_read_without_a_panic() {
    let pieces = [
        "`", "```\n", "added ", "删除", "a.py", "::", "(", ")", "#1", "npm run ", "make ", "é", ", ", "7c0ffee", "\n",
        "*",
    ];
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..3000 {
        let text: String = (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        assert!(mentions(&text, 1).iter().all(|mention| mention.line <= text.lines().count()));
        assertions(&text);
    }
}
