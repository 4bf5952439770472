"""The question bank. A drill is a function in kinds/, which has a file for each chapter."""
