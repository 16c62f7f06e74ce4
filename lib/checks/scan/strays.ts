import { inBytes } from "../../board/words";
import type { Git } from "../../workspaces/git/git";
import { plainDiff } from "../../workspaces/git/patches";

export const LARGE = 1_000_000;
/** Larger files are skipped, so that no single file uses up the search's limit. */
export const TOO_LARGE_TO_SEARCH = 16 * 1024 * 1024;
/** Each of these costs a few commands. Any beyond them are searched as other files are. */
const MOST_EXAMINED = 100;
/** Git takes a file for binary if there is a zero in this many bytes at its start. */
const BYTES_THAT_TELL = 8000;

const MADE_FOLDER = new RegExp(
  `^(?:.*?/)??(?:${[
    "node_modules|bower_components|\\.(?:next|nuxt|svelte-kit|turbo|parcel-cache|nyc_output|pnpm-store)",
    "__pycache__|site-packages|\\.(?:venv|tox|nox|pytest_cache|mypy_cache|ruff_cache)",
    "target/(?:debug|release|classes|test-classes|surefire-reports)|\\.gradle|\\.terraform|CMakeFiles",
  ].join("|")})/`,
  "s",
);
const LOG = /(?:\.log(?:\.\d+)?(?:\.gz)?|(?:^|\/)(?:nohup\.out|(?:npm|yarn|pnpm|lerna)-(?:debug|error)\.log[^/]*))$/i;
const DUMP = /(?:(?:^|\/)(?:vg)?core\.\d+|\.(?:stackdump|dmp|hprof|heapsnapshot))$/;
/** A script may have such a name too, so only a binary file counts as a dump. */
const DUMP_IF_BINARY = /(?:^|[/.])core$/;
/** A test of a parser has logs to read. */
const TEST_DATA = /(?:^|\/)(?:fixtures|__fixtures__|testdata|test-data|test\/resources)\//;

interface Written {
  path: string;
  blob: string;
  /** What it replaces, at this path or before a rename. */
  old?: { path: string; blob: string };
}

interface Stray {
  /** A folder's path ends in a slash. */
  path: string;
  what: string;
}

interface Inventory {
  strays: Stray[];
  tooLarge: { path: string; isWork: boolean }[];
}

/** The files of a change that do not belong in a repository, and those that are too large to search. */
export async function inventoryOf(git: Git, from: string, to: string): Promise<Inventory> {
  const written = await writtenFiles(git, from, to);
  const folders = await newMadeFolders(git, from, written);
  const files = written.filter(({ path }) => !folders.has(madeFolderOf(path)));
  const large = await newLargeBlobs(git, from, to);
  const strays = new Map([...folders].map((path) => [path, "dependencies or a build's cache"]));
  const tooLarge: Inventory["tooLarge"] = [];

  const doubtful = files.filter(({ path, blob }) => large.has(blob) || DUMP_IF_BINARY.test(path));
  for (const { path, blob, old } of doubtful.slice(0, MOST_EXAMINED)) {
    const size = await sizeOf(git, blob);
    const isBinary = (await git.run(["cat-file", "blob", blob], { most: BYTES_THAT_TELL })).includes("\0");
    // An edit to a long text has a short patch.
    if (size > TOO_LARGE_TO_SEARCH && (isBinary || !old)) {
      tooLarge.push({ path, isWork: !isBinary && !leftoverNamed(path) });
    }
    if (!isBinary) continue;
    if (!old && DUMP_IF_BINARY.test(path)) strays.set(path, "a dump");
    else if (size >= LARGE && (!old || (await sizeOf(git, old.blob)) < LARGE)) {
      strays.set(path, `a binary of ${inBytes(size)}`);
    }
  }
  for (const { path, old } of files) {
    const what = leftoverNamed(path);
    if (what && !(old && leftoverNamed(old.path))) strays.set(path, what);
  }
  return { strays: [...strays].map(([path, what]) => ({ path, what })), tooLarge };
}

function leftoverNamed(path: string): string | undefined {
  if (TEST_DATA.test(path)) return undefined;
  return LOG.test(path) ? "a log" : DUMP.test(path) ? "a dump" : undefined;
}

function madeFolderOf(path: string): string {
  return MADE_FOLDER.exec(path)?.[0] ?? "";
}

/** A project that has such a folder already keeps it on purpose. */
async function newMadeFolders(git: Git, from: string, written: Written[]): Promise<Set<string>> {
  const fresh = written.filter(({ old }) => !(old && madeFolderOf(old.path))).map(({ path }) => madeFolderOf(path));
  const folders = new Set(fresh.filter((folder) => folder && !TEST_DATA.test(folder)));
  for (const folder of [...folders].slice(0, MOST_EXAMINED)) {
    if (await git.resolve(`${from}:${folder}`)) folders.delete(folder);
  }
  return folders;
}

async function writtenFiles(git: Git, from: string, to: string): Promise<Written[]> {
  const fields = (await plainDiff(git, from, to, ["--raw", "-z", "--no-abbrev"])).split("\0").values();
  const written: Written[] = [];
  for (const field of fields) {
    if (!field) continue;
    const [oldMode = "", mode = "", oldBlob = "", blob = "", status = ""] = field.slice(1).split(" ");
    const oldPath = String(fields.next().value);
    const path = status.startsWith("R") ? String(fields.next().value) : oldPath;
    const old = isFile(oldMode) ? { path: oldPath, blob: oldBlob } : undefined;
    if (isFile(mode)) written.push({ path, blob, old });
  }
  return written;
}

/** Whether the mode is that of a plain file, as opposed to a link, a submodule or a missing file. */
function isFile(mode: string): boolean {
  return mode.startsWith("100");
}

/** The filter leaves out the large blobs, and git is asked to print only what it left out. */
async function newLargeBlobs(git: Git, from: string, to: string): Promise<Set<string>> {
  const filter = [`--filter=blob:limit=${LARGE}`, "--filter-print-omitted"];
  const trees = [`${to}^{tree}`, "--not", `${from}^{tree}`];
  const omitted = await git.run(["rev-list", "--objects", "--quiet", ...filter, ...trees, "--"]);
  return new Set(omitted.match(/(?<=^~)\w+/gm));
}

async function sizeOf(git: Git, blob: string): Promise<number> {
  return Number(await git.run(["cat-file", "-s", blob]));
}
