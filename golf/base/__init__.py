"""What every layer uses: errors, options, progress and files."""
