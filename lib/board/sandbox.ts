import { z } from "zod";
import { flag, listOf, name } from "./fields";
import { SIZES } from "./limits";

const HOST = /^(\*|(\*\.)?[\w-]+(\.[\w-]+)*|\[[\da-f:]+\])(:\d{1,5})?$/i;
const host = name(SIZES.keyCharacters).refine(
  (value) => HOST.test(value),
  'must be a host, such as registry.npmjs.org, "*.example.com" or localhost:5432, with no scheme or path',
);
const paths = listOf(name(SIZES.titleCharacters));

const writtenTerms = z.strictObject({
  network: listOf(host).optional().describe("The only hosts that a process may reach. Default: any."),
  read: paths.optional().describe("Hidden paths that a process may read."),
  write: paths.optional().describe("Paths outside its workspace that a process may write."),
});

/** As a person writes it. */
export const writtenSandbox = z.union(
  [writtenTerms, flag],
  "must be true, false, or a set of the keys network, read and write",
);

const termsSchema = z
  .object({
    network: z.array(z.string()),
    read: z.array(z.string()),
    write: z.array(z.string()),
    hide: z.array(z.string()).describe("Its swarm's held-out files."),
  })
  .partial();

export const sandboxSchema = z.union([z.boolean(), termsSchema]);

/** What the owner adds to, or takes from, what a confined process may usually reach. */
export type SandboxTerms = z.infer<typeof termsSchema>;
export type SandboxSetting = z.infer<typeof sandboxSchema>;

/** Gives nothing for a run that is not confined. */
export function sandboxOf({ sandbox }: { sandbox?: SandboxSetting }): SandboxTerms | undefined {
  return sandbox === true ? {} : sandbox || undefined;
}
