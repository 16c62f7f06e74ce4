import { useQuery } from "@tanstack/react-query";

/** A part of the app that is fetched when first needed. Unlike with `lazy`, a failure leaves the page and its typing alone. */
export function useLoaded<Part>(name: string, load: () => Promise<Part>) {
  return useQuery({ queryKey: ["part", name], queryFn: load, staleTime: "static", gcTime: Number.POSITIVE_INFINITY });
}
