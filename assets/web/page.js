// Shows the page that the address names: the contents, a cue of the lecture, or a scene.

const WIDE = "(min-width: 60rem)"; // as in site.css

/** @type {Contents} */
const contents = JSON.parse(byId("contents").textContent);

/** @param {Span[]} spans */
function inline(spans) {
  return spans.map(({ text, equation }) => {
    if (!equation) return text;
    const image = element("img", { src: equation.file, alt: text, className: "equation" });
    image.style.width = `${equation.width}em`;
    image.style.verticalAlign = `${-equation.depth}em`;
    return image;
  });
}

/** @param {TextLine[]} lines */
function paragraphs(lines) {
  return lines.map(({ indent, centred, spans }) => {
    const className = centred ? "centred" : `indent-${indent}`;
    return element("p", { className, dir: "auto" }, ...inline(spans));
  });
}

/**
 * In the order in which each heading first appears.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} headingOf
 */
function grouped(items, headingOf) {
  const headings = [...new Set(items.map(headingOf))];
  return headings.map((heading) => ({
    heading,
    members: items.filter((item) => headingOf(item) === heading),
  }));
}

function cueList() {
  /** @type {HTMLElement[]} */
  const parts = [];
  let list = element("ol");
  for (const [index, cue] of contents.cues.entries()) {
    if (index === 0 || cue.section !== contents.cues[index - 1].section) {
      list = element("ol", { className: "cues" });
      parts.push(element("h2", { dir: "auto" }, cue.section || "The lecture"), list);
    }
    if (cue.build) continue;
    const kind = cue.choices.length ? "Question" : cue.demonstration ? "Scene" : "";
    const title = element("span", { dir: "auto" }, cue.title);
    const link = element("a", { href: `#${index + 1}` }, title, element("small", {}, kind));
    list.append(element("li", {}, link));
  }
  return parts;
}

function gallery() {
  /** @param {SceneEntry} scene */
  const tile = ({ name, title, idea, poster }) =>
    element(
      "a",
      { href: `#${name}`, className: "tile" },
      themedPicture(poster, "", true),
      element("b", {}, title),
      element("small", {}, idea),
    );
  return grouped(contents.scenes, (scene) => scene.topic).flatMap(({ heading, members }) => [
    element("h2", {}, heading),
    element("div", { className: "gallery" }, ...members.map(tile)),
  ]);
}

/** @type {(title: string, kind: string, ...words: Node[]) => void} */
function showPage(title, kind, ...words) {
  document.title = title === contents.title ? title : `${title} - ${contents.title}`;
  document.body.className = kind;
  setText("title", title);
  showNotice("");
  byId("bar").hidden = kind === "contents";
  byId("words").replaceChildren(...words);
  byId("scene").hidden = true;
}

/** @type {(scene: SceneEntry, poster: ThemedPicture | null, notesOpen: boolean) => void} */
function showSceneParts(scene, poster, notesOpen) {
  const notes = element(
    "details",
    { className: "card", open: notesOpen },
    element("summary", {}, "About this scene"),
    element("p", {}, scene.notes),
    ...scene.equations.map((equation) => element("p", { className: "formula" }, equation)),
  );
  if (scene.tries.length) {
    const tries = scene.tries.map((idea) => element("li", {}, idea));
    notes.append(
      element("h2", {}, "Things to try"),
      element("ul", {}, ...tries),
      element("small", {}, "Where a key is named, you can use the button that does the same."),
    );
  }
  byId("notes").replaceChildren(notes);
  byId("poster").replaceChildren(themedPicture(poster, scene.idea));
  byId("scene").hidden = false;
}

function showContents() {
  const tagline = element("p", { className: "idea" }, contents.tagline);
  showPage(contents.title, "contents", tagline, ...cueList(), ...gallery());
  openScene("", false);
}

/** @type {(scene: SceneEntry, address: string) => void} */
function showScene(scene, address) {
  showPage(scene.title, "scene", element("p", { className: "idea" }, scene.idea));
  showSceneParts(scene, scene.poster, Boolean(unavailable) || address.includes("view=notes"));
  openScene(address, !matchMedia("(prefers-reduced-motion)").matches);
}

