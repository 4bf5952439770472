# Each target is a few plain commands, which can be typed as they are where there is no make.

PYTHON ?= python3
BIN := .venv/bin
NOTEBOOKS := $(wildcard chapters/*.ipynb chapters/appendix/*.ipynb homework/source/*/*.ipynb)
BUILD := $(BIN)/jupyter-book build . -W -n --keep-going

.PHONY: book test javascript lab notebooks homework quizzes

book: .venv/book.installed
	$(BUILD)
	@echo "Open $(CURDIR)/_build/html/index.html"

# The tests run one to a core, so each gets one thread for its linear algebra.
test: export OMP_NUM_THREADS = 1
test: export OPENBLAS_NUM_THREADS = 1
test: export CARTLAB_PROGRESS = 0
# The site is built first because tests/tools/site reads it. loadscope keeps a notebook's cells together,
# and the order is kept so that the slow modules start early and no core is left to finish alone.
test: .venv/dev.installed javascript
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BUILD)
	$(BIN)/pytest -n auto --dist loadscope --no-loadscope-reorder \
		--nbval --nbval-current-env tests $(NOTEBOOKS) cartlab

# Only this target needs Node. Under CI, a check that cannot run is a failure.
ifeq ($(shell command -v npm),)
javascript:
	@echo "The JavaScript is not checked: that needs Node, and npm is not on the PATH."
	@test -z "$$CI"
else
javascript: node_modules/.package-lock.json
	npm run check
endif

node_modules/.package-lock.json: package.json
	npm install
	touch $@

lab: .venv/notebooks.installed
	$(BIN)/jupyter lab chapters

notebooks: .venv/notebooks.installed
	$(BIN)/python tools/refresh_notebooks.py

homework: .venv/teach.installed
	$(BIN)/cartlab release

# For example: make quizzes SEED=2718 CHAPTERS=1-4,8 VERSIONS=4 QUESTIONS=10
quizzes: .venv/quizzes.installed
	$(BIN)/python -m practice.quizzes $(if $(SEED),--seed "$(SEED)") \
		$(if $(CHAPTERS),--chapters "$(CHAPTERS)") $(if $(VERSIONS),--versions "$(VERSIONS)") \
		$(if $(QUESTIONS),--questions "$(QUESTIONS)")

# .venv/EXTRA.installed records that the project is installed with that extra of pyproject.toml.
.venv/%.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".[$*]"
	touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv
