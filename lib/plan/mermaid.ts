import type { Card } from "../board/card";
import type { CardStatus } from "../board/transitions";
import { shorten } from "../board/words";
import type { SwarmRecords } from "./records";

export const LABEL_CHARACTERS = 80;

/** Each sets its text's colour too, so that it reads the same on a dark page. */
const STYLES: Record<CardStatus, string> = {
  draft: "fill:#ffffff,stroke:#9ca3af,stroke-dasharray:4,color:#374151",
  queued: "fill:#f3f4f6,stroke:#9ca3af,color:#111827",
  running: "fill:#dbeafe,stroke:#2563eb,color:#1e3a8a",
  blocked: "fill:#fef3c7,stroke:#d97706,color:#78350f",
  review: "fill:#ede9fe,stroke:#7c3aed,color:#4c1d95",
  done: "fill:#dcfce7,stroke:#16a34a,color:#14532d",
  failed: "fill:#fee2e2,stroke:#dc2626,color:#7f1d1d",
  cancelled: "fill:#e5e7eb,stroke:#6b7280,stroke-dasharray:4,color:#4b5563",
};

/** A swarm as a Mermaid flowchart. Nodes are named by number, so a user's words appear only in labels. */
export function mermaidOf({ phases, cards, dependencies }: SwarmRecords): string {
  const nodes = new Map(cards.map(({ id }, index) => [id, `c${index}`]));
  const links = new Map<string, string>();
  const link = (from: string | null | undefined, arrow: string, to: string) => {
    const ends = [nodes.get(from ?? ""), nodes.get(to)];
    if (ends[0] && !links.has(ends.join())) links.set(ends.join(), ends.join(` ${arrow} `));
  };
  for (const { cardId, afterId } of dependencies) link(afterId, "-->", cardId);

  const lines = phases.flatMap(({ id, name, mode, barrier }, index) => {
    const own = cards.filter(({ phaseId }) => phaseId === id);
    const sequence = mode === "sequential" ? own.filter(({ parentId }) => parentId === null) : [];
    for (const [turn, card] of sequence.entries()) link(sequence[turn - 1]?.id, "-->", card.id);
    for (const card of own) link(card.parentId, "-.->", card.id);
    return [
      `subgraph p${index}["${asText(name)}"]`,
      ...own.map((card) => `  ${nodes.get(card.id)}["${labelOf(card)}"]:::${card.status}`),
      "end",
      ...(barrier && index > 0 ? [`p${index - 1} ==> p${index}`] : []),
    ];
  });
  const styles = [...new Set(cards.map(({ status }) => status))].map((each) => `classDef ${each} ${STYLES[each]}`);
  return `${["flowchart LR", ...lines, ...links.values(), ...styles].join("\n  ")}\n`;
}

function labelOf({ title, key, status }: Card): string {
  return `${asText(title.trim() || key)}<br>${status}`;
}

/** Mermaid finds HTML, Markdown and directives even within quotes, so punctuation goes as entities. */
function asText(text: string): string {
  const line = shorten(text.replace(/[\s\p{Cc}]+/gu, " ").trim(), LABEL_CHARACTERS);
  // Formulas, icons, "\n" and Mermaid's own marks are found even among entities, so an invisible joiner parts them.
  const parted = line.replace(/\$(?=\$)|\\(?=n)|:(?=fa-)|[ﬂ¶]/g, "$&\u2060");
  return parted
    .replace(/[^\p{L}\p{M}\p{N}\p{Extended_Pictographic} ,'?/…]|^\d+(?=[.)])/gu, (marks) =>
      [...marks].map((mark) => `#${mark.codePointAt(0)};`).join(""),
    )
    .replace(/(?<=direction) /g, "#32;");
}
