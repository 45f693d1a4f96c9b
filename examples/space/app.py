import os

from viconsformer import pipeline
from viconsformer.demo import serve

# A Space names the address to listen on.
serve(pipeline(os.environ.get("MODEL", "starter")), host=os.environ.get("GRADIO_SERVER_NAME", "127.0.0.1"))
