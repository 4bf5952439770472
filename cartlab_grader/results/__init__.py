"""What grading writes: records, the table, the pages, and the files to upload."""
