"""Fitting, choosing a checkpoint, and evaluation."""
