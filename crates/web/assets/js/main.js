// Shows the view that the URL names.

import { publishedRecords, save } from "./api.js";
import { DealForm } from "./deal-form.js";
import { find } from "./dom.js";
import { showFamily } from "./family-view.js";
import { showPlay } from "./play-view.js";
import { showRecords } from "./records-view.js";
import { amend, currentRoute, href } from "./route.js";
import { showRules } from "./rules-view.js";
import { showRuns } from "./runs-view.js";

/** @import { Route } from "./route.js" */

/**
 * What a view is given. It calls `reveal` once it has its data, and stops its work on `signal`.
 * @typedef {{ route: Route, signal: AbortSignal, reveal: () => void }} Visit
 */

/** @type {Map<string, (visit: Visit) => Promise<void>>} */
const views = new Map([
  ["play", showPlay],
  ["family", showFamily],
  ["records", showRecords],
  ["rules", showRules],
  ["runs", showRuns],
]);
const main = find("#main", HTMLElement);
const failure = find("#failure", HTMLElement);
const tabs = [...find("nav", HTMLElement).querySelectorAll("a")];
const form = new DealForm((deal, inPlace) => {
  const route = { ...currentRoute(), deal, step: 0 };
  history[inPlace ? "replaceState" : "pushState"](null, "", href(route));
  void show();
});
let visit = new AbortController();
let shownView = "";

/** @param {string} view */
function reveal(view) {
  for (const name of views.keys()) find(`#${name}`, HTMLElement).hidden = name !== view;
  if (shownView && view && view !== shownView) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
  shownView = view || shownView;
}

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const route = currentRoute();
  if (!views.has(route.view)) route.view = "play";
  const hasDeal = route.view === "play" || route.view === "family";
  for (const tab of tabs) {
    tab.ariaCurrent = tab.dataset.view === route.view ? "page" : null;
    if (tab.ariaCurrent) document.title = `${tab.text} · Beggar-my-neighbour`;
  }
  failure.textContent = "";
  main.ariaBusy = "true";
  form.visible = hasDeal;
  try {
    if (hasDeal) await settleDeal(route, signal);
    await views.get(route.view)?.({ route, signal, reveal: () => reveal(route.view) });
  } catch (error) {
    if (signal.aborted) return;
    // The ending may be what is wrong, and the next deal must not inherit it.
    if (hasDeal) amend({ ...route, rules: undefined });
    reveal("");
    if (hasDeal) form.refuse(error);
    else report(error);
  }
  if (!signal.aborted) main.ariaBusy = "false";
}

/**
 * Puts the deal in its usual form, and carries it between the views that have one.
 * @param {Route} route
 * @param {AbortSignal} signal
 */
async function settleDeal(route, signal) {
  const { records } = await publishedRecords();
  signal.throwIfAborted();
  form.offer(records);
  const opening = records.find((record) => record.kind === "endless");
  route.deal = await form.show(route.deal ?? form.deal ?? opening?.deal ?? "", signal);
  amend(route);
  for (const tab of tabs.slice(0, 2))
    tab.href = href({ ...route, view: tab.dataset.view ?? "", step: 0 });
}

/** @param {unknown} error */
function report(error) {
  failure.textContent = error instanceof Error ? error.message : String(error);
}

for (const button of document.querySelectorAll("button")) {
  const route = button.dataset.save;
  if (!route) continue;
  button.addEventListener("click", () => {
    const { deal, rules } = currentRoute();
    save(route, { deal, rules }).catch(report);
  });
}
addEventListener("hashchange", show);
await show();
