"""Aspect-level sentiment analysis in Keras 3 and TensorFlow."""
