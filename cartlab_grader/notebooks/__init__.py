"""An assignment, and how a student's copy of it is recognised and restored."""
