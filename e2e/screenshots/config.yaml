# Each profile works on the folder that its card's key names.
profiles:
  surveyor:
    description: Measures a folder.
    command: |
      files=$(find "lib/$MUSTER_CARD" -name '*.ts')
      echo "$(echo "$files" | wc -l) files and $(cat $files | wc -l) lines, with $(cat $files | grep -c '^export') exports."
  tester:
    description: Runs a folder of tests.
    command: |
      mkdir -p tmp
      TMPDIR="$PWD/tmp" node_modules/.bin/vitest run "test/$MUSTER_CARD" --maxWorkers=1 --reporter=verbose \
        --reporter=json --outputFile="$MUSTER_CARD.log"
