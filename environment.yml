# The dependencies are listed once, in pyproject.toml.
name: lyrics-lab
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - --editable .
