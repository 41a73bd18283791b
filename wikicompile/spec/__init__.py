"""What the rules define. `model` has the types, and `reader` fills them in."""
