import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  CASELLA,
  PHONE,
  RECORD,
  bmn,
  cardsOnTable,
  dir,
  pageTest,
  settled,
  shows,
} from "./harness.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function type(page, text) {
  await page.fill("#deal", text);
  await page.press("#deal", "Enter");
}

pageTest(
  "steps by card and by trick, forwards and back",
  { route: "play?deal=-Q-/-J---" },
  async (page) => {
    assert.deepEqual(await cardsOnTable(page), { first: "-Q-", pile: "", second: "-J---" });
    for (let card = 0; card < 3; card++) await press(page, "Forward a card");
    assert.deepEqual(await cardsOnTable(page), { first: "-", pile: "--Q", second: "J---" });
    await shows(page, "#story", "Player 1 turns a queen, so Player 2 owes 2 cards.");
    await shows(page, ".seat-2", "owes 2");
    await page.keyboard.press("ArrowRight");
    await shows(page, "#story", "Player 2 turns a jack and is let off, so Player 1 owes 1 card.");
    await press(page, "Forward a trick");
    await shows(
      page,
      "#story",
      "Player 2 takes the pile of 5. Player 1 is out of cards: Player 2 wins.",
    );
    assert.equal((await cardsOnTable(page)).second, "-----QJ-");
    await press(page, "Back a card");
    await shows(page, "#counter", "card 4 of 5");
    await page.keyboard.press("Shift+ArrowLeft");
    await shows(page, "#counter", "card 0 of 5");
    await page.keyboard.press("h");
    assert.equal((await cardsOnTable(page)).first, "back".repeat(3));
  },
);

for (const [name, device] of Object.entries({ desktop: {}, phone: PHONE })) {
  pageTest(
    `the hands drawn on a ${name} play out as the record does`,
    { route: `play?deal=${RECORD}`, ...device },
    async (page) => {
      await page.locator("#scrubber").scrollIntoViewIfNeeded();
      const { width } = await page.locator("#scrubber").boundingBox();
      for (const share of [0.1, 0.9, 0.45]) {
        await page.click("#scrubber", { position: { x: width * share, y: 10 } });
        await press(page, "Forward a trick");
        const step = Number(await page.getAttribute("#scrubber", "aria-valuenow"));
        assert.ok(Math.abs(step - share * 8344) < 80);
        const { first, second } = await cardsOnTable(page);
        const firstLeads = (await page.textContent(".seat-1")).includes("to lead");
        assert.equal(
          bmn("play", firstLeads ? `${first}/${second}` : `${second}/${first}`).cards,
          8344 - step,
        );
      }
    },
  );
}

pageTest(
  "the URL holds the deal, the ending and the step",
  { route: `play?deal=${RECORD}` },
  async (page) => {
    await page.getByRole("radio", { name: "Contest" }).check();
    await shows(page, "#verdict", "1,165 tricks and 8,345 cards");
    const { x, y, width } = await page.locator("#scrubber").boundingBox();
    await page.mouse.move(x + 5, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + width + 20, y + 20, { steps: 20 });
    await page.mouse.up();
    await page.waitForURL((url) => url.hash === `#/play?deal=${RECORD}&rules=contest&step=8345`);
    await page.reload();
    await shows(page, "#counter", "card 8,345 of 8,345");
    await page.getByRole("radio", { name: "Last card" }).check();
    await shows(page, "#counter", "card 8,344 of 8,344");
  },
);

pageTest(
  "an endless game closes, and goes round",
  { route: `play?deal=${CASELLA}&step=34` },
  async (page) => {
    await shows(page, "#story", "The loop starts here.");
    await shows(page, "#scrubber", "Lead-in: 4 tricks");
    const { first, second } = await cardsOnTable(page);
    await page.keyboard.press("End");
    await shows(page, "#story", "The loop closes");
    const end = await cardsOnTable(page);
    assert.deepEqual([end.first, end.second], [first, second]);
    await page.keyboard.press("ArrowRight");
    await shows(page, "#counter", "card 35 of 474");
  },
);

