"""The drills on the website: a Sphinx extension, and in browser/ the program that asks them."""
