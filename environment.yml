# conda env create -f environment.yml && conda activate rules-explorer && explorer lab
name: rules-explorer
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - pip
  - ipywidgets>=8.1,<9
  - jupyterlab>=4.4,<5
  - networkx>=3.4,<4
  - numpy>=2.2,<3
  - pandas>=3,<4
  - plotly>=7,<8
  - pyarrow>=20,<30
  - pytest>=9,<10
  - scipy>=1.15,<2
  - shapely>=2.1,<3
  - statsmodels>=0.14.5,<1
  # The project itself, and whatever else pyproject.toml asks for, the test tools included.
  - pip:
      - --editable .[test]
