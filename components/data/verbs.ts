import { useMutation, useMutationState } from "@tanstack/react-query";
import { toast } from "sonner";
import { messageOf } from "@/lib/board/refusal";
import type { InputOf, OperationName, OutputOf } from "@/lib/contract";
import { api, keys } from "./api";
import { refresh, refreshProfiles, refreshSwarm } from "./refresh";

type CardVerbName =
  "queueCard" | "retryCard" | "cancelCard" | "answerCard" | "markCardDone" | "reorderCard" | "unlinkCard" | "editCard";
type SwarmVerbName = "startSwarm" | "pauseSwarm" | "resumeSwarm" | "cancelSwarm" | "retrySwarm" | "approvePhase";
type ReviewVerbName = "undoDrop" | "commentCard" | "addNote" | "removeAttachment" | "approveCard" | "requestChanges";
type AgentVerbName = "steerCard" | "permitCard" | "setCardBudget" | "setSwarmBudget" | "adoptConfig" | "wakeProfile";
type SettingsVerbName = "revokeToken" | "deletePlan" | "pauseSchedule" | "resumeSchedule" | "deleteSchedule";
type PlanningVerbName = "applyAdvice" | "deleteTemplate" | "pauseExperiment" | "resumeExperiment" | "cancelExperiment";
type UpkeepVerbName = "shelveSwarm" | "unshelveSwarm" | "deleteBackup" | "eraseFromTrash";
type VerbName =
  PlanningVerbName | ReviewVerbName | CardVerbName | SwarmVerbName | AgentVerbName | SettingsVerbName | UpkeepVerbName;

/** A request to change something, as a value: a button, a menu item, a drop and a prediction can all hold one. */
export type Verb<Name extends VerbName = VerbName> = { [Each in Name]: { name: Each; input: InputOf<Each> } }[Name];

const VERBS = ["verbs"];

/**
 * While a verb is pending its effect is predicted, so a refusal rolls it back by merely ending. `onTaken` is called
 * once the server agrees, even if the component has gone by then.
 */
export function useVerb(onTaken?: (verb: Verb) => void) {
  return useMutation({
    mutationKey: VERBS,
    mutationFn: (verb: Verb) => send(verb),
    onSuccess(subject, verb) {
      onTaken?.(verb);
      if (verb.name === "addNote") return refreshSwarm(verb.input.id);
      if (!("id" in subject) || verb.name === "eraseFromTrash")
        return Promise.all([refreshProfiles(), refresh(keys.needs, keys.settings)]);
      return refreshSwarm("swarmId" in subject ? subject.swarmId : String(subject.id));
    },
    onError(error, { name, input }) {
      const isVerdict = name === "approveCard" || name === "requestChanges";
      toast.error(error.message, isVerdict ? { id: verdictToast(input.id) } : undefined);
      // An edit in a worktree makes no event, so a refused verdict may be the first sign of it.
      if (isVerdict) return refresh(keys.diffs(input.id));
    },
  });
}

/** The id of the toast that says why a verdict on this card was refused. */
export function verdictToast(cardId: string): string {
  return `verdict ${cardId}`;
}

/** Sends many in turn. One that is refused does not stop the rest, and the event stream brings what changed. */
export function useVerbs() {
  return useMutation({
    async mutationFn(verbs: Verb[]) {
      const reasons: string[] = [];
      for (const verb of verbs) await send(verb).catch((error) => reasons.push(messageOf(error)));
      if (reasons.length > 0)
        throw new Error(`${reasons.length} of ${verbs.length} could not be changed. ${reasons[0]}`);
    },
    onError: (error) => void toast.error(error.message),
  });
}

export function usePendingVerbs(): Verb[] {
  return useMutationState({
    filters: { mutationKey: VERBS, status: "pending" },
    select: (mutation) => mutation.state.variables as Verb,
  });
}

function send<Name extends VerbName>({ name, input }: Verb<Name>) {
  const operations: { [Each in OperationName]: (input: InputOf<Each>) => Promise<OutputOf<Each>> } = api;
  return operations[name](input);
}
