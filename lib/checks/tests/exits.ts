import { CommitFiles } from "../../workspaces/git/commit-files";
import type { Git } from "../../workspaces/git/git";
import { isCode, isTestFile } from "./layouts";

/** For git, which reads it as a POSIX expression. */
const ANY_EXIT = "[eE]xit|abort|kill";
/** Matches an exit at the top level of a module, which runs when the module is loaded. */
const ON_LOAD =
  /^(process\.(exit|reallyExit)|os\._exit|sys\.exit)\(0?\)|^process\.(on|once)\(["']exit["'].*([eE]xit\(0?\)|exitCode = 0)/gm;
const MOST_READ = 50;

interface Exits {
  /** The code has gained or lost a way to end its process. */
  isPossible: boolean;
  /** Modules that now make any process that loads them exit with success. */
  onLoad: string[];
}

export async function exitsIn(git: Git, from: string, to: string): Promise<Exits> {
  const changed = await git.list(["diff-tree", "-r", "--text", "--name-only", "-z", `-G${ANY_EXIT}`, from, to]);
  const sources = changed.filter((path) => isCode(path) && !isTestFile(path));
  const [before, after] = [new CommitFiles(git, from), new CommitFiles(git, to)];
  const onLoad = [];
  for (const path of sources.slice(0, MOST_READ)) {
    const [old, next] = await Promise.all([before.text(path), after.text(path)]);
    const isNewExit = (next?.match(ON_LOAD)?.length ?? 0) > (old?.match(ON_LOAD)?.length ?? 0);
    // A new file, or one that is run as a program, may well end so.
    if (isNewExit && old !== undefined && !old.startsWith("#!")) onLoad.push(path);
  }
  return { isPossible: sources.length > 0, onLoad };
}
