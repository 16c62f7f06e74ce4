import { RotateCcw } from "lucide-react";
import type { Action } from "./action";

export function retrial(id: string): Action {
  return { label: "Retry", icon: RotateCcw, verb: { name: "retryCard", input: { id } } };
}
