# OpenViVQA's answers are sentences, so it is scored as captions are. Any generative architecture suits it.
extends: vitextvqa-best
data: uitnlp/OpenViVQA-dataset
open_ended: true
training:
  metric_for_best_model: cider
