import { excerptOf } from "../board/handoff-excerpt";
import { found } from "../store/found";
import type { Handlers } from "./call";
import { seesCard } from "./rights";

export const handoffHandlers = {
  getHandoff({ id, characters }, { store }) {
    const { handoff } = found(store.cardDetails.ofCard(id)[0], "card", id);
    return handoff && characters ? excerptOf(handoff, characters) : { handoff, cut: false };
  },

  searchHandoffs({ id, search }, call) {
    const { swarms, listings } = call.store;
    const cards = listings.results(swarms.get(id).id, search);
    return { cardIds: cards.filter((card) => seesCard(card, call)).map((card) => card.id) };
  },
} satisfies Partial<Handlers>;
