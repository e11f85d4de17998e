# Paths are relative to nbs/.
project:
  output-dir: _docs

format:
  html:
    theme: cosmo
    css: styles.css
    toc: true
    html-math-method: mathml
    code-overflow: wrap
    grid:
      body-width: 900px

website:
  title: temporalmicro
  page-navigation: true
  sidebar:
    style: docked
    search: true
    collapse-level: 1
    contents: auto
