"""Tells ekos-gen which target dbt has chosen, and then reaches that target on its behalf.

dbt imports every module whose name starts with dbt_, once it has read the profile and the project.
Each message is one line of JSON. Requests come on stdin, until that is closed.
"""

import base64
import json
import os
import re
import signal
import ssl
import sys
import threading
import warnings
from typing import Any
from urllib.parse import urlsplit

import requests
from dbt.config.runtime import RuntimeConfig
from dbt.flags import get_flags
from dbt.plugins.manager import dbtPlugin
from dbt.version import __version__ as dbt_version
from packaging.version import Version
from urllib3.exceptions import ConnectTimeoutError

OLDEST_DBT = "1.10.18"
MARK = "ekos-gen relay: "
# Such as :memory:, md:sales or s3://bucket/sales.duckdb.
NO_FILE = re.compile(r"$|:memory:|\w{2,}:")

Message = dict[str, Any]


class Relay(dbtPlugin):
    def initialize(self) -> None:
        # Whatever dbt prints from now on, such as the address at which to sign in, is for the user.
        self.answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        self.answering = threading.Lock()
        warnings.simplefilter("ignore")
        if Version(dbt_version) < Version(OLDEST_DBT):
            self.answer({"error": f"dbt-core {dbt_version} is too old: install {OLDEST_DBT} or later"})
            os._exit(0)
        self.answer(self.open_target())
        # An ekos-gen that is stopped still cancels its queries and drops its work tables.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        for line in sys.stdin.buffer:
            threading.Thread(target=self.serve, args=[json.loads(line)]).start()
        os._exit(0)

    def answer(self, message: Message) -> None:
        with self.answering:
            print("\n" + MARK + json.dumps(message, default=str), file=self.answers, flush=True)

    def open_target(self) -> Message:
        # Older versions of dbt lack these.
        from dbt.adapters.factory import get_adapter, register_adapter
        from dbt.mp_context import get_mp_context

        flags = get_flags()  # type: ignore[no-untyped-call]
        config: Any = RuntimeConfig.from_args(flags)
        self.credentials = config.credentials
        register_adapter(config, get_mp_context())
        self.adapter: Any = get_adapter(config)
        if self.credentials.type == "duckdb":
            self.credentials.keep_open = False  # DuckDB admits one process at a time.
        return {
            "profiles_dir": os.path.abspath(flags.PROFILES_DIR),
            "profile": config.profile_name,
            "name": config.target_name,
            "adapter": self.credentials.type,
            "settings": self.credentials.to_dict(omit_none=True),
            "secrets": [value for name, value in os.environ.items() if name.startswith("DBT_ENV_SECRET")],
        }

    def serve(self, request: Message) -> None:
        try:
            action = {"query": self.query, "divert": self.divert, "sign_in": self.sign_in, "send": self.send}[
                request["action"]
            ]
            answer = action(request)
        except requests.ConnectionError as error:
            cause = getattr(error.args[0], "reason", error.args[0]) if error.args else error
            # A refused connection is a kind of ConnectTimeoutError.
            stage = "dial" if isinstance(cause, ConnectTimeoutError) else "read"
            answer = {"error": str(cause), "stage": None if isinstance(error, requests.exceptions.SSLError) else stage}
        except Exception as error:
            answer = {"error": str(error) or type(error).__name__}
        self.answer({"id": request["id"], **answer})

    def query(self, request: Message) -> Message:
        results = []
        with self.adapter.connection_named("ekos-gen"):
            for statement in request["queries"]:
                _, cursor = self.adapter.connections.add_query(statement, auto_begin=False)
                results.append(cursor.fetchall())
        return {"results": results}

    def divert(self, request: Message) -> Message:
        """Has DuckDB make in a folder the databases that do not exist yet, since it makes each file that it opens."""
        databases = [self.credentials, *(self.credentials.attach or [])]
        missing = [
            db for db in databases if not NO_FILE.match(db.path) and not os.path.exists(os.path.expanduser(db.path))
        ]
        for database in missing:
            database.path = os.path.join(request["folder"], os.path.basename(database.path))
        return {"diverted": bool(missing)}

    def sign_in(self, _: Message) -> Message:
        """Prepares the sessions as dbt-trino would, and says where they lead."""
        with self.adapter.connection_named("ekos-gen"):
            trino = self.adapter.connections.get_thread_connection().handle.handle
        self.host, self.signed_in, self.anonymous = trino.host, requests.Session(), requests.Session()
        cert = self.credentials.cert
        self.signed_in.verify = self.anonymous.verify = (
            (ssl.get_default_verify_paths().cafile or True) if cert is None else cert
        )
        self.headers = {"X-Trino-User": trino.user, **(trino.http_headers or {})}
        if trino.auth:
            trino.auth.set_http_session(self.signed_in)
        url = f"{trino.http_scheme}://{trino.host}:{trino.port}"
        return {"url": url, "method": self.credentials.method, "attempts": trino.max_attempts}

    def send(self, request: Message) -> Message:
        url = urlsplit(request["url"])
        # Results may lie in an object store, which must not see the credentials.
        is_trino = url.hostname == self.host.lower() or url.path.startswith("/v1/statement")
        response = (self.signed_in if is_trino else self.anonymous).request(
            request["method"],
            request["url"],
            headers={**request["headers"], **(self.headers if is_trino else {})},
            data=base64.b64decode(request.get("body", "")),
            allow_redirects=False,
        )
        response.headers.pop("Content-Encoding", None)  # The body is decoded already.
        body = base64.b64encode(response.content).decode()
        return {"status": response.status_code, "headers": dict(response.headers), "body": body}


plugins = [Relay]
