"""A throw-away home with a project, in which the three agents talk to the scripted model."""

from __future__ import annotations

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Any

from model import Model, Move, Stall

AGENTS = ("claude", "codex", "gemini")
PATIENCE_SECONDS = 180
KEY = "not-a-key"

CODEX_CONFIG = """\
check_for_update_on_startup = false
model_provider = "scripted"
model_providers.scripted = {{ name = "scripted", base_url = "{url}/v1", env_key = "SCRIPTED_KEY" }}
analytics.enabled = false
feedback.enabled = false
projects."{project}".trust_level = "trusted"
"""
GEMINI_SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "telemetry": {"enabled": False},
    "privacy": {"usageStatisticsEnabled": False},
}


class Machine:
    def __init__(self, top: Path, takeover: Path, agents: Path) -> None:
        self.home, self.project, self.model = top / "home", top / "kiosk", Model()
        programs = {"takeover": takeover, **{name: agents / name for name in AGENTS}}
        programs |= {name: Path(shutil.which(name) or name) for name in ("git", "node")}
        for folder in ("bin", "tmp", "kiosk/src", "home/.codex", "home/.gemini"):
            (top / folder).mkdir(parents=True)
        for name, program in programs.items():
            (top / "bin" / name).symlink_to(program)
        self.env = dict(
            HOME=str(self.home), PATH=f"{top}/bin:/usr/bin:/bin", TMPDIR=f"{top}/tmp", SHELL="/bin/bash", LANG="C.UTF-8",
            DO_NOT_TRACK="1", DISABLE_TELEMETRY="1", DISABLE_AUTOUPDATER="1", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC="1",
            ANTHROPIC_BASE_URL=self.model.url, ANTHROPIC_API_KEY=KEY, SCRIPTED_KEY=KEY,
            GOOGLE_GEMINI_BASE_URL=self.model.url, GEMINI_API_KEY=KEY,
        )  # fmt: skip
        for name, text in {
            ".profile": f"PATH={self.env['PATH']}\n",
            ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
            ".codex/config.toml": CODEX_CONFIG.format(url=self.model.url, project=self.project),
            ".gemini/settings.json": json.dumps(GEMINI_SETTINGS),
            ".gemini/trustedFolders.json": json.dumps({str(top): "TRUST_FOLDER"}),
        }.items():
            (self.home / name).write_text(text)
        self.sh("git init -qb main; echo 'def total(): pass' > src/cart.py; echo .handoff/ > .gitignore")
        self.sh("git add .; git commit -qm Open")

    def sh(self, script: str) -> str:
        return self.finish(self.start(["bash", "-ec", script], self.project))

    def converse(self, agent: str, prompt: str, moves: list[Move], resume: bool = False, folder: str = ".") -> list[str]:
        """Runs one turn, and gives each request that reached the model. At a `Stall` the agent gets SIGKILL."""
        self.model.play(moves)
        command = {
            "claude": ["--allowedTools=Bash", *["--continue"] * resume, "--print"],
            # No flag touches its sandbox, in which .git is read-only.
            "codex": ["exec", *["resume", "--last"] * resume],
            "gemini": ["--model=gemini-2.5-pro", "--allowed-tools=run_shell_command", *["--resume=latest"] * resume, "-p"],
        }[agent]
        process = self.start([agent, *command, prompt], self.project / folder)
        if Stall() in moves:
            has_stalled = self.model.stalled.wait(PATIENCE_SECONDS)
            os.killpg(process.pid, signal.SIGKILL)
            said = process.communicate()[0]
            assert has_stalled, said
        else:
            self.finish(process)
        return self.model.heard

    def trust_codex_hooks(self) -> None:
        """Accepts every hook, through the requests that Codex's own /hooks screen makes."""
        server = self.start(["codex", "app-server"], self.project, subprocess.PIPE)

        def ask(method: str, **params: Any) -> Any:
            assert server.stdin and server.stdout
            print(json.dumps(dict(id=method, method=method, params=params)), file=server.stdin, flush=True)
            replies = (json.loads(line) for line in server.stdout if line.startswith("{"))
            return next(reply for reply in replies if reply.get("id") == method)["result"]

        ask("initialize", clientInfo=dict(name="takeover-test", version="0"))
        [listing] = ask("hooks/list", cwds=[str(self.project)])["data"]
        trusted = {hook["key"]: {"trusted_hash": hook["currentHash"]} for hook in listing["hooks"]}
        ask("config/batchWrite", edits=[dict(keyPath="hooks.state", value=trusted, mergeStrategy="upsert")])
        self.finish(server)

    def start(self, command: list[str], folder: Path, stdin: int = subprocess.DEVNULL) -> subprocess.Popen[str]:
        out, err = subprocess.PIPE, subprocess.STDOUT
        return subprocess.Popen(
            command, cwd=folder, env=self.env, stdin=stdin, stdout=out, stderr=err, text=True, start_new_session=True
        )

    @staticmethod
    def finish(process: subprocess.Popen[str]) -> str:
        try:
            said = process.communicate(timeout=PATIENCE_SECONDS)[0]
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise
        assert process.returncode == 0, f"{process.args!r} exited with {process.returncode}:\n{said}"
        return said
