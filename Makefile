PYTHON ?= python3
BIN := .venv/bin
DATA ?= ../shared/data
DATABASE ?= sqlite
# Only the modules that are used get compiled, and each only once.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup demo test test-quick lint docs bench train pins

setup: .venv/.ready

.venv/.ready: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-deps --editable . >&2
	$(BIN)/python -m pip install --quiet --no-compile --no-deps --requirement requirements.txt >&2
	touch $@

demo: setup
	$(BIN)/tellonce demo $(ARGS)

# DATABASE is sqlite, postgresql or both. Calls and browsers wait a good deal, so three processes fill two cores.
test: setup
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder --database $(DATABASE) $(ARGS)

# About two minutes, with no browser, database server or other program.
test-quick: setup
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder -k "not postgresql" @tests/quick.txt $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Rewrites the manual's reference pages for settings and commands.
docs: setup
	$(BIN)/python -m docs.generate

# Only these benchmarks need the peer that recall is compared with.
.venv/.bench-ready: .venv/.ready requirements-bench.txt
	$(BIN)/python -m pip install --quiet --requirement requirements-bench.txt --constraint requirements.txt >&2
	touch $@

bench: setup $(if $(filter recall recall-speed,$(NAME)),.venv/.bench-ready)
	$(BIN)/python -m benchmarks $(NAME) --data $(DATA)

# Rewrites the weights of both readers and of the ranker. It takes about 80 minutes on two cores.
train: setup
	$(BIN)/python -m pip install --quiet --editable '.[train]' --constraint requirements.txt >&2
	$(BIN)/python -m training $(ARGS)

# Needs uv. The files that it writes hold no index addresses.
pins:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate pyproject.toml -o requirements.txt
	uv pip compile --quiet --universal --python-version 3.11 --extra bench --no-header --no-annotate pyproject.toml \
		--constraint requirements.txt -o .venv/bench.txt
	grep -vxFf requirements.txt .venv/bench.txt > requirements-bench.txt
