import { type LucideIcon, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Verb } from "@/components/data/verbs";
import type { OperationName } from "@/lib/contract";

/** A verb as it is offered to a person. */
export type Action = { label: string; icon: LucideIcon } & (Direct | ByDialog);

interface Direct {
  verb: Verb;
  /** Asked first. */
  confirmation?: { title: string; text: string; danger?: boolean };
  dialog?: undefined;
}

/** It opens a dialog, which gathers the input and calls the operation itself. */
interface ByDialog {
  verb: { name: OperationName };
  confirmation?: undefined;
  dialog: (close: () => void) => ReactNode;
}

/** A deletion that is asked about first. */
export function deleting(verb: Verb, title: string, text: string, label = "Delete"): Action {
  return { label, icon: Trash2, verb, confirmation: { title, text, danger: true } };
}
