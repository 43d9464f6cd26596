"""The one path from raw text to a model's inputs, shared by training and serving."""
