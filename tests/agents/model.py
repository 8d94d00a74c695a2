"""A stand-in for the model, on loopback. It plays a list of moves, and keeps what the agent sent."""

from __future__ import annotations

import itertools
import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Event = dict[str, Any]


@dataclass(frozen=True)
class Say:
    text: str


@dataclass(frozen=True)
class Run:
    command: str


@dataclass(frozen=True)
class Stall:
    """Never answers, so that the agent can be killed in the middle of its turn."""


Move = Say | Run | Stall


def for_claude(move: Say | Run, serial: int) -> list[Event]:
    if isinstance(move, Run):
        opening = {"type": "tool_use", "id": f"toolu_{serial}", "name": "Bash", "input": {}}
        piece = {"type": "input_json_delta", "partial_json": json.dumps({"command": move.command})}
    else:
        opening, piece = {"type": "text", "text": ""}, {"type": "text_delta", "text": move.text}
    cost = {"input_tokens": 1, "output_tokens": 1}
    head = {"id": f"msg_{serial}", "type": "message", "role": "assistant", "model": "scripted", "content": [], "usage": cost}
    why = "tool_use" if isinstance(move, Run) else "end_turn"
    return [
        dict(type="message_start", message=head),
        dict(type="content_block_start", index=0, content_block=opening),
        dict(type="content_block_delta", index=0, delta=piece),
        dict(type="content_block_stop", index=0),
        dict(type="message_delta", delta={"stop_reason": why}, usage=cost),
        dict(type="message_stop"),
    ]


def for_codex(move: Say | Run, serial: int) -> list[Event]:
    if isinstance(move, Run):
        # Its default model reaches the shell through JavaScript.
        code = f"text((await tools.exec_command({json.dumps({'cmd': move.command})})).output)"
        output: Event = dict(type="custom_tool_call", call_id=f"call_{serial}", name="exec", input=code)
    else:
        output = dict(type="message", role="assistant", content=[dict(type="output_text", text=move.text)])
    response = {"id": f"resp_{serial}"}
    return [
        dict(type="response.created", response=response),
        dict(type="response.output_item.done", item=output),
        dict(type="response.completed", response=response),
    ]


def for_gemini(move: Say | Run) -> Event:
    if isinstance(move, Run):
        part: Event = {"functionCall": {"name": "run_shell_command", "args": {"command": move.command}}}
    else:
        part = {"text": move.text}
    return {"candidates": [{"finishReason": "STOP", "content": {"role": "model", "parts": [part]}}]}


class Model(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Exchange)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.serials = itertools.count(1)
        self.play([])
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def play(self, moves: list[Move]) -> None:
        self.moves, self.heard, self.stalled = list(moves), list[str](), threading.Event()

    def next_move(self, request: str) -> Move:
        body = json.loads(request)
        # An agent also asks for titles and the like. Only the conversation itself comes with tools.
        if not (body.get("tools") or any(item.get("tools") for item in body.get("input", []))):
            return Say("Fine.")
        self.heard.append(json.dumps(body, ensure_ascii=False))
        return self.moves.pop(0) if self.moves else Say("Fine.")


class Exchange(BaseHTTPRequestHandler):
    server: Model

    def do_POST(self) -> None:
        request, route = self.rfile.read(int(self.headers["Content-Length"])).decode(), self.path.split("?")[0]
        if not route.endswith(("/messages", "/responses", "enerateContent")):
            return self.send_error(404)
        move, serial = self.server.next_move(request), next(self.server.serials)
        if isinstance(move, Stall):
            self.server.stalled.set()
            self.rfile.read()
        elif route.endswith(":generateContent"):
            self.answer("application/json", json.dumps(for_gemini(move)))
        elif route.endswith(":streamGenerateContent"):
            self.answer("text/event-stream", f"data: {json.dumps(for_gemini(move))}\n\n")
        else:
            events = for_claude(move, serial) if route.endswith("/messages") else for_codex(move, serial)
            self.answer("text/event-stream", "".join(f"event: {it['type']}\ndata: {json.dumps(it)}\n\n" for it in events))

    def answer(self, media_type: str, body: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body.encode())))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_: Any) -> None:
        """Keeps the test's output to its results."""
