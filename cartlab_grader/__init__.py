"""`cartlab release`, `grade` and `mark`, for instructors. They need the extra `teach`.

Imports run down this list and never up:

- `commands`: the subcommands and their options
- `by_hand/`: the server and the page of `cartlab mark`, on which a person marks written answers
- `grading`: leads a class through every stage
- `releasing/`: checks an assignment, and writes what students get
- `marking`: marks one student's work
- `following`: follow-through marks, for a task that uses an earlier wrong answer
- `results/`: the records and their migrations, the table, rubrics, the pages, and the uploads
- `platforms/`: a download, whose each file is, and a gradebook
- `running/`: workers and their limits
- `notebooks/`: an assignment; recognising and restoring a student's cells
- `shared`: the data types that pass between the folders
"""
