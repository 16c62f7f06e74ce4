# A plan that grows from a result: one card finds the files, and the next becomes one child for each of them.
# Every card is a command, so it needs no model and no key. It only reads files.
title: Measure the example scripts
dir: .
cards:
  - key: find
    title: Find the scripts
    run: >
      node -p 'JSON.stringify({ summary: "Listed tasks/.", data: { files: fs.readdirSync("tasks") } })' > "$MUSTER_HANDOFF"
  - key: count
    title: Count the lines of each
    each: find.files
    run: grep -c '' "tasks/$MUSTER_ITEM"
  - key: total
    title: Add them up
    after: count
    run: >
      node -p 'require(process.env.MUSTER_BRIEFING).inputs[0].data.results
      .reduce((sum, { summary }) => sum + Number(summary), 0) + " lines in all"'
