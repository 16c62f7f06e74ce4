import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { type Action, deleting } from "@/components/actions/action";
import { ActionButton } from "@/components/actions/perform";
import { STAYS_IN_TRASH } from "@/components/actions/trash";
import { humanize } from "@/components/ui/text";
import { sum } from "@/lib/board/lists";
import type { Template } from "@/lib/board/template";
import { count, list, shorten } from "@/lib/board/words";
import { ShapePicture } from "./shape-picture";

/** No template can have this name. */
export const PLANNER = "";

interface ShapesProps {
  templates: Template[];
  /** With none, the planner is chosen. */
  chosen: Template | undefined;
  offersPlanner: boolean;
  onChoose: (name: string) => void;
}

export function Shapes({ templates, chosen, offersPlanner, onChoose }: ShapesProps) {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium text-sm text-soft">Shape</legend>
      <div className="grid auto-rows-fr grid-cols-[repeat(auto-fill,minmax(84px,1fr))] gap-1.5">
        {offersPlanner && (
          <Tile label="Let a planner decide" checked={!chosen} onChoose={() => onChoose(PLANNER)}>
            <Sparkles className="size-5" />
          </Tile>
        )}
        {templates.map(({ name, builtIn, shape }) => (
          <Tile
            key={name}
            label={builtIn ? humanize(name.replaceAll("-", "_")) : name}
            checked={name === chosen?.name}
            onChoose={() => onChoose(name)}
          >
            <ShapePicture shape={shape} />
          </Tile>
        ))}
      </div>
      <div className="mt-1.5 flex items-center justify-between gap-2">
        <p className="wrap-anywhere text-sm text-soft">{describe(chosen)}</p>
        {chosen && !chosen.builtIn && <ActionButton action={deletion(chosen.name)} variant="quiet" />}
      </div>
    </fieldset>
  );
}

interface TileProps {
  label: string;
  checked: boolean;
  onChoose: () => void;
  children: ReactNode;
}

function Tile({ label, checked, onChoose, children }: TileProps) {
  return (
    <label className="relative flex flex-col items-center rounded-lg border px-1 py-1.5 text-faint hover:border-line-strong has-checked:border-accent has-checked:bg-accent/5 has-checked:text-accent">
      <input
        type="radio"
        name="shape"
        checked={checked}
        onChange={onChoose}
        className="absolute inset-0 size-full cursor-pointer appearance-none rounded-lg"
      />
      <div className="grid h-9 place-items-center">{children}</div>
      <span className="wrap-anywhere my-auto line-clamp-2 text-center font-medium text-ink text-xs leading-3.5">
        {label}
      </span>
    </label>
  );
}

function describe(template: Template | undefined): string {
  if (!template)
    return "A planner lays the goal out as phases and cards. You see the draft and its forecast before any of them runs.";
  const { builtIn, description, shape } = template;
  if (builtIn) return description.replace(/`(\w+)`/g, "“$1”");
  const cards = sum(shape.phases, ({ steps }) => sum(steps, (step) => step.cards));
  const phases = shape.phases.length > 1 ? ` in ${list(shape.phases.map(({ name }) => name))}` : "";
  return `Saved from a swarm: ${shorten(description, 160)} (${count(cards, "card")}${phases})`;
}

function deletion(name: string): Action {
  const title = `Delete the template “${name}”?`;
  const text = `The swarms that were made from it stay. ${STAYS_IN_TRASH}`;
  return deleting({ name: "deleteTemplate", input: { name } }, title, text, "Delete this template");
}