/** The choices of a cue, and its answer, which is hidden until `show`. @param {CueEntry} cue */
function questionOf({ choices, answer, reveal, demonstration }) {
  const verdict = element("div", { className: "reveal", ariaLive: "polite" });
  const cards = choices.map((spans) =>
    element("button", { type: "button", dir: "auto" }, ...inline(spans)),
  );
  const skip = button("Show the answer", () => respond(null));
  skip.className = "skip";
  skip.hidden = answer === null && !reveal.length;
  let shown = false;

  /** @param {number | null} chosen */
  function show(chosen) {
    if (shown) return;
    shown = true;
    skip.hidden = true;
    if (answer !== null) {
      cards[answer].classList.add("right");
      const opening =
        chosen === answer ? "Correct. " : chosen === null ? "" : "That is not right. ";
      verdict.append(element("p", {}, `${opening}The answer is: `, ...inline(choices[answer])));
    }
    verdict.append(...paragraphs(reveal));
    if (demonstration)
      byId("poster").replaceChildren(themedPicture(demonstration.result, "The result"));
    if (demonstration?.average && unavailable)
      verdict.append(themedPicture(demonstration.average, "The average over many seeds"));
  }

  /** @param {number | null} chosen */
  function respond(chosen) {
    if (shown) return;
    if (chosen !== null) cards[chosen].ariaPressed = "true";
    show(chosen);
    send("run");
  }

  for (const [index, card] of cards.entries()) card.onclick = () => respond(index);
  const parts = [element("div", { className: "choices" }, ...cards, skip), verdict];
  return { parts, show, isAsked: cards.length > 0 || !skip.hidden };
}

/** @param {NonNullable<CueEntry["picture"]>} picture */
function slideImage({ file, words, aspect }) {
  const image = element("img", { src: file, alt: words, className: "slide" });
  image.style.aspectRatio = String(aspect);
  return image;
}

/** @param {number} number */
function showCue(number) {
  const cue = contents.cues[number - 1];
  const { picture, demonstration } = cue;
  const question = questionOf(cue);
  /** @type {HTMLElement[]} */
  const words = [element("div", {}, ...paragraphs(cue.lines))];
  const slides = picture ? [slideImage(picture)] : [];
  // On a laptop, a page above the scene would push it off the screen. A question needs it first.
  const isSlideBelow = demonstration && !cue.choices.length && matchMedia(WIDE).matches;
  if (!isSlideBelow) words.push(...slides);
  showPage(
    cue.title,
    demonstration ? "cue" : "cue slide",
    element("div", { className: "columns" }, ...words),
    ...question.parts,
  );
  setText("place", `${number} / ${contents.cues.length}`);
  byIdAs("previous", HTMLAnchorElement).href = number > 1 ? `#${number - 1}` : "#";
  byIdAs("next", HTMLAnchorElement).href = number < contents.cues.length ? `#${number + 1}` : "#";
  const scene = contents.scenes.find(({ name }) => name === demonstration?.scene);
  if (scene && demonstration)
    showSceneParts(scene, demonstration.poster, demonstration.view === "notes");
  if (isSlideBelow) byId("notes").prepend(...slides);
  openScene(demonstration ? String(number) : "", !cue.choices.length, ({ revealed }) => {
    if (revealed) question.show(null);
  });
  if (!question.isAsked && (unavailable || !demonstration)) question.show(null);
}

function showAddressed() {
  const address = location.hash.slice(1);
  const scene = contents.scenes.find(({ name }) => name === address.split("?")[0]);
  if (scene) showScene(scene, address);
  else if (/^\d+$/.test(address) && contents.cues[Number(address) - 1]) showCue(Number(address));
  else {
    showContents();
    if (address)
      showNotice(`This site has no scene or slide called “${address.split("?")[0].slice(0, 40)}”.`);
  }
}

addEventListener("hashchange", () => {
  showAddressed();
  scrollTo(0, 0);
  byId("title").focus({ preventScroll: true });
});

addEventListener("keydown", (event) => {
  const inField =
    event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (inField || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.replace("Arrow", "").toLowerCase();
  const onControl = event.target !== document.body && event.target !== byId("title");
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isLive = !byId("scene").hidden && byId("scene").dataset.state === "live";
  // The scene's own keys, such as a game's arrows, win over the page's.
  const selector = `[data-key="${CSS.escape(key)}"]:not([hidden])`;
  const control = byId("commands").querySelector(selector) ?? document.querySelector(selector);
  if (isLive && control instanceof HTMLElement) control.click();
  else if (by && document.body.classList.contains("cue"))
    byId(by > 0 ? "next" : "previous").click();
  else if (by && isLive) send("move", by);
  else if (event.key === " " && isLive && !onControl) send("play");
  else return;
  event.preventDefault();
});

startEngine(contents.engine);
showAddressed();
