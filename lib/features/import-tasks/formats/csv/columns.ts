import { refuseInput } from "../../../../board/refusal";
import { type ColumnRole, isRepeatable } from "../../../../board/table-columns";
import { list, shorten } from "../../../../board/words";
import { bareOf } from "../../values";
import { type Meaning, meaningOf } from "./names";

/** A person's choice outranks every name. */
const CHOSEN = -1;

/** What each cell of a header row stands for. `chosen` gives roles to columns by their names or their numbers. */
export function rolesOf(header: string[], chosen: Record<string, ColumnRole> = {}): ColumnRole[] {
  const meanings: (Meaning | undefined)[] = header.map(meaningOf);
  for (const [column, role] of Object.entries(chosen)) {
    for (const place of placesOf(column, header)) meanings[place] = { role, rank: CHOSEN };
  }
  const best = new Map<ColumnRole, number>();
  for (const { role, rank } of meanings.filter((each) => each !== undefined)) {
    best.set(role, Math.min(rank, best.get(role) ?? rank));
  }
  return meanings.map((meaning) => {
    if (!meaning) return "none";
    if (isRepeatable(meaning.role) || meaning.rank === best.get(meaning.role)) return meaning.role;
    // Jira has both a key and an id, and names a parent by the second.
    return meaning.role === "key" ? "alias" : "none";
  });
}

export function hasTasks(roles: ColumnRole[]): boolean {
  return roles.includes("title") || (roles.includes("prompt") && roles.includes("key"));
}

/** As in: 1 "Tipo", 2 "Clave" and 3 "Resumen". */
export function listColumns(header: string[]): string {
  return list(
    header.map((name, place) => (name ? `${place + 1} "${shorten(name, 40)}"` : String(place + 1))),
    30,
  );
}

function placesOf(column: string, header: string[]): number[] {
  const number = /^\d+$/.test(column) ? Number(column) : 0;
  if (number >= 1 && number <= header.length) return [number - 1];
  const alike = (name: string) => bareOf(name) || name;
  const places = header.flatMap((name, place) => (alike(name) === alike(column) ? place : []));
  if (places.length > 0) return places;
  refuseInput(`There is no column "${shorten(column, 80)}". The columns are ${listColumns(header)}.`);
}
