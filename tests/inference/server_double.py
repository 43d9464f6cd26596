"""A stand-in for TF Serving's REST interface, which runs real SavedModels on the loopback."""

import json
import re
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ROUTE = re.compile(r"/v1/models/(\w+)(?:/versions/(\d+))?(:predict)?")
MAX_BATCH_SIZE = 64


class ServerDouble(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1/models/absa"
        self.versions = {}  # Number to `Session`.
        self.faults = []  # For the next requests: a status to fail with, or seconds to stall.

    def answer(self, path, body):
        name, version, predict = ROUTE.fullmatch(path).groups()
        if name != "absa" or (version and int(version) not in self.versions):
            return 404, {"error": f"Servable not found for request: {name}"}
        if not predict:
            states = [
                {"version": str(number), "state": "AVAILABLE"}
                for number in self.versions
                if not version or number == int(version)
            ]
            return 200, {"model_version_status": states}

        columns = body.get("inputs")
        if rows := body.get("instances"):
            is_named = isinstance(rows[0], dict)
            columns = {key: [row[key] for row in rows] for key in rows[0]} if is_named else rows
        if not isinstance(columns, dict):
            columns = {"text": columns}
        if len(columns["text"]) > MAX_BATCH_SIZE:
            return 400, {"error": "Task size is larger than maximum input batch size"}
        session = self.versions[int(version or max(self.versions))]
        outputs = session.run(body.get("signature_name", "serving_default"), **columns)
        outputs = {key: values.tolist() for key, values in outputs.items()}
        if len(outputs) == 1:
            [outputs] = outputs.values()
        elif rows:
            outputs = [
                dict(zip(outputs, row, strict=True)) for row in zip(*outputs.values(), strict=True)
            ]
        return 200, {"predictions" if rows else "outputs": outputs}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fault = self.server.faults.pop(0) if self.server.faults else None
        if isinstance(fault, float):
            return time.sleep(fault)
        if fault:
            status, reply = fault, {"error": "made to fail"}
        else:
            status, reply = self.server.answer(self.path, body and json.loads(body))
        content = json.dumps(reply, default=bytes.decode, allow_nan=False).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass
