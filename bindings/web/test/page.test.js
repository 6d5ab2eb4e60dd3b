import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assertInert, ATTACK, faintTexts, fixture, HOSTILE, kifu, onEveryScreen, root, scratch, smallButtons } from "../../../tests/browser/harness.js";
import { here } from "./installed.js";

const site = join(here, "site/index.html");
const PHONE_AND_DESKTOP = ["phone", "desktop"];
const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
const command = (...words) => spawnSync(kifu, words, { cwd: join(root, "fixtures"), encoding: "utf8" }).stdout;

async function finished(page) {
  await page.waitForSelector("#work", { state: "hidden", timeout: 300_000 });
  assert.equal(await page.textContent("#trouble"), "");
  return page.textContent("#status");
}

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

async function opened(page, button) {
  await page.click(button);
  const frame = await (await page.waitForSelector("#window iframe")).contentFrame();
  await frame.waitForSelector("h1");
  await frame.waitForLoadState();
  return frame;
}

onEveryScreen("a zip is counted, opened in the viewer and the report, and downloaded", async (page, open) => {
  await page.context().setOffline(true);
  await open(site);
  await page.setInputFiles("#files", file("games.zip", fixture("games.zip")));
  assert.match(await finished(page), /^games\.zip: 4 games, of which \d needs? a look\./);
  await page.fill("#search", "wrong-komi");
  assert.match(await page.textContent("#games .count"), /^Counted B\+3\.5.*, but the record says B\+9\.5/);
  assert.deepEqual([await smallButtons(page), await faintTexts(page)], [[], []]);

  const viewer = await opened(page, "#games button");
  await viewer.click("#final");
  assert.match(await viewer.innerText("#count"), /but the record says B\+9\.5/);
  await page.click("#close");
  assert.equal(await (await opened(page, "#report")).textContent("h1"), "Scores of games.zip");
  assert.equal((await downloaded(page, "#save"))[0], "games-report.html");
  await page.click("#close");

  assert.deepEqual(await downloaded(page, "#sgf"), ["games-clean.sgf", command("convert", "games.zip", "--format", "sgf")]);
  assert.deepEqual(await downloaded(page, "#csv"), ["games.csv", command("score", "games.zip", "--format", "csv")]);
  assert.deepEqual(JSON.parse((await downloaded(page, "#json"))[1]), JSON.parse(command("convert", "games.zip")));
});

onEveryScreen("damaged files say what is wrong, and cost no other game", async (page, open) => {
  await open(site);
  const files = [file("cut.zip", fixture("games.zip").subarray(0, 60)), file("nul.sgf", fixture("cases/broken-all-nul.sgf")), file("ko.sgf", fixture("ko.sgf")), file("side.sgf", "(;KM[0];B[aa](;W[bb])(;W[aa]))"), file("game.sgf", fixture("game.sgf"))];
  await page.setInputFiles("#files", files);
  // The cut zip gives only its own error.
  assert.match(await finished(page), /5 games, of which 4 need a look/);
  assert.match(await page.innerText("#games"), /cut\.zip[^]*error\[[^]*nul\.sgf[^]*error\[[^]*error\[ko\][^]*error\[occupied\][^]*as recorded/);
  await page.click("#only-faulty");
  assert.deepEqual([await page.locator("#games li").count(), await page.locator("#games li", { hasText: "nul.sgf" }).locator("button").count()], [4, 0]);
}, PHONE_AND_DESKTOP);

onEveryScreen("a folder is picked, and files and text are dropped and pasted", async (page, open) => {
  const folder = join(scratch, "club");
  mkdirSync(join(folder, "2024"), { recursive: true });
  for (const name of ["2024/b.GIB", "a.sgf", "photo.jpg"]) writeFileSync(join(folder, name), fixture(name.endsWith("GIB") ? "handicap.gib" : "ko.sgf"));
  await open(site);
  await page.setInputFiles("#folder", folder);
  assert.match(await finished(page), /^club: 2 games.*Left out: 1 other file\./);

  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder, join(root, "fixtures/problem.sgf")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await devtools.send("Input.dispatchDragEvent", { type, x: 100, y: 150, data });
  await page.waitForSelector("#status >> text=3 games");
  assert.match(await page.innerText("#games"), /problem\.sgf[^]*club\/2024\/b\.GIB[^]*club\/a\.sgf/);

  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "(;CA[GBK]PB[柯洁];B[pd])");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await page.waitForSelector("#games >> text=柯洁 vs White");
}, ["desktop"]);

onEveryScreen("hostile text stays text in the list, the viewer and the report", async (page, open) => {
  await open(site);
  await page.click("summary");
  await page.fill("#text", HOSTILE);
  await page.click("#read-text");
  await finished(page);
  await assertInert(page);
  const viewer = await opened(page, "#games button");
  await viewer.waitForFunction((text) => document.getElementById("comment").textContent === text, ATTACK);
  await assertInert(viewer);
  await page.click("#close");
  await page.setInputFiles("#files", file("<img src=x onerror='window.ran = 1'>.sgf", HOSTILE));
  await finished(page);
  await assertInert(await opened(page, "#report"));
  await assertInert(page);
}, PHONE_AND_DESKTOP);

onEveryScreen("the page answers while it counts 10,000 games, and stops when told to", async (page, open) => {
  await open(site);
  await page.setInputFiles("#files", file("many.sgf", String(fixture("game.sgf")).repeat(10_000)));
  await page.waitForSelector("#later:enabled", { timeout: 300_000 });
  await page.click("#later");
  assert.match(await page.textContent("#range"), /^51 to /);
  const viewer = await opened(page, "#games button");
  await viewer.click("#forward");
  await page.click("#close");
  assert.deepEqual(await page.$eval("#progress", (bar) => [bar.max, bar.value < bar.max]), [10_000, true]);
  await page.click("#stop");
  const games = Number((await finished(page)).match(/^Stopped after ([\d,]+) games/)[1].replace(",", ""));
  assert.equal((await downloaded(page, "#csv"))[1].trim().split("\n").length, games + 1);
  assert.equal((await downloaded(page, "#sgf"))[1].match(/\(;/g).length, games);
}, ["phone"]);

onEveryScreen("a list of 10,000 games is searched and paged, fifty at a time", async (page, open) => {
  await open(site);
  const games = Array.from({ length: 10_000 }, (_, number) => `(;SZ[2]KM[0]RU[Tromp-Taylor]PB[p${number}];B[aa];W[];B[])`);
  await page.setInputFiles("#files", file("many.sgf", games.join("\n")));
  assert.match(await finished(page), /10,000 games/);
  assert.equal(await page.locator("#games li").count(), 50);
  await page.fill("#search", "p9999");
  assert.match(await (await opened(page, "#games button")).textContent("h1"), /^p9999 /);
}, ["phone"]);
