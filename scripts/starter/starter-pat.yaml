# The starter PAT. Its --data is ViVQA, with a scenes file of COCO's labels and boxes.
extends: vivqa-small
decline_types: [colour]  # labels and boxes say nothing of colour
