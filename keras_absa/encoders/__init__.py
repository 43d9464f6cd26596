"""Encoders turn the words of a passage into one vector each."""
