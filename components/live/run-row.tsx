import clsx from "clsx";
import { CircleStop } from "lucide-react";
import type { Action } from "@/components/actions/action";
import { ActionButton } from "@/components/actions/perform";
import { useActivity } from "@/components/data/pushed";
import { openCard, useParam } from "@/components/navigation/params";
import { CardTime } from "@/components/status/card-time";
import { progressLabelOf } from "@/components/status/progress-label";
import { StatusIcon } from "@/components/status/status";
import { describeCost, describeUsage, formatTokens } from "@/components/status/usage";
import { formatDuration, useNow } from "@/components/ui/time";
import { TONES } from "@/components/ui/tone";
import { fansOut } from "@/lib/board/fan-out";
import { shorten } from "@/lib/board/words";
import { shapeOf, titleOf } from "@/lib/contract/fan-out";
import type { Concern, LiveRunView } from "@/lib/contract/live";
import { CONCERN_LOOKS, ConcernMark } from "./concerns";

const CELL = "truncate px-2 max-md:px-0";
const FIGURE = `${CELL} text-soft max-md:text-xs md:text-right`;

interface RunRowProps {
  run: LiveRunView;
  /** When the server said so, by this browser's clock. */
  readAt: number;
  withSwarm: boolean;
  withCost: boolean;
  withFiles: boolean;
}

export function RunRow({ run, readAt, withSwarm, withCost, withFiles }: RunRowProps) {
  const { card, swarm, concerns, secondsSinceProgress } = run;
  const isOpen = useParam("card") === card.id;
  const stressOf = (...kinds: Concern["kind"][]) => {
    const concern = concerns.find(({ kind }) => kinds.includes(kind));
    return concern && clsx("font-medium", TONES[CONCERN_LOOKS[concern.kind].tone]);
  };
  const tokens = card.usage.inputTokens + card.usage.outputTokens;
  return (
    <tr
      className={clsx(
        "relative border-b hover:bg-hover max-md:flex max-md:flex-wrap max-md:gap-x-3 max-md:py-2 max-md:pr-12 max-md:pl-3 md:h-8",
        isOpen ? "bg-accent/5" : concerns.length > 0 && "bg-highlight/6",
      )}
    >
      <th scope="row" className={clsx(CELL, "text-left font-medium max-md:w-full md:pl-4")}>
        <button
          type="button"
          data-run={card.id}
          title={card.title}
          className="flex max-w-full items-center gap-1.5 text-base outline-none after:absolute after:inset-0 focus-visible:after:outline-2 focus-visible:after:outline-accent focus-visible:after:-outline-offset-2"
          onClick={() => openCard(card.id)}
        >
          <StatusIcon status={card.status} />
          <span className="truncate">{titleOf(card)}</span>
        </button>
        {withSwarm && !swarm.loose && (
          <span className="block truncate pb-0.5 pl-5 font-normal text-faint text-xs">{swarm.title}</span>
        )}
      </th>
      <td className={clsx(CELL, "text-soft max-md:order-1 max-md:text-xs")}>
        {run.profile ?? (fansOut(card) ? shapeOf(card) : "command")}{" "}
        <span className={clsx("text-xs max-md:hidden", card.fallback ? "text-amber" : "text-faint")}>
          {card.fallback ? `fallback ${card.model}` : card.model}
        </span>
      </td>
      <td className={clsx(CELL, "max-md:w-full md:py-1")}>
        <Doing run={run} />
        {concerns.map((concern) => (
          <span key={concern.kind} className="flex items-start gap-1.5 text-xs">
            <ConcernMark concern={concern} />
            <span className="line-clamp-2 whitespace-normal text-soft">{concern.text}</span>
          </span>
        ))}
      </td>
      <td className={clsx(FIGURE, "max-md:order-1")}>
        <span className={stressOf("silent", "looping")}>
          {secondsSinceProgress === null ? "waiting" : <Ago at={readAt - secondsSinceProgress * 1000} />}
        </span>
      </td>
      <td className={clsx(FIGURE, "max-md:hidden")}>
        <CardTime card={card} />
      </td>
      <td hidden={!withCost} className={clsx(FIGURE, "max-md:order-1 max-md:empty:hidden")}>
        {tokens > 0 && (
          <span title={describeUsage(card.usage) ?? undefined} className={clsx("relative", stressOf("costly"))}>
            {describeCost(card.usage) ?? `${formatTokens(tokens)} tokens`}
          </span>
        )}
      </td>
      <td hidden={!withFiles} className={clsx(CELL, "max-md:order-1 max-md:min-w-0 max-md:flex-1 md:pl-5")}>
        <Files files={run.files} />
      </td>
      <td className="max-md:absolute max-md:top-1 max-md:right-1">
        <ActionButton
          action={stopping(run)}
          variant="quiet"
          aria-label={`Stop ${card.title}`}
          title="Stop"
          className="relative"
        >
          {null}
        </ActionButton>
      </td>
    </tr>
  );
}

function Doing({ run: { card } }: { run: LiveRunView }) {
  const activity = useActivity(card);
  const stage = progressLabelOf(card)?.label;
  return (
    <span className="block truncate">
      {stage && <span className="mr-2 font-medium">{stage}</span>}
      {card.waitingOn ? (
        <span className="text-amber">{card.waitingOn.text}</span>
      ) : (
        <span className={clsx("text-xs", activity ? "font-mono text-blue" : "text-faint")}>
          {activity || (stage ? "" : "No output yet")}
        </span>
      )}
    </span>
  );
}

function Ago({ at }: { at: number }) {
  const seconds = Math.floor((useNow() - at) / 1000);
  return seconds < 3 ? "now" : `${formatDuration(seconds * 1000).split(" ")[0]} ago`;
}

function Files({ files }: Pick<LiveRunView, "files">) {
  if (!files) return <span className="text-faint text-xs max-md:hidden">Not known</span>;
  if (files.count === 0) return <span className="text-faint text-xs max-md:hidden">None yet</span>;
  return (
    <span title={files.paths.join("\n")} className="relative flex items-center gap-1.5 text-soft text-xs">
      <span className="truncate font-mono">{files.paths[0]}</span>
      {files.count > 1 && (
        <span className="shrink-0 rounded bg-hover px-1">+{(files.count - 1).toLocaleString("en")}</span>
      )}
    </span>
  );
}

/** Rows move when a run begins to stand out, so a click is confirmed by name. */
function stopping({ card }: LiveRunView): Action {
  return {
    label: "Stop",
    icon: CircleStop,
    verb: { name: "cancelCard", input: { id: card.id } },
    confirmation: {
      title: `Stop “${shorten(card.title, 80)}”?`,
      text: "The card is cancelled, and the cards that wait for it do not start. A retry runs it again.",
      danger: true,
    },
  };
}
