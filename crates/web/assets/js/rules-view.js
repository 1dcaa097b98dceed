// The Rules view. Its text is in the page; the engine plays the deal in each figure.

import { ask } from "./api.js";
import { find, make } from "./dom.js";
import { Replay } from "./replay.js";
import { href } from "./route.js";
import { rankName } from "./story.js";
import { verdict } from "./words.js";

/** @import { Visit } from "./main.js" */
/** @import { Held } from "./replay.js" */

/** @param {Visit} visit */
export async function showRules({ signal, reveal }) {
  const figures = [...find("#rules", HTMLElement).querySelectorAll("figure")];
  const empty = figures.filter((figure) => figure.childElementCount === 0);
  await Promise.all(empty.map((figure) => illustrate(figure, signal)));
  reveal();
}

/**
 * Shows the hands as dealt, and after each of the first `data-tricks` tricks.
 * @param {HTMLElement} figure
 * @param {AbortSignal} signal
 */
async function illustrate(figure, signal) {
  const { deal, tricks = 0 } = figure.dataset;
  const replay = new Replay(await ask("play", { body: { deal }, signal }));
  const moments = replay.trickStarts.slice(0, Number(tricks) + 1).map((step, trick) => {
    const { hands, next } = replay.at(step);
    const when = make(
      "span",
      {},
      trick ? `After trick ${trick}` : "As dealt",
      make("br"),
      `Player ${next + 1} leads`,
    );
    return make("div", { class: "moment" }, ...(tricks ? [when] : []), ...hands.map(fan));
  });
  const seats = make(
    "div",
    { class: "seats" },
    make("span", {}, "Player 1"),
    make("span", {}, "Player 2"),
  );
  const link = make("a", { href: href({ view: "play", deal }) }, "Play it →");
  figure.replaceChildren(
    make("div", { class: "baize" }, seats, ...moments),
    make("figcaption", {}, make("span", {}, verdict(replay.data)), link),
  );
}

/**
 * @param {Held[]} hand
 * @param {number} seat
 */
function fan(hand, seat) {
  const cards = hand.map(({ face }, place) => {
    const card = make("div", { class: `card card-${face}` });
    card.style.zIndex = String(hand.length - place);
    return card;
  });
  const label = `Player ${seat + 1}: ${hand.map(({ face }) => rankName(face)).join(", ")}`;
  return make(
    "div",
    { class: hand.length > 12 ? "fan long" : "fan", role: "img", "aria-label": label },
    ...cards,
  );
}
