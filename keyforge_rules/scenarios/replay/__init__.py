"""Replays games that another engine recorded, and compares every position."""
