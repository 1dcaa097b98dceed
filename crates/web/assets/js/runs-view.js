// The Runs view: one run under --dir, kept up to date.

import { ask } from "./api.js";
import { find, make } from "./dom.js";
import { href } from "./route.js";
import { dealTable } from "./table.js";
import { counted, grouped } from "./words.js";

/** @import { Visit } from "./main.js" */
/** @import { RunData, RunsData } from "./types.d.ts" */

const POLL_MS = 2000;
/** A run that is slow to read is read less often, so that watching takes little of its machine. */
const REST_PER_READ = 9;
/** A run saves every second or so. One that has been silent this long has stopped. */
const SILENT_SECONDS = 15;
const MOST_NOTES = 10;
const ROUGH = new Intl.NumberFormat("en", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 3,
});
/** @type {Record<string, string>} */
const DECKS = { "36,4,4,4,4": "standard deck", "28,4,4,4,0": "40-card deck" };

/** @type {Map<string, string>} */
const shown = new Map();

/** @param {Visit} visit */
export async function showRuns({ route: { run }, signal, reveal }) {
  const refresh = async () => {
    const main = find("#main", HTMLElement);
    const width = Math.round(main.clientWidth - 2 * parseFloat(getComputedStyle(main).paddingLeft));
    draw(await ask("runs", { body: { run, width }, signal }));
  };
  const poll = async () => {
    if (signal.aborted) return;
    const start = performance.now();
    if (!document.hidden) await refresh().catch((error) => signal.aborted || lose(error));
    setTimeout(poll, Math.max(POLL_MS, REST_PER_READ * (performance.now() - start)));
  };
  await refresh();
  reveal();
  setTimeout(poll, POLL_MS);
}

/** @param {Error} error */
function lose(error) {
  update("#run-error", error.message, () => [error.message]);
  showState("Out of reach");
}

/**
 * Refills an element only if its data changed, which keeps focus, selection and sorting.
 * @param {string} selector
 * @param {unknown} data
 * @param {() => (Node | string)[]} build
 */
function update(selector, data, build) {
  const key = JSON.stringify(data);
  if (shown.get(selector) !== key) find(selector, HTMLElement).replaceChildren(...build());
  shown.set(selector, key);
}

/** @param {string} text */
function showState(text) {
  const state = find("#run-state", HTMLElement);
  state.textContent = text;
  state.classList.toggle("live", text === "Running");
}

/** @param {RunsData} listing */
function draw({ dir, names, name, run, idle_seconds: idle, error }) {
  find("#no-runs", HTMLElement).hidden = names.length > 0;
  find("#no-runs-reason", HTMLElement).textContent = dir
    ? `There is no run in ${dir} yet. One will appear here as soon as it starts.`
    : "Start the explorer with --dir to watch a hunt or a census here while it runs.";
  update("#run-error", error, () => [error ?? ""]);
  update("#run-names", [names, name], () =>
    names.map((listed) => {
      const link = {
        href: href({ view: "runs", run: listed }),
        "aria-current": String(listed === name),
      };
      return make("li", {}, make("a", link, listed === "." ? (dir ?? "") : listed));
    }),
  );
  find("#run", HTMLElement).hidden = !run;
  if (!run) return;

  const live = !run.finished && idle < SILENT_SECONDS;
  showState(run.finished ? "Finished" : live ? "Running" : `Last saved ${duration(idle)} ago`);
  const title = `${run.command === "stats" ? "sample" : run.command} of the ${DECKS[run.deck] ?? `deck ${run.deck}`}`;
  update("#run-title", title, () => [title]);
  drawProgress(run, live);
  update("#run-notes", run.notes, () =>
    run.notes.slice(0, MOST_NOTES).map((note) => make("p", { class: "message" }, note)),
  );
  const figures = tiles(run);
  update("#run-tiles", figures, () =>
    figures.map(([term, figure, detail]) =>
      make(
        "div",
        { class: "panel" },
        make("dt", {}, term),
        make("dd", {}, make("strong", {}, figure), detail),
      ),
    ),
  );
  const plot = find("#run-plot", HTMLImageElement);
  plot.hidden = !run.plot;
  if (run.plot) plot.src = `data:image/svg+xml,${encodeURIComponent(run.plot)}`;
  update("#run-games", [run.best, run.endless], () => games(run));
}

/**
 * @param {RunData} run
 * @param {boolean} live
 */
function drawProgress({ items, size, seconds, seed }, live) {
  const bar = find("#run-progress", HTMLProgressElement);
  bar.hidden = !size;
  const parts = [`${grouped(items)} so far, with no set total`];
  if (size) {
    bar.value = items / size;
    parts[0] = `${Math.floor((1000 * items) / size) / 10}% done: ${grouped(items)} of ${size < 1e15 ? grouped(size) : rough(size)}`;
    if (live && items) parts.push(`about ${duration(((size - items) * seconds) / items)} left`);
  }
  if (seed) parts.push(`seed ${seed}`);
  find("#run-progress-text", HTMLElement).textContent = parts.join(" · ");
}

/** @param {RunData} run */
function tiles(run) {
  const { items, seconds, kernel, threads, best, endless, forecast, mean_tricks: mean } = run;
  const cycles = ["Cycles", grouped(endless.length), "that fair deals reach"];
  if (run.command === "loops")
    return [["Units of work", rough(items), `in ${duration(seconds)}`], cycles];
  const figures = [["Games", rough(items), `in ${duration(seconds)}`]];
  if (seconds)
    figures.push([
      "Games a second",
      rough(items / seconds),
      `${kernel}, ${counted(threads, "thread")}`,
    ]);
  if (best.length) {
    const tricks = Math.max(...best.map((game) => game.tricks));
    const expected = forecast ? `forecast: ${grouped(forecast.expected_tricks)}` : "";
    figures.push([
      "Longest",
      counted(tricks, "trick"),
      mean ? `mean: ${mean.toFixed(2)}` : expected,
    ]);
  }
  if (forecast) {
    figures.push([
      `Odds of ${counted(forecast.target_tricks, "trick")}`,
      odds(forecast.odds),
      "in as many games again",
    ]);
  } else {
    figures.push(cycles);
  }
  return figures;
}

/** @param {RunData} run */
function games({ best, endless }) {
  const longest = dealTable("Best games", best, [
    { name: "Tricks", value: (game) => game.tricks },
    { name: "Cards", value: (game) => game.cards },
  ]);
  const loops = dealTable(
    "Endless deals",
    endless.map((deal) => ({ deal })),
    [],
  );
  return [
    ...(best.length ? [make("h2", {}, "Best games"), longest] : []),
    ...(endless.length ? [make("h2", {}, "Endless deals, one for each cycle"), loops] : []),
  ];
}

/** @param {number} count */
function rough(count) {
  if (count < 1e6) return grouped(Math.round(count));
  return count < 1e15 ? ROUGH.format(count) : count.toExponential(1).replace("+", "");
}

/** @param {number} chance */
function odds(chance) {
  if (chance >= 0.995) return "over 99%";
  if (chance >= 0.01) return `${Math.round(100 * chance)}%`;
  return chance >= 1e-30 ? `1 in ${rough(1 / chance)}` : "next to none";
}

/** @param {number} seconds */
function duration(seconds) {
  /** @type {[number, string][]} */
  const units = [
    [31_557_600, "year"],
    [86_400, "day"],
    [3600, "hour"],
    [60, "minute"],
  ];
  const [length, unit] = units.find(([length]) => seconds >= 2 * length) ?? [1, "second"];
  return seconds < 1 ? "under a second" : counted(Math.round(seconds / length), unit);
}
