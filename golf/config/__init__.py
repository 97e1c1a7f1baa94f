"""A project's list of pages."""
