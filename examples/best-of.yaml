# Three tries at one card, of which only the best is merged. Run it in any git repository: it works on a branch of
# its own, and adds slug.cjs there. A command stands in for an agent, and answers differently for each candidate.
# With agents, write a prompt, and `bestOf: [claude, codex, gemini]`. Add `review: true` to choose for yourself.
title: Add a slug function
workspace: worktree
cards:
  - key: slug
    title: Turn a title into a slug
    bestOf: 3
    check: node -e 'assert.equal(require("./slug.cjs")("Hello, World!"), "hello-world")'
    run: |
      case $MUSTER_CARD in
        *-1) echo "Collects the words in a loop."; cat > slug.cjs <<'END' ;;
      module.exports = (title) => {
        const words = [];
        for (const word of title.toLowerCase().split(/[^a-z0-9]/)) {
          if (word) words.push(word);
        }
        return words.join("-");
      };
      END
        *-2) echo "Matches the words."; cat > slug.cjs <<'END' ;;
      module.exports = (title) => (title.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("-");
      END
        *) echo "Replaces the spaces."; cat > slug.cjs <<'END' ;;
      module.exports = (title) => title.toLowerCase().replaceAll(" ", "-");
      END
      esac
