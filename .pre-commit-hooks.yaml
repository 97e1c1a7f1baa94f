- id: golf-check
  name: golf check
  description: Hold the pages in golf.toml to their byte budgets.
  entry: golf check
  language: python
  # A commit that only lowers a budget, or deletes a page, must be checked too.
  always_run: true
  pass_filenames: false

- id: golf-check-files
  name: golf check (changed files)
  description: Hold each changed HTML file to a budget, given as in `args`, [--budget, 13KiB].
  entry: golf check
  language: python
  types: [html]
  require_serial: true
