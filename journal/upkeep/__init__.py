"""Checking, exporting and backing up a campaign."""
