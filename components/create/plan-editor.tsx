import clsx from "clsx";
import { useRef } from "react";
import type { z } from "zod";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { fillField } from "@/components/ui/form-fields";
import { useLoaded } from "@/components/ui/use-loaded";
import { planSchema } from "@/lib/board/plan";
import { Refusal } from "@/lib/board/refusal";
import { contract } from "@/lib/contract";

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

const SCHEMAS = { Plan: planSchema, Experiment: contract.startExperiment.document.schema };

interface PlanEditorProps {
  label?: keyof typeof SCHEMAS;
  /** What is offered for completion, if not the usual keys of what the label names. */
  schema?: z.ZodType;
  plan: string;
  example?: string;
  /** Without it, the plan can only be read. */
  onChange?: (plan: string) => void;
  /** Its faults are marked on their lines. */
  error: Error | null;
  /** The directory whose profiles are offered, if not the board's. */
  dir?: string;
  /** It does so once it has loaded, unless this is false. */
  takesFocus?: boolean;
  tall?: boolean;
}

export function PlanEditor(props: PlanEditorProps) {
  const { label = "Plan", schema = SCHEMAS[label], plan, example = EXAMPLE, onChange, error, dir, tall } = props;
  const { data: CodeEditor, isError } = useLoaded(
    "editor",
    async () => (await import("./editor/code-editor")).CodeEditor,
  );
  const profiles = useProfilesHere(undefined, dir).data ?? [];
  const field = useRef<HTMLTextAreaElement>(null);
  const type = (text: string) => field.current && fillField(field.current, text);
  return (
    <div className="space-y-1.5">
      <div
        className={clsx(
          "overflow-hidden rounded-lg border border-line-strong bg-page font-mono text-sm focus-within:border-accent",
          tall ? "h-[44dvh]" : "h-[min(260px,30dvh)]",
        )}
      >
        {CodeEditor && (
          <CodeEditor
            {...{ label, schema, example, profiles }}
            text={plan}
            onText={onChange && type}
            faults={error instanceof Refusal ? error.faults : undefined}
            takesFocus={props.takesFocus ?? true}
          />
        )}
        {/* A form keeps and restores only real fields, so every edit passes through one. It also stands in for an editor that did not load. */}
        <textarea
          ref={field}
          aria-label={label}
          hidden={!isError}
          readOnly={!onChange}
          wrap="off"
          spellCheck={false}
          className="size-full resize-none px-3 py-2 outline-none"
          value={plan}
          onChange={(event) => onChange?.(event.target.value)}
        />
      </div>
      {onChange && (
        <div className="flex flex-wrap justify-between gap-x-3 text-sm">
          <p className="text-faint">
            YAML or JSON. <span className="by-touch:hidden">Ctrl-Space lists what may stand at the cursor.</span>
          </p>
          {!plan && (
            <button type="button" className="rounded font-medium text-accent" onClick={() => type(example)}>
              Use this example
            </button>
          )}
        </div>
      )}
    </div>
  );
}
