// Plays the browser build in headless Chromium by real clicks and touches. Run by scripts/test-web.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { inflateSync } from "node:zlib";
import { chromium } from "playwright-core";

const { CHROMIUM, SITE, NATIVE, SCREENSHOTS } = process.env;
const PATIENCE = 120_000;
const scratch = mkdtempSync(join(tmpdir(), "switchback-"));
let server, browser, address;

before(async () => {
  server = spawn("python3", ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", SITE, "0"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [greeting] = await once(server.stdout, "data");
  address = `http://127.0.0.1:${/port (\d+)/.exec(greeting)[1]}/?probe`;
  browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--autoplay-policy=user-gesture-required"],
  });
});

after(async () => {
  await browser?.close();
  server?.kill();
});

/** A page, with ways to wait for what the game's probe shows and to aim by it. */
async function open(t, { stored, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1024, height: 600 }, ...options });
  t.after(() => context.close());
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (line) => /panicked|ERROR/.test(line.text()) && errors.push(line.text()));

  async function until(holds) {
    for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await page.waitForTimeout(50)) {
      assert.deepEqual(errors, []);
      const seen = JSON.parse(await page.evaluate(() => window.switchback?.probe ?? "null"));
      if (seen && holds(seen)) return seen;
    }
    assert.fail(`never: ${holds}\n${await page.evaluate(() => window.switchback?.probe)}`);
  }
  async function settle() {
    const { frame } = await until(() => true);
    return until((seen) => seen.frame >= frame + 3);
  }
  /** The pixel of a button, by its label, or of a cell. */
  async function place(target) {
    if (typeof target === "string") {
      const find = (seen) => seen.buttons.findLast((button) => button.label === target);
      return find(await until(find)).at;
    }
    const { board, clip_from_world: matrix, window: size } = await until(() => true);
    const world = [target[0] + 0.5 - board.width / 2, 0, target[1] + 0.5 - board.height / 2, 1];
    const [x, y, , w] = [0, 1, 2, 3].map((row) => world.reduce((sum, it, n) => sum + it * matrix[4 * n + row], 0));
    return [((1 + x / w) / 2) * size[0], ((1 - y / w) / 2) * size[1]];
  }
  async function click(...targets) {
    for (const target of targets) {
      const at = await place(target);
      await (options.hasTouch ? page.touchscreen.tap(...at) : page.mouse.click(...at));
      await settle();
    }
  }
  const says = (words) => until((seen) => seen.texts.some((text) => text.label.includes(words)));
  const shoot = (name) => SCREENSHOTS && page.screenshot({ path: join(SCREENSHOTS, name), timeout: PATIENCE });
  /** Loads the page, and waits until the game has fitted itself to it. */
  async function load() {
    await page.goto(address);
    await until((seen) => seen.window?.[0] === page.viewportSize().width);
    await settle();
  }
  /** The text of each stored file whose path has `folder` in it. */
  async function files(folder) {
    const entries = await page.evaluate(() => Object.entries(localStorage));
    const unpack = (value) => value.replace(/\x01(.*)\n/g, (_, block) => inflateSync(Buffer.from(block, "base64")));
    return entries.filter(([key]) => key.includes(folder)).map(([, value]) => unpack(value));
  }
  if (stored) {
    await page.goto(new URL("switchback.svg", address).href);
    await page.evaluate((all) => Object.assign(localStorage, all), stored);
  }
  await load();
  return { page, load, files, until, settle, place, click, says, shoot };
}

test("a game is built, refused, reloaded and continued, and its recording verifies natively", async (t) => {
  const { page, load, files, until, settle, click, says, shoot } = await open(t);
  assert.deepEqual((await settle()).window, [1024, 600]);
  await click("Campaign", "First Steps", "Wall", [0, 8], [0, 10], [1, 9]);
  await says("✕  That would leave no route");
  assert.equal(await page.evaluate(() => window.switchback.audio.state), "running");
  await click("Gun", [6, 8], [7, 8], [8, 8], [9, 8], "8×", "Next wave");
  const played = await until(({ game }) => game.wave === 1 && game.calm);
  assert.ok(played.game.ledger.kills > 0);
  await shoot("web.png");

  await load();
  await click("Continue");
  const { game } = await until((seen) => seen.screen === "Play");
  assert.deepEqual(game.towers, [[0, 8], [6, 8], [7, 8], [8, 8], [9, 8], [0, 10]]);
  assert.deepEqual([game.wave, game.ledger.gold], [1, played.game.ledger.gold]);

  const recordings = await files("recordings/");
  writeFileSync(join(scratch, "game.jsonl"), recordings[0]);
  const verified = JSON.parse(execFileSync(NATIVE, ["replay", join(scratch, "game.jsonl"), "--verify", "--json"]));
  assert.ok(verified.towers.some((tower) => tower.kills > 0));
});

