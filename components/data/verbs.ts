import { useMutation, useMutationState } from "@tanstack/react-query";
import { toast } from "sonner";
import type { InputOf, OperationName, OutputOf } from "@/lib/contract";
import { api } from "./api";
import { refreshSwarm } from "./refresh";

type CardVerbName =
  "queueCard" | "retryCard" | "cancelCard" | "answerCard" | "markCardDone" | "reorderCard" | "unlinkCard";
type SwarmVerbName = "startSwarm" | "pauseSwarm" | "resumeSwarm" | "cancelSwarm" | "retrySwarm" | "approvePhase";
type VerbName = CardVerbName | SwarmVerbName;

/** A request to change something, as a value: a button, a menu item, a drop and a prediction can all hold one. */
export type Verb<Name extends VerbName = VerbName> = { [Each in Name]: { name: Each; input: InputOf<Each> } }[Name];

const VERBS = ["verbs"];

/** While a verb is pending its effect is predicted, so a refusal rolls it back by merely ending. */
export function useVerb() {
  return useMutation({
    mutationKey: VERBS,
    mutationFn: (verb: Verb) => send(verb),
    onSuccess: (subject) => refreshSwarm("swarmId" in subject ? subject.swarmId : subject.id),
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
