// Where the reader stands, the notes on that place, and every way to move.

import { drawBoard, pointAt, pointUnder } from "./board.js";
import { byId, children, gameLine, keyOf, lineThrough, pathTo, positionAt, settings, steps } from "./game.js";
import { showInTree } from "./tree.js";

/** @typedef {import("./game.js").Point} Place */

const MOST_BRANCH_BUTTONS = 200;
const LONGEST_SEARCHED_COMMENT = 20000;
const MILLISECONDS_A_MOVE = 700;

let line = gameLine;
let depth = 0;
let timer = 0;

/** For each number of moves, the depth in the game at which it is reached. */
const depthOfMove = [0];
gameLine.forEach((node, at) => {
  while (depthOfMove.length <= (steps[node].played?.count ?? 0)) depthOfMove.push(at);
});

/** @type {(id: string) => boolean} */
const isOn = (id) => byId(id).getAttribute("aria-pressed") === "true";
/** @type {(id: string, on: boolean) => void} */
const turn = (id, on) => byId(id).setAttribute("aria-pressed", String(on));

/** The depth of the last node that the line shares with the game. */
function forkDepth() {
  const parting = line.findIndex((node, at) => node !== gameLine[at]);
  return (parting < 0 ? line.length : parting) - 1;
}

/** @type {(position: import("./game.js").Position) => [Place, number][]} A variation counts from 1, as in a book. */
function stoneNumbers(position) {
  /** @type {[Place, number][]} */
  const numbers = [];
  const fork = forkDepth();
  if (!isOn("numbers") && depth <= fork) return numbers;
  const movesBefore = positionAt(line, fork).lastMove?.count ?? 0;
  for (const { stone, point, depth: at } of position.points.values()) {
    const played = steps[line[at]].played;
    if (!stone || !played?.point || keyOf(played.point) !== keyOf(point)) continue;
    if (isOn("numbers")) numbers.push([point, played.number]);
    else if (at > fork) numbers.push([point, played.count - movesBefore]);
  }
  return numbers;
}

/** @type {(text: string) => (string | HTMLElement)[]} The text, with its names of points made to light them up. */
function withPoints(text) {
  if (text.length > LONGEST_SEARCHED_COMMENT) return [text];
  return text.split(/\b([A-HJ-Za-hj-z]\d\d?)\b/).map((part, index) => {
    const [x, y] = [settings.columns.indexOf(part.slice(0, 1).toUpperCase()), settings.rows - Number(part.slice(1))];
    if (index % 2 === 0 || x < 0 || y < 0 || y >= settings.rows) return part;
    const name = document.createElement("mark");
    name.textContent = part;
    name.addEventListener("pointerenter", () => pointAt([x, y]));
    name.addEventListener("pointerleave", (event) => event.pointerType === "touch" || pointAt(null));
    return name;
  });
}

/** @type {(node: number, index: number) => HTMLButtonElement} */
function branchButton(node, index) {
  const button = document.createElement("button");
  button.textContent = `${index + 1}: ${steps[node].played?.name ?? "setup"}`;
  button.dataset.node = String(node);
  button.setAttribute("aria-pressed", String(node === line[depth + 1]));
  return button;
}

/** @type {(position: import("./game.js").Position, branches: number[], mistake?: string) => void} */
function writeNotes({ lastMove, captures }, branches, mistake) {
  const { played, comment, remarks = [] } = steps[line[depth]];
  const heading = played ? `Move ${played.number}: ${played.name}` : lastMove ? `After move ${lastMove.number}` : "Start";
  byId("move").textContent = heading + (played?.illegal ? " (illegal)" : "");
  byId("captures").textContent = `Prisoners: Black has ${captures[0]}, White has ${captures[1]}.`;
  byId("remarks").textContent = [...remarks.map((remark) => `${remark}.`), mistake ?? ""].join(" ").trim();
  // A problem's question stays in sight while further nodes set its stones up.
  const question = lastMove ? "" : line.slice(0, depth).map((node) => steps[node].comment).findLast(Boolean);
  byId("comment").replaceChildren(...withPoints(comment ?? question ?? ""));
  byId("variations").replaceChildren(...branches.map(branchButton));
  byId("return").hidden = depth <= forkDepth();
  byId("notes").scrollTop = 0;
}

