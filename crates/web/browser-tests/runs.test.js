import assert from "node:assert/strict";
import { join } from "node:path";
import { bmn, dir, pageTest, shows } from "./harness.js";

pageTest("a hunt appears, and its view follows it", { route: "runs" }, async (page) => {
  await shows(page, "#no-runs", "There is no run in");
  const hunt = (games) => bmn("hunt", "--seed", "1", "--games", games, "--dir", join(dir, "hunt"));
  hunt("1e5");
  await shows(page, "#run", "100% done: 100,000 of 100,000");
  const { best, forecast } = hunt("2e6");
  await shows(page, "#run", "100% done: 2,000,000 of 2,000,000");
  await shows(page, "#run-tiles", `${best[0].tricks} tricksforecast: ${forecast.expected_tricks}`);
  const plot = decodeURIComponent(await page.getAttribute("#run-plot", "src"));
  assert.match(plot, /2,000,000 games.*fit: .*This run's best/);
  await page.locator("#run-games a").first().click();
  await shows(page, "#verdict", `after ${best[0].tricks} tricks`);
});

pageTest("a partial census says so, and its name stays text", { route: "runs" }, async (page) => {
  const name = "<b>jacks & co #1?";
  bmn("census", "--deck", "14,2,2,2,0", "--shard", "0/2", "--dir", join(dir, name));
  await page.getByRole("link", { name }).click();
  await shows(page, "#run-title", "census of the deck 14,2,2,2,0");
  await shows(page, "#run-notes", "Shards that have saved nothing: 1");
  assert.notEqual(await page.textContent("#run-state"), "Finished");
  assert.equal(await page.locator("#runs b:not(.deal b)").count(), 0);

  bmn("census", "--deck", "14,2,2,2,0", "--shard", "1/2", "--dir", join(dir, name));
  await shows(page, "#run-state", "Finished");
  await shows(page, "#run-tiles", "83 tricks");
  await page.getByRole("table", { name: "Endless deals" }).getByRole("link").first().click();
  await shows(page, "#verdict", "Endless");
});
