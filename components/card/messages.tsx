import clsx from "clsx";
import { CheckCheck, Clock, MailX } from "lucide-react";
import { api } from "@/components/data/api";
import { openCard } from "@/components/navigation/params";
import { Clamp } from "@/components/ui/clamp";
import { Prose } from "@/components/ui/prose";
import { Moment } from "@/components/ui/time";
import { TONES } from "@/components/ui/tone";
import type { CardDetail, MessageView } from "@/lib/contract/views";
import { Artifact } from "./artifact";
import { Section } from "./section";

const STATES = {
  queued: { label: "Queued", icon: Clock, tone: "neutral", why: "Its recipient has yet to read it." },
  delivered: { label: "Delivered", icon: CheckCheck, tone: "green", why: "Its recipient was given it." },
  undeliverable: { label: "Undeliverable", icon: MailX, tone: "red", why: "Its recipient ended without it." },
} as const;

/** What a card and its peers have said to each other. Its own words stand on the right. */
export function Messages({ card: { id, messages, peers } }: { card: CardDetail }) {
  if (messages.length === 0) return null;
  return (
    <Section title="Messages" note={peers?.length ? `It may write to ${peers.join(", ")}` : undefined}>
      <ol className="space-y-2">
        {messages.map((message) => (
          <Message key={message.id} message={message} cardId={id} />
        ))}
      </ol>
    </Section>
  );
}

function Message({
  message: { id, from, to, text, artifact, state, at },
  cardId,
}: {
  message: MessageView;
  cardId: string;
}) {
  const sent = from.id === cardId;
  const peer = sent ? to : from;
  const { label, icon: Icon, tone, why } = STATES[state];
  return (
    <li className={clsx("space-y-1 rounded-lg border px-2.5 py-2", sent ? "ml-8 bg-accent/5" : "mr-8 bg-well")}>
      <p className="flex items-center gap-1.5 whitespace-nowrap text-faint text-sm">
        {sent ? "To" : "From"}
        <button
          type="button"
          title={peer.title}
          className="truncate rounded font-medium font-mono text-accent"
          onClick={() => openCard(peer.id)}
        >
          {peer.key}
        </button>
        <span className="max-sm:hidden">
          <Moment at={at} />
        </span>
        <span title={why} className={clsx("ml-auto flex items-center gap-1", TONES[tone])}>
          <Icon />
          {label}
        </span>
      </p>
      <Clamp short>
        <Prose>{text}</Prose>
      </Clamp>
      {artifact && <Artifact path={artifact} fetch={() => api.downloadMessageArtifact({ id: cardId, message: id })} />}
    </li>
  );
}
