import { ChevronRight } from "lucide-react";
import { useState } from "react";
import type { ImportChoices } from "@/components/data/imports";
import { Field, Input, Select } from "@/components/ui/field";
import { COLUMN_ROLES, type ColumnRole, isRepeatable, ROLE_NAMES } from "@/lib/board/table-columns";
import { count } from "@/lib/board/words";
import type { OutputOf } from "@/lib/contract";

type Table = NonNullable<OutputOf<"previewColumns">["table"]>;

const ENCODINGS = {
  "": "Unicode or Western",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1257": "Baltic",
  "windows-874": "Thai",
  shift_jis: "Japanese",
  gb18030: "Simplified Chinese",
  big5: "Traditional Chinese",
  "euc-kr": "Korean",
  macintosh: "Mac Roman",
};

interface TableColumnsProps {
  /** Absent while the choices are ones with which the file cannot be read. */
  table: Table | null | undefined;
  choices: ImportChoices;
  onChoose: (choices: ImportChoices) => void;
}

/** Which column is which. It opens by itself when the titles were not found. */
export function TableColumns({ table, choices, onChoose }: TableColumnsProps) {
  const { columns = [], hasTitles = true } = table ?? {};
  const [open, setOpen] = useState(false);
  const read = columns.filter(({ role }) => role !== "none").length;
  return (
    <details
      open={open || !hasTitles}
      onToggle={(event) => setOpen(event.currentTarget.open)}
      className="group rounded-lg border"
    >
      <summary className="flex cursor-pointer items-center gap-1.5 px-3 py-2 font-medium">
        <ChevronRight className="text-faint group-open:rotate-90" />
        {hasTitles ? `${read} of ${count(columns.length, "column")} read` : "Which column holds the titles?"}
      </summary>
      <div className="space-y-3 border-t p-3">
        <ul aria-label="Columns" className="max-h-56 space-y-1.5 overflow-y-auto">
          {columns.map(({ name, sample, role }, place) => {
            const number = place + 1;
            const label = name || `Column ${number}`;
            // A column with nothing in it needs no choice, and Jira exports hundreds.
            return (
              sample && (
                <li key={number} className="grid grid-cols-[minmax(0,1fr)_10rem] items-center gap-3">
                  <p className="truncate">
                    <span className="font-medium">{label}</span> <span className="text-soft">{sample}</span>
                  </p>
                  <Select
                    aria-label={label}
                    value={choices.columns?.[number] ?? role}
                    onText={(text) => {
                      const chosen = ROLE_NAMES.find((each) => each === text) ?? "none";
                      onChoose({ columns: { ...withoutRival(choices.columns, chosen), [number]: chosen } });
                    }}
                  >
                    <Labelled options={COLUMN_ROLES} />
                  </Select>
                </li>
              )
            );
          })}
        </ul>
        <div className="flex gap-3 max-sm:flex-col">
          <Field label="Header on line" hint="0 if the first row is a task.">
            <Input
              type="number"
              min={0}
              placeholder={String(table?.headerLine ?? "")}
              value={choices.headerLine ?? ""}
              onText={(text) => onChoose({ headerLine: text ? Number(text) : undefined, columns: undefined })}
            />
          </Field>
          <Field label="Encoding" hint="Change it if the letters look wrong.">
            <Select value={choices.encoding ?? ""} onText={(text) => onChoose({ encoding: text || undefined })}>
              <Labelled options={ENCODINGS} />
            </Select>
          </Field>
        </div>
      </div>
    </details>
  );
}

/** A card has one title, so choosing another column for it takes back the earlier choice. */
function withoutRival(columns: ImportChoices["columns"], role: ColumnRole) {
  return Object.fromEntries(Object.entries(columns ?? {}).filter(([, other]) => other !== role || isRepeatable(role)));
}

function Labelled({ options }: { options: Record<string, string> }) {
  return Object.entries(options).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}
