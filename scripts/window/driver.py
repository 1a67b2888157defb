"""Drives the real window under Xvfb with xdotool, aiming by what the game's probe prints."""
import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
from pathlib import Path

GAME = Path(os.environ["CARGO_TARGET_DIR"]) / "release" / "switchback"


class Window:
    def __init__(self, *arguments, size=(1280, 720), scale=1, rate=None, **settings):
        """With `rate`, each frame stands for 1 / rate seconds, however long it takes to draw."""
        self.home = Path(tempfile.mkdtemp(prefix="switchback-"))
        if settings:
            stored = {"switchback": "settings", "format": 1, "data": settings}
            (self.home / "settings.json").write_text(json.dumps(stored))
        screen = ["-screen", "0", f"{size[0]}x{size[1]}x24"]
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", *screen],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
        )
        self.env = {
            **os.environ, "DISPLAY": ":" + self.server.stdout.readline().strip(), "WAYLAND_DISPLAY": "",
            "SWITCHBACK_HOME": str(self.home), "SWITCHBACK_PROBE": "1", "WINIT_X11_SCALE_FACTOR": str(scale),
            "SWITCHBACK_PROBE_RATE": str(rate), "XDG_RUNTIME_DIR": str(self.home),
        }
        self.game = subprocess.Popen([GAME, *map(str, arguments)], env=self.env, stdout=subprocess.PIPE, text=True)
        self.seen, self.frames = None, []
        threading.Thread(target=self._listen, daemon=True).start()
        self.until(lambda seen: seen["frame"] > 2)
        self.xdotool("search", "--name", "^Switchback$", "windowmove", 0, 0, "windowsize", *size, "windowfocus")
        self.until(lambda seen: seen["window"] == list(size))
        self.settle(4)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.game.kill()
        self.server.terminate()
        self.game.wait()
        self.server.wait()
        shutil.rmtree(self.home)

    def _listen(self):
        for line in self.game.stdout:
            self.seen = json.loads(line)
            self.frames.append((time.time(), self.seen["milliseconds"]))

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True, stdout=subprocess.DEVNULL)

    def until(self, holds, seconds=120):
        deadline = time.time() + seconds
        while not (self.seen and holds(self.seen)):
            if time.time() > deadline or self.game.poll() is not None:
                raise RuntimeError("the window never got there")
            time.sleep(0.01)

    def settle(self, frames=4):
        frame = self.seen["frame"] + frames
        self.until(lambda seen: seen["frame"] >= frame)

    def place(self, target):
        """The pixel of a button, by its label, or of a cell."""
        if isinstance(target, str):
            self.until(lambda seen: any(it["label"] == target for it in seen["buttons"]), 30)
            return [round(v) for v in [it["at"] for it in self.seen["buttons"] if it["label"] == target][-1]]
        board, matrix, (width, height) = self.seen["board"], self.seen["clip_from_world"], self.seen["window"]
        ground = self.seen["ground"][target[1] * board["width"] + target[0]] if self.seen["ground"] else 0
        world = [target[0] + 0.5 - board["width"] / 2, ground, target[1] + 0.5 - board["height"] / 2, 1]
        x, y, _, w = (sum(matrix[4 * column + row] * world[column] for column in range(4)) for row in range(4))
        return [round((1 + x / w) / 2 * width), round((1 - y / w) / 2 * height)]

    def point(self, target):
        self.xdotool("mousemove", *self.place(target))
        self.settle()

    def click(self, *targets):
        for target in targets:
            self.xdotool("mousemove", *self.place(target), "click", 1)
            self.settle()

    def drag(self, first, last):
        self.xdotool("mousemove", *self.place(first), "mousedown", 1, "mousemove", *self.place(last), "mouseup", 1)
        self.settle()

    def key(self, *keys):
        self.xdotool("key", *keys)
        self.settle()

    def shoot(self, path):
        subprocess.run(["import", "-window", "root", str(path)], env=self.env, check=True)
