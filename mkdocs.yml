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
          options: {show_root_heading: true, show_root_full_path: false, show_source: false, heading_level: 3}
markdown_extensions: [pymdownx.superfences]
validation: {anchors: warn, omitted_files: warn, unrecognized_links: warn, absolute_links: warn}
nav:
  - Quick start: index.md
  - Bắt đầu nhanh: tieng-viet.md
  - Using: [photos.md, finetuning.md, explaining.md, hub.md, ecosystem.md]
  - Research: [training.md, backbones.md, papers.md, devices.md, pictures.md, baselines.md, studies.md]
  - Reference: [models.md, ocr.md, formats.md, results.md, speed.md, architecture.md, api.md]
