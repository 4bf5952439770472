# Each target is a few plain commands, which can be typed as they are where there is no make.

PYTHON ?= python3
BIN := .venv/bin
NOTEBOOKS := $(wildcard chapters/*.ipynb chapters/appendix/*.ipynb)
# loadscope keeps a notebook's cells together. The order is kept so that the slow modules start
# early and no core is left to finish alone.
PYTEST := $(BIN)/pytest -n auto --dist loadscope --no-loadscope-reorder
NBVAL := --nbval --nbval-current-env

# uv does not byte-compile what it installs, so Python must keep what it compiles on first use.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: book serve check test lint javascript lab notebooks homework quizzes

# The lab's page takes Python and its editor from npm. Without npm, it offers its notebook.
book: .venv/book.installed $(if $(shell command -v npm),node_modules/.package-lock.json)
	$(BIN)/jupyter-book build . -W -n --keep-going
	@echo "Open $(CURDIR)/_build/html/index.html, or run: make serve"

# Only this computer can reach the address. For another port: make serve PORT=8080
PORT ?= 8000
serve: | _build/html/index.html
	$(PYTHON) -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

_build/html/index.html:
	$(MAKE) book

# The tests run one to a core, so each gets one thread for its linear algebra.
check test: export OMP_NUM_THREADS = 1
check test: export OPENBLAS_NUM_THREADS = 1
check test: export CARTLAB_PROGRESS = 0

check: lint javascript
	$(PYTEST) -m "not slow"

# nbval's run of each chapter is stored for the site, which is built before the tests that read it.
test: .venv/dev.installed
	$(PYTEST) $(NBVAL) $(NOTEBOOKS)
	$(MAKE) -j 2 book lint javascript
	$(PYTEST) $(NBVAL) tests $(wildcard homework/source/*/*.ipynb) cartlab

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# This target needs Node. Under CI, a check that cannot run is a failure.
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

# For example: make quizzes CHAPTERS=1-2,5-8 MINUTES=50. docs/exams.md has all the settings.
quizzes: .venv/quizzes.installed
	$(BIN)/python -m practice.quizzes $(if $(SEED),--seed "$(SEED)") \
		$(if $(CHAPTERS),--chapters "$(CHAPTERS)") $(if $(VERSIONS),--versions "$(VERSIONS)") \
		$(if $(QUESTIONS),--questions "$(QUESTIONS)") $(if $(MINUTES),--minutes "$(MINUTES)") \
		$(if $(KINDS),--kinds "$(KINDS)") $(if $(AFTER),--after "$(AFTER)") \
		$(if $(DATE),--date "$(DATE)") $(if $(EXTRAS),--extras) $(if $(LIST),--list)

# .venv/EXTRA.installed records that the project is installed with that extra of pyproject.toml.
# The extra dev holds all the others. uv is several times as fast as pip, but does not read pip's
# settings, so a network that allows only a mirror needs pip.
INSTALL = --quiet -c constraints.txt -e ".[$*]"
.venv/dev.installed: INCLUDED = $(patsubst %,.venv/%.installed,book notebooks quizzes teach)
.venv/%.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --python .venv $(INSTALL) || $(BIN)/python -m pip install $(INSTALL)
	touch $@ $(INCLUDED)

$(BIN)/pip:
	$(PYTHON) -m venv .venv
