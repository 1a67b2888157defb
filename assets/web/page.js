// Loads the game, and does for it what only a page can. `src/client/shell/platform.rs` is the other side.

// One byte past the limit on a level file is enough for the game to refuse it.
const MOST_BYTES = 4 * 1024 * 1024 + 1;

const cover = document.querySelector("#cover");
const canvas = document.querySelector("#game");
const bar = document.querySelector("progress");
const levels = [];
// Writes what the game has not, and tells whether that worked.
let save = () => true;

async function receive(files) {
  for (const file of files) {
    levels.push([file.name, await file.slice(0, MOST_BYTES).arrayBuffer()]);
  }
}

window.switchback = {
  askForLevel() {
    const chooser = Object.assign(document.createElement("input"), { type: "file", accept: ".toml" });
    chooser.onchange = () => receive(chooser.files);
    chooser.click();
  },
  takeLevel: () => levels.shift(),
  offerLevel(name, text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    URL.revokeObjectURL(href);
  },
  askForText: (text) => prompt("", text),
  whenHidden: (callback) => (save = callback),
  isProbed: () => new URLSearchParams(location.search).has("probe"),
  publish: (line) => (window.switchback.probe = line),
};

// A phone may end a hidden page without another word, so each of these saves.
document.addEventListener("visibilitychange", () => save());
addEventListener("pagehide", () => save());
addEventListener("beforeunload", (event) => save() || event.preventDefault());
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  receive(event.dataTransfer.files);
});

// The engine would take every key. The browser keeps its shortcuts, apart from the game's undo, redo
// and save, and those that edit a text field.
function isBrowsers({ key, ctrlKey, metaKey, altKey }) {
  if (key === "F11" || key === "F12") return true;
  return (ctrlKey || metaKey) !== altKey && !/^([acsvxyz]|Control|Meta|Alt|Backspace|Delete|Home|End|Arrow.*)$/i.test(key);
}
addEventListener("keydown", (event) => isBrowsers(event) && event.stopPropagation(), true);

// A browser keeps sound off until the player acts. The engine does not hand out its audio context,
// so the page notes each one as it is made.
window.AudioContext = class extends AudioContext {
  constructor(...options) {
    super(...options);
    window.switchback.audio = this;
    for (const act of ["pointerup", "keydown"]) addEventListener(act, () => this.resume(), true);
  }
};

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    throw new Error(
      "Switchback needs WebGL2, which this browser does not offer. Turn on hardware acceleration " +
        "in its settings, or try a current Firefox, Chrome, Edge or Safari.",
    );
  }
  const response = await fetch("switchback.bin");
  if (!response.ok) throw new Error(`The game could not be downloaded (error ${response.status}).`);
  const counted = new TransformStream({
    transform(chunk, onward) {
      bar.value += chunk.length;
      onward.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  // Imported only now, because it takes hold of `AudioContext` as it loads.
  const { default: init } = await import("./switchback.js");
  await init({ module_or_path: new Response(unpacked, { headers }) });
  cover.remove();
  canvas.focus();
}

start().catch((error) => {
  bar.remove();
  document.querySelector("#status").textContent = error.message;
});
