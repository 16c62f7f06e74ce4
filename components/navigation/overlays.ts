import { createContext, use } from "react";
import type { May } from "@/components/data/me";
import type { OperationName } from "@/lib/contract";

/** The layers that any page may ask the frame to open. */
export type Overlay =
  | "sidebar"
  | "palette"
  | "keys"
  | "signOut"
  | "newCard"
  | "newSwarm"
  | "newFromTemplate"
  | "newFromGoal"
  | "newFromNothing"
  | "newFromFile"
  | "newBoard"
  | "newExperiment"
  | "forecast"
  | "rerun"
  | "exportPlan"
  | "saveTemplate";

export interface OverlayProps {
  onClose: () => void;
}

/** The forms among them, with what each would call. */
const OPERATIONS: Partial<Record<Overlay, OperationName>> = {
  newCard: "createCard",
  newSwarm: "createSwarm",
  newFromTemplate: "fillTemplate",
  newFromGoal: "startPlanning",
  newFromNothing: "addPhase",
  newFromFile: "importPlan",
  newBoard: "createBoard",
  newExperiment: "startExperiment",
  rerun: "rerunSwarm",
  exportPlan: "getSwarmPlan",
  saveTemplate: "saveTemplate",
};

export function mayOpen(overlay: Overlay, may: May): boolean {
  const operation = OPERATIONS[overlay];
  return !operation || may(operation);
}

export const OpenOverlay = createContext<(overlay: Overlay) => void>(() => {});

export function useOpenOverlay() {
  return use(OpenOverlay);
}
