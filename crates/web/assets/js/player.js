// Stepping through a game: buttons, keys and autoplay.

import { find, make, onClick } from "./dom.js";
import { Felt } from "./felt.js";
import { Scrubber } from "./scrubber.js";
import { story } from "./story.js";
import { grouped } from "./words.js";

/** @import { Replay } from "./replay.js" */

/** Milliseconds for a card to move when there is no hurry. */
const EASY_PACE = 220;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Player {
  #root = find("#player", HTMLElement);
  #story = find("#story", HTMLElement);
  #autoplay = find("#autoplay", HTMLButtonElement);
  #speed = find("#speed", HTMLInputElement);
  #faceDown = find("#face-down", HTMLInputElement);
  #felt = new Felt();
  #scrubber = new Scrubber((step) => this.#goTo(() => step));
  /** @type {Replay | undefined} */
  #replay;
  #step = 0;
  /** The pending animation frame, while autoplay is on. */
  #frame = 0;
  #onStep;

  /** @type {Record<string, (replay: Replay, step: number) => number>} */
  #moves = {
    "to-start": () => 0,
    "trick-back": (replay, step) => replay.trickBefore(step),
    "card-back": (_, step) => step - 1,
    "card-on": (_, step) => step + 1,
    "trick-on": (replay, step) => replay.trickAfter(replay.stepFor(step + 1) - 1),
    "to-end": (replay) => replay.last,
  };

  /** @param {(step: number) => void} onStep */
  constructor(onStep) {
    this.#onStep = onStep;
    for (const [id, move] of Object.entries(this.#moves)) onClick(`#${id}`, () => this.#goTo(move));
    onClick("#autoplay", () => this.#toggleAutoplay());
    this.#faceDown.addEventListener("change", () => this.#draw(0));
    this.#speed.addEventListener("input", () => this.#showSpeed());
    this.#showSpeed();
    document.addEventListener("keydown", (event) => this.#onKey(event));
    addEventListener("resize", () => this.#refit());
  }

  /**
   * The player must be visible, as it measures itself.
   * @param {Replay} replay
   * @param {number} step
   */
  load(replay, step) {
    this.pause();
    this.#replay = replay;
    this.#step = replay.stepFor(Number.isSafeInteger(step) ? step : 0);
    this.#scrubber.load(replay);
    this.#refit();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#autoplay.ariaPressed = "false";
    this.#story.ariaLive = "polite";
  }

  get #visible() {
    return this.#root.offsetParent !== null;
  }

  get #cardsASecond() {
    return Number((10 ** this.#speed.valueAsNumber).toPrecision(2));
  }

  #showSpeed() {
    const text = `${grouped(this.#cardsASecond)} card${this.#cardsASecond === 1 ? "" : "s"}/s`;
    find("#speed-text", HTMLElement).textContent = this.#speed.ariaValueText = text;
  }

  #refit() {
    if (!this.#replay || !this.#visible) return;
    this.#felt.fit(this.#replay.data.faces.length);
    this.#draw(0);
  }

  /** @param {(replay: Replay, step: number) => number} move */
  #goTo(move) {
    this.pause();
    if (this.#replay) this.#advance(this.#replay, move(this.#replay, this.#step), EASY_PACE);
  }

  /**
   * @param {Replay} replay
   * @param {number} cards
   * @param {number} pace
   */
  #advance(replay, cards, pace) {
    const before = this.#step;
    this.#step = replay.stepFor(cards);
    if (this.#step === before) return;
    this.#draw(Math.abs(this.#step - before) === 1 && !reducedMotion.matches ? pace : 0);
    this.#onStep(this.#step);
  }

  #toggleAutoplay() {
    const replay = this.#replay;
    if (this.#frame || !replay) return this.pause();
    const atEnd = () => this.#step === replay.last && replay.loopStart === undefined;
    if (atEnd()) this.#goTo(() => 0);
    this.#autoplay.ariaPressed = "true";
    // A screen reader could not keep up.
    this.#story.ariaLive = "off";
    let [due, then] = [1, performance.now()];
    const tick = () => {
      const now = performance.now();
      // A tab that was hidden carries on from where it was.
      due += (Math.min(now - then, 250) / 1000) * this.#cardsASecond;
      then = now;
      this.#advance(
        replay,
        this.#step + Math.floor(due),
        Math.min(EASY_PACE, 450 / this.#cardsASecond),
      );
      due %= 1;
      if (atEnd()) this.pause();
      else this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { target, key, shiftKey } = event;
    if (
      !(target instanceof Element) ||
      !this.#visible ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey
    )
      return;
    if (target.closest("form, [type=range], [type=radio]")) return;
    if (key === " " && target.closest("button, input")) return;
    /** @type {Record<string, string>} */
    const controls = {
      ArrowLeft: shiftKey ? "trick-back" : "card-back",
      ArrowRight: shiftKey ? "trick-on" : "card-on",
      Home: "to-start",
      End: "to-end",
      " ": "autoplay",
      h: "face-down",
      H: "face-down",
    };
    if (!controls[key]) return;
    event.preventDefault();
    find(`#${controls[key]}`, HTMLElement).click();
  }

  /** @param {number} pace */
  #draw(pace) {
    const [replay, step] = [this.#replay, this.#step];
    if (!replay) return;
    const moment = replay.at(step);
    this.#felt.draw(moment, this.#faceDown.checked, pace);
    this.#story.textContent = story(replay, step, moment);
    const counter = find("#counter", HTMLElement);
    counter.replaceChildren(
      make("b", {}, `Trick ${grouped(moment.trickNumber)}`),
      ` of ${grouped(replay.data.tricks)} · `,
      make("b", {}, `card ${grouped(step)}`),
      ` of ${grouped(replay.data.cards)}`,
    );
    this.#scrubber.draw(step, counter.textContent);
    // Not `disabled`, which would drop the keyboard's focus.
    for (const [id, move] of Object.entries(this.#moves)) {
      find(`#${id}`, HTMLElement).ariaDisabled = String(
        replay.stepFor(move(replay, step)) === step,
      );
    }
  }
}
