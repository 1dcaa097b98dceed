// The URL's fragment, which holds the view, the deal, the ending and the step.

/** @typedef {{ view: string, deal?: string, rules?: string, step?: number, run?: string }} Route */

/** @returns {Route} */
export function currentRoute() {
  const [, view, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  const fields = new URLSearchParams(query);
  return {
    view: view || "play",
    deal: fields.get("deal") ?? undefined,
    rules: fields.get("rules") ?? undefined,
    run: fields.get("run") ?? undefined,
    step: Number(fields.get("step")),
  };
}

/** @param {Route} route */
export function href({ view, deal, rules, step, run }) {
  const fields = new URLSearchParams();
  if (deal) fields.set("deal", deal);
  if (rules && rules !== "standard") fields.set("rules", rules);
  if (run) fields.set("run", run);
  if (step) fields.set("step", String(step));
  // A slash is allowed in a fragment, and keeps the deal readable.
  return `#/${view}${fields.size ? "?" : ""}${fields.toString().replaceAll("%2F", "/")}`;
}

/**
 * Changes the URL without showing it anew or adding to the history.
 * @param {Route} route
 */
export function amend(route) {
  history.replaceState(null, "", href(route));
}