pageTest(
  "autoplay runs to the end, and stops",
  { route: `play?deal=${RECORD}&step=8000` },
  async (page) => {
    await page.fill("#speed", "3");
    await shows(page, "#speed-text", "1,000 cards/s");
    await press(page, "Autoplay");
    await shows(page, "#story", "Player 2 wins.");
    assert.equal(await page.getAttribute("#autoplay", "aria-pressed"), "false");
  },
);

for (const reducedMotion of ["reduce", "no-preference"]) {
  pageTest(
    `cards slide unless motion is reduced: ${reducedMotion}`,
    { route: "play?deal=J--/-J-&step=1", reducedMotion },
    async (page) => {
      const moving = await page.evaluate(() => {
        document.querySelector("#card-on").click();
        return document.getAnimations().length > 0;
      });
      assert.equal(moving, reducedMotion !== "reduce");
    },
  );
}

pageTest("a deal can be pasted, picked, shuffled and edited", { route: "play" }, async (page) => {
  await type(page, "1: J 5 6\n2: 7 J 8");
  await shows(page, "#verdict", "every 2 tricks and 6 cards");
  await press(page, "Edit cards");
  for (const key of ["q", "a", "Delete"]) await page.keyboard.press(key);
  await press(page, "Insert");
  await press(page, "King");
  await press(page, "Move towards the bottom");
  await page.waitForURL((url) => url.hash === "#/play?deal=QA/KJ--");
  await settled(page);
  assert.deepEqual(await cardsOnTable(page), { first: "QA", pile: "", second: "KJ--" });

  await page.selectOption("#pick", RECORD);
  await shows(page, "#detail", "Reed Nessler, 2022");
  await press(page, "Shuffle");
  await shows(page, "#detail", "A fair deal, with 26 cards each.");
  assert.deepEqual([...(await page.inputValue("#deal"))].sort(), [...RECORD].sort());
  await page.goBack();
  await shows(page, "#verdict", "1,164 tricks");
});

pageTest(
  "bad input is explained beside the field, as text",
  { route: "play?deal=J--/-J-&rules=<b>x</b>", refusals: true },
  async (page) => {
    await shows(page, "#deal-message", 'unknown rules "<b>x</b>"');
    await type(page, "J--/-?-");
    await shows(page, "#deal-message", "'?' at character 6");
    assert.equal(await page.getAttribute("#deal", "aria-invalid"), "true");
    await type(page, "2/3");
    await page.selectOption("#notation", "digits");
    await shows(page, "#verdict", "wins");
    assert.equal(await page.inputValue("#deal"), "Q/K");
    await type(page, RECORD.replace("-", "Q"));
    await shows(page, "#deal-message", "queens");
    assert.equal(await page.getAttribute("#deal", "aria-invalid"), "false");
  },
);

pageTest("a game too long to hold says where its replay stops", { route: "play" }, async (page) => {
  const cards = Array.from(
    { length: 4000 },
    (_, at) => "-JQKA--------"[((at * at * 31) % 10007) % 13],
  );
  await type(page, cards.toSpliced(2000, 0, "/").join(""));
  await shows(page, "#verdict", "Undecided after 12,500 tricks");
  await page.keyboard.press("End");
  await shows(page, "#story", "The replay stops here.");
});

pageTest("a saved replay plays offline", { route: `play?deal=${CASELLA}` }, async (page) => {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Save offline replay"),
  ]);
  const file = join(dir, "game.html");
  await download.saveAs(file);
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(file).href);
  await shows(page, "#verdict", "every 62 tricks and 440 cards");
  const { first, second } = await cardsOnTable(page);
  assert.equal(`${first}/${second}`, CASELLA);
  await press(page, "Go to the end");
  await shows(page, "#story", "The loop closes");
});
