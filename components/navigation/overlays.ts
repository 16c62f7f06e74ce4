import { createContext, use } from "react";
import type { May } from "@/components/data/me";
import type { OperationName } from "@/lib/contract";

export interface OverlayProps {
  onClose: () => void;
}

/** The layers that any page may ask the frame to open. A form names the operation that it would call. */
const OPERATIONS = {
  sidebar: null,
  palette: null,
  keys: null,
  signOut: null,
  forecast: null,
  newCard: "createCard",
  newSwarm: "createSwarm",
  newFromTemplate: "fillTemplate",
  newFromPlan: "createSwarm",
  newFromNothing: "addPhase",
  newFromFile: "importPlan",
  newBoard: "createBoard",
  newExperiment: "startExperiment",
  rerun: "rerunSwarm",
  exportPlan: "getSwarmPlan",
  saveTemplate: "saveTemplate",
} satisfies Record<string, OperationName | null>;

export type Overlay = keyof typeof OPERATIONS;

export function mayOpen(overlay: Overlay, may: May): boolean {
  const operation = OPERATIONS[overlay];
  return !operation || may(operation);
}

export const OpenOverlay = createContext<(overlay: Overlay) => void>(() => {});

export function useOpenOverlay() {
  return use(OpenOverlay);
}
