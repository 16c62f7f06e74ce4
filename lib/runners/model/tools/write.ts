import { constants, mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { count } from "../../../board/words";
import { MASKED } from "../../../system/masking/mask";
import { defineTool, type Tool } from "../../tool";
import { atPath, pathField, withFile } from "./paths";
import type { ToolContext } from "./tool-context";

export function writeTool(context: ToolContext): Tool {
  return defineTool({
    name: "write",
    description: "Create a file in the workspace, with its directories, or replace all of an existing one.",
    details: [
      "It writes exactly what it is given, as UTF-8. A file that it replaces keeps its mode.",
      `It refuses to put \`${MASKED}\` over a file that has a secret. \`edit\` can change the rest of that file.`,
    ],
    exclusive: true,
    input: z.strictObject({ path: pathField, content: z.string("must be text") }),
    describe: ({ path }) => `Write ${path}`,
    call: ({ path, content }) =>
      atPath(context, path, "write", async (real) => {
        if (content.includes(MASKED) && context.job.secrets.mask.finds(await textAt(real))) {
          throw new Error(`${path} has a secret, which you saw as ${MASKED} and would destroy. Use edit on the rest.`);
        }
        await mkdir(dirname(real), { recursive: true });
        await overwrite(real, content);
        context.job.noteWrite?.(path);
        return `Wrote ${count(Buffer.byteLength(content), "byte")} to ${path}.`;
      }),
  });
}

function textAt(real: string): Promise<string> {
  return withFile(real, constants.O_RDONLY, (file) => file.readFile("utf8")).catch(() => "");
}

/** In place, so that the file keeps its owner and its mode. */
export function overwrite(real: string, content: string | Buffer): Promise<void> {
  return withFile(real, constants.O_WRONLY | constants.O_CREAT | constants.O_TRUNC, (file) => file.writeFile(content));
}