test("a page that is closed in mid-wave, paused or not, comes back at that very tick", async (t) => {
  const { page, load, until, click, files } = await open(t);
  await click("Campaign", "First Steps", "Gun", [6, 8], "Next wave");
  await until(({ game }) => game.enemies > 1);
  // The last frame that the page draws is the one to come back to.
  await page.evaluate(() => addEventListener("pagehide", () => (sessionStorage.last = window.switchback.probe)));
  await load();
  const { game: left } = JSON.parse(await page.evaluate(() => sessionStorage.last));
  await click("Continue");
  assert.deepEqual((await until((seen) => seen.paused)).game.ledger, left.ledger);

  await click("Pause", "Pause");
  const { game: paused } = await until((seen) => seen.paused);
  assert.ok(paused.ledger.tick > left.ledger.tick);
  const saves = (await files("saves/")).map((text) => JSON.parse(text).data.snapshot.ledger);
  assert.deepEqual(saves, [paused.ledger]);
  assert.equal((await files("recordings/")).length, 1);
});

test("what the first release stored opens, and outlasts puzzles and files that are no levels", async (t) => {
  const stored = JSON.parse(readFileSync(new URL("../samples/v1/local-storage.json", import.meta.url)));
  const { page, until, click, says, files } = await open(t, { stored });
  for (const puzzle of ["First Detour", "Stepping Stones", "Corner to Corner"]) {
    await click("Puzzles", puzzle);
    const { game } = await until((seen) => seen.screen === "Play");
    await click(game.routes[0][3]);
    await until(({ game }) => game.towers.length === 1);
    await click("Menu", "Title screen");
  }
  await click("My levels");
  await says("Little Pond");
  for (const _ of [1, 2]) {
    const chooser = page.waitForEvent("filechooser", { timeout: PATIENCE });
    await click("Import a file");
    await (await chooser).setFiles({ name: "big.toml", mimeType: "text/plain", buffer: Buffer.alloc(3e6, "photo ") });
    await says("cannot be imported");
    await click("Close");
  }
  await click("Campaign", "Crossing Streams", "Resume");
  const { game } = await until((seen) => seen.screen === "Play");
  assert.deepEqual([game.ledger.tick, game.ledger.gold, game.enemies], [3642, 95, 4]);
  const now = await files("switchback/");
  const old = Object.entries(stored).filter(([key]) => /recordings|saves|levels/.test(key));
  assert.ok(old.every(([, text]) => now.includes(text)));
  assert.equal((await files("levels/")).length, 1);
});

test("when the storage is full the game asks, and saves once something is deleted", async (t) => {
  const stored = JSON.parse(readFileSync(new URL("../samples/v1/local-storage.json", import.meta.url)));
  const { page, settle, click, says, files, shoot } = await open(t, { stored });
  await click("Campaign", "First Steps", "Wall");
  await page.evaluate(() => {
    for (let size = 1 << 22, n = 0; size > 8; size >>= 1) {
      try {
        for (;;) localStorage[`another page ${n++}`] = "x".repeat(size);
      } catch {}
    }
  });
  await click([10, 8]);
  await says("No room to save");
  await shoot("no-room.png");
  assert.deepEqual([(await files("recordings/")).length, (await files("saves/")).length], [3, 2]);
  await click("Not now");
  await says("is not saved");
  await click("Make room");
  // The old files are small, so it takes more than one to make room. The game asks until there is.
  const deletes = (seen) => seen.buttons.filter((it) => it.label === "Delete").sort((a, b) => a.at[1] - b.at[1]);
  let deleted = 0;
  for (let seen = await settle(); deletes(seen).length > 0; seen = await settle(), deleted++) {
    await page.mouse.click(...deletes(seen)[0].at);
    await click("Delete for good");
  }
  await says("are saved");
  const kept = [...(await files("recordings/")), ...(await files("saves/"))];
  const isNew = (text) => !text.includes('"format":1,');
  assert.ok((await files("saves/")).some(isNew));
  // Both replays without a star went at once, and then one game. The other two old files stay.
  assert.deepEqual([deleted, kept.filter((text) => !isNew(text)).length], [2, 2]);
});

