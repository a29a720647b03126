// What Python hands to the scripts. See contents.py, status.py and engine.py in sandbox/web.

interface ThemedPicture {
  light: string;
  dark: string;
}

interface Span {
  text: string;
  equation: { file: string; width: number; depth: number } | null;
}

interface TextLine {
  indent: number;
  centred: boolean;
  spans: Span[];
}

interface Demonstration {
  scene: string;
  view: string;
  poster: ThemedPicture | null;
  result: ThemedPicture | null;
  average: ThemedPicture | null;
}

interface CueEntry {
  title: string;
  section: string;
  build: boolean;
  lines: TextLine[];
  reveal: TextLine[];
  choices: Span[][];
  answer: number | null;
  picture: { file: string; words: string; aspect: number } | null;
  demonstration: Demonstration | null;
}

interface SceneEntry {
  name: string;
  title: string;
  topic: string;
  idea: string;
  notes: string;
  equations: string[];
  tries: string[];
  poster: ThemedPicture | null;
}

interface EngineFile {
  name: string;
  size: number;
}

interface Engine {
  worker: string;
  folder: string;
  scripts: string[];
  files: Record<string, EngineFile>;
  /** Those of the files that are archives of Python packages. */
  packages: string[];
  bytecode: string;
  lock: object;
}

interface Contents {
  title: string;
  tagline: string;
  cues: CueEntry[];
  scenes: SceneEntry[];
  engine: Engine;
}

interface Parameter {
  name: string;
  kind: "int" | "float" | "bool" | "choice" | "text" | "file";
  label: string;
  help: string;
  unit: string;
  options: string[];
  text: string;
  shown: string;
  share: number;
}

interface SourceLine {
  lit: boolean;
  indent: number;
  pieces: [words: string, kind: string, call: [number, number] | null][];
}

interface Source {
  trail: string[];
  file: string;
  lines: SourceLine[];
}

interface Status {
  step: number;
  horizon: number;
  counter: string;
  playing: boolean;
  speed: string;
  narration: string;
  seed: string;
  preset: string;
  presets: [name: string, help: string][];
  parameters: Parameter[];
  twins: string[];
  selected: number;
  showsTwins: boolean;
  showsChart: boolean;
  control: string;
  hasExplanation: boolean;
  hasGame: boolean;
  stages: string[];
  stage: number | null;
  gaming: boolean;
  mouse: string;
  commands: [key: string, label: string][];
  /** It is null while the run plays, and empty if no address can hold the moment. */
  address: string | null;
  source: Source | null;
  revealed: boolean;
  takesTouch: boolean;
  failure: string;
}

/** The name of a command or of a drawing call, and then its arguments. */
type Call = [name: string, ...parameters: unknown[]];

interface Reply {
  visit?: number;
  requestsReceived?: number;
  status?: Status;
  message?: string;
  refusal?: string;
  download?: { name: string; text: string };
  progress?: number;
  crash?: string;
}

interface Start {
  engine: Engine;
  base: string;
  canvases: Record<string, OffscreenCanvas>;
}

interface MarkStyle {
  radius: number;
  parts: [path: string, colour: string][];
  halo: string;
  haloWidth: number;
}

// The parts of Pyodide that the worker uses.

interface Disk {
  mkdirTree(path: string): void;
  writeFile(path: string, data: Uint8Array, options: { canOwn: boolean }): void;
  utime(path: string, accessed: number, modified: number): void;
}

interface Pyodide {
  FS: Disk;
  runPython(code: string): void;
  // biome-ignore lint/suspicious/noExplicitAny: it is a Python module
  pyimport(name: string): any;
}

type Download = BufferSource | Promise<BufferSource>;

// The parts of Node that compile.js uses.

declare module "node:fs" {
  function readFileSync(path: string): BufferSource;
  function writeFileSync(path: string, data: BufferSource): void;
}

declare module "node:process" {
  const argv: string[];
}

declare module "node:url" {
  function pathToFileURL(path: string): URL;
}
