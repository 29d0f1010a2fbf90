"""Keeps other web pages, and other users of the machine, out."""

import re
import secrets
from urllib.parse import quote, urlencode

from flask import Flask, abort, redirect, request
from werkzeug import Response

_OWN_HOST = re.compile(r"(?i)(?:127\.0\.0\.1|localhost)(?::\d+)?")
_NO_TOKEN = (
    "This address lacks the explorer's token, which is new at each start. The full address is in the terminal window "
    "where “duckdb-colloc serve” is running, and has “?token=” in it. Open that once, and this page will work too."
)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask, token: str) -> None:
    def is_right(given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(errors="replace"), token.encode())

    @app.before_request
    def admit() -> Response | None:
        # A site can point its own name at loopback, and would then be allowed to read the answers.
        if not _OWN_HOST.fullmatch(request.headers.get("Host", "")):
            abort(403, "The explorer answers only at 127.0.0.1 and localhost. Use the address that it printed.")
        if request.endpoint == "static":
            return None
        is_own = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        if not is_own and (request.method, request.headers.get("Sec-Fetch-Dest")) != ("GET", "document"):
            abort(403, "Other pages may link to the explorer, and do nothing else with it.")
        if request.method not in ("GET", "HEAD") and request.headers.get("Origin") != f"http://{request.host}":
            abort(403, "Only the explorer's own pages may change something.")
        # Cookies ignore ports, and two explorers may be running.
        cookie = f"colloc-{request.environ['SERVER_PORT']}"
        if is_right(request.args.get("token")):
            others = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "token"])
            onward = redirect("/" + quote(request.path.lstrip("/")) + f"?{others}" * bool(others), 303)
            onward.set_cookie(cookie, token, httponly=True, samesite="Lax")
            return onward
        if not is_right(request.cookies.get(cookie)):
            abort(403, _NO_TOKEN)
        return None

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response
