import type { ReactNode } from "react";

/** One way to make a swarm: its part of the dialog, and what submitting it does. */
export interface Way {
  fields: ReactNode;
  actions: ReactNode;
  /** A dialog on top. It is kept out of the form, which would otherwise hear it being submitted. */
  over?: ReactNode;
  submit: (fields: Record<string, string | undefined>) => void;
}

export type OnMade = (swarm: { id: string; view?: "plan" }) => void;
