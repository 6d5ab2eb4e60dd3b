// Shows the positions that viewer.rs worked out. It knows no rule of Go.

/**
 * @typedef {object} Step
 * @property {number | null} parent
 * @property {[number, number, string][]} changes
 * @property {number} number
 * @property {[number, number]} captures
 * @property {string} [played]
 * @property {[number, number]} [point]
 * @property {boolean} [illegal]
 * @property {string} [comment]
 * @property {string} [marks]
 */

/** @type {(id: string) => HTMLInputElement} */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Step[]} */
const steps = JSON.parse(byId("steps").textContent ?? "[]");
/** @type {number[][]} */
const children = steps.map(() => []);
steps.forEach((step, node) => step.parent !== null && children[step.parent].push(node));

const spacing = Number(byId("stones").dataset.step);
const countedNode = Number(byId("viewer").dataset.end);
/** @type {number[]} The nodes of the line being followed. */
let line = [];
let depth = 0;

/** @type {(node: number) => void} Follows the line through a node, and stands on it. */
function follow(node) {
  line = [];
  /** @type {number | null} */
  let earlier = Math.min(node, steps.length - 1);
  for (; earlier !== null; earlier = steps[earlier].parent) line.push(earlier);
  line.reverse();
  depth = line.length - 1;
  for (let later = children[line[depth]]; later.length > 0; later = children[later[0]]) line.push(later[0]);
}

/** @type {(shape: string, x: number, y: number) => SVGElement} */
function stamp(shape, x, y) {
  const copy = document.createElementNS("http://www.w3.org/2000/svg", "use");
  copy.setAttribute("href", `#${shape}`);
  copy.setAttribute("x", String(x * spacing));
  copy.setAttribute("y", String(y * spacing));
  return copy;
}

/** @type {(step: Step) => void} */
function drawBoard(step) {
  /** @type {Map<number, [number, number, string]>} */
  const points = new Map();
  for (const node of line.slice(0, depth + 1)) {
    for (const change of steps[node].changes) points.set(change[0] * 64 + change[1], change);
  }
  const shapes = [...points.values()].filter(([, , stone]) => stone).map(([x, y, stone]) => stamp(stone, x, y));
  if (step.point) shapes.push(stamp(step.illegal ? "fault" : "last", ...step.point));
  byId("stones").replaceChildren(...shapes);
  byId("marks").innerHTML = step.marks ?? "";
}

/** @type {(node: number, index: number) => HTMLButtonElement} */
function branchButton(node, index) {
  const button = document.createElement("button");
  button.textContent = `${index + 1}: ${steps[node].played ?? "setup"}`;
  button.dataset.node = String(node);
  button.setAttribute("aria-pressed", String(node === line[depth + 1]));
  return button;
}

/** @type {(to: number) => void} */
function show(to) {
  depth = Math.max(0, Math.min(to, line.length - 1));
  const node = line[depth];
  const step = steps[node];
  drawBoard(step);
  const heading = step.played ? `Move ${step.number}: ${step.played}` : step.number ? `After move ${step.number}` : "Start";
  byId("move").textContent = heading + (step.illegal ? " (illegal)" : "");
  byId("captures").textContent = `Prisoners: Black has ${step.captures[0]}, White has ${step.captures[1]}.`;
  byId("comment").textContent = step.comment ?? "";
  byId("variations").replaceChildren(...(children[node].length > 1 ? children[node].slice(0, 200).map(branchButton) : []));
  byId("slider").max = String(line.length - 1);
  byId("slider").value = String(depth);
  const hasPicture = byId("counted").childElementCount > 0;
  byId("count").hidden = node !== countedNode;
  byId("territory").disabled = !hasPicture;
  byId("board").hidden = node === countedNode && hasPicture && byId("territory").checked;
  byId("counted").hidden = !byId("board").hidden;
}

/** @type {(offset: number) => void} Picks another branch at this fork, or else a sibling of this move. */
function changeVariation(offset) {
  const fork = children[line[depth]].length > 1 ? depth : depth - 1;
  const branches = children[line[fork]] ?? [];
  const [here, next] = [depth, branches[branches.indexOf(line[fork + 1]) + offset]];
  if (next === undefined) return;
  follow(next);
  show(here);
}

/** @type {Record<string, () => void>} */
const keys = {
  Home: () => show(0),
  ArrowLeft: () => show(depth - 1),
  ArrowRight: () => show(depth + 1),
  End: () => show(Infinity),
  PageUp: () => show(depth - 10),
  PageDown: () => show(depth + 10),
  ArrowUp: () => changeVariation(-1),
  ArrowDown: () => changeVariation(1),
};

for (const [id, key] of Object.entries({ first: "Home", back: "ArrowLeft", forward: "ArrowRight", final: "End" })) {
  byId(id).addEventListener("click", keys[key]);
}
byId("slider").addEventListener("input", () => show(Number(byId("slider").value)));
byId("territory").addEventListener("change", () => show(depth));
document.addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
document.addEventListener("click", (event) => {
  const node = /** @type {Element} */ (event.target).closest("[data-node]")?.getAttribute("data-node");
  if (!node) return;
  follow(Number(node));
  show(depth);
  byId("viewer").firstElementChild?.scrollIntoView({ block: "nearest" });
});

follow(countedNode);
show(line.indexOf(Number(byId("viewer").dataset.start)));
