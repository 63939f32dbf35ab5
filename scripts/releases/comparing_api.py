"""Says what a client of the old OpenAPI document would miss in the new."""

import re
from functools import partial
from math import inf
from typing import Any

from .comparing import Breaks, Description, each, gone

LOWER_LIMITS = ("minimum", "minLength", "minItems")
UPPER_LIMITS = ("maximum", "maxLength", "maxItems")


def breaks(old: Description, new: Description) -> list[str]:
    return list(each("API", _operations(old), _operations(new), _operation))


def _operations(document: Description) -> Description:
    """By method and address. A name in an address is never sent, so only its place counts."""
    found = {}
    for path, methods in _inlined(document["paths"], document).items():
        places = re.findall(r"{(\w+)}", path)
        for method, operation in methods.items():
            parameters = {
                f"#{places.index(p['name']) + 1}" if p["in"] == "path" else p["name"]: p
                for p in operation.get("parameters", ())
            }
            address = re.sub(r"{\w+}", "{}", path)
            found[f"{method.upper()} {address}"] = operation | {"parameters": parameters}
    return found


def _inlined(node: Any, document: Description, within: tuple[str, ...] = ()) -> Any:
    """With no references left, so that renaming a component changes nothing."""
    if isinstance(node, list):
        return [_inlined(item, document, within) for item in node]
    if not isinstance(node, dict):
        return node
    if reference := node.get("$ref"):
        _, _, section, name = reference.split("/")
        target = {} if reference in within else document["components"][section][name]
        return _inlined(target, document, (*within, reference))
    return {key: _inlined(value, document, within) for key, value in node.items()}


def _operation(where: str, old: Description, new: Description) -> Breaks:
    ways_in = [
        [" and ".join(way) or "none" for way in side.get("security", [{}])] for side in (old, new)
    ]
    if "none" not in ways_in[1]:
        yield from gone(f"{where} authentication", *ways_in)

    yield from each(f"{where} parameter", old["parameters"], new["parameters"], _parameter)
    for name, now in new["parameters"].items():
        if now.get("required") and not old["parameters"].get(name, {}).get("required"):
            yield f"{where} parameter {name}: newly required"

    body_before, body_now = old.get("requestBody", {}), new.get("requestBody", {})
    if body_now.get("required") and not body_before.get("required"):
        yield f"{where} request: newly required"
    yield from _body(f"{where} request", body_before, body_now, sent=True)
    yield from each(where, old["responses"], new["responses"], partial(_body, sent=False))


def _parameter(where: str, old: Description, new: Description) -> Breaks:
    if old["in"] != new["in"]:
        yield f"{where}: has moved"
    yield from _schema(where, old["schema"], new["schema"], sent=True)


def _body(where: str, old: Description, new: Description, *, sent: bool) -> Breaks:
    before, after = (
        {media: content.get("schema", {}) for media, content in side.get("content", {}).items()}
        for side in (old, new)
    )
    return each(where, before, after, partial(_schema, sent=sent))


def _schema(where: str, old: Description, new: Description, *, sent: bool) -> Breaks:
    """`sent` is for what a client sends. Otherwise it is what a client reads."""
    before, after = _forms(old), _forms(new)
    old_types, new_types = ({form.get("type", "any") for form in side} for side in (before, after))
    if sent:
        accepted = new_types | ({"integer"} if "number" in new_types else set())
        changed = "any" not in accepted and not old_types <= accepted
    else:
        changed = "any" not in old_types and not new_types <= old_types
    if changed:
        was, now = (" or ".join(sorted(types)) for types in (old_types, new_types))
        yield f"{where}: the type changed from {was} to {now}"
        return
    for form in before:
        alike = [other for other in after if other.get("type") == form.get("type")]
        faults = [list(_form(where, form, other, sent=sent)) for other in alike]
        yield from min(faults, key=len, default=[])


def _forms(schema: Description) -> list[Description]:
    """The plain schemas that a value may match."""
    own = {k: v for k, v in schema.items() if k not in {"allOf", "oneOf", "anyOf", "nullable"}}
    for part in schema.get("allOf", ()):
        own = part | own
    if choices := schema.get("oneOf") or schema.get("anyOf"):
        forms = [form for choice in choices for form in _forms(own | choice)]
    else:
        forms = [{"type": "null"} if own.get("enum") == [None] else own]
    return [*forms, {"type": "null"}] if schema.get("nullable") else forms


def _form(where: str, old: Description, new: Description, *, sent: bool) -> Breaks:
    if "enum" in new and (sent or "enum" in old):
        yield from gone(where, old.get("enum", ["the free choice of a value"]), new["enum"])
    if "items" in old:
        yield from _schema(f"{where} item", old["items"], new.get("items", {}), sent=sent)
    for rule in ("format", "pattern"):
        binding = new if sent else old
        # Whether an integer is called int64 depends on the database, and JSON has no widths.
        if binding.get(rule, "int64") != "int64" and old.get(rule) != new.get(rule):
            yield f"{where}: the {rule} changed"
    if sent:
        tighter = [limit for limit in LOWER_LIMITS if new.get(limit, -inf) > old.get(limit, -inf)]
        tighter += [limit for limit in UPPER_LIMITS if new.get(limit, inf) < old.get(limit, inf)]
        yield from (f"{where}: {limit} is tighter" for limit in tighter)
    yield from _fields(where, old, new, sent=sent)


def _fields(where: str, old: Description, new: Description, *, sent: bool) -> Breaks:
    unused = "readOnly" if sent else "writeOnly"
    before, after = (
        {name: field for name, field in side.get("properties", {}).items() if not field.get(unused)}
        for side in (old, new)
    )
    yield from each(where, before, after, partial(_schema, sent=sent))
    for name in after:
        was = name in before and name in old.get("required", ())
        now = name in new.get("required", ())
        if sent and now and not was:
            yield f"{where} {name}: newly required"
        elif not sent and was and not now:
            yield f"{where} {name}: may now be missing"
