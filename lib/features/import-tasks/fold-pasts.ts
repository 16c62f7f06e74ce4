import { quote } from "../../board/comment";
import type { PlannedCard } from "../../board/plan";
import type { Assembled } from "./assemble";
import { Notices } from "./notices";

/** A plan has no keys for comments and handoffs, so a printed one quotes them in its cards' prompts. */
export function foldPasts({ plan, pasts, warnings }: Assembled): Omit<Assembled, "pasts"> {
  const notices = new Notices();
  const fold = (card: PlannedCard): PlannedCard => {
    const past = pasts.get(card.key ?? "");
    if (!past) return card;
    const { comments = [], handoff } = past;
    notices.about(card.key ?? "", "A plan holds no comments or handoffs, as a draft does, so these prompts quote them");
    const parts = [
      card.prompt,
      ...comments.map(({ author, text }) => quote(`A comment from ${JSON.stringify(author)}`, text)),
      handoff &&
        quote("Its result", `${handoff.summary}\n${handoff.data === null ? "" : JSON.stringify(handoff.data)}`),
    ];
    return { ...card, prompt: parts.filter(Boolean).join("\n\n") };
  };
  const phases = plan.phases?.map((phase) => ({ ...phase, cards: phase.cards?.map(fold) }));
  return { plan: { ...plan, phases }, warnings: [...warnings, ...notices.all()] };
}
