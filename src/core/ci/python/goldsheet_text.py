"""Reads text, numbers and JSON as Goldsheet does."""

import json
import unicodedata
from decimal import Decimal

import regex

# JavaScript's white space, which is not quite Python's.
SPACE = "\t\n\v\f\r \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200B))
)
UNSPACED = (
    r"[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]"
)
OPTIONAL_MARKS = r"(?<=[\p{sc=Greek}\p{sc=Hebrew}\p{sc=Arabic}\u0435\u0415])\p{Mn}+"
FENCE = regex.compile(
    r"(?is)(`{3,}|~{3,})(?:[A-Za-z0-9_-]*[ \t]*\r?\n|json(?![A-Za-z0-9_]))?(.*)\1"
)
NUMBER = regex.compile(
    r"((?<![\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d-])[-−–‒](?:[A-Z]{0,2}\p{Sc} ?)?)?"
    r"((?:\d{1,3}(?:[ '’]\d{3}(?!\d))+|\d+|(?<![\p{L}\p{N}.,)])[.,]\d+)(?:[.,]\d+)*)"
    r"([eE][-−+]?\d+)?"
)
WELL_FORMED = {
    ".": r"(?:\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?",
    ",": r"(?:\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d+)?",
}


class Unreadable(ValueError):
    """The text does not hold what was looked for."""


class Digits(str):
    """A JSON number, spelled as it was written."""


def trim(text):
    return text.strip(SPACE)


def composed(text):
    return unicodedata.normalize("NFC", text)


def fold(text, rule):
    if rule.get("ignoreAccents"):
        text = regex.sub(OPTIONAL_MARKS, "", unicodedata.normalize("NFD", text))
        text = regex.sub(r"(?<=\p{sc=Latin})\p{M}+", "", text)
    text = composed(text)
    if rule.get("ignoreCase"):
        text = composed(text.replace("İ", "i").lower().upper().lower().replace("ς", "σ"))
    return text


def tokens(text):
    word = rf"{UNSPACED}\p{{M}}*|(?:(?!{UNSPACED})[\p{{L}}\p{{M}}\p{{N}}])+"
    return regex.findall(word, composed(text).lower())


def read_number(text, mark):
    """The one number in a text such as "$1,800" or "18 eggs"."""
    if regex.search(r"[¼-¾⅐-⅞]|\p{Nd}[²³¹⁰-⁻]", text):
        raise Unreadable(f"A fraction or a power is not one plain number: {text!r}")
    bare = text.replace("{,}", ",").replace("\\,", " ").replace("\\$", "$")
    bare = regex.sub(r"，(?!\d{3}(?!\d))", " ; ", regex.sub("[²³¹]", "", bare))
    bare = unicodedata.normalize("NFKC", bare).replace("\u066b", mark).replace("\u066c", " ")
    found = NUMBER.findall(regex.sub(r"\d", lambda digit: str(int(digit[0])), bare))
    if len(found) != 1 or not regex.fullmatch(WELL_FORMED[mark], found[0][1]):
        raise Unreadable(f"Not exactly one number: {text!r}")
    minus, body, power = found[0]
    whole, _, fraction = body.partition(mark)
    whole = regex.sub(r"\D", "", whole) or "0"
    return Decimal(f"{'-' if minus else ''}{whole}.{fraction}{power.replace('−', '-')}")


def refuse_constant(name):
    raise ValueError(f"{name} is not a JSON value")


def read_json(text, bare=False):
    """JSON that stands alone or, unless `bare`, fills one Markdown code fence."""
    fenced = None if bare else FENCE.fullmatch(trim(text))
    source = trim(fenced[2] if fenced else text)
    try:
        return json.loads(
            source, parse_int=Digits, parse_float=Digits, parse_constant=refuse_constant
        )
    except ValueError as error:
        raise Unreadable(f"Not JSON: {error}") from None


def json_text(value):
    if isinstance(value, list):
        return "[" + ",".join(map(json_text, value)) + "]"
    if isinstance(value, dict):
        # JavaScript lists whole-number keys first.
        numbered = sorted((key for key in value if regex.fullmatch("0|[1-9][0-9]*", key)), key=int)
        keys = dict.fromkeys([*numbered, *value])
        return "{" + ",".join(f"{json_text(key)}:{json_text(value[key])}" for key in keys) + "}"
    return str(value) if isinstance(value, Digits) else json.dumps(value, ensure_ascii=False)


def as_text(value):
    return str(value) if isinstance(value, str) else json_text(value)


def read_list(text):
    """The elements of a JSON list as text, or None."""
    try:
        return list(map(as_text, read_json(text))) if trim(text).startswith("[") else None
    except Unreadable:
        return None


def extract(text, how):
    """Follows a JSON path's steps, or takes a pattern's last match."""
    if not how:
        return text
    if "steps" in how:
        value = read_json(text)
        for step in how["steps"]:
            try:
                value = value[str(step)] if isinstance(value, dict) else list.copy(value)[int(step)]
            except (LookupError, TypeError, ValueError):
                raise Unreadable(f"Nothing is at {how['jsonPath']}") from None
        return as_text(value)
    matches = list(regex.finditer(how["python"], composed(text)))
    for match in [match for match in matches if match[0]][-1:] or matches[:1]:
        for group in match.groups() or [match[0]]:
            if group is not None:
                return group
    raise Unreadable(f"Nothing matches /{how['regex']}/")
