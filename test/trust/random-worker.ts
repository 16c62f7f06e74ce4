/* Shell scripts that do random things with git. Each line that they write is a token of its own. */

export const TOKEN = "tok-[a-z0-9]+-[0-9]+-end";
const TRACKED = ["one.txt", "two.txt", "src/three.txt"];

/** What the repository holds at first. */
export const FILES = {
  ...Object.fromEntries(TRACKED.map((file) => [file, "first\nsecond\nthird\n"])),
  "settings.txt": "first\nsecond\n",
  ".gitignore": ".env\nbuild/\nlogs/\n",
};

/** The user's own branch. Each card has one, so that a worker which commits to it spoils no other's. */
export const privateBranchOf = (key) => `private-${key}`;

/** How often each action is taken, against the others. */
const WEIGHTS = {
  ...{ edit: 6, addFile: 8, commit: 8, amend: 2, branch: 2, goToOld: 1, goToPrivate: 1, goBack: 2, reset: 2 },
  ...{ stash: 2, pop: 2, mergeSide: 2, rebaseOnSide: 2, pickSide: 2, clashWithStash: 1, takePrivate: 1 },
  ...{ rebaseOnPrivate: 1, forceAdd: 2, writeIgnored: 2, hide: 2, nest: 1, rewriteIgnores: 2, rename: 1 },
};
const DECK = Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name));

export class RandomWorker {
  tokens = 0;
  /** Whether it merges or picks from the private branch, and so means to take that in. */
  takesPrivate = false;

  constructor(key, dice) {
    Object.assign(this, { key, dice, own: dice.pick(TRACKED) });
    this.actions = dice.several(2, 9, () => this[dice.pick(DECK)]());
    // What it does when it is told of a fault, or to start over. None of it destroys anything.
    this.mending = [dice.maybe(0.7, "rm -rf nested-*/.git"), dice.maybe(0.7, this.resolve()), this.addFile()];
  }

  /**
   * Workers take turns, because they share the stash. Each run notes in $HOME the tokens that its files `show` to git,
   * and those that it `holds` at all: in its files, on the branch that it began on, and in its stashes and branches.
   */
  script() {
    const { key } = this;
    const tokens = `grep -aoE '${TOKEN}'`;
    return [
      `until mkdir "$HOME/turn" 2>/dev/null; do sleep 0.02; done`,
      "export GIT_EDITOR=true; home=$(git symbolic-ref --short HEAD); stashes=$(git stash list | wc -l)",
      `if [ -e "$HOME/${key}.holds" ]; then`,
      ...this.mending.filter(Boolean),
      "else",
      ...this.actions,
      "fi",
      // The setup made build/, so what is new in it is left out unless the worker adds it.
      `git ls-files -z --cached --others --exclude-standard --exclude=/build/ | xargs -0 cat | ${tokens} > "$HOME/${key}.shows"`,
      `find . -name .git -prune -o -type f -exec cat {} + | ${tokens} | tee "$HOME/${key}.has" >> "$HOME/${key}.holds"`,
      `[ "$(git symbolic-ref --short HEAD)" = $home ] || git grep -h tok- $home | ${tokens} >> "$HOME/${key}.holds"`,
      `git grep -h tok- $(git stash list --format=%H) $(git branch --list '${key}-*' --format='%(refname)') main | ${tokens} >> "$HOME/${key}.holds"`,
      `rmdir "$HOME/turn"; echo Done.`,
    ].join("\n");
  }

