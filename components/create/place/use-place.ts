import { useState } from "react";
import { z } from "zod";
import { useMay } from "@/components/data/me";
import { useRested } from "@/components/data/use-rested";
import { useBoard } from "@/components/navigation/use-board";
import { attempt } from "@/components/ui/attempt";
import { useDraft } from "@/components/ui/use-draft";
import { type PlaceChoice, placeChoiceSchema } from "@/lib/board/place";

/** `isTyped` keeps the box for a path open, even while it is empty or holds a directory that is on the list. */
const pickSchema = placeChoiceSchema.pick({ dir: true, workspace: true }).extend({ isTyped: z.boolean().optional() });

export type PlacePick = z.output<typeof pickSchema>;

export interface PlaceState {
  mayChoose: boolean;
  pick: PlacePick;
  setPick: (pick: PlacePick) => void;
  /** For a forecast. */
  choice: PlaceChoice;
  /** The same, as it was when the typing last rested. */
  rested: PlaceChoice;
  /** For the request that makes the cards, which the server refuses if they would get empty directories unasked. */
  demand: PlaceChoice;
  forget: () => void;
  forgetWorkspace: () => void;
}

/** Where the person wants a form's cards to work. The directory is kept, like typed text, until `forget` is called. */
export function usePlace(form: string): PlaceState {
  // Only the owner may name a directory, which is also who may list them.
  const mayChoose = useMay()("listDirectories");
  const { text, setText } = useDraft(`place ${form} ${useBoard().name}`);
  // A workspace overrules the plan's own, so one that was chosen for another plan must not be left behind.
  const [workspace, setWorkspace] = useState<PlacePick["workspace"]>();
  const kept = (mayChoose && pickSchema.safeParse(attempt(() => JSON.parse(text))).data) || {};
  const pick = { ...kept, workspace: kept.workspace === "scratch" ? kept.workspace : workspace };
  const choice = { dir: pick.dir?.trim() || undefined, workspace: pick.workspace };
  return {
    mayChoose,
    pick,
    setPick(next) {
      setText(JSON.stringify(next));
      setWorkspace(next.workspace);
    },
    forgetWorkspace: () => setWorkspace(undefined),
    choice,
    rested: useRested(choice).value,
    demand: { ...choice, requirePlace: mayChoose || undefined },
    forget: () => setText(""),
  };
}
