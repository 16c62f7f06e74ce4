import { useSearchParams } from "next/navigation";

/** A static export has no path segments to vary, so what is on screen is named in the query. */
type Param = "id" | "board" | "experiment" | "card" | "compare" | "phase" | "lanes" | "only" | "view" | "profile";

export function useParam(name: Param): string | null {
  return useSearchParams().get(name);
}

/** Next follows the browser's history, and this way asks the server for nothing. */
export function setParam(name: Param, value: string | null, how: "pushState" | "replaceState" = "pushState"): void {
  const url = new URL(window.location.href);
  if (value === null) url.searchParams.delete(name);
  else url.searchParams.set(name, value);
  if (url.href !== window.location.href) window.history[how](null, "", url);
}

export function openCard(id: string): void {
  setParam("card", id);
}
