import { useState } from "react";
import { useCreateFromTemplate, useTemplateOutlook } from "@/components/data/planning";
import { useBoard } from "@/components/navigation/use-board";
import { Field, Input, TextArea } from "@/components/ui/field";
import type { Filling, Template } from "@/lib/board/template";
import { Faults } from "../faults";
import { ForecastInBrief, PlanForecast } from "../plan-forecast";
import { StartOrDraft } from "../start-or-draft";
import type { GoalSetting, GoalWay } from "./way";

/** Stands in for what is yet to be typed, so that the server can already say where the cards would work. */
const UNTYPED = "…";

export function useByTemplate({ goal, profile, place, isShown, onMade }: GoalSetting, template?: Template): GoalWay {
  const board = useBoard().name;
  const create = useCreateFromTemplate();
  // Kept here, since not every template has each field.
  const [typed, setTyped] = useState({ items: "", find: "", check: "", usd: "" });
  const bind = (name: keyof typeof typed) => ({
    value: typed[name],
    onText: (text: string) => setTyped((all) => ({ ...all, [name]: text })),
  });
  const { name = "", builtIn = false, items: itemsLabel } = template ?? {};
  const canFind = builtIn && name === "map";
  const filling: Filling = {
    goal: goal.trim() ? goal : undefined,
    profile,
    items: itemsLabel && typed.items.trim() ? typed.items.split(/\r?\n/) : undefined,
    find: (canFind && typed.find.trim()) || undefined,
    check: (builtIn && typed.check.trim()) || undefined,
  };
  const missing = {
    ...(builtIn && !filling.goal && { goal: UNTYPED }),
    ...(itemsLabel && !filling.items && !filling.find && { items: [UNTYPED] }),
  };
  const isFilled = Object.keys(missing).length === 0;
  const request = { name, filling, board, usd: Number(typed.usd) || undefined };
  const asked = { ...request, ...place.choice, filling: { ...filling, ...missing } };
  const outlook = useTemplateOutlook(isShown && template ? asked : undefined);
  const disabled = !template || create.isPending;

  return {
    outlook,
    submit: ({ draft }) =>
      disabled || create.mutate({ ...request, ...place.demand, draft: draft !== undefined }, { onSuccess: onMade }),
    actions: (
      <>
        {isFilled && <ForecastInBrief outlook={outlook} />}
        <StartOrDraft label="Start" disabled={disabled} />
      </>
    ),
    fields: (
      <>
        {itemsLabel && (
          <div className="flex gap-3 max-sm:flex-col">
            <Field label={itemsLabel}>
              <TextArea
                rows={3}
                required={!filling.find}
                placeholder="One on each line. Each gets a card."
                {...bind("items")}
              />
            </Field>
            {canFind && (
              <Field label="Or have a first card find them">
                <TextArea rows={3} placeholder="The files that still use the old API" {...bind("find")} />
              </Field>
            )}
          </div>
        )}
        <div className="flex gap-3 max-sm:flex-col">
          {builtIn && (
            <Field label="Check">
              <Input placeholder="Optional: a command, or a named check" {...bind("check")} />
            </Field>
          )}
          <Field label="Budget in US dollars">
            <Input type="number" min={0.01} step="any" placeholder="Optional" {...bind("usd")} />
          </Field>
        </div>
        <Faults error={create.error} />
        {isFilled && <PlanForecast outlook={outlook} />}
      </>
    ),
  };
}
