// All the reading and counting, away from the page's thread.

import { Batch, type Entry, readEach, wouldRead } from "../js/index.js";
import { initSync } from "../js/wasm/kifu.js";
import type { Group, Job, Place, Progress, Reply, Results, Row, Source } from "./protocol.js";
import { rowOf } from "./row.js";

const MILLISECONDS_BETWEEN_REPLIES = 150;
/** Games are found first, for the progress bar, unless there are more than this. */
const MOST_GAMES_FOUND_FIRST = 200_000;
/** Text is moved into a blob, which need not stay in memory, in parts of this many games. */
const GAMES_A_BLOB = 500;

const reply = (message: Reply): void => postMessage(message);

let lastReply = 0;
function sometimes(progress: () => Progress): void {
  if (performance.now() - lastReply < MILLISECONDS_BETWEEN_REPLIES) return;
  lastReply = performance.now();
  reply({ progress: progress() });
}

async function load({ name, content }: Source) {
  try {
    return { name, content: typeof content === "string" ? content : await content.arrayBuffer() };
  } catch {
    throw new Error(`${name} cannot be read. It may have been moved or changed, or be too large for a browser.`);
  }
}

/** Returns how many files of archives were no game records. */
async function visitAll(groups: Group[], visit: (entry: Entry, place: Place) => boolean): Promise<number> {
  let [skipped, goesOn] = [0, true];
  for (let group = 0; group < groups.length && goesOn; group++) {
    let index = 0;
    skipped += readEach(await Promise.all(groups[group].map(load)), (entry) => (goesOn = visit(entry, { group, index: index++ })));
  }
  return skipped;
}

/** As the command does, this tries every file that was named, and those of a folder that look like records. */
function sort(named: Source[], inFolders: Source[]): Results["sort"] {
  const records = inFolders.filter(({ name }) => wouldRead(name)).sort((a, b) => (a.name < b.name ? -1 : 1));
  const groups: Group[] = [];
  const volumesOf = new Map<string, Group>();
  for (const source of [...named, ...records]) {
    const archive = (/^(.*)\.\d{3,}$/.exec(source.name) ?? /^(.*\.z)(?:\d{2,}|ip)$/i.exec(source.name))?.[1];
    const group = (archive && volumesOf.get(archive)) || [];
    if (group.push(source) === 1) groups.push(group);
    if (archive) volumesOf.set(archive, group);
  }
  return { groups, skipped: inFolders.length - records.length };
}

async function score(groups: Group[], name: string, skippedBefore: number): Promise<Results["score"]> {
  let [found, done] = [0, 0];
  await visitAll(groups, () => ++found <= MOST_GAMES_FOUND_FIRST);
  const total = found <= MOST_GAMES_FOUND_FIRST ? found : undefined;
  const [batch, rows] = [new Batch("score"), [] as Row[]];
  const progress = () => ({ done, total, rows: rows.splice(0), csv: batch.takeCsv() });
  const skipped = await visitAll(groups, (entry, place) => {
    // A count follows one line, and a check finds the faults of the others too.
    rows.push(rowOf(entry.title, place, batch.add(entry), entry.record?.check()));
    done++;
    sometimes(progress);
    return true;
  });
  reply({ progress: progress() });
  return { report: batch.report(name, skippedBefore + skipped), skipped: skippedBefore + skipped };
}

async function view(group: Group, wanted: number): Promise<string> {
  let page: string | undefined;
  await visitAll([group], ({ record }, { index }) => {
    if (index === wanted) page = record?.toHtml();
    return index < wanted;
  });
  if (page === undefined) throw new Error("The game is no longer in its file.");
  return page;
}

async function convert(groups: Group[], format: "sgf" | "json", total: number): Promise<Blob> {
  const [blobs, texts] = [[] as Blob[], format === "json" ? ["["] : []];
  let done = 0;
  await visitAll(groups, ({ record, error }) => {
    if (format === "sgf") texts.push(record?.toSgf() ?? "");
    else texts.push(done === 0 ? "\n" : ",\n", JSON.stringify(record ?? error?.details));
    if (++done % GAMES_A_BLOB === 0) blobs.push(new Blob(texts.splice(0)));
    sometimes(() => ({ done, total }));
    return done < total;
  });
  return new Blob([...blobs, ...texts, format === "json" ? "\n]\n" : ""]);
}

function work(job: Job) {
  switch (job.kind) {
    case "sort":
      return sort(job.named, job.inFolders);
    case "score":
      return score(job.groups, job.name, job.skipped);
    case "view":
      return view(job.group, job.index);
    case "convert":
      return convert(job.groups, job.format, job.games);
  }
}

onmessage = async ({ data: { module, job } }: MessageEvent<{ module: WebAssembly.Module; job: Job }>) => {
  try {
    initSync({ module });
    reply({ result: await work(job) });
  } catch (error) {
    const isOutOfMemory = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    const advice = isOutOfMemory ? ". The input may be too large for a browser; the kifu command has no such limit." : "";
    reply({ error: (error instanceof Error ? error.message : String(error)) + advice });
  }
};
