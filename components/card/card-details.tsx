import { Clock, Coins, Cpu, Layers, Monitor, Undo2 } from "lucide-react";
import { useState } from "react";
import { Allowed } from "@/components/actions/allowed";
import { cardActions } from "@/components/actions/card-actions";
import { ActionButton } from "@/components/actions/perform";
import { looseShelfAction } from "@/components/actions/shelf-actions";
import { useSwarm } from "@/components/data/swarms";
import { familyOf } from "@/components/delegation/family";
import { StartsFrom } from "@/components/fan-out/built-on";
import { ContestActions } from "@/components/fan-out/contest-actions";
import { Item } from "@/components/fan-out/item";
import { CardFlags } from "@/components/flags/card-flags";
import { Settle } from "@/components/flags/settle";
import { Branch } from "@/components/merge/branch";
import { ProfileSettings } from "@/components/profiles/profile-settings";
import { kindInWords } from "@/components/profiles/settings";
import { Changes } from "@/components/review/changes";
import { SecondThoughts } from "@/components/review/second-thoughts";
import { Submission } from "@/components/review/submission";
import { awaitsAcceptance } from "@/components/status/flags";
import { ModelName } from "@/components/status/model-name";
import { ProfileChip } from "@/components/status/profile-chip";
import { describeRounds } from "@/components/status/progress-label";
import { describeUsage } from "@/components/status/usage";
import { Creator } from "@/components/swarm/creator";
import { Transcript } from "@/components/transcript/transcript";
import { Figure } from "@/components/ui/chip";
import { Clamp } from "@/components/ui/clamp";
import { Code, CodeBlock } from "@/components/ui/code";
import { ExternalLink } from "@/components/ui/external-link";
import { Prose } from "@/components/ui/prose";
import { hasEnded } from "@/lib/board/card";
import { fansOut, isContestant } from "@/lib/board/fan-out";
import { isAgent } from "@/lib/board/profile";
import { shorten } from "@/lib/board/words";
import { hasLost, titleOf } from "@/lib/contract/fan-out";
import type { CardDetail } from "@/lib/contract/views";
import { Attachments } from "./attachments";
import { Attempts, WorkingTime } from "./attempts";
import { CardSpending } from "./card-spending";
import { Comments } from "./comments";
import { Inputs } from "./inputs";
import { Children, ParentLink } from "./kin";
import { Dependents, Prerequisites } from "./links";
import { Messages } from "./messages";
import { Outcome } from "./outcome";
import { foremost, type RunGroup, runGroupsOf } from "./run-groups";
import { Section } from "./section";
import { SharedNotes } from "./shared-notes";
import { SteerBox } from "./steer-box";
import { Terms } from "./terms";
import { Verifications } from "./verifications";

