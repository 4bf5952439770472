"""What learning platforms give and take: downloads, identifiers and gradebooks."""
