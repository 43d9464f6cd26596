"""A model is a function that returns a functional `keras.Model`; `catalogue` lists them."""
