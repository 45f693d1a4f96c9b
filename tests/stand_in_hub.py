"""A stand-in for the Hub, on loopback. Its routes are those that huggingface_hub's `HfApi` and downloads call."""

import base64
import hashlib
import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlparse


class StandInHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Routes)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.private, self.commits, self.refuses_commits = {}, {}, 0, False

    def head(self, repository):
        return hashlib.sha1(repr(sorted(self.files[repository].items())).encode()).hexdigest()


class _Routes(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, content, status=200, **headers):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in (headers | {"Content_Length": len(body)}).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def do_POST(self):
        hub, path = self.server, urlparse(self.path).path
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if path == "/api/validate-yaml":
            return self.reply({})
        if path == "/api/repos/create":
            asked = json.loads(body)
            repository = f"{asked['organization'] or 'me'}/{asked['name']}"
            status = 409 if repository in hub.files else 200
            hub.files.setdefault(repository, {})
            hub.private.setdefault(repository, bool(asked.get("private") or asked.get("visibility") == "private"))
            return self.reply({"url": f"{hub.url}/{repository}"}, status)
        repository, action = re.fullmatch(r"/api/models/([^/]+/[^/]+)/(preupload|commit)/main", path).groups()
        if action == "preupload":
            files = json.loads(body)["files"]
            return self.reply({"files": [each | {"uploadMode": "regular", "shouldIgnore": False} for each in files]})
        if hub.refuses_commits:
            return self.reply({"error": "over quota"}, 403)
        for line in map(json.loads, body.splitlines()):
            if line["key"] == "file":
                hub.files[repository][line["value"]["path"]] = base64.b64decode(line["value"]["content"])
            elif line["key"] == "deletedFile":
                del hub.files[repository][line["value"]["path"]]
        hub.commits += 1
        head = hub.head(repository)
        return self.reply({"commitUrl": f"{hub.url}/{repository}/commit/{head}", "commitOid": head})

    def do_GET(self):
        hub, path = self.server, unquote(urlparse(self.path).path)
        found = re.fullmatch(r"(?:/api/models)?/([^/]+/[^/]+)(?:/(\w+)/[^/]+/?(.*))?", path)
        if not found or found[1] not in hub.files:
            return self.reply({}, 404, X_Error_Code="RepoNotFound")
        repository, action, name = found.groups()
        files, head = hub.files[repository], hub.head(repository)
        if action in (None, "revision"):
            siblings = [{"rfilename": name} for name in files]
            return self.reply({"id": repository, "sha": head, "private": hub.private[repository], "siblings": siblings})
        if action == "tree" and not name:
            return self.reply([{"type": "file", "path": name, "size": len(files[name]), "oid": head} for name in files])
        if name not in files:
            return self.reply({}, 404, X_Error_Code="EntryNotFound", X_Repo_Commit=head)
        return self.reply(files[name], ETag=f'"{hashlib.sha1(files[name]).hexdigest()}"', X_Repo_Commit=head)

    do_HEAD = do_GET
