"""`cartlab mark`: a page on which a person marks written answers. See docs/marking.md.

- `server`: the addresses, and who may use them
- `views`: what the page is sent
- `session`: the folder, kept fresh and changed under its lock
- `answer`: one answer's marks, and each change that a marker can make
- `names`: takes a student's name out of their answer
- `static/`: the page's scripts and styles. Its templates are in `results/`
"""
