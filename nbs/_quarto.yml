# nbdev looks for this file here. The settings are in the one at the root.
project:
  type: website
metadata-files: [../_quarto.yml]
