import type { Outcome } from "../../board/run";
import { BYTES_PER_TOKEN } from "../../gateway/cost";
import type { Model } from "../../gateway/exchange";
import type { Gateway } from "../../gateway/gateway";
import { roomForInput } from "../../gateway/sizing";
import { sha256 } from "../../system/ids";
import { briefingText, PAGE_CHARACTERS, READ_MESSAGES } from "../briefing-text";
import type { RunnerHost } from "../environment";
import { siteOf } from "../local-site";
import type { Job, Runner } from "../runner";
import type { Site } from "../site";
import type { Tool } from "../tool";
import { type Conversation, loadConversation, markOutdated, saveConversation, sizeOf } from "./conversation";
import { instructionsFor } from "./instructions";
import { type Agent, converse } from "./loop";
import { Outputs } from "./outputs";
import { type Preamble, requestFor } from "./request";
import { shorten } from "./shorten";
import { runCalls } from "./tool-calls";

const MOVED =
  "Your card had to stop, and may now be on another machine. Files that you changed may be missing, so look before you rely on them.";

/** For sizing the briefing of a model whose context nobody knows. */
export const ASSUMED_CONTEXT = 32_768;
/** The shares of the context that the briefing's inputs, and one tool's output, may take. */
export const INPUTS_SHARE = 0.4;
export const PAGE_SHARE = 0.2;
/** Every turn pays for the inputs again, so a vast context is not filled with them. The rest can be read. */
export const MOST_INPUT_CHARACTERS = 400_000;
/** Shortening spoils the provider's cache, so it is done seldom and by a lot. */
const SHORTEN_TO = 0.6;

/** The built-in agent. */
export class ModelRunner implements Runner {
  constructor(
    private readonly host: RunnerHost,
    private readonly gateway: Gateway,
  ) {}

  async run(job: Job): Promise<Outcome> {
    const site = siteOf(job, this.host);
    const toolbox = await site.openToolbox();
    try {
      return await this.work(job, site, toolbox.tools);
    } finally {
      await toolbox.close();
    }
  }

  private async work(job: Job, site: Site, ownTools: Tool[]): Promise<Outcome> {
    const { profile } = job.run;
    const first = await this.gateway.firstModel(job);
    const capacity = (first?.context ? roomForInput(first) : ASSUMED_CONTEXT) * BYTES_PER_TOKEN;
    const page = Math.min(PAGE_CHARACTERS, Math.ceil(capacity * PAGE_SHARE));
    const outputs = new Outputs(job, page);
    job.board.news.pageCharacters = page;

    const tools = [
      ...job.board.tools,
      ...ownTools,
      ...(ownTools.length > 0 || job.peers || !job.children.terms.refusal ? [outputs.tool()] : []),
    ];
    const preamble: Preamble = { system: (model) => instructionsFor(profile, model), tools, cacheKey: job.run.swarmId };
    const briefingFor = (model: Model | undefined) => (room: number) =>
      briefingText(site.briefing, {
        constraints: profile.constraints,
        // With no tools, a model could not read what was left out.
        room: model?.callsTools === false ? Number.POSITIVE_INFINITY : room,
        howToReadMore: "Call read_handoff for the rest.",
        howToReadMessages: READ_MESSAGES,
      });
    const { review, requirements } = site.briefing;

    const agent: Agent = {
      tools: tools.map(({ name }) => name),
      ask: async (conversation) => {
        const sent = await this.gateway.send(job, {
          ...requestFor(conversation, preamble, job.transcript),
          needsTools: profile.tools.length > 0 || Boolean(review || requirements?.output),
          async shorten(excess, model) {
            const target = (sizeOf(conversation) - excess) * SHORTEN_TO;
            const isShorter = await shorten(conversation, target, outputs, briefingFor(model));
            if (isShorter) job.notice("The conversation was shortened to fit the model's context.");
            return isShorter;
          },
        });
        if (sent.kind === "answered") return { answer: sent.value, model: sent.choice };
        if (sent.kind === "unanswered") return sent.outcome;
        return { kind: "failed", error: `The model refused the request: ${sent.cause}` };
      },
      act: (turn) => runCalls(turn, tools, job, outputs),
      save: (conversation) => saveConversation({ ...conversation, given: job.delivered.save() }, job.files),
    };

    const briefing = briefingFor(first)(Math.min(Math.floor(capacity * INPUTS_SHARE), MOST_INPUT_CHARACTERS));
    return converse(await openConversation(job, site, briefing, preamble), agent, job);
  }
}

/** The conversation that an earlier run of this attempt left, or else a new one. */
async function openConversation(
  job: Job,
  site: Site,
  briefing: string,
  { system, tools }: Preamble,
): Promise<Conversation> {
  const preamble = sha256(JSON.stringify([system({ callsTools: true }), tools]));
  const resumed = await loadConversation(job.earlier);
  if (!resumed) return { briefing, preamble, steps: [], turns: 0, feedbackRead: job.briefing.feedback.length };
  job.delivered.restore(resumed.given);
  if (resumed.preamble !== preamble) markOutdated(resumed);
  if (site.mayLackFiles) resumed.steps.push({ kind: "note", text: MOVED });
  return { ...resumed, preamble };
}
