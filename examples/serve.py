"""A small web service. It needs fastapi, uvicorn and python-multipart, which the `demo` extra brings.

MODEL=starter uvicorn --app-dir examples serve:app
curl -F photo=@examples/shop.jpg -F 'question=Quán này tên gì?' http://127.0.0.1:8000/ask

`photo` may also be a PDF or a TIFF. If it has several pages, each answer names its `page`.
"""

import os
from typing import Annotated

from fastapi import FastAPI, Form, HTTPException, UploadFile

from viconsformer import InputError, pipeline

LARGEST_UPLOAD = 100_000_000

app = FastAPI()
pipe = pipeline(os.environ.get("MODEL", "starter"))  # the service's threads share it


@app.post("/ask")
def ask(photo: UploadFile, question: Annotated[list[str], Form()]):
    if photo.size > LARGEST_UPLOAD:
        raise HTTPException(413, f"The photo is over {LARGEST_UPLOAD:,} bytes.")
    try:
        return pipe(photo.file.read(), question)
    except InputError as error:
        raise HTTPException(422, str(error)) from error
