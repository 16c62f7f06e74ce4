import clsx from "clsx";
import { StatusIcon } from "@/components/status/status";
import { Clamp } from "@/components/ui/clamp";
import { openingLine } from "@/components/ui/text";

const STEP = /^\s*[-*] \[(.)\] (.*)$/gm;

/** The agent's own checklist, as it last wrote it. */
export function Plan({ markdown }: { markdown: string }) {
  const steps = [...markdown.matchAll(STEP)].map(([, mark, text = ""]) => ({ done: /x/i.test(mark ?? ""), text }));
  if (steps.length === 0) return null;
  return (
    <div className="space-y-1 rounded-lg border px-3 py-2 text-sm">
      <p className="flex justify-between text-faint">
        <span className="font-medium">Its plan</span>
        {steps.filter(({ done }) => done).length} of {steps.length}
      </p>
      <Clamp>
        <ul aria-label="Plan" className="space-y-1">
          {steps.map(({ done, text }, index) => (
            <li key={index} className={clsx("wrap-anywhere flex gap-2 *:mt-px", done && "text-faint")}>
              <StatusIcon status={done ? "done" : "queued"} />
              {openingLine(text)}
            </li>
          ))}
        </ul>
      </Clamp>
    </div>
  );
}
