import { Refusal } from "../board/refusal";
import { shorten } from "../board/words";

export function found<Row>(row: Row | undefined, noun: string, id: string): Row {
  if (row !== undefined) return row;
  throw new Refusal("not_found", `There is no ${noun} with the id "${shorten(id, 80)}". Give its id, not its name.`);
}
