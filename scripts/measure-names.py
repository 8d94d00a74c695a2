#!/usr/bin/env python3
"""Measure the states that takeover gives to the names in real notes, with git as the judge.

    scripts/measure-names.py [-v] TAKEOVER CLONES TABLE

Each row of TABLE starts with `owner/name`, a commit and the path of a note, separated by tabs. CLONES holds each
repository as `owner+name`. The note's first version is read at that commit, so that history lies between the two.
With -v, every wrong state and every alarm is printed.
"""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

ENV = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull}
PROSE = [f":(exclude,icase)*.{ending}" for ending in "md mdx mdc txt rst log jsonl csv lock map svg patch".split()]
PROSE += [":(exclude)*-lock.*", ":(exclude)*rules"]
COMMENT = re.compile(r"^\s*(\*|--).*|(^|\s)(#|//|/\*|<!--).*")
Reference = dict[str, Any]


def run(folder: Path, *command: str, stdin: str = "") -> str:
    done = subprocess.run(command, cwd=folder, input=stdin.encode(), capture_output=True, env=ENV, check=False)
    return done.stdout.decode(errors="replace")


def git(folder: Path, *arguments: str, stdin: str = "") -> str:
    return run(folder, "git", "-c", "core.quotePath=false", *arguments, stdin=stdin).strip()


@dataclass
class Snapshot:
    """What git says of one commit."""

    folder: Path
    commit: str
    symbols: list[str]

    @cached_property
    def entries(self) -> dict[str, str]:
        lines = git(self.folder, "ls-tree", "-r", "-t", self.commit).splitlines()
        return {path: fields.split()[2] for fields, path in (line.split("\t", 1) for line in lines)}

    @cached_property
    def words(self) -> tuple[set[str], set[str]]:
        """The symbols outside prose files: with comments, and without."""
        search = ["grep", "-hwIF", "-f", "-", self.commit, "--", *PROSE]
        lines = git(self.folder, *search, stdin="\n".join(self.symbols)).splitlines() if self.symbols else []
        code = (COMMENT.sub("", line) for line in lines)
        return set(re.findall(r"\w+", "\n".join(lines), re.ASCII)), set(re.findall(r"\w+", "\n".join(code), re.ASCII))

    def has(self, reference: Reference) -> bool | None:
        """None where a search for words cannot tell: a qualified symbol, or one that may be only in a comment."""
        text = reference["text"]
        if reference["kind"] == "path":
            if reference["path"] == text:
                return text in self.entries
            tail = "/" + re.sub(r"^(\.\./)+", "", text)
            return any(f"/{path}".endswith(tail) for path in self.entries)
        name = own_name(text)
        if name not in self.words[0]:
            return False
        return True if name == text and name in self.words[1] else None


def own_name(symbol: str) -> str:
    return re.split(r"\W+", symbol)[-1]


def is_right(reference: Reference, then: Snapshot, now: Snapshot) -> bool | None:
    """None where git cannot judge."""
    kind, state, path = reference["kind"], reference["state"], reference["path"]
    if kind == "commit":
        exists = git(now.folder, "cat-file", "-t", reference["text"]) == "commit"
        return exists == (state != "absent")
    if kind not in ("path", "symbol"):
        return None
    was_there, is_there = then.has(reference), now.has(reference)
    if was_there is None or is_there is None:
        return None
    if state == "moved":
        return was_there and path in now.entries and then.entries.get(path) != now.entries[path]
    if state == "changed":
        return was_there and is_there and (path is None or then.entries.get(path) != now.entries.get(path))
    return {"present": is_there, "gone": was_there and not is_there, "absent": not was_there and not is_there}[state]


def is_its_commit(reference: Reference, then: Snapshot) -> bool:
    """Whether the commit that is blamed came after the note and touched the file."""
    is_later = git(then.folder, "rev-list", "-1", reference["commit"], f"^{then.commit}") != ""
    touched = git(then.folder, "diff-tree", "-r", "-m", "--name-only", "--no-commit-id", reference["commit"])
    return is_later and any(name and name in touched for name in (reference["path"], reference["text"]))


