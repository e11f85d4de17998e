PYTHON ?= python3
VENV ?= .venv
export PATH := $(abspath $(VENV))/bin:$(PATH)

.PHONY: demo lab test export docs benchmarks

demo: $(VENV)/.installed
	temporalmicro demo --out demo

lab: $(VENV)/.installed-dev
	jupyter lab nbs

test: $(VENV)/.installed-dev
	ruff check .
	ruff format --check .
	mypy
	pytest -n 2 --dist worksteal

export: $(VENV)/.installed-dev
	ruff format nbs
	nbdev-clean
	nbdev-export
	python tools/readme.py

docs: $(VENV)/.installed-dev
	@command -v quarto >/dev/null || { echo "The site needs Quarto: https://quarto.org/docs/get-started/"; exit 1; }
	PYTHONPATH=$(CURDIR) nbdev-docs
	python tools/links.py _docs

benchmarks: $(VENV)/.installed-dev
	python -m benchmarks

$(VENV)/bin/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: settings.ini | $(VENV)/bin/python
	$(VENV)/bin/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.installed-dev: settings.ini | $(VENV)/bin/python
	$(VENV)/bin/python -m pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/.installed
