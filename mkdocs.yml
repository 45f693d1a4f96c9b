site_name: viconsformer
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            heading_level: 3
            extensions: [scripts/describe_fields.py]
            # A config's fields are annotated in its body, where the parser does not look for arguments.
            docstring_options: {warn_unknown_params: false, warn_missing_types: false}
extra_css: [manual.css]
markdown_extensions: [pymdownx.superfences]
hooks: [scripts/typeset_math.py]
validation: {anchors: warn, omitted_files: warn, unrecognized_links: warn, absolute_links: warn}
nav:
  - Quick start: index.md
  - Tiếng Việt: [tieng-viet.md, tinh-chinh.md, tai-lap.md]
  - Using: [photos.md, finetuning.md, explaining.md, hub.md, ecosystem.md]
  - Research: [training.md, backbones.md, papers.md, devices.md, pictures.md, baselines.md, studies.md]
  - Reference: [models.md, glossary.md, ocr.md, formats.md, results.md, speed.md, architecture.md, api.md]
