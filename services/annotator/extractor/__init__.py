"""A small encoder, with eventmill's own trained weights, that marks acts and what is said of them."""
