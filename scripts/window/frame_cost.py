"""Times the client's own systems in the real window. See scripts/frame-cost."""
import statistics
import tempfile
from pathlib import Path

from driver import Window

ROWS = ["S" + "." * 62 + "B"] * 40
LEVEL = "gold = 100000\nlives = 100000\nmap = '''\n" + "\n".join(ROWS) + """
'''
[[wave]]
[[wave.group]]
enemy = "walker"
count = 2000
gap = 0.002
health = 10000
"""


def measure(what, window, frames=150):
    first = len(window.frames)
    window.settle(frames)
    times, marks = zip(*window.frames[first:])
    ticking = sorted(ticked for ticked, _ in marks)
    showing = sorted(drawn - ticked for ticked, drawn in marks)
    whole = [1000 * (after - before) for before, after in zip(times, times[1:])]
    cells = [statistics.median(ticking), statistics.median(showing), showing[int(0.95 * len(showing))], showing[-1]]
    print(f"| {what} | " + " | ".join(f"{it:.2f} ms" for it in cells) + f" | {statistics.median(whole):.0f} ms | {max(whole):.0f} ms |")


with tempfile.TemporaryDirectory() as scratch:
    level = Path(scratch) / "crowd.toml"
    level.write_text(LEVEL)
    print("| Scene | Tick | Client, median | 95th percentile | Worst | Whole frame | Worst |\n|---|--:|--:|--:|--:|--:|--:|")
    with Window("play", "first-steps", rate=60) as window:
        window.click("Gun", (3, 8), "Next wave")
        measure("The first level, through its first shots", window)
    with Window("play", level, rate=60) as window:
        window.click("Gun")
        for column in 3, 6, 9:
            window.drag((column, 4), (column, 35))
        window.click("8×", "Next wave")
        window.until(lambda seen: seen["game"]["enemies"] == 2000)
        window.click("1×")
        window.point((30, 20))
        measure("2,000 enemies, 96 guns, ghost and survey on", window)
        print("\nRenderer:", window.seen["renderer"])
