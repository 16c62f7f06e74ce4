import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { ConfigView } from "@/lib/contract/setup";
import { api, keys, queryClient } from "./api";
import { useMay } from "./me";
import { refresh, refreshProfiles } from "./refresh";

export type Noun = "profile" | "endpoint";

/** It stays empty for a token that may not read the config. */
export function useConfig() {
  return useQuery({ queryKey: keys.config, queryFn: () => api.getConfig({}), enabled: useMay()("getConfig") });
}

export function useOffers() {
  return useQuery({ queryKey: keys.offers, queryFn: async () => (await api.listOffers({})).offers, gcTime: 0 });
}

/**
 * An edit of the config as it was when the form opened. If the file has changed since, the edit is refused and
 * `overtaken` is set; the person then knows, so the next try goes to the file as it is.
 */
export function useConfigEdit<Result extends ConfigView = ConfigView>(opened: ConfigView) {
  const [seen, setSeen] = useState(opened);
  const [overtaken, setOvertaken] = useState(false);
  const edit = useMutation({
    mutationFn: (send: (config: ConfigView) => Promise<Result>) => send(seen),
    onMutate: () => setOvertaken(false),
    onSuccess(view) {
      queryClient.setQueryData(keys.config, view);
      refreshProfiles();
    },
    async onError() {
      await refresh(keys.config);
      const latest = queryClient.getQueryData<ConfigView>(keys.config) ?? seen;
      setOvertaken(latest.version !== seen.version);
      setSeen(latest);
    },
  });
  return { ...edit, overtaken };
}

/** It is read afresh for each dialog, and again after a refusal. A webhook is named by nothing. */
export function useUses(noun: Noun | "webhook", name: string) {
  const list = noun === "profile" ? api.listProfileUses : api.listEndpointUses;
  return useQuery({
    queryKey: [...keys.config, "uses", noun, name],
    queryFn: async () => (noun === "webhook" ? [] : (await list({ name })).uses),
    gcTime: 0,
  });
}

/** A result belongs to one version of the config, and goes when that changes. It runs `atOnce`, or on `refetch`. */
export function useTrial(noun: Noun, name: string, atOnce = false) {
  const test = noun === "profile" ? api.testProfile : api.testEndpoint;
  const version = useConfig().data?.version;
  return useQuery({
    queryKey: keys.trial(noun, name, version),
    queryFn: async () => (await test({ name })).findings,
    enabled: atOnce && version !== undefined,
    gcTime: 0,
  });
}
