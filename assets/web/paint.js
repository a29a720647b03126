// Repeats on a canvas the calls that sandbox/web/device.py has recorded.

export const FONT = "Paper Bag";

/** @type {(size: number, bold: boolean) => string} */
export const fontOf = (size, bold) => `${bold ? "bold " : ""}${size}px "${FONT}", sans-serif`;

/** @type {WeakMap<OffscreenCanvas, OffscreenCanvasRenderingContext2D>} */
const contexts = new WeakMap();

/** Firefox gives a page's canvas its context only once. @param {OffscreenCanvas} canvas */
export function contextOf(canvas) {
  const context = contexts.get(canvas) ?? canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw in the background.");
  contexts.set(canvas, context);
  return context;
}

const scratch = contextOf(new OffscreenCanvas(1, 1));
/** @type {OffscreenCanvas[]} */
const backdrops = [];
/** @type {Map<string, Path2D>} */
const outlines = new Map();
/** @type {Record<string, OffscreenCanvas>} */
let canvases = {};
let pen = scratch;
let buffer = new ArrayBuffer(0);

/** @type {(offset: number, count: number) => Float32Array} */
const floats = (offset, count) => new Float32Array(buffer, offset, count);

/** @type {(canvas: OffscreenCanvas, width: number, height: number) => void} */
function resize(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** @param {string} path */
function outlineOf(path) {
  const outline = outlines.get(path) ?? new Path2D(path);
  outlines.set(path, outline);
  return outline;
}

/** A point that is not a number breaks the line. @param {Float32Array} points */
function trace(points) {
  let joined = false;
  for (let i = 0; i < points.length; i += 2) {
    const isPoint = !Number.isNaN(points[i] + points[i + 1]);
    if (isPoint && joined) pen.lineTo(points[i], points[i + 1]);
    else if (isPoint) pen.moveTo(points[i], points[i + 1]);
    joined = isPoint;
  }
}

/** @type {(count: number, strip: (index: number) => void) => void} */
function clipToStrips(count, strip) {
  pen.beginPath();
  for (let index = 0; index < count; index++) strip(index);
  pen.clip();
}

const calls = {
  /** @type {(name: string, width: number, height: number) => void} */
  begin(name, width, height) {
    resize(canvases[name], width, height);
    pen = contextOf(canvases[name]);
  },

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  clip(x, y, width, height) {
    pen.restore();
    pen.save();
    pen.lineCap = "round";
    pen.lineJoin = "round";
    pen.beginPath();
    pen.rect(x, y, width, height);
    pen.clip();
  },

  /** @type {(slot: number, x: number, y: number, width: number, height: number) => void} */
  keep(slot, x, y, width, height) {
    backdrops[slot] ??= new OffscreenCanvas(1, 1);
    Object.assign(backdrops[slot], { width: Math.max(1, width), height: Math.max(1, height) });
    contextOf(backdrops[slot]).drawImage(pen.canvas, -x, -y);
  },

  forget() {
    for (const backdrop of backdrops) backdrop.width = 1; // this frees its pixels at once
  },

  /** @type {(slot: number, x: number, y: number) => void} */
  restore(slot, x, y) {
    pen.drawImage(backdrops[slot], x, y);
  },

  /** @type {(colour: string, width: number, offset: number, paths: number, points: number) => void} */
  stroke(colour, width, offset, paths, points) {
    pen.strokeStyle = colour;
    pen.lineWidth = Math.max(1, width);
    for (let path = 0; path < paths; path++) {
      pen.beginPath();
      trace(floats(offset + path * points * 8, points * 2));
      pen.stroke();
    }
  },

  /** @type {(colour: string, offset: number, points: number) => void} */
  fill(colour, offset, points) {
    pen.fillStyle = colour;
    pen.beginPath();
    trace(floats(offset, points * 2));
    pen.fill("evenodd");
  },

  /** @type {(colour: string, x: number, y: number, w: number, h: number, radius: number, line: number) => void} */
  rounded(colour, x, y, w, h, radius, line) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(x, y, w, h, Math.max(0, radius));
    if (line && 2 * line < Math.min(w, h)) {
      pen.roundRect(x + line, y + line, w - 2 * line, h - 2 * line, Math.max(0, radius - line));
    }
    pen.fill("evenodd");
  },

  /** @type {(colour: string, size: number, offset: number, count: number) => void} */
  specks(colour, size, offset, count) {
    const corners = floats(offset, count * 2);
    pen.fillStyle = colour;
    for (let i = 0; i < corners.length; i += 2) {
      pen.fillRect(Math.floor(corners[i]), Math.floor(corners[i + 1]), size, size);
    }
  },

  /** @type {(style: MarkStyle, offset: number, count: number) => void} */
  marks({ radius, parts, halo, haloWidth }, offset, count) {
    const places = floats(offset, count * 3);
    const paths = parts.map(([path]) => outlineOf(path));
    pen.strokeStyle = halo;
    pen.lineWidth = haloWidth;
    pen.fillStyle = parts[0][1];
    for (let i = 0; i < places.length; i += 3) {
      if (Number.isNaN(places[i] + places[i + 1])) continue;
      const cos = radius * Math.cos(places[i + 2]);
      const sin = radius * Math.sin(places[i + 2]);
      pen.setTransform(cos, -sin, -sin, -cos, places[i], places[i + 1]);
      if (halo) for (const path of paths) pen.stroke(path);
      for (let part = 0; part < paths.length; part++) {
        if (paths.length > 1) pen.fillStyle = parts[part][1];
        pen.fill(paths[part]);
      }
    }
    pen.resetTransform();
  },

  /** @type {(offset: number, columns: number, rows: number, place: number[], smooth: boolean, gap: number) => void} */
  image(offset, columns, rows, [x, y, width, height], smooth, gap) {
    const pixels = new Uint8ClampedArray(buffer, offset, columns * rows * 4);
    resize(scratch.canvas, columns, rows);
    scratch.putImageData(new ImageData(pixels, columns, rows), 0, 0);
    pen.save();
    if (gap) {
      const across = width / columns;
      const down = height / rows;
      clipToStrips(columns, (i) => pen.rect(x + i * across + gap, y, across - gap, height));
      clipToStrips(rows, (i) => pen.rect(x, y + i * down + gap, width, down - gap));
    }
    pen.imageSmoothingEnabled = smooth;
    pen.drawImage(scratch.canvas, x, y, width, height);
    pen.restore();
  },

  /** @type {(colour: string, words: string, x: number, baseline: number, size: number, bold: boolean) => void} */
  letter(colour, words, x, baseline, size, bold) {
    pen.fillStyle = colour;
    pen.font = fontOf(size, bold);
    pen.fillText(words, x, baseline);
  },
};

/**
 * @param {Record<string, OffscreenCanvas>} targets
 * @param {Call[]} recorded
 * @param {ArrayBuffer} arrays
 */
export function paint(targets, recorded, arrays) {
  canvases = targets;
  buffer = arrays;
  for (const [name, ...parameters] of recorded) {
    Reflect.apply(Reflect.get(calls, name), calls, parameters);
  }
}
