import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bmn, dir, drop, ON_SITE, pageTest, PHONE, shows } from "./harness.js";

const NAME = "<img src=x> & Zoë";

/** Hunts out of the explorer's sight, and packs the run where a server watches. */
function send(pack, options, ...name) {
  const run = mkdtempSync(join(tmpdir(), "bmn-hunt-"));
  bmn("hunt", ...options.split(" "), "--record", "300", "--dir", run);
  const report = bmn("report", run, "--pack", join(dir, pack), ...name);
  rmSync(run, { recursive: true });
  return report;
}

const { best } = send("zoe.bmn", "--seed 7 --games 3e5", "--name", NAME);
send("other.bmn", "--seed 8 --games 1000 --keep 3");

const deliver = (page) => ON_SITE && drop(page, join(dir, "zoe.bmn"), join(dir, "other.bmn"));

pageTest("packs are pooled, and names stay text", { route: "runs" }, async (page) => {
  await deliver(page);
  await shows(page, "#run-title", "pool of the standard deck");
  await shows(page, "#run-tiles", "Games301,000in 2 hunts");
  await shows(page, "#run-games tbody tr:first-child", `${best[0].deal}`);
  await shows(page, "#run-games tbody tr:first-child", NAME);
  await shows(page, "#run-hunts", "Seed 8: 1,000 games");
  assert.equal(await page.locator("#runs img:not(.plot)").count(), 0);

  await page.getByRole("link", { name: "zoe.bmn" }).click();
  await shows(page, "#run-progress-text", `by “${NAME}”`);
  assert.ok(await page.locator("#run-hunts").isHidden());
});

pageTest("a record is the first thing seen", { route: "runs", ...PHONE }, async (page) => {
  await deliver(page);
  await shows(page, "#run-records", `New record: ${best[0].tricks} tricks`);
  await shows(page, "#run-records", `credited to “${NAME}”`);
  const entry = page.locator("#run-records pre").first();
  assert.equal(await entry.textContent(), `1: ${best[0].deal.replace("/", "\n2: ")}`);
  assert.ok((await entry.boundingBox()).y < PHONE.viewport.height);
  assert.ok((await page.evaluate(() => document.body.scrollWidth)) <= PHONE.viewport.width);
  await shows(page, "#run-records a", "richardpmann.com");
  await page.getByRole("link", { name: "This game" }).first().click();
  await shows(page, "#verdict", `after ${best[0].tricks} tricks`);
});