export function CardDetails({ card }: { card: CardDetail }) {
  // Until an attempt is chosen, the panel follows the foremost.
  const [chosen, choose] = useState<string>();
  const runGroups = runGroupsOf(card);
  const usual = foremost(runGroups);
  const runGroup = runGroups.find(({ first }) => first.id === chosen) ?? usual;
  const run = runGroup?.last;
  const { data: swarm } = useSwarm(card.swarmId);
  // A card that waits is about to use the profile as it is now, which a new budget or config may have changed.
  const waits = chosen === undefined && card.status !== "running" && !hasEnded(card.status);
  const reviews = runGroup?.kind === "review";
  // A card that fans out only waits for its members. Its judge is the one worker that it has itself.
  const works = !fansOut(card) || reviews;
  const profile = works
    ? ((waits && !reviews ? card.resolvedProfile : null) ?? run?.profile ?? card.resolvedProfile)
    : null;
  const command = (reviews ? null : card.run) ?? profile?.command;
  const hasChanges = !card.bestOf || card.children.some(({ role }) => role === "winner");
  const agent = profile !== null && isAgent(profile);
  const ofAttempt = runGroups.length > 1 ? runGroup?.label : undefined;

  const inputs = works && run && <Inputs runId={run.id} card={card} note={ofAttempt} />;
  return (
    <>
      <div className="min-h-0 flex-1 space-y-5 overflow-y-auto px-5 pt-4 pb-8">
        <div className="space-y-3">
          <ParentLink card={card} />
          <h2 className="wrap-anywhere font-semibold text-xl tracking-tight">{titleOf(card)}</h2>
          <Facts card={card} runGroup={usual} />
          {card.parentId === null && <StartsFrom cards={swarm?.git?.builtOn ?? []} />}
          <CardFlags card={card}>{awaitsAcceptance(card) && <Settle card={card} />}</CardFlags>
          <Outcome card={card} />
          {swarm?.loose && card.parentId === null && card.status === "done" && <Branch swarm={swarm} />}
          <Actions card={card} agent={agent} />
        </div>
        <Item card={card} />
        {works && card.handoff && card.status !== "done" && card.status !== "review" && !hasLost(card) && (
          <Section title="Put forward" note={card.dropped ? "Before it was dropped" : "Not done yet"}>
            <div className="space-y-2">
              <Submission card={card} />
            </div>
          </Section>
        )}
        {fansOut(card) && <Children card={card} />}
        {swarm?.git && run && hasChanges && (
          <Section title="Changes" note={(card.status !== "done" && card.branch) || undefined}>
            <Changes card={card} rowsAtFirst={10} />
          </Section>
        )}
        <Verifications card={card} />
        {!fansOut(card) && <Children card={card} />}
        {card.prompt && (
          <Section title="Prompt">
            <Clamp short>
              <Prose>{card.prompt}</Prose>
            </Clamp>
          </Section>
        )}
        {command && (
          <Section title="Command" note={works ? undefined : `Run by each ${card.each ? "item" : "candidate"}`}>
            <Clamp short>
              <CodeBlock>{command}</CodeBlock>
            </Clamp>
          </Section>
        )}
        <Terms card={card} swarm={swarm} />
        <Prerequisites card={card} />
        {!agent && inputs}
        {works && runGroup && (
          <Section title={agent ? "Transcript" : "Output"} note={ofAttempt}>
            <Transcript key={runGroup.first.id} runs={runGroup.runs} />
          </Section>
        )}
        {agent && inputs}
        <Messages card={card} />
        {swarm?.topology === "hybrid" && <SharedNotes swarmId={swarm.id} />}
        <Comments card={card} />
        <Attachments card={card} />
        {agent && <CardSpending card={card} />}
        {runGroup && (!fansOut(card) || runGroups.some(({ kind }) => kind === "review")) && (
          <Attempts
            runGroups={runGroups}
            chosen={runGroup}
            onChoose={(one) => choose(one === usual ? undefined : one.first.id)}
          />
        )}
        <Dependents card={card} />
        {profile && (
          <Section
            title="Profile"
            note={profile.name ? `${profile.name} · ${kindInWords(profile)}` : "The card’s own command"}
          >
            <ProfileSettings profile={profile} omit="command" />
          </Section>
        )}
        {works && (
          <Section
            title="Workspace"
            note={run?.machine ? `On the board’s machine; ${run.machine} has its own` : undefined}
          >
            <Code>{card.workspace}</Code>
          </Section>
        )}
      </div>
      {agent && (
        <Allowed to="steerCard">
          <SteerBox card={card} />
        </Allowed>
      )}
    </>
  );
}

function Facts({ card, runGroup }: { card: CardDetail; runGroup?: RunGroup }) {
  const usage = describeUsage(card.usage);
  const loose = useSwarm(card.swarmId).data?.loose;
  return (
    <div className="flex flex-wrap items-center gap-x-3.5 gap-y-1.5">
      <ProfileChip card={card} />
      <Figure icon={Layers}>{shorten(card.phase, 40)}</Figure>
      {runGroup && (
        <Figure icon={Clock}>
          <WorkingTime runGroup={runGroup} />
        </Figure>
      )}
      {card.rounds > 0 && <Figure icon={Undo2}>{describeRounds(card.rounds)}</Figure>}
      {card.machine && card.status !== "queued" && <Figure icon={Monitor}>{shorten(card.machine, 40)}</Figure>}
      {card.model && (
        <Figure icon={Cpu}>
          <ModelName model={card.model} fallback={card.fallback} />
        </Figure>
      )}
      {usage && <Figure icon={Coins}>{usage}</Figure>}
      {card.url && <ExternalLink href={card.url} className="text-sm text-soft" />}
      {loose && card.parentId === null && <Creator swarmId={card.swarmId} />}
    </div>
  );
}

/** A blocked card has its remedy in its outcome, and a running agent has Stop beside the box that steers it. */
function Actions({ card, agent }: { card: CardDetail; agent: boolean }) {
  const { data: swarm } = useSwarm(card.swarmId);
  const { queue, retry, markDone, cancel } = cardActions(card, familyOf(card, swarm?.cards ?? []));
  const startsWithSwarm = swarm?.status === "draft" && !swarm.loose;
  const remedied = card.waitingOn?.kind === "attention" || card.waitingOn?.kind === "conflict";
  const next = startsWithSwarm || remedied ? undefined : (queue ?? retry);
  const shelf = looseShelfAction(card, swarm);
  if (agent && card.status === "running") return null;
  if (shelf?.verb.name === "unshelveSwarm")
    return (
      <div>
        <ActionButton action={shelf} variant="primary" />
      </div>
    );
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {next && <ActionButton action={next} variant={card.status === "blocked" || card.dropped ? "plain" : "primary"} />}
      {isContestant(card) && <ContestActions card={card} />}
      {markDone && <ActionButton action={markDone} />}
      {cancel && <ActionButton action={cancel} />}
      {/* A flagged card has these beside its flags. */}
      {!awaitsAcceptance(card) && <SecondThoughts card={card} />}
      {shelf && <ActionButton action={shelf} />}
    </div>
  );
}
