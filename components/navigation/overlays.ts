import { createContext, use } from "react";

/** The layers that any page may ask the frame to open. */
export type Overlay = "sidebar" | "palette" | "keys" | "newCard" | "newSwarm" | "newBoard";

export interface OverlayProps {
  onClose: () => void;
}

export const OpenOverlay = createContext<(overlay: Overlay) => void>(() => {});

export function useOpenOverlay() {
  return use(OpenOverlay);
}
