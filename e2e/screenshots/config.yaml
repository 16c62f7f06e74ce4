# Each profile works on the folder that its card's key names.
profiles:
  surveyor:
    description: Measures a folder.
    command: |
      files=$(find "lib/$MUSTER_CARD" -name '*.ts')
      echo "$(echo "$files" | wc -l) files and $(cat $files | wc -l) lines, with $(cat $files | grep -c '^export') exports."
  reader:
    description: Reads a folder file by file, and waits to be released.
    command: |
      for file in $(find "components/$MUSTER_CARD" -type f | sort | head -6); do echo "Read ${file##*/}"; done
      while [ ! -e photographed ]; do sleep 0.1; done
