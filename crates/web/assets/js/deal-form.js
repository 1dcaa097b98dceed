// Choosing a deal: typed, shuffled, edited or picked from the records.

import { ask } from "./api.js";
import { find, make, onClick } from "./dom.js";
import { Editor, shuffled } from "./editor.js";
import { briefly, counted } from "./words.js";

/** @import { RecordData } from "./types.d.ts" */
/** @typedef {{ deal: string, warning: string | null }} Reading */

const NEW_DECK = `${"-".repeat(26)}/${"-".repeat(10)}${"JQKA".repeat(4)}`;

export class DealForm {
  #form = find("#deal-form", HTMLFormElement);
  #field = find("#deal", HTMLTextAreaElement);
  #notation = find("#notation", HTMLSelectElement);
  #pick = find("#pick", HTMLSelectElement);
  #editor;
  /** @type {string | undefined} */
  deal;

  /** @param {(deal: string, inPlace?: boolean) => void} choose */
  constructor(choose) {
    this.#editor = new Editor((deal) => choose(deal, true));
    this.#editor.load(NEW_DECK);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const body = { deal: this.#field.value, notation: this.#notation.value || undefined };
      /** @type {Promise<Reading>} */ (ask("deal", { body })).then(
        ({ deal }) => {
          choose(deal);
          // The keys now belong to the game.
          find("#main", HTMLElement).focus({ preventScroll: true });
        },
        (error) => this.refuse(error),
      );
    });
    this.#field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      this.#form.requestSubmit();
    });
    this.#notation.addEventListener("change", () => this.#form.requestSubmit());
    this.#pick.addEventListener("change", () => this.#pick.value && choose(this.#pick.value));
    onClick("#shuffle", () => choose(shuffled(NEW_DECK)));
  }

  /** @param {boolean} visible */
  set visible(visible) {
    this.#form.hidden = !visible;
  }

  /** @param {RecordData[]} records */
  offer(records) {
    if (this.#pick.length > 1) return;
    for (const [label, endless] of /** @type {const} */ ([
      ["Long games", false],
      ["Endless games", true],
    ])) {
      const options = records
        .filter(({ period }) => Boolean(period) === endless)
        .map(({ deal, finder, year, period, tricks }) => {
          const length = period ? `Period ${period.tricks}` : counted(tricks, "trick");
          return new Option(`${length}: ${briefly(finder)}${year ? `, ${year}` : ""}`, deal);
        });
      this.#pick.append(make("optgroup", { label }, ...options));
    }
  }

  /**
   * Shows a deal in any notation, and gives it back as hand/hand.
   * @param {string} text
   * @param {AbortSignal} signal
   */
  async show(text, signal) {
    this.#field.value = text;
    /** @type {Reading} */
    const { deal, warning } = await ask("deal", { body: { deal: text }, signal });
    this.deal = this.#field.value = deal;
    if (this.#pick.value !== deal) this.#pick.value = "";
    this.#notation.value = "";
    this.#editor.load(deal);
    this.#say(warning ?? "", false);
    return deal;
  }

  /** @param {unknown} error */
  refuse(error) {
    this.#say(error instanceof Error ? error.message : String(error), true);
  }

  /**
   * @param {string} text
   * @param {boolean} isError
   */
  #say(text, isError) {
    const message = find("#deal-message", HTMLElement);
    message.textContent = text;
    message.classList.toggle("error", isError);
    this.#field.ariaInvalid = String(isError);
    find("#notation-choice", HTMLElement).hidden =
      !this.#notation.value && !text.includes("--notation");
  }
}
