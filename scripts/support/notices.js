// The bundles hold other people's code, whose licences ask that their notices go wherever it does.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { serverBundle } from "./builds.js";
import { root } from "./commands.js";

/** What Next puts in the web app beyond the imports that can be followed: its runtime, the styles and the fonts. */
const ADDED_BY_NEXT = ["next", "react-dom", "scheduler", "@swc/helpers", "tailwindcss", "geist"];
const NOTICE = /^(licen[cs]e|copying|notice)/i;
const RULE = `\n\n${"-".repeat(80)}\n\n`;

export async function writeNotices(file) {
  const notices = new Set((await bundledPackages()).map(noticeOf));
  const heading = "Muster's dist/ and out/ hold code and fonts from these packages, each under its own licence.";
  writeFileSync(join(root, file), `${[heading, ...[...notices].sort()].join(RULE)}\n`);
}

/** Next does not say what it bundles, so the web app's imports are followed here, together with the server's. */
async function bundledPackages() {
  const { metafile } = await build({
    ...serverBundle,
    entryPoints: [
      ...Object.values(serverBundle.entryPoints),
      "lib/contract/package.ts",
      "app/**/*.tsx",
      "components/**/*.worker.ts",
    ],
    external: [...serverBundle.external, "geist"],
    loader: { ".css": "empty", ".svg": "empty" },
    jsx: "automatic",
    write: false,
    metafile: true,
    logLevel: "error",
  });
  const files = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const dirs = files.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  return [...new Set([...dirs, ...ADDED_BY_NEXT.map((name) => `node_modules/${name}`)])];
}

function noticeOf(dir) {
  const read = (name) => readFileSync(join(root, dir, name), "utf8").trim();
  const { name, version, license, author } = JSON.parse(read("package.json"));
  const texts = readdirSync(join(root, dir))
    .filter((each) => NOTICE.test(each))
    .map(read);
  const credit = author ? ` Its author is ${author.name ?? author}.` : "";
  const heading = `${name} ${version}${license ? ` (${license})` : ""}`;
  return [heading, ...(texts.length > 0 ? texts : [`The package has no licence file.${credit}`])].join("\n\n");
}
