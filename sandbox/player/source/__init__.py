"""The source view: a kernel's own text, and the way from its `step` to each stage's lines."""
