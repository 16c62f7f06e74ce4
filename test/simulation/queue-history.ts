/** A branch and its commits, without git. A commit's files are the names of the changes that it holds. */
export class History {
  commits = new Map();
  /** Pairs of changes that cannot be put on top of each other. */
  conflicts = [];
  /** Each fails the check of this `key` on a commit that `has` all these changes, unless it has the `cure`. */
  faults = [];
  tip = this.commit();

  commit(parent, change) {
    const changes = parent ? [...parent.changes, change] : [];
    const revision = { commit: `#${this.commits.size}`, tree: changes.toSorted().join(" "), changes, parent };
    this.commits.set(revision.commit, revision);
    return revision;
  }

  conflictsOf(change, { changes }) {
    return this.conflicts.flatMap((pair) => (pair.includes(change) ? pair.filter((one) => changes.includes(one)) : []));
  }

  fails(key, { changes }) {
    const isIn = (change) => changes.includes(change);
    return this.faults.some((fault) => fault.key === key && fault.has.every(isIn) && !isIn(fault.cure));
  }
}
