"""The vocabulary of rules files, and loading one."""
