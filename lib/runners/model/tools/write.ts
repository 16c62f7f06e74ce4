import { constants, mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { count } from "../../../board/words";
import { defineTool, type Tool } from "../../tool";
import { atPath, pathField, withFile } from "./paths";
import type { ToolContext } from "./tool-context";

export function writeTool({ boundary }: ToolContext): Tool {
  return defineTool({
    name: "write",
    description: "Create a file in the workspace, with its directories, or replace all of an existing one.",
    exclusive: true,
    input: z.strictObject({ path: pathField, content: z.string("must be text") }),
    describe: ({ path }) => `Write ${path}`,
    call: ({ path, content }) =>
      atPath(boundary, path, "write", async (real) => {
        await mkdir(dirname(real), { recursive: true });
        await overwrite(real, content);
        return `Wrote ${count(Buffer.byteLength(content), "byte")} to ${path}.`;
      }),
  });
}

/** In place, so that the file keeps its owner and its mode. */
export function overwrite(real: string, content: string | Buffer): Promise<void> {
  return withFile(real, constants.O_WRONLY | constants.O_CREAT | constants.O_TRUNC, (file) => file.writeFile(content));
}
