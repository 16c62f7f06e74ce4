import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { toast } from "sonner";
import type { Client } from "@/lib/contract/client";
import type { CardDetail } from "@/lib/contract/views";
import { api } from "./api";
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
