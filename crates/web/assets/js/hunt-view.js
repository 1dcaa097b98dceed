// The Hunt view: the controls of the page's hunt, its finds, and its odds.

import { ask, ON_SITE, save } from "./api.js";
import { find, make, onClick, refill, tile, update } from "./dom.js";
import { Hunt } from "./hunt.js";
import { hasUnstoredGames } from "./hunt-store.js";
import { announcement } from "./pool-view.js";
import { href } from "./route.js";
import { DealTable } from "./table.js";
import { counted, grouped } from "./words.js";

/** @import { Visit } from "./main.js" */
/** @import { Game, HuntData } from "./types.d.ts" */

const cores = find("#hunt-cores", HTMLSelectElement);
const toggle = find("#hunt-toggle", HTMLButtonElement);
const tab = find("nav [data-view=hunt]", HTMLElement);
/** @type {DealTable<Game>} */
const bestTable = new DealTable(find("#hunt-games", HTMLElement), "Your best games");
const endlessTable = new DealTable(find("#hunt-endless", HTMLElement), "Your endless deals");
/** @type {Map<string, HTMLElement>} A published game keeps its row, and so its link the focus. */
const rows = new Map();

/** @type {Hunt | undefined} A tab that never shows this view does not follow the others' hunts. */
let hunt;

tab.hidden = find("#hunt-here", HTMLElement).hidden = !ON_SITE;
find("#hunt-not-here", HTMLElement).hidden = ON_SITE;

/** @param {Visit} visit */
export async function showHunt({ signal, reveal }) {
  if (ON_SITE) await (hunt ??= wire(new Hunt(draw))).load();
  signal.throwIfAborted();
  reveal();
}

/** @param {Hunt} hunt */
function wire(hunt) {
  const most = navigator.hardwareConcurrency || 1;
  for (let count = 1; count <= most; count++) {
    cores.append(new Option(counted(count, "core"), String(count)));
  }
  // Half leaves the machine fit for other work.
  cores.value = String(Math.ceil(most / 2));
  const start = () => hunt.start(Number(cores.value));
  cores.addEventListener("change", () => hunt.isRunning && start());
  onClick("#hunt-toggle", () => (hunt.isRunning ? hunt.pause() : start()));

  onSubmit("#hunt-download", async () => {
    const { pack, data } = hunt.current ?? {};
    const body = { name: find("#hunt-name", HTMLInputElement).value };
    if (pack) await save("pack", { body, packs: [pack] }, `hunt-${data?.seed}.bmn`);
  });
  onSubmit("#hunt-choose", () => hunt.turnTo(find("#hunt-seed", HTMLInputElement).value));
  find("#hunt-others", HTMLElement).addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) void hunt.turnTo(target.value);
  });
  onSubmit("#hunt-check", async () => {
    /** @type {{ kernel: string, signature: string }} */
    const { kernel, signature } = await ask("signature");
    update("#hunt-signature", `The ${kernel} kernel gives ${signature}.`);
  });
  addEventListener("beforeunload", (event) => {
    if (hunt.refusal && hasUnstoredGames()) event.preventDefault();
  });
  return hunt;
}

/**
 * @param {string} selector of a form, which has a place for a message
 * @param {() => Promise<void>} action
 */
function onSubmit(selector, action) {
  find(selector, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    update(`${selector} .message`);
    action().catch((error) => update(`${selector} .message`, error.message));
  });
}

function draw() {
  if (!hunt) return;
  const { isRunning, isElsewhere, fault, refusal, others } = hunt;
  const data = hunt.current?.data;
  const idle = data?.games ? "Paused" : "Not started";
  update("#hunt-state", isRunning ? "Hunting" : isElsewhere ? "Hunting in another tab" : idle);
  for (const mark of [find("#hunt-state", HTMLElement), tab]) {
    mark.classList.toggle("live", isRunning);
  }
  const begin = isElsewhere ? "Hunt here instead" : data?.games ? "Resume" : "Start";
  toggle.textContent = isRunning ? "Pause" : begin;
  update("#hunt-fault", fault);
  update(
    "#hunt-refusal",
    refusal &&
      `This browser will not store the hunt (${refusal}). Download it before you leave, or it is lost.`,
  );
  update("#hunt-about", data ? `Seed ${data.seed}` : "");
  update(
    "#hunt-others",
    ...others.map(({ seed, games }) =>
      make("button", { type: "button", value: seed }, `Seed ${seed}: ${counted(games, "game")}`),
    ),
  );
  find("#hunt-results", HTMLElement).hidden = !data?.games;
  update("#hunt-records", ...(data?.records ?? []).map((record) => announcement(record, [])));
  if (data?.games) drawResults(data);
}

/** @param {HuntData} data */
function drawResults(data) {
  const { seed, tiles, best, endless } = data;
  update("#hunt-tiles", ...tiles.map(tile));
  bestTable.show(
    best,
    [
      { name: "Tricks", value: (game) => game.tricks },
      { name: "Cards", value: (game) => game.cards },
    ],
    { subject: seed },
  );
  find("#hunt-endless", HTMLElement).hidden = endless.length === 0;
  endlessTable.show(
    endless.map((deal) => ({ deal })),
    [],
  );
  update("#hunt-ladder", ...ladder(data));
}

/**
 * The published games, longest first, with the hunt's best in its place.
 * @param {HuntData} data
 */
function ladder({ best: [own], published }) {
  /** @type {(game: { deal: string, tricks: number }, who: string, wait: string) => HTMLElement} */
  const rung = ({ deal, tricks }, who, wait) => {
    const row = rows.get(who + tricks) ?? make("tr");
    if (deal === own.deal) row.className = "own";
    else rows.set(who + tricks, row);
    const link = make("a", { href: href({ view: "play", deal }) }, who);
    refill(
      row,
      make("td", { class: "number" }, grouped(tricks)),
      make("td", {}, link),
      make("td", {}, wait),
    );
    return row;
  };
  const rungs = published.map((game) =>
    rung(game, game.credit, own.tricks > game.tricks ? "Passed" : (game.wait ?? "…")),
  );
  const ahead = published.filter((game) => game.tricks >= own.tricks).length;
  return rungs.toSpliced(ahead, 0, rung(own, "Your best", ""));
}
