import { readConfigFile } from "../../config/edit/file";
import type { InputOf } from "../../contract";
import type { Call, Handlers } from "../../operations/call";
import { rewrite } from "../setup/rewrite";

export const profileImportHandlers = {
  previewProfileImport: async (input, call) => (await preview(input, call)).view,

  async importProfiles({ version, ...input }, call) {
    const { view, text } = await preview(input, call);
    if (view.diff === "" && view.version === version) return view;
    // The text was made from the version in the view, so both must be the file's.
    rewrite(view.version === version ? version : "", call, () => text);
    return { ...view, written: true };
  },
} satisfies Partial<Handlers>;

async function preview({ files, ...choices }: InputOf<"previewProfileImport">, { config, env }: Call) {
  const { planImport } = await import(".");
  const file = readConfigFile(config.file);
  const { text, ...found } = planImport(files, file, choices);
  const variables = found.variables.filter(({ name }) => !env[name]);
  return { text, view: { ...found, variables, path: file.path, version: file.version, written: false } };
}
