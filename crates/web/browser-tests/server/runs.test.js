import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { readdirSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { bmn, dir, pageTest, settled, shows } from "../harness.js";

/** Makes or extends a run, and gives what its command prints. */
const run = (name, command) => bmn(...command.split(" "), "--dir", join(dir, name));
const open = (page, name) => page.getByRole("link", { name, exact: true }).click();
const selected = (page) => page.evaluate(() => String(getSelection()));

pageTest("the command on the empty page starts a run there", { route: "runs" }, async (page) => {
  await shows(page, "#no-runs", "There is no run in");
  const command = await page.textContent("#no-runs code");
  execSync(command.replace("--time 1h", "--games 1000"), {
    env: { PATH: dirname(process.env.BMN) },
    stdio: "pipe",
  });
  await shows(page, "#run", "100% done: 1,000 of 1,000");
});

pageTest("a hunt appears, and its view follows it", { route: "runs" }, async (page) => {
  const hunt = (games) => bmn("hunt", "--seed", "1", "--games", games, "--dir", join(dir, "hunt"));
  hunt("1e5");
  await open(page, "hunt");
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

pageTest(
  "a sample counts its endless games and the cycles that it met",
  { route: "runs" },
  async (page) => {
    const { endless } = run("sample", "stats --deck 4,2,0,0,0 --seed 1 --games 1000");
    assert.ok(endless > 0);
    await open(page, "sample");
    await shows(page, "#run-tiles", `Endless games${endless}1 in`);
    await shows(page, "#run-tiles", "Cycles found1that");
  },
);

pageTest("a census's deals open under its ending", { route: "runs" }, async (page) => {
  const { longest_by_tricks: longest } = run("contest", "census --deck 8,2,2,0,0 --rules contest");
  assert.notEqual(bmn("play", longest.deal).cards, longest.cards);
  await open(page, "contest");
  await shows(page, "#run-title", "contest ending");
  await page.locator("#run-games a", { hasText: longest.deal }).click();
  await shows(page, "#verdict", `${longest.tricks} tricks and ${longest.cards} cards`);
  assert.ok(await page.getByRole("radio", { name: "Contest" }).isChecked());
});

pageTest("a hunt has no odds of passing a proved longest", { route: "runs" }, async (page) => {
  run("forty", "hunt --deck camicia --seed 1 --games 1e5");
  await open(page, "forty");
  await shows(page, "#run-tiles", /Proved the longest757 tricks.*cudacamicia/);
  assert.deepEqual((await page.textContent("#run-tiles")).match(/Odds of \w+/g), ["Odds of 757"]);
});

pageTest("a live run keeps its sorting, selection and scroll", { route: "runs" }, async (page) => {
  const hunt = (games) => run("live", `hunt --seed 3 --keep 20 --games ${games}`).best;
  const before = hunt("2e5");
  await open(page, "live");
  await shows(page, "#run", "200,000 of 200,000");
  await page.getByRole("button", { name: "Cards", exact: true }).click();
  await page.locator("#run-games .deal", { hasText: before[0].deal }).selectText();
  await page.evaluate(() => scrollTo(0, 300));
  const deal = await selected(page);

  run("a newer run", "census --deck 4,2,0,0,0");
  const after = hunt("6e5");
  assert.notDeepEqual(after, before);
  await shows(page, "#run", "600,000 of 600,000");
  await shows(page, "#run-games th[aria-sort=descending]", "Cards");
  assert.deepEqual(
    (await page.locator("#run-games .deal").allTextContents()).sort(),
    after.map((game) => game.deal).sort(),
  );
  assert.equal(await selected(page), deal);
  assert.equal(await page.evaluate(() => scrollY), 300);

  await page.locator("#run-tiles strong").first().selectText();
  hunt("7e5");
  await shows(page, "#run-progress-text", "700,000 of 700,000");
  assert.equal(await selected(page), "600,000");
});

pageTest(
  "a run is running until its process ends, whenever it saved",
  { route: "runs" },
  async (page) => {
    const path = join(dir, "open-ended");
    const savedAt = (time) => {
      const files = readdirSync(path).filter((file) => /^manifest.json$|\.journal$/.test(file));
      for (const file of files) utimesSync(join(path, file), time, time);
    };
    const hunt = spawn(
      process.env.BMN,
      ["hunt", "--threads", "1", "--time", "10m", "--dir", path],
      {
        stdio: "ignore",
      },
    );
    try {
      await open(page, "open-ended");
      await shows(page, "#run-state", "Running");
      hunt.kill("SIGSTOP");
      savedAt(new Date(0));
      await page.reload();
      await settled(page);
      assert.equal(await page.textContent("#run-state"), "Running");
      savedAt(new Date(Date.now() + 3_600_000));
    } finally {
      hunt.kill("SIGKILL");
    }
    await shows(page, "#run-state", "Stopped");
  },
);

pageTest("a link to the site's hunt leads to the terminal's", { route: "hunt" }, async (page) => {
  await shows(page, "#hunt-not-here", "Start it in a terminal");
  assert.ok(await page.isHidden("#hunt-toggle"));
  assert.ok(await page.isHidden("nav [data-view=hunt]"));
});