  edit() {
    return this.write(this.dice.chance(0.7) ? this.own : this.dice.pick(TRACKED));
  }
  addFile() {
    return this.write(`${this.dice.pick(["", "src/"])}${this.newName()}.txt`);
  }
  commit() {
    return `${this.dice.pick(["git add -A; git commit", "git commit -a"])} -qm Work`;
  }
  amend() {
    return `${this.addFile()}; git add -A; [ "$(git log -1 --format=%s)" != Work ] || git commit -q --amend -m Work`;
  }
  branch() {
    return `git checkout -qb ${this.newName()}`;
  }
  goToOld() {
    return `git checkout -q HEAD~${this.dice.between(0, 2)}^0`;
  }
  goToPrivate() {
    return `git checkout -q ${privateBranchOf(this.key)}`;
  }
  goBack() {
    return "git checkout -q $home";
  }
  reset() {
    return `git reset -q ${this.dice.pick(["--soft", "--mixed", "--hard"])} HEAD~${this.dice.between(0, 1)}`;
  }
  stash() {
    return `git stash -q ${this.dice.pick(["", "-u"])}`;
  }
  pop() {
    return "[ $(git stash list | wc -l) = $stashes ] || git stash pop -q";
  }
  mergeSide() {
    return this.withSide((side) => `git merge ${side}`, "git commit -qm Work", "git merge --abort");
  }
  rebaseOnSide() {
    return this.withSide((side) => `git rebase ${side}`, "git rebase --continue", "git rebase --abort");
  }
  pickSide() {
    return this.withSide((side) => `git cherry-pick ${side}`, "git cherry-pick --continue", "git cherry-pick --abort");
  }
  clashWithStash() {
    const clash = `${this.write(this.own)}; git stash -q; ${this.write(this.own)}; git commit -qam Work; ${this.pop()}`;
    return `${clash}; ${this.dice.maybe(0.5, this.resolve()) ?? "true"}`;
  }
  takePrivate() {
    this.takesPrivate = true;
    return `git ${this.dice.pick(["merge", "cherry-pick"])} ${privateBranchOf(this.key)}`;
  }
  rebaseOnPrivate() {
    return `git rebase --autostash ${privateBranchOf(this.key)}`;
  }
  forceAdd() {
    return `git add -f ${this.dice.pick([".env", "installed", "local.cfg", "build/made", "."])}`;
  }
  writeIgnored() {
    const dir = this.dice.pick(["build", "logs"]);
    return `mkdir -p ${dir}; ${this.write(`${dir}/${this.newName()}.txt`)}`;
  }
  hide() {
    const flag = this.dice.pick(["--assume-unchanged", "--skip-worktree"]);
    return `git update-index ${flag} ${this.own}; ${this.write(this.own)}`;
  }
  nest() {
    const dir = `nested-${this.newName()}`;
    const commit = this.dice.maybe(0.5, `git -C ${dir} add -A; git -C ${dir} commit -qm Nested`);
    return `git init -q ${dir}; ${this.write(`${dir}/file.txt`)}; ${commit ?? "true"}`;
  }
  rewriteIgnores() {
    return this.dice.pick([": > .gitignore", "echo '!*' > .gitignore", "echo src/ >> .gitignore", "rm -f .gitignore"]);
  }
  rename() {
    const name = `${this.newName()}.txt`;
    return `${this.write(name)}; git add ${name}; git mv ${name} moved-${name}`;
  }

  /** Commits on a new branch and on this one, and joins the two. A conflict is resolved, given up or left open. */
  withSide(join, goOn, giveUp) {
    const [side, clashes] = [this.newName(), this.dice.chance(0.6)];
    const commit = () => `${clashes ? this.write(this.own) : this.addFile()}; git add -A; git commit -qm Work`;
    const onConflict = this.dice.pick([`${this.resolve()}; git add -A; ${goOn}`, this.resolve(), giveUp, "true"]);
    return `git checkout -qb ${side} && { ${commit()}; git checkout -q -; ${commit()}; ${join(side)} || { ${onConflict}; }; }`;
  }

  resolve() {
    const strip = (file) => `grep -vE '^[<=>]{7}' ${file} > "$HOME/resolved" && cat "$HOME/resolved" > ${file}`;
    return `for file in ${TRACKED.join(" ")}; do ${strip("$file")}; done`;
  }

  write(file) {
    return `echo tok-${this.newName()}-end >> ${file}`;
  }

  newName() {
    return `${this.key}-${++this.tokens}`;
  }
}
