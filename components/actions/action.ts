import type { LucideIcon } from "lucide-react";
import type { Verb } from "@/components/data/verbs";

/** A verb as it is offered to a person. */
export interface Action {
  label: string;
  icon: LucideIcon;
  verb: Verb;
  /** Asked first. */
  confirmation?: { title: string; text: string; danger?: boolean };
}
