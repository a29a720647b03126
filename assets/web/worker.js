// Runs sandbox/web/engine.py in Pyodide, off the page's thread, and paints what it draws.

import { contextOf, FONT, fontOf, paint } from "./paint.js";

const LONGEST_FRAME = 0.1; // seconds; a longer stall is dropped, not caught up
const USUAL_FRAME = 1 / 60;
const PACKAGES = "/packages";
const SUPERSEDED = ["seek", "slide"]; // of several in a row, only the last matters

/** @type {Call[]} */
let requests = [];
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

/** Count what Pyodide and this script download, for the progress bar. @param {number} total */
function watchDownloads(total) {
  const plainFetch = self.fetch;
  let received = 0;
  self.fetch = async (address, options) => {
    const response = await plainFetch(address, options);
    if (!response.ok) {
      const error = new Error(`The file ${response.url} is missing.`);
      crash(error); // Pyodide would only log it, and wait for ever
      throw error;
    }
    const counter = new TransformStream({
      transform(chunk, stream) {
        received += chunk.length;
        tell({ progress: received / total });
        stream.enqueue(chunk);
      },
    });
    // Not every host knows this type, and WebAssembly is refused without it.
    const headers = response.url.endsWith(".wasm")
      ? { "Content-Type": "application/wasm" }
      : undefined;
    return new Response(response.body?.pipeThrough(counter), { headers });
  };
}

/** @param {string} address */
const download = async (address) => (await fetch(address)).arrayBuffer();

/** @type {(address: string, weight: string) => Promise<void>} */
async function loadFont(address, weight) {
  self.fonts.add(await new FontFace(FONT, await download(address), { weight }).load());
}

/** @param {string} runtime */
async function loadPython(runtime) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${runtime}pyodide.js`),
    import(`${runtime}pyodide.asm.js`),
  ]);
  return loadPyodide({ indexURL: runtime, createPyodideModule, env: { PYTHONPATH: PACKAGES } });
}

/** @param {Start} start */
async function start({ files, base, canvases }) {
  const runtime = new URL(files.runtime, base).href;
  watchDownloads(files.bytes);
  const [pyodide, archives] = await Promise.all([
    loadPython(runtime),
    Promise.all(files.archives.map((name) => download(new URL(name, base).href))),
    loadFont(`${runtime}DejaVuSans.ttf`, "normal"),
    loadFont(`${runtime}DejaVuSans-Bold.ttf`, "bold"),
  ]);
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir: PACKAGES });
  pyodide.pyimport("importlib").invalidate_caches();

  const ruler = contextOf(new OffscreenCanvas(1, 1));
  /** @type {(words: string, size: number, bold: boolean) => number} */
  const textWidth = (words, size, bold) => {
    ruler.font = fontOf(size, bold);
    return ruler.measureText(words).width;
  };
  const { Engine } = pyodide.pyimport("sandbox.web.engine");
  const engine = Engine(pyodide.pyimport("scenes").SCENES, `${PACKAGES}/published`, textWidth);

  showFrame = (seconds) => {
    const result = engine.frame(JSON.stringify(requests), seconds);
    requests = [];
    const [json, arrays] = result.toJs();
    result.destroy();
    const { calls, busy, ...reply } = JSON.parse(json);
    paint(canvases, calls, arrays.buffer);
    if (reply.status || reply.message || reply.refusal || reply.download) tell(reply);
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
    start(data).catch(crash);
    return;
  }
  if (SUPERSEDED.includes(data[0]) && requests.at(-1)?.[0] === data[0]) requests.pop();
  // Only the latest address is opened, but the canvases' sizes and the theme outlast it.
  if (data[0] === "open") requests = requests.filter(([name]) => ["size", "theme"].includes(name));
  requests.push(data);
  schedule();
};
