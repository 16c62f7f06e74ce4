import type { McpServer } from "@agentclientprotocol/sdk/unstable";
import { z } from "zod";
import type { Briefing } from "../board/briefing";
import type { Config } from "../board/config";
import { handoffSchema } from "../board/handoff";
import type { Run } from "../board/run";
import type { CleanCheck } from "../runners/clean-check";
import type { ProgramNeeds } from "../runners/site";
import type { Copy } from "../workspaces/git/copies";

/* All that the board may ask of the machine that has claimed a run. The machine trusts the board; the board checks the answers. */

/** A file travels in pieces of this size. */
export const PIECE_BYTES = 1024 * 1024;

/** What a machine is told of a run. The only secret that it may hold is a proxy's password. */
export interface RunSpec {
  run: Run;
  briefing: Briefing;
  /** The ids of the runs that it carries on from, newest first. */
  earlier: string[];
  config: Pick<Config, "mcpServers" | "endpoints" | "defaults">;
  identity: Record<string, string>;
  needsSandbox: boolean;
  /** Runs with the same `id` share a directory, if they are on the same machine. */
  workspace:
    | { kind: "worktree"; prefix: string; copy?: string[] }
    | { kind: "dir"; path: string; id: string }
    | { kind: "scratch"; id: string };
}

export interface Inputs {
  /** It comes first, and again from a board that has restarted. */
  open: RunSpec;
  write: { place: "inputs" | "copies"; name: string; offset: number; base64: string; executable: boolean };
  read: { name: string; offset: number };
  keepArtifacts: { paths: string[] };
  /** Asked again, it gives the outcome of the first time. */
  runCommand: null;
  /** Runs a check or a setup in the workspace. */
  runScript: { command: string; submission: string | undefined };
  /** The files among its `copies` have been written to the place for them. */
  checkCommit: { url: string; check: CleanCheck; submission: string | undefined };
  openToolbox: null;
  describeCall: { tool: string; input: unknown };
  callTool: { tool: string; input: unknown };
  closeToolbox: null;
  prepareProgram: ProgramNeeds;
  runProgram: null;
  writeToProgram: { text: string };
  endProgram: null;
  areOpen: { paths: string[]; writes: boolean };
  checkOut: { url: string; commit: string; forWork: boolean; copies: Copy[] };
  /** The copy has had its setup, which may have brought more secrets. */
  seal: null;
  /** Commits the work so far, under a live worker. */
  checkpoint: { message: string };
  /** Commits all the work, once its worker has gone. */
  handIn: { message: string };
  advance: { from: string; to: string };
  /** The board has this commit, so the machine need not keep it. */
  release: { commit: string };
  stepOut: null;
  stepIn: null;
  stop: null;
}

const nothing = z.unknown().transform(() => {});
const commit = z.string().regex(/^[0-9a-f]{40,64}$/);
const servers = z.array(z.custom<McpServer>());
const kind = <const Kind extends string, Shape extends z.ZodRawShape>(name: Kind, shape: Shape) =>
  z.object({ kind: z.literal(name), ...shape });

const script = z.discriminatedUnion("kind", [
  kind("ended", { failure: z.string().optional(), output: z.string(), inSetup: z.boolean().optional() }),
  kind("lost", {}),
]);
const names = z.array(z.string());
const fingerprints = z.array(z.object({ length: z.int().min(1), sum: z.int(), hash: z.string() }));

export const ANSWERS = {
  open: z.object({
    workspace: z.string(),
    inputs: z.string(),
    begun: z.boolean(),
    notice: z.string().optional(),
    obstacle: z.string().optional(),
    secrets: fingerprints.default([]),
  }),
  write: nothing,
  read: z.object({ base64: z.string(), more: z.boolean(), executable: z.boolean() }),
  keepArtifacts: z.array(z.string()),
  runCommand: z.discriminatedUnion("kind", [
    kind("handed_off", { handoff: handoffSchema }),
    kind("deferred", { reason: z.string() }),
    kind("failed", { error: z.string() }),
    kind("interrupted", { reason: z.string() }),
    kind("cancelled", {}),
  ]),
  runScript: script,
  checkCommit: script,
  openToolbox: z.array(
    z.object({
      name: z.string(),
      description: z.string(),
      inputSchema: z.record(z.string(), z.unknown()),
      exclusive: z.boolean().optional(),
    }),
  ),
  describeCall: z.string(),
  callTool: z.object({ text: z.string(), failed: z.boolean().optional() }),
  closeToolbox: nothing,
  prepareProgram: z.union([
    z.string(),
    z.object({ mode: z.string().optional(), servers: z.object({ withHttp: servers, withoutHttp: servers }) }),
  ]),
  runProgram: z.discriminatedUnion("kind", [
    kind("exited", {
      code: z.number().nullable(),
      signal: z.string().nullable(),
      stdout: z.string(),
      stderr: z.string(),
    }),
    kind("stopped", {}),
    kind("not_started", { error: z.string(), missing: z.boolean() }),
    kind("lost", {}),
  ]),
  writeToProgram: nothing,
  endProgram: nothing,
  areOpen: z.boolean(),
  checkOut: z.object({ isNew: z.boolean() }),
  seal: fingerprints.nullish(),
  checkpoint: z.object({ head: commit }),
  handIn: z.object({
    head: commit,
    findings: z.object({ fault: z.string().optional(), kept: names, hasMerged: z.boolean() }),
    leftOut: z.object({ names, files: names, count: z.number() }),
  }),
  advance: z.boolean(),
  release: nothing,
  stepOut: nothing,
  stepIn: nothing,
  stop: nothing,
} satisfies Record<keyof Inputs, z.ZodType>;

export type Verb = keyof Inputs;
export type Answer<Name extends Verb> = z.output<(typeof ANSWERS)[Name]>;
export type Obedience = { [Name in Verb]: (input: Inputs[Name]) => unknown };
