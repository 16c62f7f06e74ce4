import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { humanize } from "./text";

const ROWS_AT_ONCE = 20;

/** Deeper values start folded, so that a large document costs nothing until it is opened. */
const OPEN_DEPTH = 3;

/** Any JSON value, as labelled rows. */
export function DataTree({ value, depth = 0 }: { value: unknown; depth?: number }) {
  const [shown, setShown] = useState(depth < OPEN_DEPTH ? ROWS_AT_ONCE : 0);
  if (!isNested(value)) return <span className="wrap-anywhere whitespace-pre-wrap">{describe(value)}</span>;

  const entries = Object.entries(value);
  return (
    <div>
      <Rows>
        {entries.slice(0, shown).map(([name, item]) => (
          <Row key={name} label={Array.isArray(value) ? `${Number(name) + 1}.` : humanize(name)}>
            <DataTree value={item} depth={depth + 1} />
          </Row>
        ))}
      </Rows>
      {entries.length > shown && (
        <Button variant="quiet" className="-ml-2.5" onClick={() => setShown(shown * 2 + ROWS_AT_ONCE)}>
          Show more ({entries.length - shown} left)
        </Button>
      )}
    </div>
  );
}

export function Rows({ children }: { children: ReactNode }) {
  return <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-4 gap-y-1 text-sm">{children}</dl>;
}

export function Row({ label, children }: { label: string; children: ReactNode }) {
  return (
    <>
      <dt className="wrap-break-word text-faint">{label}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </>
  );
}

function isNested(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  if (Array.isArray(value)) return value.length > 8 || value.some((item) => !/^[^\s,[]{1,40}$/.test(String(item)));
  return Object.keys(value).length > 0;
}

function describe(value: unknown): string {
  if (Array.isArray(value) && value.length > 0) return value.map(describe).join(", ");
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return typeof value === "object" ? "None" : String(value);
}
