import { plannedPhaseSchema } from "../../../../lib/board/plan";
import { prose } from "../../prose";
import { keySection } from "../section";

export const phaseSection = keySection({
  title: "A phase",
  prefix: "phases[].",
  schema: plannedPhaseSchema,
  keys: {
    name: { default: "`Phase 1`, `Phase 2` and so on" },
    cards: {},
    mode: {
      default: "`parallel`",
      details: prose`
        In a \`sequential\` phase, a card and its children take their turn as one, so none of them starts work while
        only other cards are running. A card that has handed off needs no turn for its check, review and merge. It waits
        only until no other run in the phase holds a worker.`,
    },
    workers: { default: "no limit of its own" },
    barrier: {
      default: "`true`",
      details: prose`
        With a barrier, a phase opens once all earlier phases are complete and their processes have ended. Without one,
        only \`after\` orders its cards. A phase that is open stays open, whatever is retried or added before it.`,
    },
    approve: { default: "`false`", details: "You may approve a phase before its turn comes." },
    need: {
      default: "all of its cards",
      details: prose`
        The phase goes on for as long as enough of its cards could still succeed. Any of its cards might be cancelled,
        so no card outside the phase may name one of them in \`after\`. Its cards cannot have \`each\` or \`bestOf\`.`,
    },
    onFailure: {
      default: "`stop`",
      details: prose`
        With \`stop\`, a failure halts its sequence and keeps later phases closed. With \`continue\`, both go on without
        the cards that are stranded below the failure, and the swarm can still end as \`done\`.`,
    },
  },
});
