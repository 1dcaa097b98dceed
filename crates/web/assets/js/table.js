// A sortable table of deals, a page at a time.

import { make } from "./dom.js";
import { href } from "./route.js";
import { dealText, grouped } from "./words.js";

const PAGE = 25;

/**
 * @template Row
 * @typedef {{ name: string, value: (row: Row) => number | string }} Column
 */

/**
 * The first column is the deal, which links to its game. The rows start sorted by the next one.
 * @template {{ deal: string }} Row
 * @param {string} label
 * @param {Row[]} rows
 * @param {Column<Row>[]} figures
 */
export function dealTable(label, rows, figures) {
  if (rows.length === 0) return make("p", { class: "detail" }, "There are none.");
  /** @type {Column<Row>[]} */
  const columns = [{ name: "Deal", value: (row) => row.deal }, ...figures];
  const numeric = columns.map(({ value }) => typeof value(rows[0]) === "number");
  const classes = numeric.map((isNumber) => ({ class: isNumber ? "number" : "" }));
  const sorted = [...rows];
  let first = 0;

  const body = make("tbody");
  const range = make("span", { class: "detail", role: "status" });
  const [previous, next] = [-PAGE, PAGE].map((by) => {
    const button = make("button", {}, by < 0 ? "Previous" : "Next");
    button.addEventListener("click", () => button.ariaDisabled === "true" || turnTo(first + by));
    return button;
  });
  const heads = columns.map(({ name }, column) => {
    const button = make("button", {}, name);
    button.addEventListener("click", () => sortBy(column));
    return make("th", { scope: "col", ...classes[column] }, button);
  });

  /** @type {(row: Row, column: number) => Node | string} */
  function cell(row, column) {
    if (column === 0)
      return make("a", { href: href({ view: "play", deal: row.deal }) }, dealText(row.deal));
    const value = columns[column].value(row);
    return typeof value === "number" ? grouped(value) : value;
  }

  /** @param {number} row */
  function turnTo(row) {
    first = row;
    const page = sorted.slice(first, first + PAGE);
    body.replaceChildren(
      ...page.map((row) =>
        make(
          "tr",
          {},
          ...columns.map((_, column) => make("td", classes[column], cell(row, column))),
        ),
      ),
    );
    range.textContent = `${grouped(first + 1)} to ${grouped(first + page.length)} of ${grouped(rows.length)}`;
    previous.ariaDisabled = String(first === 0);
    next.ariaDisabled = String(first + PAGE >= rows.length);
  }

  /** @param {number} column */
  function sortBy(column) {
    const before = heads[column].ariaSort;
    const descending = before ? before === "ascending" : numeric[column];
    heads.forEach((head) => (head.ariaSort = null));
    heads[column].ariaSort = descending ? "descending" : "ascending";
    const keys = [columns[column], ...figures];
    sorted.sort((one, other) => {
      const key = keys.find(({ value }) => value(one) !== value(other));
      if (!key) return 0;
      return key.value(one) > key.value(other) === descending ? -1 : 1;
    });
    turnTo(0);
  }

  sortBy(Math.min(1, figures.length));
  const table = make(
    "table",
    { "aria-label": label },
    make("thead", {}, make("tr", {}, ...heads)),
    body,
  );
  const pager = rows.length > PAGE ? [make("div", { class: "pager" }, range, previous, next)] : [];
  return make("div", {}, make("div", { class: "table panel" }, table), ...pager);
}
