import { posix } from "node:path";
import { type CommitFiles, isFolder } from "../../workspaces/git/commit-files";
import { mentionsIn } from "./commands";
import { harnessMatcher, isTestCase, isTestFile } from "./layouts";
import { mixedFile } from "./mixed-files";
import { parsePackage, runnerSettingsIn, scriptsReached } from "./package-json";
import { hasTests } from "./test-edits";

/**
 * A file that a check runs may be the program that a card is meant to change. Its name shows whether it is part of the
 * checking.
 */
const OF_CHECKING =
  /(^|\/)(scripts?|tools|ci)\/|(^|[/._-])(check|test|spec|verif|valid|lint|smoke|ci\b|run(ner|_?tests?)?\b|setup)[^/]*$/i;
const OF_THE_PRODUCT = /(^|\/)(src|lib|app|bin|cmd|dist|build)\/|(^|\/)(main|index|app|cli|server)\.\w+$/;
const LOADED_FIRST = /(^|\/)(scripts?|tools)\/|(setup|bootstrap|preload|register|hooks|global|reporter|runner)[^/]*$/i;
const MOST_FILES_READ = 40;

/** Follows a swarm's commands through one commit, to the scripts, settings and tools that decide how they run. */
export class Reach {
  /** Every word of those commands, and of the scripts that they call. */
  readonly words = new Set<string>();
  /** Less their extensions, which an import may leave out. */
  private readonly harness = new Set<string>();
  private readonly entries = new Set<string>();
  private readonly inspected = new Set<string>();
  private readonly folders: Set<string>;
  private readonly read = new Set<string>();
  private isKnownHarness = harnessMatcher(this.words);

  private constructor(
    private readonly files: CommitFiles,
    private readonly prefix: string,
  ) {
    this.folders = new Set([prefix]);
  }

  /** `prefix` leads from the top of the repository to where the commands run. */
  static async of(commands: string[], files: CommitFiles, prefix: string): Promise<Reach> {
    const reach = new Reach(files, prefix);
    for (const command of commands) await reach.followScript(command);
    await reach.followManifests();
    reach.isKnownHarness = harnessMatcher(reach.words);
    return reach;
  }

  isHarness(path: string): boolean {
    const stems = [path, path.replace(/\.\w+$/, ""), path.replace(/\/index\.\w+$/, "")];
    return stems.some((stem) => this.harness.has(stem)) || this.isKnownHarness(this.within(path));
  }

  isTest(path: string): boolean {
    return this.entries.has(path) || isTestFile(this.within(path));
  }

  /** Whether a command runs this very file of tests, so that it alone gives the verdict. */
  isEntry(path: string): boolean {
    return this.entries.has(path);
  }

  /** Whether a command needs the file or its new contents: the command reads its text, or names it and the file is new. */
  isAskedFor(path: string, isNew: boolean): boolean {
    const isInspected = [...this.inspected].some((each) => `${path}/`.startsWith(`${each}/`));
    return (
      isInspected || (isNew && [...this.words].some((word) => this.locate(word.replace(/::.*/, "")).includes(path)))
    );
  }

  private async followScript(script: string): Promise<void> {
    const { words, run, loaded, inspected, folders } = mentionsIn(script);
    for (const word of words) this.words.add(word);
    for (const folder of folders.flatMap((name) => this.locate(name, [this.prefix]))) this.folders.add(folder);
    for (const path of inspected.flatMap((name) => this.locate(name))) this.inspected.add(path);
    for (const path of loaded.flatMap((name) => this.locate(name))) await this.addHarness(path);
    for (const path of run.flatMap((name) => this.locate(name))) await this.addProgram(path);
  }

  private async followManifests(): Promise<void> {
    for (const folder of this.folders) {
      const manifest = parsePackage(await this.files.text(posix.join(folder, "package.json")));
      for (const script of scriptsReached(manifest, this.words).values()) await this.followScript(script);
      await this.followPaths(runnerSettingsIn(manifest), folder);
      for (const [path, entry] of await this.files.entries([folder && posix.join(folder, "/")])) {
        if (isFolder(entry)) continue;
        if (this.isKnownHarness(this.within(path))) await this.addHarness(path);
        if (!/(^|\/)[mM]akefile$/.test(path) || !this.words.has("make")) continue;
        const rules = mixedFile(path, this.words)?.passagesIn((await this.files.text(path)) ?? "") ?? "";
        await this.followScript(rules.replace(/^\t[@-]*/gm, ""));
      }
    }
  }

  private async addProgram(path: string): Promise<void> {
    const name = this.within(path);
    if (!isTestFile(name) && OF_THE_PRODUCT.test(name) && !/check|test|verif/.test(posix.basename(name))) return;
    const isScript = OF_CHECKING.test(name) && !(isTestCase(name) && isTestFile(name));
    const text = isScript ? await this.files.text(path) : undefined;
    if (isScript && (text === undefined ? !isTestFile(name) : !hasTests(text))) await this.addHarness(path);
    else this.entries.add(path);
  }

  private async addHarness(path: string): Promise<void> {
    this.harness.add(path).add(path.replace(/\.[cm]?js$/, ""));
    if (this.read.has(path) || this.read.size >= MOST_FILES_READ) return;
    this.read.add(path);
    const text = (await this.files.text(path)) ?? "";
    if (/\.(ba)?sh$/.test(path) || /^#!.*sh\b/.test(text)) await this.followScript(text);
    else await this.followPaths(text, posix.dirname(path));
  }

  /** Follows the files that a program or a runner's settings name, if they are loaded before the tests. */
  private async followPaths(text: string, folder: string): Promise<void> {
    for (const [name] of text
      .replaceAll("<rootDir>", ".")
      .matchAll(/(?<=["'\s])[\w.@-]*[./][\w./@-]{1,200}(?=["'\s])/g)) {
      const paths = this.locate(name, [folder]).map((path) => ({ path, name: this.within(path) }));
      for (const { path, name: own } of paths)
        if (LOADED_FIRST.test(own) && !isTestCase(own) && !/^(lib|app)\//.test(own)) await this.addHarness(path);
    }
  }

  private locate(name: string, folders: Iterable<string> = this.folders): string[] {
    const paths = name.startsWith("/") ? [] : [...folders].map((folder) => posix.join(folder, name).replace(/\/$/, ""));
    return paths.filter((path) => !path.startsWith(".."));
  }

  /** The swarm's own directory may have any name, "test" included. */
  private within(path: string): string {
    return path.startsWith(this.prefix) ? path.slice(this.prefix.length) : path;
  }
}
