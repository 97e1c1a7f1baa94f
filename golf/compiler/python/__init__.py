"""The one front end: from a Python function to the tree in `golf.compiler.code`."""
