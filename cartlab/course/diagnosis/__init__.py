"""Find out why a homework check failed. `explaining` lists the diagnoses in the order tried."""
