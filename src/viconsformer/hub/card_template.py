"""The Jinja template of a model card. `Card.text` escapes every value that it is given."""

TEMPLATE = """\
---
{{ card_data }}
---

# {{ architecture }}: Vietnamese questions about pictures

This model needs the `viconsformer` package: {{ install }}.

```python
from viconsformer import {{ "pipeline" if reads_pictures else "load_scenes, pipeline" }}

{% if is_variant -%}
# First give this model's own class to viconsformer.models.register.
{% endif -%}
pipe = pipeline("{{ folder }}")
{%- set picture = '"photo.jpg"' if reads_pictures else 'load_scenes("scenes.jsonl")["photo"]' %}
print(pipe({{ picture }}, "{{ 'Cửa hàng này tên gì?' if reads_text else 'Có gì trong ảnh?' }}"))
```

## Training

| | |
| --- | --- |
{% for name, value in facts -%}
| {{ name }} | {{ value }} |
{% endfor %}
{%- if scores %}
## Scores

| Split | Questions | In percent |
| --- | --- | --- |
{% for split, questions, metrics in scores -%}
| {{ split }} | {{ questions }} | {{ metrics }} |
{% endfor %}
{%- endif %}
## Limits

{% if reads_text -%}
It reads the text that an OCR finds, so a misread diacritic gives a wrong answer.
{%- else -%}
It can only give an answer that it was trained on, and its labels list all of those.
{%- endif %}
Pictures and questions unlike those of its data will score lower.
Dev scores flatter it where dev chose the checkpoint.

## Citation

The model is from, or is compared against in:

{% if reads_text -%}
> ViConsFormer: Constituting Meaningful Phrases of Scene Texts using Transformer-based Method in Vietnamese
> Text-based Visual Question Answering
{%- else -%}
> PAT: Parallel Attention Transformer for Visual Question Answering in Vietnamese
{%- endif %}
"""
