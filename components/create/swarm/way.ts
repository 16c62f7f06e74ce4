import type { ReactNode } from "react";
import type { Outlook } from "@/components/data/places";
import type { PlaceState } from "../place/use-place";

/** One way to make a swarm: its part of the dialog, and what submitting it does. */
export interface Way {
  fields: ReactNode;
  actions: ReactNode;
  /** A dialog on top. It is kept out of the form, which would otherwise hear it being submitted. */
  over?: ReactNode;
  submit: (fields: Record<string, string | undefined>) => void;
}

export type OnMade = (swarm: { id: string; view?: "plan" }) => void;

/** What the dialog gives each way. They share one place, and only the one that is shown asks the server about it. */
export interface Setting {
  place: PlaceState;
  isShown: boolean;
  onMade: OnMade;
}

/** What a swarm is before it has cards. */
export const BLANK_PLAN = { phases: [{ name: "Phase 1" }] };

export interface GoalSetting extends Setting {
  goal: string;
  profile: string | undefined;
}

/** One way from a goal to a swarm. Its fields follow those that all such ways share. */
export interface GoalWay extends Way {
  outlook: Outlook;
  /** It is at work on the goal, which can no longer be changed. */
  busy?: boolean;
}
