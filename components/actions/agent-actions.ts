import { Check, RefreshCw, Sun, X } from "lucide-react";
import type { Action } from "./action";

/** The action goes back as it was shown, so that the server refuses a word given to an earlier request. */
export function verdicts(id: string, action: string): Record<"allow" | "deny", Action> {
  return {
    allow: { label: "Allow", icon: Check, verb: { name: "permitCard", input: { id, allow: true, action } } },
    deny: { label: "Deny", icon: X, verb: { name: "permitCard", input: { id, allow: false, action } } },
  };
}

export function waking(name: string): Action {
  return { label: "Wake", icon: Sun, verb: { name: "wakeProfile", input: { name } } };
}

export function adoption(id: string): Action {
  return { label: "Use the new config", icon: RefreshCw, verb: { name: "adoptConfig", input: { id } } };
}
