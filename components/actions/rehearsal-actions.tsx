import { Play, RotateCcw, Wrench } from "lucide-react";
import { onDemand } from "@/components/navigation/on-demand";
import type { Action } from "./action";

const CheckSettings = onDemand(
  "Setup and checks",
  async () => (await import("@/components/plan/check-settings")).CheckSettings,
);

export function editingChecks(id: string, label = "Setup and checks…"): Action {
  return {
    label,
    icon: Wrench,
    verb: { name: "editSwarm" },
    dialog: (close) => <CheckSettings id={id} onClose={close} />,
  };
}

export function rehearsingAgain(id: string): Action {
  return { label: "Try again", icon: RotateCcw, verb: { name: "retrySwarm", input: { id, skipCancelled: true } } };
}

/** The same operation ends a pause first, so this is not for a paused swarm. */
export function waiving(id: string, label = "Go on anyway"): Action {
  return { label, icon: Play, verb: { name: "resumeSwarm", input: { id } } };
}
