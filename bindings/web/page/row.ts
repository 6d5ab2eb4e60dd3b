// A game's line in the list, in words.

import type { Checked, Diagnostic, Player, Scored, Unreadable } from "../js/index.js";
import type { Place, Row } from "./protocol.js";

/** The viewer lists the rest. */
const MOST_PROBLEMS = 3;
const LONGEST_TEXT = 200;

const short = (text: string): string => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);
const named = ({ name, rank }: Player, color: string): string => short([name ?? color, rank].filter(Boolean).join(" "));

const leadText = (points: number): string => (points === 0 ? "a draw" : points > 0 ? `B+${points}` : `W+${-points}`);

function countText({ finished, lead, recorded, agrees, contradicts, komi, komi_assumed }: Scored): string {
  const range = lead && lead.low < lead.high ? ` (${leadText(lead.low)} to ${leadText(lead.high)})` : "";
  const assumed = komi_assumed ? ` (komi ${komi} assumed)` : "";
  const count = lead ? `${finished ? "Counted" : "Not finished; about"} ${leadText(lead.points)}${range}${assumed}` : "Not counted";
  if (!recorded) return `${count}.`;
  return agrees ? `${count}, as recorded.` : `${count}${contradicts ? ", but the" : ". The"} record says ${short(recorded.text)}.`;
}

function problemsOf(diagnostics: Diagnostic[]): Row["problems"] {
  const texts = new Map(diagnostics.map(({ severity, code, message, line }) => [`${severity}[${code}]: ${line ? `line ${line}: ` : ""}${message}`, severity]));
  const all = (["error", "warning"] as const).flatMap((severity) => [...texts].filter(([, own]) => own === severity).map(([text]) => ({ severity, text })));
  const rest = all.splice(MOST_PROBLEMS);
  return rest.length > 0 ? [...all, { severity: rest[0].severity, text: "There is more; open the game to see it." }] : all;
}

export function rowOf(title: string, place: Place, scored: Scored | Unreadable, checked?: Checked): Row {
  const problems = problemsOf([...(checked?.diagnostics ?? []), ...scored.diagnostics]);
  if (scored.status === "unreadable") {
    return { place, title, players: "", isReadable: false, needsALook: true, count: "No game could be read.", problems };
  }
  const { black, white } = scored.info;
  const players = black.name || white.name ? `${named(black, "Black")} vs ${named(white, "White")}` : "";
  return { place, title, players, isReadable: true, needsALook: problems.length > 0 || scored.contradicts === true, count: countText(scored), problems };
}
