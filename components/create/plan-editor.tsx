import clsx from "clsx";
import { Refusal } from "@/lib/board/refusal";

const EXAMPLE = `title: Look around
phases:
  - name: Gather
    cards:
      - { key: system, title: Name the system, run: uname -sr }
      - { key: disk, title: Measure free space, run: df -h . }
  - name: Report
    mode: sequential
    approve: true
    cards:
      - { key: report, title: Repeat what was found, run: cat }
`;

const LEAST_LINES = 12;

interface PlanEditorProps {
  label?: "Plan" | "Experiment";
  plan: string;
  example?: string;
  onChange: (plan: string) => void;
  error: Error | null;
}

/** A text box with line numbers, because faults are named by line. */
export function PlanEditor({ label = "Plan", plan, example = EXAMPLE, onChange, error }: PlanEditorProps) {
  const lines = Math.max(LEAST_LINES, plan.split("\n").length);
  const faulty = new Set(error instanceof Refusal ? error.faults.flatMap(({ line }) => line ?? []) : []);
  return (
    <>
      <p className="text-soft">
        Paste {label === "Plan" ? "a plan" : "an experiment"}, as YAML or JSON. It is checked whole before anything
        starts.
      </p>
      <div className="max-h-[34dvh] overflow-y-auto rounded-lg border border-line-strong bg-page font-mono text-sm leading-5 focus-within:border-accent">
        <div className="relative flex">
          <pre aria-hidden className="min-w-9 select-none border-r bg-well px-2 py-2 text-right text-faint">
            {Array.from({ length: lines }, (_, index) => index + 1).join("\n")}
          </pre>
          {[...faulty].map((line) => (
            <div
              key={line}
              className="pointer-events-none absolute inset-x-0 mt-2 h-5 bg-red/15"
              style={{ top: `${line - 1}lh` }}
            />
          ))}
          <textarea
            aria-label={label}
            wrap="off"
            spellCheck={false}
            rows={lines + 1}
            placeholder={example}
            className="min-w-0 flex-1 resize-none overflow-y-hidden px-3 pt-2 outline-none placeholder:text-faint"
            value={plan}
            onChange={(event) => onChange(event.target.value)}
          />
        </div>
      </div>
      <button
        type="button"
        className={clsx("rounded font-medium text-accent text-sm", plan && "hidden")}
        onClick={() => onChange(example)}
      >
        Use this example
      </button>
    </>
  );
}
