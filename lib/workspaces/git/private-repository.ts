import { existsSync, readdirSync } from "node:fs";
import { cp, mkdir, readFile, realpath, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { SandboxTerms } from "../../board/sandbox";
import { confine, whyNoSandbox } from "../../sandbox/confine";
import { all, type Layer, place } from "../../sandbox/layers";
import { usualLayers } from "../../sandbox/usual-layers";
import { isDirectory, isInside, isLink, readTextIfPresent } from "../../system/files";
import type { Home } from "../../system/home";
import { gitDirOf, shareFilterKeys } from "./checkout";
import type { Command, Git } from "./git";
import { shareLargeFiles } from "./large-files";
import { configText, settingsFor, submoduleSettingsIn } from "./private-config";

/** A worker could use these files to make git run a program. */
const GUARDED = ["config", "hooks", "commondir"];
const INHERITED = ["shallow", "info/exclude", "info/attributes"];
const CARD_BRANCH = / refs\/heads\/muster\/\w+-\w+$/;
/** The only variables of the server's environment that confined git gets. */
const FOR_GIT = /^(GIT_\w+|PATH|HOME|LC_ALL|XDG_CONFIG_HOME|MUSTER_RUN|SSL_CERT_\w+|(https?|all|no)_proxy)$/i;
const FETCH = [
  "fetch",
  "--quiet",
  "--no-tags",
  "--no-write-fetch-head",
  "--no-recurse-submodules",
  "--upload-pack=git upload-pack --strict",
];
const FETCH_SETTINGS = ["protocol.version=2", "protocol.file.allow=always", "fetch.fsckObjects=true"];

interface Origin {
  /** The user's checkout, and its git directory. */
  root: string;
  gitDir: string;
  sandbox?: SandboxTerms;
}

interface Start {
  commit: string;
  branch?: string;
  sandbox?: SandboxTerms;
}

/**
 * A checkout's own repository, beside it. It borrows the user's objects and starts with a copy of their refs, so nothing
 * that is done in it reaches theirs until Muster fetches it.
 */
export class PrivateRepository {
  readonly gitDir: string;
  /** Only `gitDir` within it can be written from a sandbox. */
  private readonly dir: string;

  constructor(private readonly checkout: string) {
    this.dir = `${checkout}.private`;
    this.gitDir = join(this.dir, "git");
  }

  /** Gives nothing if the checkout has no such repository. */
  origin(): Origin | undefined {
    const text = readTextIfPresent(join(this.dir, "origin.json"));
    return text ? JSON.parse(text) : undefined;
  }

  /** Creates the repository and the empty checkout, at a commit and perhaps on a branch. */
  async create(repository: Git, start: Start): Promise<void> {
    await this.prepare(repository, start);
    await this.attach();
  }

  /** Creates the repository, and leaves the checkout's `.git` as it is. */
  async prepare(repository: Git, { commit, branch, sandbox }: Start): Promise<void> {
    const { gitDir, dir } = this;
    const facts = await repository.run([
      "rev-parse",
      "--show-object-format",
      "--path-format=absolute",
      "--git-common-dir",
    ]);
    const [, objectFormat = "", common = ""] = /^(\w+)\n(.*)$/s.exec(facts) ?? [];
    const refs = await repository.run([
      "for-each-ref",
      "--format=%(objectname) %(refname)",
      "refs/heads",
      "refs/tags",
      "refs/remotes",
    ]);
    const shared = refs.split("\n").filter((line) => line && !CARD_BRANCH.test(line));
    for (const folder of [join(gitDir, "objects/info"), join(gitDir, "refs"), join(dir, "tmp"), this.checkout])
      await mkdir(folder, { recursive: true });
    await writeFile(join(gitDir, "objects/info/alternates"), `${join(common, "objects")}\n`);
    await writeFile(
      join(gitDir, "packed-refs"),
      [...shared, ...(branch ? [`${commit} refs/heads/${branch}`] : []), ""].join("\n"),
    );
    await writeFile(join(gitDir, "HEAD"), branch ? `ref: refs/heads/${branch}\n` : `${commit}\n`);
    for (const name of INHERITED.filter((each) => existsSync(join(common, each))))
      await cp(join(common, name), join(gitDir, name), { dereference: true });
    await writeFile(
      join(dir, "config"),
      configText(await settingsFor(repository, objectFormat, { isConfined: sandbox !== undefined })),
    );
    await this.writeGuarded(common, "");
    await shareFilterKeys(repository, common, gitDir);
    await writeFile(
      join(dir, "origin.json"),
      JSON.stringify({ root: repository.dir, gitDir: common, sandbox } satisfies Origin),
    );
  }

  /** Switches the checkout to this repository in one atomic step. */
  async attach(): Promise<void> {
    const draft = join(this.dir, "link");
    await writeFile(draft, `gitdir: ${this.gitDir}\n`);
    await rename(draft, join(this.checkout, ".git"));
  }

  async isAttached(): Promise<boolean> {
    return (await gitDirOf(this.checkout)) === this.gitDir;
  }

  /** Many setups write git's settings and hooks. This undoes those writes, and makes the settings and hooks read-only. */
  async seal(repository: Git): Promise<void> {
    const origin = this.origin();
    if (!origin?.sandbox) return;
    await this.writeGuarded(
      origin.gitDir,
      configText(await submoduleSettingsIn(join(this.gitDir, "config"), repository)),
    );
    await writeFile(join(this.dir, "sealed"), "");
  }

  /** Copies a commit to the user's repository, which checks every object that it takes. */
  async fetch(repository: Git, commit: string): Promise<void> {
    const origin = this.origin();
    if (!origin) return;
    await shareLargeFiles(this.gitDir, origin.gitDir);
    if (await repository.hasAllOf(commit)) return;
    await repository.at(repository.dir, ...FETCH_SETTINGS).run([...FETCH, "--", this.gitDir, commit]);
  }

  /** Git in the checkout. If a confined worker has been there it is confined too, since a repository within could make it run anything. */
  gitIn(repository: Git, home: Home, ...settings: string[]): Git {
    return repository.at(this.checkout, ...settings).guardedBy((command) => this.confine(command, home));
  }

  /** What a confined process may do with the checkout and with git. It holds for a checkout with no such repository, too. */
  layers(home: Home): Layer[] {
    const { checkout, gitDir } = this;
    const origin = this.origin();
    const link = join(checkout, ".git");
    const own = all("write", [checkout]);
    if (!origin) {
      const isScratch = isInside(home.root, checkout) && !existsSync(`${checkout}.exclude`);
      return isScratch || isLink(link) ? own : [...own, ...all("read", [link])];
    }
    const guarded = existsSync(join(this.dir, "sealed")) ? GUARDED.map((name) => join(gitDir, name)) : [];
    return [
      ...own,
      ...all("write", [gitDir]),
      ...all("read", [link, origin.gitDir, ...guarded]),
      ...all("hidden", [join(origin.gitDir, "config"), ...envFilesIn(origin.root)]),
    ];
  }

  remove(): Promise<void> {
    return rm(this.dir, { recursive: true, force: true });
  }

  private async confine(command: Command, home: Home): Promise<Command> {
    const origin = this.origin();
    const host = { home, env: command.env };
    if (!origin?.sandbox) return command;
    const obstacle = await whyNoSandbox(host);
    if (obstacle)
      throw new Error(
        `${obstacle} Then delete ${this.checkout}, which was made for a sandbox. Its branch has its work.`,
      );
    const env = Object.fromEntries(
      Object.entries(command.env).filter(([name]) => FOR_GIT.test(name)),
    ) as NodeJS.ProcessEnv;
    const layers = place([
      ...usualLayers({
        ...host,
        temp: join(this.dir, "tmp"),
        mentions: [origin.gitDir, ...Object.values(env).map(String)],
      }),
      ...this.layers(home),
      ...all("read", [`${this.checkout}.exclude`]),
      ...all("write", [`${this.checkout}.prepared`]),
    ]);
    return { env, argv: confine(command.argv, layers, { ...host, ownNetwork: origin.sandbox.network !== undefined }) };
  }

  /** A worker could write its own `commondir` to send git to other settings. So Muster writes one first, which points here. */
  private async writeGuarded(common: string, settings: string): Promise<void> {
    const pathOf = (name: string) => join(this.gitDir, name);
    for (const name of GUARDED) await rm(pathOf(name), { recursive: true, force: true });
    await writeFile(pathOf("config"), (await readFile(join(this.dir, "config"), "utf8")) + settings);
    await writeFile(pathOf("commondir"), ".\n");
    await mkdir(pathOf("hooks"));
    const isHook = (path: string) => !path.endsWith(".sample");
    if (existsSync(join(common, "hooks")))
      await cp(await realpath(join(common, "hooks")), pathOf("hooks"), { recursive: true, filter: isHook });
  }
}

/** A checkout has copies of those that it is to have. A folder of that name is a Python environment. */
function envFilesIn(dir: string): string[] {
  const names = existsSync(dir) ? readdirSync(dir).filter((name) => /^\.env\b/.test(name)) : [];
  return names.map((name) => join(dir, name)).filter((path) => !isDirectory(path));
}
