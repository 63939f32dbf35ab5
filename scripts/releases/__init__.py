"""Records what a release promises, and compares later code with it: docs/releasing.md."""