test("a tap previews, a second builds, and a pinch zooms", async (t) => {
  const { page, until, settle, place, click } = await open(t, { hasTouch: true });
  await click("Campaign", "First Steps", "Wall", [5, 9]);
  const previewed = await settle();
  assert.deepEqual([previewed.hover, previewed.game.towers], [[5, 9], []]);
  await click([5, 9]);
  await until(({ game }) => game.towers.length === 1);

  const span = async () => (await place([12, 9]))[0] - (await place([8, 9]))[0];
  const [narrow, touch] = [await span(), await page.context().newCDPSession(page)];
  const fingers = (apart) => [{ id: 0, x: 512 - apart, y: 300 }, { id: 1, x: 512 + apart, y: 300 }];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(50) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(100) });
  await settle();
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.equal((await settle()).game.towers.length, 1);
  assert.ok((await span()) > narrow * 1.7);
});

test("a level is imported from a file and exported as the same file", async (t) => {
  const { page, click, says } = await open(t);
  const text = '# mine\nname = "Crème Brûlée"\nmap = """\n.......\nS.....B\n"""\n';
  await click("My levels");
  const chooser = page.waitForEvent("filechooser", { timeout: PATIENCE });
  await click("Import a file");
  await (await chooser).setFiles({ name: "mine.toml", mimeType: "text/plain", buffer: Buffer.from(text) });
  await click("Menu");
  await says("Crème Brûlée");
  await click("Title screen", "My levels", "Edit");
  const download = page.waitForEvent("download", { timeout: PATIENCE });
  await click("Export");
  assert.equal(readFileSync(await (await download).path(), "utf8"), text);
});

test("without WebGL2 the page says why it cannot play", async () => {
  const page = await browser.newPage();
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(address);
  await page.getByText("needs WebGL2").waitFor();
  await page.close();
});

test("the browser keeps its shortcuts, and the game gets its own", async (t) => {
  const { page, click } = await open(t);
  await click("Sandbox");
  const taken = await page.evaluate(() =>
    [["r", true], ["+", true], ["F11", false], ["z", true], ["s", true], [" ", false]].map(([key, ctrlKey]) => {
      const event = new KeyboardEvent("keydown", { key, ctrlKey, bubbles: true, cancelable: true });
      return !document.querySelector("#game").dispatchEvent(event);
    }),
  );
  assert.deepEqual(taken, [false, false, false, true, true, true]);
});

test("a gamepad that the browser reports starts a level and builds", async (t) => {
  const { page, until, settle, says, shoot } = await open(t);
  await page.evaluate(() => {
    const make = (type, values) =>
      Object.defineProperties(
        Object.create(type.prototype),
        Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value, writable: true }])),
      );
    const buttons = Array.from({ length: 17 }, () => make(GamepadButton, { pressed: false, value: 0 }));
    const axes = [0, 0, 0, 0];
    window.pad = make(Gamepad, { id: "Pad", index: 0, connected: true, mapping: "standard", buttons, axes });
    navigator.getGamepads = () => [window.pad];
  });
  await settle();
  const [A, RB, UP] = [0, 5, 12];
  async function press(...buttons) {
    for (const [button, value] of buttons.flatMap((it) => [[it, 1], [it, 0]])) {
      const { frame } = await until(() => true);
      await page.evaluate(([at, value]) => Object.assign(pad.buttons[at], { pressed: !!value, value }), [button, value]);
      await until((seen) => seen.frame > frame);
    }
    await settle();
  }
  await press(UP);
  await until((seen) => seen.focus === "Campaign");
  await press(A);
  await until((seen) => seen.focus === "First Steps");
  await shoot("gamepad-levels.png");
  await press(A);
  await press(RB, A, A);
  await until(({ game }) => game.towers.length === 1);
  await says("LB RB");
  await shoot("gamepad.png");
});
