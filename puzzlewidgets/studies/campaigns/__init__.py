"""Campaigns: levels in chapters, from easy to hard. Start with build.py."""
