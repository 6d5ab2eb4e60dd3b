// Scores the games of a file or an archive with the package and with the command, and compares
// their CPU time. KIFU names a release build of the command.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const [path, role] = process.argv.slice(2);
if (!path) throw new Error("give a file or an archive of games");

if (role === "package") {
  const { readEach } = await import("../dist/node.js");
  readEach(readFileSync(path), ({ record, error }) => console.log(JSON.stringify(record?.score() ?? error.details)), { name: path });
} else {
  /** Bash's `time` counts every thread of a process, from its start. */
  const timed = (...words) => {
    const run = spawnSync("bash", ["-c", 'TIMEFORMAT="%U %S"; time "$@"', "-", ...words], { encoding: "utf8", maxBuffer: 1 << 30 });
    const [user, system] = run.stderr.trim().split("\n").at(-1).split(" ").map(Number);
    return { seconds: user + system, games: run.stdout.trim().split("\n").map((line) => JSON.stringify(JSON.parse(line))) };
  };
  const kifu = process.env.KIFU ?? fileURLToPath(new URL("../../../target/release/kifu", import.meta.url));
  const command = timed(kifu, "score", path, "--format", "jsonl", "--jobs", "1", "--quiet");
  const wasm = timed(process.execPath, fileURLToPath(import.meta.url), path, "package");
  const same = wasm.games.filter((game, index) => game === command.games[index]).length;
  console.log(`${same} of ${command.games.length} games have the same JSON`);
  console.log(`CPU: command ${command.seconds.toFixed(2)} s, package ${wasm.seconds.toFixed(2)} s, ratio ${(wasm.seconds / command.seconds).toFixed(2)}`);
}