/** @type {(moves: number) => void} In a variation the graph keeps to the fork, for it knows only the game. */
function showLead(moves) {
  const lead = depth <= forkDepth() ? settings.leads[moves] : null;
  byId("lead").textContent = lead ? `Lead: ${lead}.` : "";
  if (settings.leads.length === 0) return;
  const inGame = depth <= forkDepth() ? moves : (positionAt(line, forkDepth()).lastMove?.count ?? 0);
  byId("cursor").style.left = `${100 * Math.min(1, inGame / Math.max(settings.leads.length - 1, 1))}%`;
}

/** @type {(to: number, ring?: Place | null) => void} Stands on a node of the line, perhaps with a point ringed. */
function show(to, ring = null) {
  depth = Math.max(0, Math.min(to, line.length - 1));
  const [node, position] = [line[depth], positionAt(line, depth)];
  const step = steps[node];
  const fault = ring ?? (step.played?.illegal ? step.played.point : null);
  const branches = children[node].length > 1 ? children[node].slice(0, MOST_BRANCH_BUTTONS) : [];
  const mistake = node === gameLine[depth] ? settings.mistakes.find(({ count }) => count === step.played?.count) : undefined;
  const hasCount = node === settings.end && byId("counted").childElementCount > 0;
  // A fault matters more than the count, so arriving at one takes the count off the board.
  if (hasCount && (fault || step.played?.illegal) && document.activeElement !== byId("territory")) byId("territory").checked = false;
  drawBoard({
    position,
    step,
    showsCount: hasCount && byId("territory").checked,
    numbers: stoneNumbers(position),
    branches: (isOn("branches") ? branches : []).flatMap((branch, index) => {
      const played = steps[branch].played;
      return played?.point ? [/** @type {[Place, string, number]} */ ([played.point, played.stone, index + 1])] : [];
    }),
    best: mistake?.best ?? null,
    fault,
  });
  writeNotes(position, branches, mistake?.text);
  byId("count").hidden = node !== settings.end || byId("sums").childElementCount === 0;
  byId("territory-choice").hidden = !hasCount;
  byId("slider").max = String(line.length - 1);
  byId("slider").value = String(depth);
  showLead(position.lastMove?.count ?? 0);
  showInTree(line, depth);
  writeAddress();
}

/** @type {(node: number, ring?: Place | null) => void} */
function goTo(node, ring) {
  if (!line.includes(node)) line = lineThrough(node);
  show(pathTo(node).length - 1, ring);
}

/** @type {(at: number) => void} */
function goToGame(at) {
  line = gameLine;
  show(at);
}

/** A move of the game is `#move=57`, and any other place `#node=312`. */
function writeAddress() {
  const [node, played] = [line[depth], steps[line[depth]].played];
  try {
    history.replaceState(null, "", played && node === gameLine[depth] ? `#move=${played.count}` : `#node=${node}`);
  } catch {
    // A page inside another may have no address, and some browsers limit how often it changes.
  }
}

function readAddress() {
  const [, kind, number] = /^#(move|node)=(\d+)$/.exec(location.hash) ?? [];
  if (kind === "move") goToGame(depthOfMove[Number(number)] ?? Infinity);
  else goTo(kind === "node" ? Number(number) : settings.start);
}

/** @type {(offset: number) => boolean} Picks another branch at this fork, or else a sibling of this move. */
function changeVariation(offset) {
  const fork = children[line[depth]].length > 1 ? depth : depth - 1;
  const branches = children[line[fork]] ?? [];
  const next = branches[branches.indexOf(line[fork + 1]) + offset];
  if (next === undefined) return false;
  line = lineThrough(next);
  show(depth);
  return true;
}

/** @type {(point: Place) => void} To a stone's own move, or on to the next move on an empty point. */
function goToPoint(point) {
  const held = positionAt(line, depth).points.get(keyOf(point));
  if (held?.stone) return show(held.depth);
  const next = [...children[line[depth]], ...line.slice(depth + 1)].find((node) => String(steps[node].played?.point) === String(point));
  if (next !== undefined) goTo(next);
}

/** @type {(node: number) => boolean} */
const isNoteworthy = (node) => Boolean(steps[node].comment) || children[node].length > 1;

function goToNextNote() {
  const next = line.findIndex((node, at) => at > depth && isNoteworthy(node));
  show(next < 0 ? Infinity : next);
}

