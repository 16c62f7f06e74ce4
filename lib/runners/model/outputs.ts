import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { count } from "../../board/words";
import { pageOf } from "../briefing-text";
import type { Job } from "../runner";
import { defineTool, type Tool } from "../tool";

/** Room for the line that a page ends with. */
const FOOTER_CHARACTERS = 200;

/** Keeps tool output that the conversation has no room for, where the agent can still read it. */
export class Outputs {
  constructor(
    private readonly job: Job,
    private readonly page: number,
  ) {}

  /** The text itself if it fits a page, and otherwise its start and its end, where errors are. */
  async fit(id: string, text: string): Promise<string> {
    if (text.length <= this.page + FOOTER_CHARACTERS) return text;
    const half = Math.floor(this.page / 2);
    await this.keep(id, text);
    const gap = `[${count(text.length - 2 * half, "character")} left out. Call read_output with id "${id}" and offset ${half}.]`;
    return `${text.slice(0, half)}\n${gap}\n${text.slice(-half)}`.toWellFormed();
  }

  /** Returns the few words that stand in for the text. */
  async setAside(id: string, text: string): Promise<string> {
    if ((await this.find(id)) === undefined) await this.keep(id, text);
    return `[Left out to save room. Call the tool again, or read_output with id "${id}".]`;
  }

  tool(): Tool {
    return defineTool({
      name: "read_output",
      description:
        "Only for a tool's result which says that part of it was left out: read that part, a page at a time.",
      details: [
        "The agent has it if it has any tool of the workspace, an MCP server, `delegate` or messages.",
        "A result that is longer than a page is shown as its start and its end.",
      ],
      input: z.strictObject({
        id: z.string().regex(/^[\w-]+$/, "must be an id as it was given"),
        offset: z.int().min(0).optional().describe("The character to start at."),
      }),
      describe: () => "Read more of an earlier output",
      call: async ({ id, offset = 0 }) => {
        const text = await this.find(id);
        if (text === undefined) throw new Error(`No output was kept under the id "${id}".`);
        return pageOf(text, offset, this.page);
      },
    });
  }

  private async keep(id: string, text: string): Promise<void> {
    await mkdir(this.job.files.outputs, { recursive: true });
    await writeFile(join(this.job.files.outputs, id), text);
  }

  private async find(id: string): Promise<string | undefined> {
    for (const { outputs } of [this.job.files, ...this.job.earlier]) {
      const text = await readFile(join(outputs, id), "utf8").catch(() => undefined);
      if (text !== undefined) return text;
    }
    return undefined;
  }
}
