"""Signatures, export and version folders."""
