import json
import logging
import re
from pathlib import Path

import pytest
from django.urls import get_resolver

from config import logs
from games.engine.shuffle import random_seed

SEED = random_seed()
NGINX = Path(__file__).resolve().parents[2] / "deploy" / "nginx.conf"


def logged(message, error=None):
    exc_info = error and (type(error), error, None)
    record = logging.LogRecord("test", logging.ERROR, "", 0, "%s", (message,), exc_info)
    [line] = logs.JsonFormatter().format(record).splitlines()
    return json.loads(line)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("redis://:hunter2@cache:6379/0 is down", "redis://:[hidden]@cache:6379/0 is down"),
        ("amqp://me:p@ss/word@broker/", "amqp://me:[hidden]@broker/"),
        ("/accounts/login/?next=%2Fduels%2Fjoin%2Fabc%2F", "/accounts/login/?[hidden]"),
        (f"Deal(seed='{SEED}')", "Deal(seed='[hidden]')"),
        (f"Token {SEED * 2}", "Token [hidden]"),
        ("pbkdf2_sha256$1000000$salt$aGFzaA+/==", "pbkdf2_sha256$[hidden]"),
        ("null value\nDETAIL:  Failing row contains (AS 5H).", "null value\nDETAIL:  [hidden]"),
    ],
    ids=["password", "odd password", "query", "seed", "token", "hash", "failing row"],
)
def test_secrets_leave_messages_and_tracebacks(text, left):
    entry = logged(text, ValueError(text))
    assert (entry["message"], entry["exception"]) == (left, f"ValueError: {left}")


def test_other_text_is_kept_on_one_line():
    text = 'Not Found: /games/de300000-0000-4000-8000-000000000000/\n{"level": "forged"}'
    assert logged(text)["message"] == text


def routes(patterns, prefix="/"):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).lstrip("^")
        yield from (
            routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]
        )


def test_no_route_puts_its_secret_in_our_log_or_nginxs():
    secret = r"(key|token|secret|seed|code)"
    parameter = rf"\(\?P<{secret}>.*?\)|<\w+:{secret}>"
    paths = [
        re.sub(r"\(.*?\)|<.*?>", "x", re.sub(parameter, "hunter2", route))
        for route in routes(get_resolver().url_patterns)
        if re.search(parameter, route)
    ]
    assert "/accounts/invitation/hunter2/" in paths
    kept_by_nginx = re.search(r'"~(.*?)"', NGINX.read_text())[1].replace("?<", "?P<")
    for path in paths:
        assert "hunter2" not in logs.redact(path)
        assert "hunter2" not in re.match(kept_by_nginx, path)[0]
