"""Metrics, budgets and reports."""
