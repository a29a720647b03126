// The live scene: the worker that runs it, its two canvases, and the pointer on them.

const POINT = 0.66; // CSS pixels in one of a scene's points
const SHARPEST = 2; // device pixels in a CSS pixel; more would cost a phone memory and frames
const SIDEWAYS = 20; // CSS pixels; a finger that has moved so far across is not scrolling
const ADDRESS_DELAY = 250; // milliseconds; Safari limits how often an address may change
const FROM_DISK =
  "These are still pictures, because a browser will not run the scenes from a file on a disk. " +
  "Open the site from its web address. To try it on this computer, use paperbag publish --preview.";

/** @type {Worker | undefined} */
let worker;
let unavailable = location.protocol === "file:" ? FROM_DISK : "";
let visit = 0; // counts the addresses opened, so that a late reply about an earlier one is ignored
let requestsSent = 0;
let lastChange = 0; // how many requests had been sent when the user last changed a field
/** @type {string | null} */
let latestAddress = null;
let addressTimer = 0;
let messageTimer = 0;
/** @type {(status: Status) => void} */
let onStatus = () => {};

/** @param {Call} request */
function send(...request) {
  if (!worker) return;
  worker.postMessage(request);
  requestsSent += 1;
}

addEventListener("change", () => {
  lastChange = requestsSent;
});

/** @param {string} text */
function showNotice(text) {
  setText("notice", text);
  byId("notice").hidden = !text;
}

/** @param {string} text */
function showMessage(text) {
  setText("message", text);
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => setText("message", ""), 3000 + 60 * text.length);
}

/** @param {"loading" | "live" | "still"} state */
function setSceneState(state) {
  byId("scene").dataset.state = state;
  for (const controls of document.querySelectorAll("fieldset"))
    controls.disabled = state !== "live";
}

/** @param {string} reason */
function giveUp(reason) {
  unavailable = `The scenes cannot run here, so these are still pictures. Try loading the page again. ${reason}`;
  worker?.terminate();
  reloadIfOutdated();
  if (byId("scene").hidden) return;
  showNotice(unavailable);
  setSceneState("still");
}

