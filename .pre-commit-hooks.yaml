- id: review-rounds
  name: review-rounds
  description: Checks staged reviews and answers, together with the other files of those reviews.
  # dist/ is committed with everything bundled, so nothing is installed. Node must be on the PATH.
  language: script
  entry: dist/cli.js check --with-siblings
  # Keeps a file whose name starts with a dash from being read as an option.
  args: ["--"]
  files: '(?i)(\.json|\.html?|feedback\.md)$'
  types: []
  types_or: [file, symlink]
  require_serial: true
