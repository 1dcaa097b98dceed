// The Play view: a player, with its verdict and its choice of ending.

import { ask, publishedRecords } from "./api.js";
import { find } from "./dom.js";
import { Player } from "./player.js";
import { Replay } from "./replay.js";
import { amend, currentRoute, href } from "./route.js";
import { footnote } from "./story.js";
import { counted, verdict } from "./words.js";

/** @import { Visit } from "./main.js" */

/** Browsers limit how often the URL may change, so it waits for this long a rest. */
const URL_DELAY_MS = 150;

const endings = [...find("#endings", HTMLElement).querySelectorAll("input")];
let shownStep = 0;
let urlTimer = 0;

const player = new Player((step) => {
  shownStep = step;
  clearTimeout(urlTimer);
  urlTimer = setTimeout(() => amend({ ...currentRoute(), step }), URL_DELAY_MS);
});

for (const ending of endings) {
  ending.addEventListener("change", () => {
    location.replace(href({ ...currentRoute(), rules: ending.value, step: shownStep }));
  });
}

/** @param {Visit} visit */
export async function showPlay({ route: { deal, rules, step = 0 }, signal, reveal }) {
  const replay = new Replay(await ask("play", { body: { deal, rules }, signal }));
  const record = (await publishedRecords()).records.find((record) => record.deal === deal);
  const credit = record ? `${[record.finder, record.year].filter(Boolean).join(", ")}. ` : "";
  find("#verdict", HTMLElement).textContent = verdict(replay.data);
  find("#detail", HTMLElement).textContent =
    credit + footnote(replay) || deckInWords(replay.data.deal);
  for (const ending of endings) ending.checked = ending.value === replay.data.rules;
  reveal();
  shownStep = step;
  player.load(replay, step);
  signal.addEventListener("abort", () => {
    player.pause();
    clearTimeout(urlTimer);
  });
}

/** @param {string} deal */
function deckInWords(deal) {
  const [first, second] = deal.split("/").map((hand) => hand.length);
  return first === second
    ? `A fair deal, with ${counted(first, "card")} each.`
    : `An uneven deal, with ${counted(first, "card")} against ${second}.`;
}
