# A plan to save and start by name. It needs no model and no key, and only reads files.
#
#   muster plans save largest-files examples/saved/largest-files.yaml
#   muster start largest-files --input extension=js
#   muster schedules save largest-files --cron "0 7 * * mon" --input extension=js
title: Find the largest files
dir: ..
inputs:
  extension: { description: "The ending of the files to look at, such as js." }
  top: { description: How many to list., default: 3 }
cards:
  # Each variable stands in double quotes, so that the shell reads its value as one word.
  - key: count
    run: find . -type f -name "*.$MUSTER_INPUT_EXTENSION" | wc -l
  - key: largest
    after: count
    run: find . -type f -name "*.$MUSTER_INPUT_EXTENSION" -exec wc -c {} \; | sort -rn | head -n "$MUSTER_INPUT_TOP"
