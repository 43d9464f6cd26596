"""Records, file readers and named datasets. Nothing here imports TensorFlow."""
