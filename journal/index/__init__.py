"""Entries and their effects, kept for reports."""
