# nbdev reads this file through the link nbs/_quarto.yml, so paths are relative to nbs/.
project:
  type: website
  output-dir: _docs

format:
  html:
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
    contents:
      - text: Overview
        href: index.ipynb
      - section: Start
        contents:
          - guides/tutorial.ipynb
          - guides/blanes.ipynb
      - section: Guides
        contents:
          - guides/loading.ipynb
          - guides/guilds_or_eps.ipynb
          - guides/reading_networks.ipynb
          - guides/exploring.ipynb
          - guides/large_data.ipynb
      - section: Reproductions
        contents:
          - reproductions/summary.ipynb
          - reproductions/simulation.ipynb
          - reproductions/stool.ipynb
          - reproductions/lake.ipynb
          - reproductions/otus.ipynb
          - reproductions/hc_snmf.ipynb
          - reproductions/calibration.ipynb
      - section: Reference
        contents:
          - guides/reference.ipynb
          - cli.ipynb
          - guides/file_format.ipynb
          - guides/performance.ipynb
          - guides/contributing.ipynb
      - "---"
      - section: Studies
        contents:
          - study.ipynb
          - reshaping.ipynb
          - history.ipynb
          - timeline.ipynb
          - conditions.ipynb
          - counts.ipynb
          - taxa.ipynb
          - normalise.ipynb
          - clusters.ipynb
          - datasets.ipynb
      - section: Files
        contents:
          - io/loading.ipynb
          - io/files.ipynb
          - io/records.ipynb
          - io/workbooks.ipynb
          - io/layout.ipynb
          - io/numbers.ipynb
          - io/decimals.ipynb
          - io/scanning.ipynb
          - io/tables.ipynb
          - io/orientation.ipynb
          - io/roles.ipynb
          - io/totals.ipynb
          - io/long_tables.ipynb
          - io/biom_files.ipynb
          - io/mothur.ipynb
          - io/r_objects.ipynb
          - io/lineages.ipynb
          - io/taxonomy.ipynb
          - io/fasta.ipynb
          - io/sheets.ipynb
          - io/ids.ipynb
          - io/dates.ipynb
          - io/times.ipynb
          - io/factors.ipynb
          - io/joining.ipynb
          - io/read_files.ipynb
          - io/reads.ipynb
          - io/sequence_ids.ipynb
          - io/tabulate.ipynb
          - io/otu_maps.ipynb
          - io/writing.ipynb
          - io/tidy.ipynb
          - io/atomic.ipynb
          - io/columns.ipynb
          - io/store.ipynb
      - section: OTUs
        contents:
          - otus/identity.ipynb
          - otus/greedy.ipynb
          - otus/strays.ipynb
          - otus/nbhclust.ipynb
      - section: Clusters and guilds
        contents:
          - temporal/profiles.ipynb
          - temporal/pairs.ipynb
          - temporal/spanning.ipynb
          - temporal/tree.ipynb
          - temporal/guild_sizes.ipynb
          - temporal/guild_profiles.ipynb
          - temporal/guild_search.ipynb
          - temporal/guild_decoys.ipynb
          - temporal/guild_evidence.ipynb
          - temporal/guilds.ipynb
          - temporal/guild_scores.ipynb
          - temporal/templates.ipynb
          - temporal/pattern_rules.ipynb
          - temporal/patterns.ipynb
          - temporal/meaning.ipynb
          - temporal/discordance.ipynb
          - temporal/crossings.ipynb
      - section: Networks
        contents:
          - networks/seasons.ipynb
          - networks/variables.ipynb
          - networks/binned.ipynb
          - networks/baseline.ipynb
          - networks/scores.ipynb
          - networks/whitening.ipynb
          - networks/synchrony.ipynb
          - networks/pairs.ipynb
          - networks/evidence.ipynb
          - networks/calibrated.ipynb
          - networks/explain.ipynb
          - networks/build.ipynb
          - networks/graphs.ipynb
          - networks/surrogates.ipynb
          - networks/control.ipynb
          - networks/modularity.ipynb
          - networks/snmf.ipynb
          - networks/communities.ipynb
          - networks/measures.ipynb
          - networks/topology.ipynb
          - networks/compare.ipynb
          - networks/tables.ipynb
          - networks/layout.ipynb
          - networks/richness.ipynb
      - section: The main job
        contents:
          - screening.ipynb
          - analysis.ipynb
          - outputs.ipynb
      - section: Views
        contents:
          - views/style.ipynb
          - views/labels.ipynb
          - views/canvas.ipynb
          - views/time_axis.ipynb
          - views/study_figures.ipynb
          - views/profile_figures.ipynb
          - views/cluster_figures.ipynb
          - views/member_figures.ipynb
          - views/network_drawing.ipynb
          - views/network_figures.ipynb
          - views/edge_figures.ipynb
          - views/markup.ipynb
          - views/displays.ipynb
          - views/graph_display.ipynb
          - views/widgets.ipynb
          - views/browsing.ipynb
          - views/cluster_view.ipynb
          - views/group_view.ipynb
          - views/network_view.ipynb
          - views/explore.ipynb
          - views/embed_clusters.ipynb
          - views/embed_networks.ipynb
          - views/embed.ipynb
          - views/report_findings.ipynb
          - views/report_methods.ipynb
          - views/report.ipynb
      - section: Simulations
        contents:
          - simulate/dynamics.ipynb
          - simulate/seasonal.ipynb
          - simulate/reads.ipynb
      - section: Plumbing
        contents:
          - errors.ipynb
          - fdr.ipynb
          - runtime/kernels.ipynb
          - runtime/parallel.ipynb
          - runtime/memory.ipynb
