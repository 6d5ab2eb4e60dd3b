// Drives the pages in headless Chromium. KIFU names the binary, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const kifu = process.env.KIFU ?? join(root, "target/debug/kifu");
const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
const scratch = mkdtempSync(join(tmpdir(), "kifu-pages-"));
after(() => browser.close().then(() => rmSync(scratch, { recursive: true })));

// Opens what kifu writes to the last of these flags, at a phone's width.
async function open(flags, input) {
  const file = join(scratch, "page.html");
  assert.ok([0, 1].includes(spawnSync(kifu, [...flags, file], { input, stdio: ["pipe", "ignore", "ignore"] }).status));
  const page = await browser.newPage({ viewport: { width: 360, height: 700 } });
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || trouble.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  assert.deepEqual(trouble, []);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360), "the page is wider than a phone");
  return page;
}

const stones = (page) => page.locator('#stones [href="#b"], #stones [href="#w"]').count();
const state = async (page) => [await page.textContent("#move"), await stones(page)];
const TREE = "(;SZ[9];B[ba];W[aa](;B[ab]C[taken]LB[aa:x];W[ee])(;B[cc];W[cc]))";

test("keys, buttons and the slider step through the game", async () => {
  const page = await open(["show", "-", "-o"], TREE);
  assert.deepEqual(await state(page), ["Start", 0]);
  await page.keyboard.press("ArrowRight");
  await page.click("#forward");
  assert.deepEqual(await state(page), ["Move 2: White A9", 2]);
  await page.fill("#slider", "3");
  assert.deepEqual(await state(page), ["Move 3: Black A8", 2]);
  assert.equal(await page.textContent("#captures"), "Prisoners: Black has 1, White has 0.");
  assert.deepEqual([await page.textContent("#comment"), await page.textContent("#marks")], ["taken", "x"]);
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await state(page), ["Move 2: White A9", 2]);
});

test("variations and diagnostics lead to their moves", async () => {
  const page = await open(["show", "-", "--move", "2", "-o"], TREE);
  await page.click("#variations button:nth-child(2)");
  assert.deepEqual(await state(page), ["Move 3: Black C7", 3]);
  await page.keyboard.press("ArrowUp");
  assert.deepEqual(await state(page), ["Move 3: Black A8", 2]);
  await page.click("text=error[occupied]");
  assert.deepEqual(await state(page), ["Move 4: White C7 (illegal)", 3]);
});

test("the count shows at the end", async () => {
  const page = await open(["show", "-", "-o"], readFileSync(join(root, "fixtures/game.sgf")));
  assert.ok(await page.isHidden("#count"));
  await page.keyboard.press("End");
  assert.match(await page.innerText("#count"), /which agrees with the record/);
  assert.ok((await page.isVisible("#counted")) && (await page.isHidden("#board")));
});

test("names, labels and comments stay text", async () => {
  const attack = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'><!--";
  const record = `(;SZ[9]PB[<b id=bold>]RU[${attack}]LB[aa:<img>]C[${attack}];B[aa];W[aa])`;
  for (const flags of [["show", "-", "-o"], ["check", "-", "--report"]]) {
    const page = await open(flags, record);
    assert.equal(await page.evaluate(() => window.ran), undefined);
    assert.equal(await page.locator("#bold, img[src=x], #marks img").count(), 0);
    assert.match(await page.innerText("body"), /<b id=bold> \(Black\)/);
    if (flags[0] === "show") assert.equal(await page.textContent("#comment"), attack);
  }
});

test("a report has its chart, its boards and a table that sorts", async () => {
  const game = (result) => `(;SZ[5]KM[0.5]RE[${result}]AB[ca:ce]AW[da:de];B[];W[])`;
  const page = await open(["score", "-", "--dead", "none", "--report"], ["B+4.5", "B+14.5", "B+6.5", "W+20.5"].map(game).join(""));
  const differences = () => page.locator("tbody td:nth-child(6)").allTextContents();
  assert.deepEqual(await differences(), ["10", "2", "25"]);
  await page.click("th >> text=Difference");
  assert.deepEqual(await differences(), ["2", "10", "25"]);
  await page.click("th >> text=Difference");
  assert.deepEqual(await differences(), ["25", "10", "2"]);
  assert.equal(await page.locator("#margins circle").count(), 4);
  await page.locator("td img").first().scrollIntoViewIfNeeded();
  await page.waitForFunction(() => document.querySelector("td img").naturalWidth > 0);
});
