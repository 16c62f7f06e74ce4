import { Clock, Coins, Cpu, Layers } from "lucide-react";
import { useState } from "react";
import { cardActions } from "@/components/actions/card-actions";
import { ActionButton } from "@/components/actions/perform";
import { ProfileSettings } from "@/components/profiles/profile-settings";
import { ProfileChip } from "@/components/status/profile-chip";
import { describeUsage } from "@/components/status/usage";
import { Figure } from "@/components/ui/chip";
import { Clamp } from "@/components/ui/clamp";
import { Code, CodeBlock } from "@/components/ui/code";
import { Prose } from "@/components/ui/prose";
import { Elapsed } from "@/components/ui/time";
import { shorten } from "@/lib/board/words";
import type { CardDetail } from "@/lib/contract/views";
import { Attempts } from "./attempts";
import { Inputs } from "./inputs";
import { Dependents, Prerequisites } from "./links";
import { Outcome } from "./outcome";
import { Output } from "./output";
import { Section } from "./section";

export function CardDetails({ card }: { card: CardDetail }) {
  // Until an attempt is chosen, the panel follows the latest.
  const [chosenId, choose] = useState<string>();
  const latest = card.runs.at(-1);
  const run = card.runs.find(({ id }) => id === chosenId) ?? latest;
  const profile = run?.profile ?? card.resolvedProfile;
  const command = card.run ?? profile?.command;
  const ofAttempt = run && card.runs.length > 1 ? `Attempt ${run.attempt}` : undefined;

  return (
    <div className="min-h-0 flex-1 space-y-5 overflow-y-auto px-5 pt-4 pb-8">
      <div className="space-y-3">
        <h2 className="wrap-anywhere font-semibold text-xl tracking-tight">{card.title}</h2>
        <Facts card={card} />
        <Outcome card={card} />
        <Actions card={card} />
      </div>
      {card.prompt && (
        <Section title="Prompt">
          <Clamp short>
            <Prose>{card.prompt}</Prose>
          </Clamp>
        </Section>
      )}
      {command && (
        <Section title="Command">
          <Clamp short>
            <CodeBlock>{command}</CodeBlock>
          </Clamp>
        </Section>
      )}
      <Prerequisites card={card} />
      {run && <Inputs runId={run.id} swarmId={card.swarmId} note={ofAttempt} />}
      {run && <Output key={run.id} run={run} note={ofAttempt} />}
      {run && (
        <Attempts runs={card.runs} chosen={run} onChoose={({ id }) => choose(id === latest?.id ? undefined : id)} />
      )}
      <Dependents card={card} />
      {profile && (
        <Section title="Profile" note={profile.name ?? "The card’s own command"}>
          <ProfileSettings profile={profile} omit="command" />
        </Section>
      )}
      <Section title="Workspace">
        <Code>{card.workspace}</Code>
      </Section>
    </div>
  );
}

function Facts({ card }: { card: CardDetail }) {
  const run = card.runs.at(-1);
  const usage = describeUsage(card.usage);
  return (
    <div className="flex flex-wrap items-center gap-x-3.5 gap-y-1.5">
      <ProfileChip card={card} />
      <Figure icon={Layers}>{shorten(card.phase, 40)}</Figure>
      {run && (
        <Figure icon={Clock}>
          <Elapsed from={run.startedAt} to={run.endedAt} />
        </Figure>
      )}
      {card.model && <Figure icon={Cpu}>{card.model}</Figure>}
      {usage && <Figure icon={Coins}>{usage}</Figure>}
    </div>
  );
}

function Actions({ card }: { card: CardDetail }) {
  const { queue, retry, markDone, cancel } = cardActions(card);
  const next = queue ?? retry;
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {next && <ActionButton action={next} variant={card.status === "blocked" ? "plain" : "primary"} />}
      {markDone && <ActionButton action={markDone} />}
      {cancel && <ActionButton action={cancel} />}
    </div>
  );
}
