"""Takes the manual's pictures or, given a folder, every screen at every size. See scripts/screenshots."""
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from driver import GAME, Window

IMAGES = Path("docs/images")
SIZES = {"720p": ((1280, 720), 1), "narrow": ((540, 900), 1), "1080p": ((1920, 1080), 1), "scale2": ((2560, 1440), 2)}
FILM_RATE = 12


def run(*words):
    subprocess.run(list(map(str, words)), check=True, stdout=subprocess.DEVNULL)


def bot_game(scratch, level):
    recording = scratch / f"{level}.jsonl"
    run(GAME, "autoplay", level, "--bot", "mazer", "--record", recording)
    return recording


def join_late_wave(window):
    """From a replay, takes over in the thick of its last wave."""
    waves = sorted(int(it["label"]) for it in window.seen["buttons"] if it["label"].isdigit())
    window.click(str(waves[-1]), "4×")
    window.until(lambda seen: seen["game"]["wave"] == waves[-1])
    begun = window.seen["game"]["ledger"]["tick"]
    window.until(lambda seen: seen["game"]["ledger"]["tick"] > begun + 11 * 60)
    window.click("Take over", "Pause")
    window.xdotool("mousemove", 2, window.seen["window"][1] // 2)
    window.settle(8)


def every_screen(folder, scratch):
    late = bot_game(scratch, "switchback")
    for name, (size, scale) in SIZES.items():
        def shoot(screen):
            window.shoot(folder / f"{name}-{screen}.png")

        with Window("replay", late, size=size, scale=scale, rate=4, quality="high") as window:
            shoot("replay")
            join_late_wave(window)
            shoot("late-wave")
            window.click("Pause")
            towers = window.seen["game"]["towers"]
            window.click(towers[len(towers) // 2])
            shoot("selection")
            window.click("Pause", "8×")
            window.until(lambda seen: any(it["label"] == "Play again" for it in seen["buttons"]), 3600)
            window.settle()
            shoot("result")
            for screen, buttons in {
                "menu": ["See the board", "Menu"], "rewind": ["Rewind"], "title": ["Close", "Title screen"],
                "library": ["Saves and replays", "Replays"], "levels": ["Back", "Campaign"], "puzzles": ["Puzzles"],
                "settings": ["Back", "Settings"], "keys": ["Change keys"], "help": ["Close", "Close", "Help"],
                "guide": ["Towers"], "editor": ["Close", "Editor"],
            }.items():
                window.click(*buttons)
                shoot(screen)


def film(scratch):
    """A reroute and a refusal, frame by frame."""
    level = scratch / "film.toml"
    level.write_text((Path(__file__).parent / "film.toml").read_text())
    with Window("play", level, rate=FILM_RATE, quality="high", show_gains=False) as window:
        frames = []

        def roll(seconds):
            for _ in range(round(seconds * FILM_RATE)):
                window.settle(1)
                frames.append(scratch / f"frame{len(frames):03}.miff")
                window.game.send_signal(signal.SIGSTOP)
                window.shoot(frames[-1])
                window.game.send_signal(signal.SIGCONT)

        def build(first, last, seconds):
            window.xdotool("mousemove", *window.place(first), "mousedown", 1, "mousemove", *window.place(last))
            roll(0.7)
            window.xdotool("mouseup", 1)
            roll(seconds)

        window.click("Gun", (6, 2), (10, 5), "Flame", (6, 5), "Tesla", (10, 2), "Wall", "Next wave")
        window.until(lambda seen: seen["game"]["enemies"] >= 5)
        build((6, 0), (6, 6), 1.3)
        build((10, 8), (10, 1), 1.3)
        build((10, 0), (10, 0), 2.0)
    run("convert", "-delay", f"1x{FILM_RATE}", *frames, "-resize", "800x", "+dither", "-fuzz", "3%",
        "-layers", "OptimizeTransparency", "+map", IMAGES / "reroute.gif")


def manual(scratch):
    def keep(name):
        window.shoot(scratch / "shot.png")
        run("convert", scratch / "shot.png", "-quality", 88, IMAGES / name)

    with Window("replay", bot_game(scratch, "crossing-streams"), rate=20, quality="high", show_gains=False) as window:
        join_late_wave(window)
        keep("wave.jpg")
    with Window("play", "horseshoe-lake", quality="high") as window:
        window.click("Wall")
        window.drag((6, 0), (6, 2))
        window.click("Gun", (10, 2))
        window.point(window.seen["game"]["routes"][0][17])
        keep("building.jpg")
    with Window("edit", "first-steps", quality="high") as window:
        window.settle(8)
        window.click((3, 16))
        keep("editor.jpg")
    film(scratch)


with tempfile.TemporaryDirectory() as scratch:
    if len(sys.argv) > 1:
        Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
        every_screen(Path(sys.argv[1]), Path(scratch))
    else:
        manual(Path(scratch))
