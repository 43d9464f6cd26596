"""Accuracy and speed benchmarks. Each is run as `python -m benchmarks.NAME`."""
