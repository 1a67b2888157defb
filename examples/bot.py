#!/usr/bin/env python3
"""A small Switchback player: python3 examples/bot.py [LEVEL [PROGRAM]]

Before each wave it spends its gold on guns. Each goes where it lengthens the routes most, or else
beside them.
"""

import json
import math
import subprocess
import sys

MOST_WAVES = 30  # Some levels never end.
MOST_GUNS_A_WAVE = 20  # In the sandbox, gold never does.

level = sys.argv[1] if len(sys.argv) > 1 else "first-steps"
program = sys.argv[2] if len(sys.argv) > 2 else "switchback"
game = subprocess.Popen(
    [program, "sim", level], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
)


def ask(do, **fields):
    """Sends one line and returns the reply."""
    print(json.dumps({"do": do, **fields}), file=game.stdin, flush=True)
    return json.loads(game.stdout.readline() or sys.exit("the game has stopped"))


def places():
    """The cells on and beside the routes, best first."""
    gain = {(x, y): extra for x, y, extra in ask("survey")["gain"]}
    route = [cell for route in ask("state")["routes"] for cell in route["cells"]]
    beside = {(x + dx, y + dy) for x, y in route for dx in (-1, 0, 1) for dy in (-1, 0, 1)}

    def worth(cell):
        return 2 * gain.get(cell, 0) + sum(math.dist(cell, step) < 2.5 for step in route)

    return sorted(sorted(beside), key=worth, reverse=True)


def build_gun():
    """Builds a gun on the best cell that takes one, and tells whether it did."""
    for cell in places():
        reply = ask("build", tower="gun", at=cell)
        if reply["ok"] or reply["reason"] in ("no_gold", "game_over"):
            return reply["ok"]
    return False


for _ in range(MOST_WAVES):
    for _ in range(MOST_GUNS_A_WAVE):
        if not build_gun():
            break
    if not ask("wave")["ok"]:
        break
    while (now := ask("advance", ticks=60))["marching"] and now["outcome"] == "playing":
        pass

end = ask("state")
print(f"{end['outcome']} at wave {end['wave']} with {end['lives']} lives")
game.stdin.close()
game.wait()
