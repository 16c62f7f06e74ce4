import type { ReactNode } from "react";

/** One way to make a swarm: its part of the dialog, and what submitting it does. */
export interface Way {
  fields: ReactNode;
  actions: ReactNode;
  submit: (fields: Record<string, string | undefined>) => void;
}

export type OnMade = (swarm: { id: string; view?: "plan" }) => void;