/** @param {{ name: string, text: string }} file */
function saveFile({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A cue keeps its number as its address. @param {string | null} address */
function showAddress(address) {
  if (address === latestAddress) return;
  latestAddress = address;
  clearTimeout(addressTimer);
  if (address === null) return;
  byId("moment").hidden = !address;
  byId("no-moment").hidden = Boolean(address);
  byIdAs("moment", HTMLAnchorElement).href = `#${address}`;
  const opened = location.hash;
  if (!address || /^#\d+$/.test(opened)) return;
  addressTimer = setTimeout(() => {
    if (location.hash === opened) history.replaceState(null, "", `#${address}`);
  }, ADDRESS_DELAY);
}

/** @param {Reply} reply */
function receive(reply) {
  if (reply.progress) byIdAs("progress", HTMLProgressElement).value = reply.progress;
  if (reply.crash) giveUp(reply.crash);
  if (reply.download) saveFile(reply.download);
  if (reply.visit !== visit) return;
  if (reply.refusal) {
    showNotice(`This address cannot be opened. ${reply.refusal}`);
    setSceneState("still");
  }
  if (reply.message) showMessage(reply.message);
  // A status from before the change would put the field's old value back. A newer one follows.
  if (!reply.status || Number(reply.requestsReceived) < lastChange) return;
  setSceneState("live");
  byId("screen").classList.toggle("twins", reply.status.showsTwins && !reply.status.showsChart);
  byId("viewport").classList.toggle("takes-touch", reply.status.takesTouch);
  document.body.classList.toggle("explaining", reply.status.stage !== null);
  showControls(reply.status);
  showAddress(reply.status.address);
  onStatus(reply.status);
}

function pixelRatio() {
  return Math.min(devicePixelRatio, SHARPEST);
}

/** @param {HTMLCanvasElement} canvas */
function connectPointer(canvas) {
  const otherButton = byIdAs("other", HTMLInputElement);
  let other = false;
  /** @type {(kind: string, event: MouseEvent, notches?: number) => void} */
  const report = (kind, { offsetX, offsetY }, notches = 0) =>
    send("pointer", kind, offsetX * pixelRatio(), offsetY * pixelRatio(), other, notches);
  /** A press is held back while it may be the start of scrolling. @type {PointerEvent | null} */
  let held = null;
  const sendHeld = () => {
    if (held) report("press", held);
    held = null;
  };
  canvas.onpointerdown = (event) => {
    if (!event.isPrimary) return;
    other =
      event.button > 0 ||
      event.shiftKey ||
      (otherButton.checked && otherButton.offsetParent !== null);
    canvas.setPointerCapture(event.pointerId);
    held = event;
    if (event.pointerType === "mouse" || getComputedStyle(canvas).touchAction === "none")
      sendHeld();
  };
  canvas.onpointermove = (event) => {
    if (!event.isPrimary || (held && Math.abs(event.clientX - held.clientX) < SIDEWAYS)) return;
    sendHeld();
    report("move", event);
  };
  canvas.onpointerup = (event) => {
    if (!event.isPrimary) return;
    sendHeld();
    report("release", event);
  };
  canvas.onpointercancel = (event) => {
    held = null;
    report("leave", event);
  };
  // A finger cannot hover, so what it last touched stays pointed at.
  canvas.onpointerleave = (event) => event.pointerType === "mouse" && report("leave", event);
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    if (!event.ctrlKey) return; // the wheel alone scrolls the page
    event.preventDefault();
    report("scroll", event, Math.max(-1, Math.min(-event.deltaY / 20, 1)));
  };
  /** A phone has no wheel. @param {number} notches */
  const zoom = (notches) => {
    const middle = [canvas.clientWidth, canvas.clientHeight].map(
      (side) => (side / 2) * pixelRatio(),
    );
    send("pointer", "scroll", ...middle, false, notches);
  };
  byId("zoom-in").onclick = () => zoom(2);
  byId("zoom-out").onclick = () => zoom(-2);
}

/** @param {Engine} engine */
function startEngine(engine) {
  if (unavailable) return;
  const viewport = byIdAs("viewport", HTMLCanvasElement);
  const chart = byIdAs("chart", HTMLCanvasElement);
  if (!("transferControlToOffscreen" in viewport)) {
    giveUp("This browser is too old.");
    return;
  }
  worker = new Worker(engine.worker, { type: "module" });
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = ({ message }) => giveUp(message ?? "");
  const canvases = {
    viewport: viewport.transferControlToOffscreen(),
    chart: chart.transferControlToOffscreen(),
  };
  const base = new URL(engine.folder, location.href).href;
  worker.postMessage({ engine, base, canvases }, Object.values(canvases));

  const sizes = new ResizeObserver((entries) => {
    const ratio = pixelRatio();
    for (const { target, contentRect } of entries) {
      const { width, height } = contentRect;
      send("size", target.id, Math.round(width * ratio), Math.round(height * ratio), POINT * ratio);
    }
  });
  sizes.observe(viewport);
  sizes.observe(chart);
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const sendTheme = () => send("theme", dark.matches ? "dark" : "light");
  dark.onchange = sendTheme;
  sendTheme();
  connectPointer(viewport);
  connectControls();
}

/**
 * An empty address closes the scene.
 * @type {(address: string, plays: boolean, listener?: (status: Status) => void) => void}
 */
function openScene(address, plays, listener = () => {}) {
  visit += 1;
  onStatus = listener;
  showAddress(null);
  setText("narration", "");
  setText("message", "");
  showTabs("stages", [], null, "stage");
  setSceneState(address && !unavailable ? "loading" : "still");
  if (address) showNotice(unavailable);
  send("open", visit, address, plays);
}
