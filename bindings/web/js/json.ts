// The objects that the command writes. `kifu schema` describes each field.

export type Color = "B" | "W";
/** In Korschelt notation, such as `Q16`. */
export type Point = string;
export type Severity = "note" | "warning" | "error";

export interface Diagnostic {
  /** Such as `ko`. `kifu explain` lists the codes. */
  code: string;
  severity: Severity;
  message: string;
  line: number | null;
  column: number | null;
  /** An index into the `nodes` of `convert`. */
  node: number | null;
  move: number | null;
  point: Point | null;
  main_line: boolean | null;
}

interface Heading {
  format_version: number;
  source: string;
  /** The game's place in its file, from 1; null where the file held no game. */
  game: number | null;
  diagnostics: Diagnostic[];
  /** The same for the same line of play, however the board is turned. */
  fingerprint: string | null;
}

export interface Unreadable extends Heading {
  status: "unreadable";
}

export interface Checked extends Heading {
  status: "ok" | "warning" | "error";
}

export interface Result {
  winner: Color | null;
  margin: number | null;
  reason: "points" | "resignation" | "time" | "forfeit" | "draw" | "void" | "unknown";
  text: string;
}

export interface Player {
  name: string | null;
  rank: string | null;
}

/** What the record does not say is null. */
export interface Info {
  width: number;
  height: number;
  rules: string | null;
  /** Where `rules` is `custom`, its axes as KataGo spells them. */
  axes?: string;
  komi: number | null;
  handicap: number | null;
  date: string | null;
  event: string | null;
  /** Each player's main time, in seconds. */
  time_limit: number | null;
  server: string | null;
  black: Player;
  white: Player;
  result: Result | null;
}

export interface Move {
  number: number;
  color: Color;
  /** A point or `pass`; null off the board. */
  point: Point | null;
  captures: Point[];
  /** After a suicide, the player's own stones that left the board. */
  suicide?: Point[];
  legal: boolean;
  node: number;
}

interface Line extends Checked {
  moves: Move[];
  /** The stones that each player took. */
  captures: { black: number; white: number };
}

export interface Replayed extends Line {
  to_play: Color;
  /** One string a row from the top, in `X` (Black), `O` and `.`. */
  board: string[];
}

export interface Converted extends Line {
  info: Info;
  setup: { black: Point[]; white: Point[]; to_play: Color };
  edits: { after_move: number; black: Point[]; white: Point[]; empty: Point[] }[];
  /** The whole tree, parents first. `mainLine` leaves it out. */
  nodes?: { parent: number | null; properties: Record<string, string[] | undefined> }[];
}

export interface Tally {
  territory: number;
  stones: number;
  prisoners: number;
  group_tax: number;
  button: boolean;
  cleanup_moves: number;
  total: number;
}

export interface Scored extends Checked {
  info: Info;
  rules: string;
  scoring: "territory" | "area";
  /** The komi that was counted, assumed or not. */
  komi: number;
  /** What White got for the handicap. */
  /** Whether the record gives no komi, so that `result` and `lead` rest on an assumed one. */
  komi_assumed: boolean;
  compensation: number;
  finished: boolean;
  /** The count; null unless `finished`. */
  result: Result | null;
  /** For an unfinished game, a rough lead for Black. */
  estimate: number | null;
  /** Black's lead with komi, and its range. */
  lead: { points: number; low: number; high: number } | null;
  recorded: Result | null;
  /** Null unless both results are counts and the line has no error. */
  agrees: boolean | null;
  /** Whether the recorded result cannot be squared with `lead`. */
  contradicts: boolean | null;
  likely_cause: { kind: string; message: string } | null;
  dead: Point[];
  dead_from: "marks" | "estimate" | "engine" | "given";
  /** The chance that `dead` is exactly right. */
  confidence: number | null;
  unsettled: { color: Color; stones: Point[]; dead: boolean }[];
  seki: Point[];
  assumed_moves: { color: Color; point: Point }[];
  territories: { owner: Color; value: number; points: Point[] }[];
  black: Tally | null;
  white: Tally | null;
  /** By row, from -1 for White to 1 for Black. Only with the option `ownership`. */
  ownership?: number[][];
  /** The counted position: assumed moves played, dead stones still on it. */
  board: string[];
}

export interface Reviewed extends Checked {
  info: Info;
  judge: "built-in" | "katago";
  komi_assumed: boolean;
  /** The start and every move. `lead` is Black's, `best` the next move, and `loss` what the last one cost. */
  positions: { move: number; lead: number | null; low: number | null; high: number | null; best: Point | null; loss: number | null }[];
  mistakes: { move: number; color: Color; point: Point | null; loss: number; best: Point | null }[];
  /** Each player's mean loss a move, in points. */
  mean_loss: { black: number | null; white: number | null };
}
