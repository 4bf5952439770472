"""The drills, in a file for each topic. `practice.bank.drills.all_drills` finds them."""
