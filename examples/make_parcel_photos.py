"""Draw made-up parcel labels and a sheet about them, to try fine-tuning on a kind of scene that the starter never saw.

python examples/make_parcel_photos.py parcels --count 300
viconsformer train finetune --data parcels/sheet.csv --images parcels/images --output runs/parcels
"""

import csv
from argparse import ArgumentParser
from pathlib import Path
from random import Random

from viconsformer.data.synthetic import draw, make_up

COLUMNS = {
    "recipient": "Người nhận là ai?",
    "sender": "Ai gửi?",
    "recipient_phone": "Số điện thoại người nhận?",
    "tracking_code": "Mã vận đơn là gì?",
    "cod": "Tiền thu hộ bao nhiêu?",
}

parser = ArgumentParser()
parser.add_argument("output", type=Path)
parser.add_argument("--count", type=int, default=300)
arguments = parser.parse_args()

(arguments.output / "images").mkdir(parents=True)
with (arguments.output / "sheet.csv").open("w", encoding="utf-8-sig", newline="") as file:
    sheet = csv.writer(file)
    sheet.writerow(["photo", *COLUMNS.values()])
    for number in range(arguments.count):
        rng = Random(number)
        label = make_up("parcel", rng, clutter=False)
        draw(label, rng).save(arguments.output / "images" / f"{number}.jpg", quality=85)
        sheet.writerow(
            [f"{number}.jpg", *(label.fields[name].text if name in label.fields else "" for name in COLUMNS)]
        )
