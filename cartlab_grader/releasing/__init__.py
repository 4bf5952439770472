"""`cartlab release`: check an assignment, and then write what students get."""
