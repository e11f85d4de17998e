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
      sidebar-width: 250px
      body-width: 1000px
      margin-width: 190px
      gutter-width: 1em

website:
  title: temporalmicro
  page-navigation: true
  sidebar:
    style: docked
    search: true
    collapse-level: 1
    # The order is set by hand. `make export` adds new notebooks, and removes those that are gone.
    contents:
      - text: Overview
        href: index.ipynb
      - section: Start
        contents:
          - guides/tutorial.ipynb
          - guides/questions.ipynb
      - section: Worked studies
        contents:
          - guides/blanes.ipynb
          - guides/mice.ipynb
          - guides/cohort.ipynb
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
          - reproductions/accuracy.ipynb
      - section: Reference
        contents:
          - guides/reference.ipynb
          - guides/glossary.ipynb
          - cli.ipynb
          - guides/file_format.ipynb
          - guides/performance.ipynb
          - guides/contributing.ipynb
      - "---"
      - section: Studies
        contents:
          - core/study.ipynb
          - core/count_table.ipynb
          - core/counts.ipynb
          - core/reshaping.ipynb
          - core/conditions.ipynb
          - core/timeline.ipynb
          - core/events.ipynb
          - core/libraries.ipynb
          - core/seasons.ipynb
          - core/taxa.ipynb
          - core/history.ipynb
          - core/clusters.ipynb
      - section: Files
        contents:
          - io/loading.ipynb
          - io/files.ipynb
          - io/ids.ipynb
          - io/numbers.ipynb
          - io/declarations.ipynb
          - io/markers.ipynb
          - io/combining.ipynb
          - io/atomic.ipynb
          - section: Tables
            contents:
              - io/tables/table.ipynb
              - io/tables/scanning.ipynb
              - io/tables/layout.ipynb
              - io/tables/decimals.ipynb
              - io/tables/orientation.ipynb
              - io/tables/roles.ipynb
              - io/tables/long.ipynb
              - io/tables/totals.ipynb
              - io/tables/covariates.ipynb
              - io/tables/taxonomy.ipynb
              - io/tables/lineages.ipynb
              - io/tables/ranks.ipynb
          - section: Sample sheets
            contents:
              - io/sheets/sheet.ipynb
              - io/sheets/joining.ipynb
              - io/sheets/sample_names.ipynb
              - io/sheets/times.ipynb
              - io/sheets/dates.ipynb
              - io/sheets/time_parts.ipynb
              - io/sheets/chronology.ipynb
              - io/sheets/factors.ipynb
              - io/sheets/factor_sheets.ipynb
          - section: Other formats
            contents:
              - io/formats/biom.ipynb
              - io/formats/r_objects.ipynb
              - io/formats/mothur.ipynb
              - io/formats/profilers.ipynb
              - io/formats/workbooks.ipynb
              - io/formats/tidy.ipynb
              - io/formats/fasta.ipynb
              - io/formats/otu_maps.ipynb
              - io/formats/writing.ipynb
          - section: Raw reads
            contents:
              - io/reads/tabulate.ipynb
              - io/reads/read_files.ipynb
              - io/reads/records.ipynb
              - io/reads/counting.ipynb
              - io/reads/sequence_ids.ipynb
          - section: Saved results
            contents:
              - io/store/file.ipynb
              - io/store/records.ipynb
              - io/store/columns.ipynb
              - io/store/migrations.ipynb
              - io/store/folder.ipynb
      - section: Statistics
        contents:
          - stats/baseline.ipynb
          - stats/abundance.ipynb
          - stats/profiles.ipynb
          - stats/closure.ipynb
          - stats/memory.ipynb
          - stats/surrogates.ipynb
          - stats/synchrony.ipynb
          - stats/design.ipynb
          - stats/fdr.ipynb
          - stats/tails.ipynb
          - stats/kalman.ipynb
          - section: Fitting the baseline
            contents:
              - stats/depth/reads.ipynb
              - stats/depth/logs.ipynb
              - stats/depth/witnesses.ipynb
              - stats/depth/components.ipynb
              - stats/depth/blocs.ipynb
              - stats/depth/plateaus.ipynb
              - stats/depth/origin.ipynb
              - stats/depth/fitting.ipynb
              - stats/depth/measured.ipynb
              - stats/depth/retreat.ipynb
          - section: Linear models
            contents:
              - stats/linear/noise.ipynb
              - stats/linear/fitting.ipynb
              - stats/linear/inference.ipynb
          - section: Sudden changes
            contents:
              - stats/changes/outliers.ipynb
              - stats/changes/shifts.ipynb
      - section: OTUs
        contents:
          - otus/nbhclust.ipynb
          - otus/identity.ipynb
          - otus/shortlist.ipynb
          - otus/greedy.ipynb
          - otus/strays.ipynb
      - section: Who moves together
        contents:
          - section: Guilds
            contents:
              - temporal/guilds/finding.ipynb
              - temporal/guilds/shapes.ipynb
              - temporal/guilds/search.ipynb
              - temporal/guilds/evidence.ipynb
              - temporal/guilds/scores.ipynb
              - temporal/guilds/broad.ipynb
          - section: Temporal clusters
            contents:
              - temporal/tree/cluster_tree.ipynb
              - temporal/tree/pairs.ipynb
              - temporal/tree/spanning.ipynb
          - temporal/discordance.ipynb
      - section: What happened and when
        contents:
          - section: The whole community
            contents:
              - dynamics/community/diversity.ipynb
              - dynamics/community/richness.ipynb
              - dynamics/community/dissimilarity.ipynb
              - dynamics/community/ordination.ipynb
              - dynamics/community/turnover.ipynb
              - dynamics/community/shifts.ipynb
              - dynamics/community/odd_samples.ipynb
              - dynamics/community/preservation.ipynb
          - section: Tests of each taxon
            contents:
              - dynamics/effects/cycles.ipynb
              - dynamics/effects/trends.ipynb
              - dynamics/effects/responses.ipynb
              - dynamics/effects/upsets.ipynb
              - dynamics/effects/recovery.ipynb
              - dynamics/effects/groups.ipynb
              - dynamics/effects/factors.ipynb
              - dynamics/effects/curves.ipynb
              - dynamics/effects/checks.ipynb
              - dynamics/effects/detection.ipynb
          - section: Patterns
            contents:
              - dynamics/patterns/labels.ipynb
              - dynamics/patterns/criterion.ipynb
              - dynamics/patterns/changes.ipynb
              - dynamics/patterns/waves.ipynb
              - dynamics/patterns/choice.ipynb
              - dynamics/patterns/peaks.ipynb
              - dynamics/patterns/fourier.ipynb
      - section: Networks
        contents:
          - networks/build.ipynb
          - networks/recipe.ipynb
          - networks/graphs.ipynb
          - section: Edges
            contents:
              - networks/edges/variables.ipynb
              - networks/edges/scores.ipynb
              - networks/edges/pairs.ipynb
              - networks/edges/evidence.ipynb
              - networks/edges/calibrated.ipynb
              - networks/edges/binned.ipynb
              - networks/edges/explain.ipynb
          - section: Conditioning
            contents:
              - networks/conditioning/partial.ipynb
              - networks/conditioning/selection.ipynb
              - networks/conditioning/events.ipynb
          - section: Direct edges
            contents:
              - networks/direct/neighbours.ipynb
              - networks/direct/labels.ipynb
          - section: Lags
            contents:
              - networks/lagged/network.ipynb
              - networks/lagged/courses.ipynb
              - networks/lagged/model.ipynb
              - networks/lagged/anomalies.ipynb
              - networks/lagged/drivers.ipynb
              - networks/lagged/leaders.ipynb
              - networks/lagged/succession.ipynb
              - networks/lagged/timing.ipynb
          - section: Communities
            contents:
              - networks/communities/detection.ipynb
              - networks/communities/snmf.ipynb
              - networks/communities/modularity.ipynb
          - section: Summaries
            contents:
              - networks/summaries/tables.ipynb
              - networks/summaries/control.ipynb
              - networks/summaries/topology.ipynb
              - networks/summaries/measures.ipynb
              - networks/summaries/compare.ipynb
              - networks/summaries/differences.ipynb
              - networks/summaries/overlap.ipynb
              - networks/summaries/edge_series.ipynb
              - networks/summaries/layout.ipynb
              - networks/summaries/graph_files.ipynb
      - section: The whole analysis
        contents:
          - pipeline/running.ipynb
          - pipeline/analysis.ipynb
          - pipeline/screening.ipynb
          - pipeline/grouping.ipynb
          - pipeline/description.ipynb
          - pipeline/happenings.ipynb
          - pipeline/linking.ipynb
          - pipeline/ledger.ipynb
          - pipeline/outputs.ipynb
      - section: Figures, widgets and the report
        contents:
          - section: Figures
            contents:
              - views/figures/canvas.ipynb
              - views/figures/time_axis.ipynb
              - views/figures/labels.ipynb
              - views/figures/sampling.ipynb
              - views/figures/profiles.ipynb
              - views/figures/clusters.ipynb
              - views/figures/members.ipynb
              - views/figures/networks.ipynb
              - views/figures/network_drawing.ipynb
              - views/figures/edges.ipynb
              - section: The whole community
                contents:
                  - views/figures/community/stack.ipynb
                  - views/figures/community/summaries.ipynb
                  - views/figures/community/patterns.ipynb
              - section: Effects
                contents:
                  - views/figures/effects/forest.ipynb
                  - views/figures/effects/courses.ipynb
          - section: Widgets
            contents:
              - views/widgets/explore.ipynb
              - views/widgets/cluster_view.ipynb
              - views/widgets/group_view.ipynb
              - views/widgets/network_view.ipynb
              - views/widgets/taxon_view.ipynb
              - views/widgets/controls.ipynb
              - views/widgets/browsing.ipynb
          - section: Views without a kernel
            contents:
              - views/components/embed.ipynb
              - views/components/payload.ipynb
              - views/components/features.ipynb
              - views/components/courses.ipynb
              - views/components/cards.ipynb
              - views/components/clusters.ipynb
              - views/components/networks.ipynb
              - views/components/sketch.ipynb
          - section: The report
            contents:
              - views/report/page.ipynb
              - views/report/findings.ipynb
              - views/report/story.ipynb
              - views/report/methods.ipynb
              - views/report/tables.ipynb
              - views/report/wording.ipynb
              - views/report/results.ipynb
              - views/report/pictures.ipynb
          - views/style.ipynb
          - views/fonts.ipynb
          - views/timeline.ipynb
          - views/markup.ipynb
          - views/displays.ipynb
          - views/graph_display.ipynb
          - views/search.ipynb
          - views/network_tables.ipynb
          - views/shell_words.ipynb
      - section: Data to try it on
        contents:
          - datasets.ipynb
          - simulate/seasonal.ipynb
          - simulate/dynamics.ipynb
          - simulate/cohorts.ipynb
          - simulate/reads.ipynb
      - section: Runtime
        contents:
          - runtime/kernels.ipynb
          - runtime/parallel.ipynb
          - runtime/memory.ipynb
          - runtime/once.ipynb
          - runtime/processes.ipynb
          - errors.ipynb
