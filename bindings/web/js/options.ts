/** Text, or the bytes of a file of any kind, an archive too. Bytes have their character set worked out. */
export type Content = string | ArrayBuffer | ArrayBufferView;

/** The volumes of an archive are joined by their names, such as `games.7z.001`. */
export interface NamedContent {
  name: string;
  content: Content;
}

export interface ReadOptions {
  /** The `source` of content that has no name of its own; `-` unless given. */
  name?: string;
  /** Reads bytes in this character set, such as `gbk`, without a guess. */
  encoding?: string;
  /** Takes only this game of each file, from 1. */
  game?: number;
  /** Refuses a game of more bytes than this; 64 MiB unless given. */
  maxSize?: number;
  /** Reads the JSON files of an archive too. */
  includeJson?: boolean;
}

/** Each is the command's flag of the same name. */
export interface Options {
  /** In place of the record's: `japanese`, `chinese`, `aga`, `tromp-taylor` and so on. */
  rules?: string;
  scoring?: "territory" | "area";
  ko?: "simple" | "positional" | "situational";
  compensation?: "none" | "n" | "n-1";
  /** Whether suicide is legal. */
  suicide?: boolean;
  sekiTax?: boolean;
  passStones?: boolean;
  groupTax?: boolean;
  button?: boolean;
  /** Reads the record with this server's habits, such as `fox`, or with `none`. */
  server?: string;
  expectRules?: string;
  expectKomi?: number;
  /** In place of the record's. */
  komi?: number;
  /** For a record that gives none. */
  defaultKomi?: number;
  /** Where dead stones come from, or the stones themselves, such as `["A1", "B2"]`. */
  dead?: "auto" | "marks" | "estimate" | "none" | string[];
  /** A stone of each group that lives, whatever the estimate says. */
  alive?: string[];
  /** A stone of each group that is dead too. */
  alsoDead?: string[];
  /** Adds each point's expected owner to a score. */
  ownership?: boolean;
  /** The branch at each fork, as in `2.1`. */
  variation?: string;
  /** Stops after this move. */
  move?: number;
  /** Leaves the tree out of JSON, and the variations out of SGF. */
  mainLine?: boolean;
  /** Makes these codes or classes of diagnostic notes. */
  allow?: string[];
  /** Makes them errors. */
  deny?: string[];
}

export interface SgfOptions extends Options {
  /** Marks the territory of a finished game, and adds the result if there is none. */
  mark?: boolean;
}

/** For a page, `move` is where it opens. */
export interface PageOptions extends Options {
  /** Draws only the part of the board that is in use. */
  crop?: boolean;
  /** Draws only the part between two corners, such as `["A1", "K10"]`. */
  region?: [string, string];
}

export interface PictureOptions extends PageOptions {
  /** The first and the last move to number. */
  moves?: [number, number];
  /** Draws the count. */
  score?: boolean;
  theme?: "wood" | "paper";
  coordinates?: boolean;
  captions?: boolean;
}
