"""Our styles and scripts keep to what Safari 16.4 has. The versions are from MDN's data."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
APPS = ("accounts", "config", "games", "leaderboards")

NEWER_CSS = {
    r":user-(in)?valid": "16.5",
    r"\blinear\(": "17.2",
    r"transition-behavior|allow-discrete": "17.4",
    r"light-dark\(|@starting-style": "17.5",
    r"view-transition|@container[^{]*style\(": "18",
    r"::details-content": "18.4",
    r"@scope|anchor-name|position-anchor|animation-timeline": "26",
    r"field-sizing": "26.2",
}
NEWER_JS = {
    r"\.(union|intersection|difference|symmetricDifference|is(Sub|Super)setOf)\(": "17",
    r"URL\.canParse": "17",
    r"Promise\.withResolvers|(Object|Map)\.groupBy|AbortSignal\.any|checkVisibility": "17.4",
    r"URL\.parse|startViewTransition": "18",
    r"Promise\.try|RegExp\.escape": "18.2",
    r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|reduce|forEach|toArray)\(": "18.4",
    r"requestIdleCallback": "a later version",
}
COMMENT_OR_STRING = re.compile(r"""/\*.*?\*/|("[^"]*"|'[^']*')""", re.DOTALL)
NEED_A_PREFIX = ("backdrop-filter", "user-select")


def too_new(text, features):
    for pattern, version in features.items():
        for found in re.finditer(pattern, text):
            yield f"{found[0]} needs Safari {version}"


def faults_in_script(text):
    return too_new(text, NEWER_JS)


def faults_in_style(text):
    text = COMMENT_OR_STRING.sub(lambda found: '""' if found[1] else "", text)
    yield from too_new(text, NEWER_CSS)
    blocks = []
    for words, mark in re.findall(r"\s*([^{};]*)([{};])", text):
        if mark == "{":
            if any(not heading.startswith("@") for heading, _ in blocks):
                yield f"{words.strip()} is nested"
            blocks.append((words, set()))
        elif blocks:
            yield from faults_in_declaration(words, earlier=blocks[-1][1])
            if mark == "}":
                blocks.pop()


def faults_in_declaration(declaration, earlier):
    name, _, value = declaration.partition(":")
    if name == "content" and "/" in value and name not in earlier:
        yield f"{declaration} needs a plain content before it"
    if name in NEED_A_PREFIX and f"-webkit-{name}" not in earlier:
        yield f"{name} needs -webkit-{name} before it"
    earlier.add(name)


@pytest.mark.parametrize(("suffix", "check"), [("css", faults_in_style), ("js", faults_in_script)])
def test_nothing_is_too_new(suffix, check):
    files = [file for app in APPS for file in (ROOT / app).rglob(f"*.{suffix}")]
    ours = [file for file in files if "vendor" not in file.relative_to(ROOT).parts]
    faults = [f"{file.name}: {fault}" for file in ours for fault in check(file.read_text("utf-8"))]
    assert ours
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("check", "text", "count"),
    [
        (faults_in_style, "a { color: red; &:hover { color: blue } }", 1),
        (faults_in_style, "a { @media (width > 1px) { color: blue } }", 1),
        (faults_in_style, "@media print { a { color: red } } /* a { b {} } */", 0),
        (faults_in_style, 'a { content: "x" } b { content: "x" / "" }', 1),
        (faults_in_style, 'a { content: "/"; content: "x" / ""; }', 0),
        (faults_in_style, "a { user-select: none; color: light-dark(red, blue) }", 2),
        (faults_in_script, "Object.groupBy(cards.values().map(suitOf))", 2),
        (faults_in_script, "Object.values(cards).map(suitOf)", 0),
    ],
)
def test_the_check_tells_old_from_new(check, text, count):
    assert len(list(check(text))) == count
