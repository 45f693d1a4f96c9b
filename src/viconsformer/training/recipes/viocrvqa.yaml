# ViConsFormer's headline row on ViOCRVQA (table 1), with none of this package's additions.
extends: vitextvqa
data: huyhuy123/ViOCRVQA
