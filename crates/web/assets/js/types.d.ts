// What the server, or the engine of a static site, sends.

export interface Length {
  cards: number;
  tricks: number;
}

export interface Played extends Length {
  deal: string;
  outcome: "finished" | "endless" | "undecided";
  winner?: number;
  lead_in?: Length;
  period?: Length;
}

/** Seats count from 0 here. `card` indexes `faces`, and `next` must then pay `owed` cards. */
export type Turn = [card: number, player: number, next: number, owed: number, taken: boolean];

export interface ReplayData extends Played {
  rules: string;
  faces: string[];
  /** Every card that each player ever holds, in the order it reaches their hand. */
  streams: number[][];
  turns: Turn[];
  areas: string[];
}

export type Point = [x: number, y: number];

/** A fair deal with its whole game, or with its lead-in if the family is endless. */
export interface FairDeal extends Length {
  index: number;
  second_leads: boolean;
}

export interface FamilyData {
  endless: boolean;
  roots: number;
  start: number;
  positions: string[];
  /** Tricks from each position to a root. */
  depths: number[];
  fair: FairDeal[];
  points: Point[];
  bounds: Point[];
  branches: string;
  game: string;
}

export interface RecordData extends Played {
  kind: "longest" | "long" | "other-deck" | "endless" | "period";
  finder: string;
  year: number | null;
  note: string | null;
}

export interface RecordsData {
  records: RecordData[];
  unverified: { tricks: number; claimant: string; year: number; note: string }[];
}

export interface CatalogueEntry {
  deal: string;
  period: Length;
  balanced: number;
}

export interface Game extends Length {
  deal: string;
}

export interface NewRecord extends Game {
  passes: string;
  /** The deal as the public table writes it. */
  entry: string;
  table: string | null;
  hunters?: string[];
}

export interface PooledHunt {
  seed: string;
  games: number;
  longest: number | null;
  hunters: string[];
}

export interface PoolData {
  hunts: number;
  largest: PooledHunt[];
  /** The hunt that found each of the best games. */
  finders: PooledHunt[];
}

export interface RunData {
  command: string;
  deck: string;
  rules: string;
  /** Text, as it may be too large for a number. */
  seed: string | null;
  items: number;
  size: number | null;
  finished: boolean;
  /** Whether a process has any of its shards now. */
  running: boolean;
  seconds: number;
  kernel: string;
  threads: number;
  best: Game[];
  endless: string[];
  /** Whether a limit has cut that list short. */
  has_more_cycles: boolean;
  /** In a census or a sample, how many games never end. */
  endless_games: number | null;
  undecided_games: number;
  /** Where forks were played, how many dealt games all the games are worth. */
  worth: number | null;
  forecast: {
    expected_tricks: number;
    target_tricks: number;
    odds: number;
    record_tricks: number | null;
    record_odds: number | null;
  } | null;
  proved_longest: { tricks: number; credit: string } | null;
  mean_tricks: number | null;
  records: NewRecord[];
  hunters: string[];
  pool: PoolData | null;
  notes: string[];
  plot: string | null;
}

export interface RunsData {
  dir: string | null;
  first_hunt: string | null;
  names: string[];
  /** Each is `pool/` and a deck. */
  pools: string[];
  name: string | null;
  run: RunData | null;
  idle_seconds: number;
  error: string | null;
  /** On a site, the packs that make up the run, and what is wrong with those that cannot be read. */
  members?: string[];
  left_out?: string[];
}

/** The odds are at the hunt's rate, and missing until there is a forecast. */
export interface PublishedGame {
  deal: string;
  tricks: number;
  credit: string;
  odds_in_an_hour: number | null;
  seconds_for_even_odds: number | null;
}

export interface HuntData {
  seed: string;
  units: number;
  games: number;
  seconds: number;
  rate: number;
  best: Game[];
  endless: string[];
  records: NewRecord[];
  expected_tricks: number | null;
  /** Longest first. */
  published: PublishedGame[];
}
