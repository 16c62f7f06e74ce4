import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { toast } from "sonner";
import { z } from "zod";
import { groupBy } from "@/lib/board/lists";
import type { Client } from "@/lib/contract/client";
import type { CardDetail, SwarmResult } from "@/lib/contract/views";
import { api, keys } from "./api";
import { refreshSwarm } from "./refresh";

/** An edit is whatever calls it takes. One that is refused shows the server's reason, unless its form does. */
export function useEdit(swarmId: string, { quiet = false } = {}) {
  return useMutation({
    mutationFn: (edit: (client: Client) => Promise<unknown>) => edit(api),
    onSettled: () => refreshSwarm(swarmId),
    onError: (error) => void (quiet || toast.error(error.message)),
    // Edits of one swarm reach the server in the order in which they were made.
    scope: { id: swarmId },
  });
}

/** The card as it is when a form opens. No later change reaches this copy, so the form can tell when there is one. */
export function useCardAsOpened(id: string) {
  const [opened, setOpened] = useState<CardDetail>();
  useEffect(() => {
    api.getCard({ id }).then(setOpened, (error) => toast.error(error.message));
  }, [id]);
  return opened;
}

const MOST_SHARED_CHECKS = 5;
const checkedCard = z.object({ key: z.string().optional(), check: z.string().optional() });
const checksSchema = z.object({ phases: z.array(z.object({ cards: z.array(checkedCard).default([]) })) });

/** The checks that several of a swarm's unfinished cards have of their own, as they are when a form opens. */
export function useSharedChecks({ id, cards }: SwarmResult) {
  const { data: plan } = useQuery({
    queryKey: keys.planAsOpened(id),
    queryFn: async () => checksSchema.parse((await api.getSwarmPlan({ id })).plan),
    staleTime: "static",
    gcTime: 0,
  });
  const unfinished = new Set(cards.flatMap(({ key, status }) => (status === "done" ? [] : key)));
  const planned = plan?.phases.flatMap((phase) => phase.cards) ?? [];
  const checked = planned.filter(({ key = "", check }) => check !== undefined && unfinished.has(key));
  return [...groupBy(checked, ({ check = "" }) => check)]
    .flatMap(([check, { length }]) => (length > 1 ? { check, cards: length } : []))
    .slice(0, MOST_SHARED_CHECKS);
}
