import clsx from "clsx";
import type { ReactNode } from "react";
import { LOOKS, type Look } from "@/components/status/looks";
import { Clamp } from "@/components/ui/clamp";
import { DataTree } from "@/components/ui/data-tree";
import { printable } from "@/components/ui/text";
import { TONES } from "@/components/ui/tone";
import type { ToolCallEntry } from "@/lib/board/transcript";
import { Fold } from "./fold";

const CUT_SHORT: Look = { ...LOOKS.cancelled, label: "Cut short" };

export function ToolCall({ text, call, live }: { text: string; call: ToolCallEntry; live: boolean }) {
  const { status, input, output } = call;
  const { icon: Icon, label, tone } = status === "running" && !live ? CUT_SHORT : LOOKS[status];
  return (
    <Fold
      icon={<Icon role="img" aria-label={label} className={clsx("stroke-vivid", TONES[tone])} />}
      line={text}
      className={status === "failed" ? "text-red" : "text-soft"}
    >
      {input.trim() && (
        <Part title="Input">
          <DataTree value={parsed(input)} />
        </Part>
      )}
      {output.trim() ? (
        <Part title="Output">
          <p className="wrap-anywhere whitespace-pre-wrap">{printable(output).trimEnd()}</p>
        </Part>
      ) : (
        <p className="text-faint">{status === "running" && live ? "No output yet." : "No output."}</p>
      )}
    </Fold>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div>
      <p className="mb-0.5 font-medium text-faint text-xs">{title}</p>
      <Clamp>
        <div className="rounded-md border bg-raised px-2 py-1.5 font-mono">{children}</div>
      </Clamp>
    </div>
  );
}

/** An input is usually JSON, but a long one is cut off, and a model may write anything. */
function parsed(input: string): unknown {
  try {
    return JSON.parse(input);
  } catch {
    return input;
  }
}
