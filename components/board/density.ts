import { createContext, use } from "react";
import { z } from "zod";
import { useRemembered } from "@/components/data/remembered";
import type { CardView } from "@/lib/contract/views";

const CHOICES = z.array(z.literal("full"));

export const FullCards = createContext(false);

/** The browser remembers the choice. */
export function useFullCards(): [boolean, () => void] {
  const [chosen, choose] = useRemembered("cards", CHOICES);
  const full = chosen.length > 0;
  return [full, () => choose(full ? [] : ["full"])];
}

/** A request for permission is never cut to one line, since it can be granted from the card. */
export function useIsFull({ waitingOn }: CardView): boolean {
  return use(FullCards) || waitingOn?.kind === "permission";
}
