// Runs sandbox/web/engine.py in Pyodide, off the page's thread, and paints what it draws.

import { getFiles, keep, stored } from "./downloads.js";
import { contextOf, FONT, fontOf, paint } from "./paint.js";
import { startPython } from "./python.js";

const LONGEST_FRAME = 0.1; // seconds; a longer stall is dropped, not caught up
const USUAL_FRAME = 1 / 60;
const TIDY_DELAY = 1000; // milliseconds, in which the first scene is imported
const SUPERSEDED = ["seek", "slide"]; // of several in a row, only the last matters

/** @type {Call[]} */
let requests = [];
let requestsReceived = 0;
/** @type {((seconds: number) => boolean) | undefined} */
let showFrame;
let scheduled = false;

/** @param {Reply} reply */
const tell = (reply) => self.postMessage(reply);

/** @param {unknown} error */
function crash(error) {
  console.error(error);
  tell({ crash: String(error).trim().split("\n").at(-1) });
}

/** @type {(data: Promise<ArrayBuffer>, weight: string) => Promise<void>} */
async function loadFont(data, weight) {
  self.fonts.add(await new FontFace(FONT, await data, { weight }).load());
}

/** @type {(start: Start, files: Record<string, Promise<ArrayBuffer>>) => Promise<Pyodide>} */
async function loadPython({ engine, base }, files) {
  // Pyodide asks for its WebAssembly by a fixed name, and needs a type that not every host knows.
  const plainFetch = self.fetch;
  self.fetch = async (address) => {
    if (!String(address).endsWith("/pyodide.asm.wasm")) return plainFetch(address);
    self.fetch = plainFetch;
    return new Response(await files.pyodide, { headers: { "Content-Type": "application/wasm" } });
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    engine.scripts.map((name) => import(`${base}${name}`)),
  );
  const fixed = {
    indexURL: base,
    createPyodideModule,
    lockFileContents: engine.lock,
    stdLibURL: URL.createObjectURL(new Blob()), // the library comes in our own archive
  };
  const bytecode = files.bytecode ?? (await stored(engine.bytecode));
  return startPython(
    (settings) => loadPyodide({ ...fixed, ...settings }),
    bytecode ? [files.library, bytecode] : [files.library],
    engine.packages.map((name) => files[name]),
  );
}

/**
 * If the site has no bytecode, keep what Python has compiled, so that the next start is quick.
 * @type {(engine: Engine, pyodide: Pyodide) => Promise<void>}
 */
async function keepBytecode(engine, pyodide) {
  if (engine.files.bytecode || !self.caches || (await stored(engine.bytecode))) return;
  const archive = pyodide.pyimport("sandbox.web.archives").bytecode_archive(0);
  await keep(engine.bytecode, archive.toJs());
  archive.destroy();
}

/** @param {Start} start */
async function load(start) {
  const files = getFiles(start, (progress) => tell({ progress }));
  const [pyodide] = await Promise.all([
    loadPython(start, files),
    loadFont(files.regular, "normal"),
    loadFont(files.bold, "bold"),
    ...Object.values(files), // Pyodide would only log a missing file, and wait for ever
  ]);
  return pyodide;
}

/** @param {Start} start */
async function run(start) {
  const pyodide = await load(start);
  const ruler = contextOf(new OffscreenCanvas(1, 1));
  /** @type {(words: string, size: number, bold: boolean) => number} */
  const textWidth = (words, size, bold) => {
    ruler.font = fontOf(size, bold);
    return ruler.measureText(words).width;
  };
  const { Engine } = pyodide.pyimport("sandbox.web.engine");
  const engine = Engine(pyodide.pyimport("scenes").SCENES, "/published", textWidth);
  // What the imports made is never garbage, so later collections need not look at it.
  pyodide.runPython("import gc; gc.freeze(); gc.enable()");
  setTimeout(async () => {
    await keepBytecode(start.engine, pyodide).catch(console.warn);
    pyodide.pyimport("sandbox.web.archives").delete_imported_libraries();
  }, TIDY_DELAY);

  showFrame = (seconds) => {
    const result = engine.frame(JSON.stringify(requests), seconds);
    requests = [];
    const [json, arrays] = result.toJs();
    result.destroy();
    const { calls, busy, ...reply } = JSON.parse(json);
    paint(start.canvases, calls, arrays.buffer);
    if (reply.status || reply.message || reply.refusal || reply.download)
      tell({ ...reply, requestsReceived });
    return busy;
  };
  schedule();
}

/** Frames stop when nothing moves. @param {number} [before] the time of the frame before */
function schedule(before) {
  if (scheduled || !showFrame) return;
  scheduled = true;
  requestAnimationFrame((now) => {
    scheduled = false;
    const seconds = before ? Math.min((now - before) / 1000, LONGEST_FRAME) : USUAL_FRAME;
    try {
      if (showFrame?.(seconds)) schedule(now);
    } catch (error) {
      showFrame = undefined;
      crash(error);
    }
  });
}

/** @param {MessageEvent<Start | Call>} event */
self.onmessage = ({ data }) => {
  if (!Array.isArray(data)) {
    run(data).catch(crash);
    return;
  }
  if (SUPERSEDED.includes(data[0]) && requests.at(-1)?.[0] === data[0]) requests.pop();
  // Only the latest address is opened, but the canvases' sizes and the theme outlast it.
  if (data[0] === "open") requests = requests.filter(([name]) => ["size", "theme"].includes(name));
  requests.push(data);
  requestsReceived += 1;
  schedule();
};