/** @type {(plays: boolean) => void} */
function setPlaying(plays) {
  clearInterval(timer);
  turn("play", plays);
  if (!plays) return;
  if (depth === line.length - 1) show(0);
  timer = setInterval(() => (depth < line.length - 1 ? show(depth + 1) : setPlaying(false)), MILLISECONDS_A_MOVE);
}

/** @type {(id: string) => void} */
function toggle(id) {
  const scroll = byId("notes").scrollTop;
  turn(id, !isOn(id));
  show(depth);
  byId("notes").scrollTop = scroll;
}

/** @type {Record<string, (moves: number) => unknown>} By the id of each one's button. */
const actions = {
  first: () => show(0),
  back: (moves) => show(depth - moves),
  forward: (moves) => show(depth + moves),
  final: () => show(Infinity),
  return: () => goToGame(Math.min(depth, forkDepth())),
  play: () => setPlaying(!isOn("play")),
  numbers: () => toggle("numbers"),
  branches: () => toggle("branches"),
  "next-note": goToNextNote,
};
/** @type {Record<string, string>} */
const actionOfKey = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "final", Escape: "return", p: "play", n: "numbers", v: "branches", c: "next-note" };
/** @type {Record<string, number>} */
const directionOfKey = { ArrowUp: -1, ArrowDown: 1, PageUp: -1, PageDown: 1 };

/** @type {(key: string) => void} A comment that does not fit has the first claim on these keys. */
function goUpOrDown(key) {
  const [notes, direction, byPage] = [byId("notes"), directionOfKey[key], key.startsWith("Page")];
  const commentEnd = byId("comment").getBoundingClientRect().bottom - notes.getBoundingClientRect().top + notes.scrollTop;
  const isLong = byId("comment").textContent !== "" && commentEnd > notes.clientHeight;
  const isReading = isLong && (byPage || notes.scrollTop > 0 || document.activeElement === notes);
  if (!isReading && byPage) show(depth + 10 * direction);
  else if (isReading || !changeVariation(direction)) notes.scrollBy(0, direction * (byPage ? 0.85 * notes.clientHeight : 40));
}

document.addEventListener("keydown", (event) => {
  const action = actions[actionOfKey[event.key]];
  if (event.altKey || event.ctrlKey || event.metaKey || !(action || event.key in directionOfKey)) return;
  event.preventDefault();
  if (action) action(event.shiftKey ? 10 : 1);
  else goUpOrDown(event.key);
});
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => action(1));
byId("slider").addEventListener("input", () => show(Number(byId("slider").value)));
byId("territory").addEventListener("change", () => {
  byId("territory").focus();
  show(depth);
});
document.addEventListener("click", (event) => {
  const { node, point } = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("[data-node]"))?.dataset ?? {};
  if (node) goTo(Number(node), point ? /** @type {Place} */ (point.split(",").map(Number)) : null);
});
byId("board").addEventListener("click", (event) => {
  const point = pointUnder(event);
  if (point) goToPoint(point);
});

/** A wheel's notch is about this far, and a touchpad sends it in many small parts. */
const WHEEL_NOTCH = 50;
let wheeled = 0;
byId("board").addEventListener("wheel", (event) => {
  if (event.ctrlKey) return;
  event.preventDefault();
  wheeled += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * WHEEL_NOTCH;
  if (Math.abs(wheeled) < WHEEL_NOTCH) return;
  show(depth + Math.sign(wheeled));
  wheeled = 0;
}, { passive: false });

/** @type {(event: PointerEvent) => void} */
function followGraph(event) {
  if (event.buttons !== 1) return;
  const { left, width } = byId("graph").getBoundingClientRect();
  const share = Math.max(0, Math.min(1, (event.clientX - left) / width));
  goToGame(depthOfMove[Math.round(share * (settings.leads.length - 1))] ?? Infinity);
}
document.getElementById("graph")?.addEventListener("pointerdown", followGraph);
document.getElementById("graph")?.addEventListener("pointermove", followGraph);
addEventListener("hashchange", readAddress);

turn("branches", settings.showsBranches);
byId("branches").hidden = byId("tree").hidden;
byId("next-note").hidden = !steps.some((step, node) => node > 0 && isNoteworthy(node));
readAddress();
