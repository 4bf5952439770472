"""Scripts for those who write the course, and in site/ what makes the website."""
