import type { Settings } from "@/lib/contract/setup";
import { asSettings, changesIn, type FieldSpec, type Texts, textsOf } from "./fields";

/** One model's entries in an endpoint's `prices` and `models`. */
export interface ModelRow {
  id: number;
  name: string;
  texts: Texts;
  /** Its entries when the form opened, with the keys that have no control. */
  opened: Settings;
}

const TABLES = ["prices", "models"];

export const MODEL_FIELDS: FieldSpec[] = [
  { key: "prices.input", label: "Input $" },
  { key: "prices.output", label: "Output $" },
  { key: "prices.cached", label: "Cached $" },
  { key: "prices.cacheWrite", label: "Cache write $" },
  { key: "models.context", label: "Context" },
  { key: "models.maxOutput", label: "Most output" },
].map((field) => ({ ...field, type: "number" }));

export function rowsOf(endpoint: Settings): ModelRow[] {
  const names = new Set(TABLES.flatMap((table) => Object.keys(asSettings(endpoint[table]))));
  return [...names].map((name, id) => {
    const opened = Object.fromEntries(TABLES.map((table) => [table, asSettings(endpoint[table])[name]]));
    return { id, name, opened, texts: textsOf(MODEL_FIELDS, opened) };
  });
}

/** Only a table that was changed is sent. */
export function changedTables(rows: ModelRow[], endpoint: Settings): Settings {
  const tables = TABLES.map((table) => [table, tableOf(rows, table), tableOf(rowsOf(endpoint), table)]);
  return Object.fromEntries(tables.filter(([, now, before]) => JSON.stringify(now) !== JSON.stringify(before)));
}

function tableOf(rows: ModelRow[], table: string): Settings | null {
  const entries = rows.flatMap(({ name, texts, opened }) => {
    const entry = { ...opened, ...changesIn(MODEL_FIELDS, texts, opened) }[table];
    return entry ? [[name.trim(), entry]] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : null;
}
