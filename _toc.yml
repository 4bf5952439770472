format: jb-book
root: chapters/welcome
parts:
  - caption: I. Judging a classifier
    chapters:
      - file: chapters/01-confusion-matrix
      - file: chapters/02-type-i-and-ii-errors
      - file: chapters/03-thresholds-and-curves
      - file: chapters/04-how-sure
  - caption: II. Classification and regression trees
    chapters:
      - file: chapters/05-impurity
      - file: chapters/06-classification-trees
      - file: chapters/07-regression-trees
      - file: chapters/08-pruning
      - file: chapters/build-your-own-cart
      - file: chapters/09-categories-gaps-costs
  - caption: III. Beyond one tree
    chapters:
      - file: chapters/10-random-forests
      - file: chapters/11-logistic-regression-and-svm
      - file: chapters/12-four-classifiers
  - caption: IV. Going further
    chapters:
      - file: chapters/13-many-classes-rare-classes-groups
      - file: chapters/14-boosting
  - caption: Homework
    chapters:
      - file: chapters/homework/hw1-confusion-and-errors
      - file: chapters/homework/hw2-curves-and-intervals
      - file: chapters/homework/hw3-impurity-and-growth
      - file: chapters/homework/hw4-regression-and-pruning
      - file: chapters/homework/hw5-categories-and-forests
      - file: chapters/homework/hw6-project
  - caption: Appendix
    chapters:
      - file: chapters/appendix/getting-started
      - file: chapters/appendix/practice
      - file: chapters/appendix/your-own-data
      - file: chapters/appendix/glossary
      - file: chapters/appendix/formulas
      - file: chapters/appendix/datasets
      - file: chapters/appendix/cart
      - file: chapters/appendix/api
      - file: chapters/appendix/comparison
      - file: chapters/appendix/teaching-guide
      - file: chapters/appendix/contributing
      - file: chapters/appendix/references
