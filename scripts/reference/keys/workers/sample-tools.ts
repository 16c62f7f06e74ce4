import { DEFAULTS } from "../../../../lib/board/limits";
import { WORKSPACE_TOOLSETS } from "../../../../lib/board/profile";
import { BoardTools } from "../../../../lib/runners/board-tools";
import { Delivered } from "../../../../lib/runners/delivered";
import { Outputs } from "../../../../lib/runners/model/outputs";
import type { ToolContext } from "../../../../lib/runners/model/tools/tool-context";
import { TOOLSETS } from "../../../../lib/runners/model/tools/toolbox";
import type { Sources } from "../../../../lib/runners/news";
import type { Job } from "../../../../lib/runners/runner";
import type { Tool } from "../../../../lib/runners/tool";
import type { Mask } from "../../../../lib/system/masking/mask";

/* A tool is made for a run. These are made only to be read and are never called, so they get only what describing them needs. */

const card = { id: "", key: "", title: "", prompt: null };

/** A card of a hybrid swarm that may delegate, and so has every tool of the board. */
const sources = {
  briefing: { goal: null, card, inputs: [], attempts: [], feedback: [] },
  children: {
    terms: { sequential: false, profiles: [], defaultProfile: null, checks: [], maxBatch: DEFAULTS.maxBatch },
  },
  peers: { list: () => [] },
  delivered: new Delivered(),
} as unknown as Sources;

export const BOARD_TOOLS: Tool[] = new BoardTools(sources, async () => [], { mask: {} as Mask }).tools;

export const OUTPUT_TOOL: Tool = new Outputs({} as Job, 0).tool();

export const WORKSPACE_TOOLS = WORKSPACE_TOOLSETS.map((set) => ({
  set,
  tools: TOOLSETS[set].map((make) => make({} as ToolContext)),
}));
