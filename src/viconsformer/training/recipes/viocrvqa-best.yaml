# The paper's model on ViOCRVQA, with the additions that help on the book covers.
extends: vitextvqa-best
data: huyhuy123/ViOCRVQA
training:
  num_train_epochs: 10
