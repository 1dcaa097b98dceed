// The chart of hand sizes, which is also the game's slider.

import { clamp, find } from "./dom.js";
import { counted } from "./words.js";

/** @import { Replay } from "./replay.js" */

export class Scrubber {
  #root = find("#scrubber", HTMLElement);
  #last = 1;

  /** @param {(step: number) => void} seek */
  constructor(seek) {
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (!this.#root.hasPointerCapture(event.pointerId)) return;
      const { left, width } = this.#root.getBoundingClientRect();
      seek(Math.round(clamp((event.clientX - left) / width, 0, 1) * this.#last));
    };
    this.#root.addEventListener("pointerdown", (event) => {
      this.#root.setPointerCapture(event.pointerId);
      follow(event);
    });
    this.#root.addEventListener("pointermove", follow);
  }

  /** @param {Replay} replay */
  load({ data, last, loopStart }) {
    this.#last = last;
    this.#root.ariaValueMax = String(last);
    this.#root
      .querySelectorAll("path")
      .forEach((path, seat) => path.setAttribute("d", data.areas[seat]));
    this.#root.classList.toggle("endless", loopStart !== undefined);
    this.#root.style.setProperty("--loop", `${(100 * (loopStart ?? 0)) / last}%`);
    const [leadIn, loop] = [".lead-in", ".loop"].map((part) => find(part, HTMLElement, this.#root));
    leadIn.hidden = !loopStart;
    loop.hidden = loopStart === undefined;
    leadIn.children[0].textContent = `Lead-in: ${counted(data.lead_in?.tricks ?? 0, "trick")}`;
    loop.children[0].textContent = `Loop: ${counted(data.period?.tricks ?? 0, "trick")} ↺`;
  }

  /**
   * @param {number} step
   * @param {string} spoken
   */
  draw(step, spoken) {
    this.#root.style.setProperty("--at", `${(100 * step) / this.#last}%`);
    this.#root.ariaValueNow = String(step);
    this.#root.ariaValueText = spoken;
  }
}
