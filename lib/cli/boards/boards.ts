import { resolve } from "node:path";
import type { Board } from "../../board/board";
import { Refusal } from "../../board/refusal";
import { expandTilde } from "../../system/files";
import { connect } from "../connect";
import type { OutputOptions } from "../output";
import { plainTable } from "../table";
import { printable } from "../terminal";

export async function list({ json }: OutputOptions): Promise<void> {
  const result = await (await connect()).client.listBoards({});
  const rows = result.boards.map(({ name, dir, profile }) => [name, dir ?? "", profile ?? ""]);
  console.log(json ? JSON.stringify(result, null, 2) : plainTable(["Name", "Directory", "Profile"], rows));
}

export async function save(
  operation: "createBoard" | "changeBoard",
  name: string,
  { dir, profile, json }: OutputOptions & { dir?: string; profile?: string },
): Promise<void> {
  if (operation === "changeBoard" && dir === undefined && profile === undefined) {
    throw new Refusal("bad_input", "Say what to change, with --dir or --profile.");
  }
  const { client } = await connect();
  const board = await client[operation]({ name, profile, dir: dir && resolve(expandTilde(dir)) });
  console.log(json ? JSON.stringify(board, null, 2) : printable(describe(board)));
}

function describe({ name, dir, profile }: Board): string {
  const place = dir ? `works in ${dir}` : "has no directory";
  return `The board ${name} ${place}${profile ? `, and its usual profile is ${profile}` : ""}.`;
}
