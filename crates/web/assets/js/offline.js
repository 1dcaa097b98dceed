// The script of a saved replay, which carries its game with it.

import { find } from "./dom.js";
import { Player } from "./player.js";
import { Replay } from "./replay.js";
import { footnote } from "./story.js";
import { dealText, verdict } from "./words.js";

const saved = new Replay(JSON.parse(find("#game", HTMLScriptElement).text));
find("#verdict", HTMLElement).textContent = verdict(saved.data);
find("#detail", HTMLElement).textContent = footnote(saved);
find("#source", HTMLElement).append(dealText(saved.data.deal), ` · ${saved.data.rules} ending`);
new Player(() => {}).load(saved, 0);
