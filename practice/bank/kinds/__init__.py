"""The drills, in a file for each topic. `practice.bank.all_drills` finds them."""
