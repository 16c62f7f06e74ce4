import type { AgentProgram } from "../../../board/profile";
import { CLOUDS } from "../programs/stores";

/** The credentials of each cloud that one of these texts turns on for the program. */
export function cloudCredentials(program: AgentProgram, texts: string[], env: Record<string, string>): string[] {
  const used = CLOUDS.filter(({ switches }) => texts.some((text) => switches[program]?.test(text)));
  return used
    .flatMap(({ paths }) => paths)
    .flatMap((path) => {
      const [, name = "", rest = ""] = /^\$(\w+)(.*)/.exec(path) ?? [];
      return env[name] ? env[name] + rest : [];
    });
}