def check_out(folder: Path, clone: Path, commit: str, note: str) -> str:
    """Returns the commit of the note's first version, which becomes `.handoff/latest.md`."""
    git(folder, "clone", "--quiet", "--shared", "--no-checkout", "--template=", str(clone), ".")
    git(folder, "checkout", "--quiet", "--force", "-B", "main", commit)
    git(folder, "update-ref", "refs/heads/main", commit)
    git(folder, "symbolic-ref", "HEAD", "refs/heads/main")
    git(folder, "read-tree", commit)
    # A clone may lack its largest files, which must not look like deletions.
    for path in filter(None, git(folder, "ls-files", "--deleted", "-z").split("\0")):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).touch()
        git(folder, "update-index", "--assume-unchanged", "--", path)
    git(folder, "update-index", "-q", "--refresh")
    first = git(folder, "rev-list", commit, "--", note).split()[-1]
    body = re.sub(r"(?s)\A---\n.*?\n---\n", "", git(folder, "show", f"{first}:{note}"))
    latest = folder / ".handoff/latest.md"
    latest.parent.mkdir(exist_ok=True)
    latest.unlink(missing_ok=True)
    git(folder, "rm", "--quiet", "--cached", "--ignore-unmatch", str(latest))
    latest.write_text(f"---\nbranch: main\nhead: '{first}'\n---\n{body}\n")
    return first


def measure(binary: str, folder: Path, first: str, commit: str) -> tuple[Counter[str], list[str]]:
    answers = [run(folder, binary, command, "--format", "json") for command in ("brief", "check")]
    if not all(answers):
        return Counter({"notes on which takeover failed": 1}), ["takeover failed"]
    brief, findings = json.loads(answers[0]), json.loads(answers[1])["findings"]
    references = brief["references"]
    symbols = [own_name(reference["text"]) for reference in references if reference["kind"] == "symbol"]
    then, now = Snapshot(folder, first, symbols), Snapshot(folder, commit, symbols)
    counts, remarks = Counter({"notes": 1}), list[str]()
    told = [finding["message"] for finding in findings if finding["kind"] in ("stale", "absent")]
    for reference in references:
        kind, state = reference["kind"], reference["state"]
        right = None if state == "unknown" else is_right(reference, then, now)
        counts.update(["names", f"{state} names", *([f"{kind}s judged"] if right is not None else [])])
        if right is False:
            counts[f"{kind}s wrong"] += 1
            remarks.append(f"wrong: {kind} {reference['text']} is not {state}")
        if state == "gone" and right is not None and any(reference["text"] in message for message in told):
            counts.update(["alarms of gone", *(["alarms of gone, false"] if not right else [])])
        if kind in ("path", "symbol") and state in ("changed", "moved", "gone"):
            verdict = "missing" if not reference["commit"] else "right" if is_its_commit(reference, then) else "wrong"
            counts[f"blamed commit {verdict}"] += 1
            remarks += [f"commit {verdict}: {state} {reference['text']}"] * (verdict != "right")
    absent = [finding for finding in findings if finding["kind"] == "absent"]
    counts.update({"alarms of absent": len(absent), "notes with an alarm of absent": bool(absent)})
    lines = (folder / ".handoff/latest.md").read_text().splitlines()
    remarks += [f"{finding['message']} <- {lines[finding['line'] - 1][:150]}" for finding in absent]
    counts.update(f"done claims {claim['verdict']}" for claim in brief["claims"] if claim["kind"] == "done")
    return counts, remarks


def main(binary: str, clones: str, table: str, verbose: bool) -> None:
    totals = Counter[str]()
    for repository, commit, note, *_ in (row.split("\t") for row in Path(table).read_text().splitlines()):
        clone = Path(clones, repository.replace("/", "+")).resolve()
        if not clone.exists():
            sys.exit(f"clone {repository} to {clone} first")
        with tempfile.TemporaryDirectory() as name:
            first = check_out(Path(name), clone / "repo" if (clone / "repo").exists() else clone, commit, note)
            counts, remarks = measure(str(Path(binary).resolve()), Path(name), first, commit)
        totals += counts
        for remark in remarks if verbose else ():
            print(f"{repository}: {remark}", flush=True)
    for what, count in sorted(totals.items()):
        print(f"{count:6} {what}")


if __name__ == "__main__":
    arguments = [argument for argument in sys.argv[1:] if argument != "-v"]
    if len(arguments) != 3:
        sys.exit(__doc__)
    main(arguments[0], arguments[1], arguments[2], verbose="-v" in sys.argv)
