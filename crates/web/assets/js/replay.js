// An index into a game that the engine has played. It knows no rules: a hand at any step is a
// window on the cards that its player ever holds.

/** @import { ReplayData } from "./types.d.ts" */

/**
 * A card on the table. Its key changes only when it joins a hand.
 * @typedef {{ key: string, face: string }} Held
 */

export class Replay {
  /** @param {ReplayData} data */
  constructor(data) {
    this.data = data;
    /** The last step. Step n is the table after n cards. */
    this.last = data.turns.length;
    /** Whether the replay stops short of the game's end or repeat. */
    this.cutShort = this.last < data.cards || data.outcome === "undecided";
    /** The step that the last one repeats, if it does. */
    this.loopStart = this.cutShort ? undefined : data.lead_in?.cards;
    /** The step at which each trick starts. */
    this.trickStarts = [0];

    const dealt = data.deal.split("/").map((hand) => hand.length);
    let mark = { trick: 0, played: [0, 0], received: dealt };
    this.marks = [mark];
    data.turns.forEach(([, player, next, , taken], before) => {
      mark = {
        trick: this.trickStarts.length,
        played: [...mark.played],
        received: [...mark.received],
      };
      mark.played[player] += 1;
      if (taken) {
        mark.received[next] += before + 1 - this.trickStarts[mark.trick - 1];
        this.trickStarts.push(before + 1);
      }
      this.marks.push(mark);
    });
  }

  /**
   * The table after `step` cards. `trick` holds the cards of the latest trick, even once taken.
   * @param {number} step
   */
  at(step) {
    const { turns, streams, faces, winner } = this.data;
    const { trick: trickNumber, played, received } = this.marks[step];
    /** @type {(seat: number, place: number) => Held} */
    const held = (seat, place) => ({ key: `${seat} ${place}`, face: faces[streams[seat][place]] });
    const start = this.trickStarts[trickNumber - 1] ?? 0;
    const [, player, next, owed, taken] = turns[step - 1] ?? [0, 0, 0, 0, false];
    return {
      hands: [0, 1].map((seat) =>
        Array.from({ length: received[seat] - played[seat] }, (_, at) =>
          held(seat, played[seat] + at),
        ),
      ),
      trick: turns
        .slice(start, step)
        .map(([, seat], at) => held(seat, this.marks[start + at].played[seat])),
      trickNumber,
      player,
      next,
      owed,
      taken,
      /** The winner's seat, once the game is over. */
      winner: winner && step === this.data.cards ? winner - 1 : undefined,
    };
  }

  /** @param {number} step */
  trickAfter(step) {
    return this.trickStarts.find((start) => start > step) ?? this.last;
  }

  /** @param {number} step */
  trickBefore(step) {
    return this.trickStarts.findLast((start) => start < step) ?? 0;
  }

  /**
   * The step that shows the table after any number of cards, going round the cycle if there is one.
   * @param {number} cards
   */
  stepFor(cards) {
    if (cards <= this.last || this.loopStart === undefined)
      return Math.max(0, Math.min(cards, this.last));
    return this.loopStart + 1 + ((cards - this.last - 1) % (this.last - this.loopStart));
  }
}

/** @typedef {ReturnType<Replay["at"]>} Moment */
