"""Goldsheet's local criteria. `grade` gives the verdict that the sheet gives."""

import math
from collections import Counter
from decimal import Decimal
from typing import NamedTuple

import regex
from goldsheet_text import (
    SPACE,
    UNSPACED,
    Digits,
    Unreadable,
    composed,
    extract,
    fold,
    read_json,
    read_list,
    read_number,
    tokens,
    trim,
)


class Verdict(NamedTuple):
    status: str
    reason: str
    score: float = 0.0


def decided(passes, reason, score=None):
    return Verdict("pass" if passes else "fail", reason, float(passes) if score is None else score)


def equals(rule, output, expected):
    got, wanted = (text if rule.get("keepSpaces") else trim(text) for text in (output, expected))
    return decided(fold(got, rule) == fold(wanted, rule), f"Expected {wanted!r}, got {got!r}")


def contains(rule, output, expected):
    listed = None if rule["expected"].get("isText") else read_list(expected)
    values = [value for value in ([expected] if listed is None else listed) if trim(value)]
    if not values:
        return Verdict("skip", "The expected list is empty")
    found = [value for value in values if fold(value, rule) in fold(output, rule)]
    passes = bool(found) if rule.get("mode") == "any" else found == values
    return decided(passes, f"Of {values}, contains {found}")


def matches(rule, output, _):
    found = regex.search(rule["python"], composed(output)) is not None
    return decided(found, f"{'Matches' if found else 'Does not match'} /{rule['pattern']}/")


def number(rule, output, expected):
    mark = rule.get("decimal", ".")
    try:
        wanted = read_number(expected, "." if rule["expected"].get("isNumber") else mark)
    except Unreadable as error:
        return Verdict("error", f"Expected value: {error}")
    got = read_number(output, mark)
    passes = abs(got - wanted) <= Decimal(str(rule.get("tolerance", 0)))
    return decided(passes, f"Expected {wanted}, got {got}")


def length(rule, output, _):
    unit = rule.get("unit", "characters")
    if unit == "words" and regex.search(UNSPACED, output):
        return Verdict("skip", "Counting words in a script without spaces needs a dictionary")
    pattern = rf"[\p{{L}}\p{{N}}][^{SPACE}]*" if unit == "words" else r"\X"
    size = len(regex.findall(pattern, trim(output)))
    return decided(rule.get("min", 0) <= size <= rule.get("max", math.inf), f"{size} {unit}")


def valid_json(rule, output, _):
    read_json(output, rule.get("bare"))
    return decided(True, "Valid JSON")


def same_json(wanted, got, subset):
    if type(wanted) is not type(got):
        return False
    if isinstance(wanted, list):
        return len(wanted) == len(got) and all(same_json(*it, subset) for it in zip(wanted, got))
    if isinstance(wanted, dict):
        wanted, got = ({composed(key): it[key] for key in it} for it in (wanted, got))
        fits = wanted.keys() <= got.keys() if subset else wanted.keys() == got.keys()
        return fits and all(same_json(wanted[key], got[key], subset) for key in wanted)
    if isinstance(wanted, Digits):
        return Decimal(wanted) == Decimal(got)
    return composed(wanted) == composed(got) if isinstance(wanted, str) else wanted == got


def json_match(rule, output, expected):
    try:
        wanted = read_json(expected)
    except Unreadable as error:
        return Verdict("error", f"Expected value: {error}")
    passes = same_json(wanted, read_json(output), rule.get("subset"))
    return decided(passes, f"Expected {expected}, got {output}")


def edit_distance(first, second, swap_cost=1):
    row = list(range(len(second) + 1))
    for index, item in enumerate(first, 1):
        above, row = row, [index]
        for at, other in enumerate(second):
            row.append(min(row[at] + 1, above[at + 1] + 1, above[at] + swap_cost * (item != other)))
    return row[-1]


def shared_grams(got, wanted, size):
    first, second = (Counter(zip(*(it[at:] for at in range(size)))) for it in (got, wanted))
    return sum((first & second).values())


def overlap(method, got, wanted):
    if not shared_grams(got, wanted, 1):
        return 0.0
    total = len(got) + len(wanted)
    if method == "token-f1":
        return 2 * shared_grams(got, wanted, 1) / total
    if method == "rouge-l":
        return (total - edit_distance(got, wanted, swap_cost=2)) / total
    sizes = range(1, min(4, len(got)) + 1)
    logs = [math.log((shared_grams(got, wanted, n) or 0.1) / (len(got) - n + 1)) for n in sizes]
    return math.exp(min(0, 1 - len(wanted) / len(got)) + sum(logs) / len(logs))


def similarity(rule, output, expected):
    got, wanted = composed(trim(output)), composed(trim(expected))
    method = rule.get("method", "levenshtein")
    if method == "levenshtein":
        edits = edit_distance(got, wanted)
        score = 1 - edits / max(len(got), len(wanted), 1)
        if "maxDistance" in rule:
            return decided(edits <= rule["maxDistance"], f"{edits} edits away", score)
    else:
        score = 1.0 if got == wanted else overlap(method, tokens(got), tokens(wanted))
    return decided(score >= rule.get("threshold", 0.5) - 1e-12, f"{method} {score:.3f}", score)


GRADERS = {
    "equals": equals,
    "contains": contains,
    "regex": matches,
    "number": number,
    "length": length,
    "json": valid_json,
    "json-match": json_match,
    "similarity": similarity,
}
# An error outranks a fail: the answer that could not be read might have matched.
RANKS = ["skip", "fail", "error", "pass"]
EMPTY = Verdict("skip", "The expected value is empty")


def one_answer(text, how):
    try:
        answer = extract(text, how) if trim(text) else ""
    except Unreadable as error:
        return Verdict("error", f"Expected value: {error}")
    return answer if trim(answer) else EMPTY


def answers_for(expected, cells):
    """The acceptable answers, and a verdict in place of each that cannot be read."""
    text = cells[expected["column"]] if "column" in expected else expected["value"]
    how = expected.get("extract", {})
    if not expected.get("anyOf"):
        return [one_answer(text, how)]
    if "steps" in how:
        text, how = one_answer(text, how), None
        if isinstance(text, Verdict):
            return [text]
    listed = read_list(text)
    if listed is None and regex.match(r"\[\s*['\"“]", trim(text)):
        return [Verdict("error", "The expected value is not a JSON list")]
    given = [text] if listed is None else listed
    return [one_answer(answer, how) for answer in given if trim(answer)] or [EMPTY]


def grade_against(rule, output, answer):
    try:
        return GRADERS[rule["type"]](rule, output, answer)
    except Unreadable as error:
        return Verdict("fail", str(error))


def grade(rule, output, cells):
    answers = answers_for(rule["expected"], cells) if "expected" in rule else [""]
    usable = [answer for answer in answers if isinstance(answer, str)]
    if not usable:
        return answers[0]
    try:
        output = extract(output, rule.get("extract"))
    except Unreadable as error:
        # Never negated: an output in the wrong shape has not shown that it is free of anything.
        return Verdict("fail", str(error))
    verdicts = (grade_against(rule, output, answer) for answer in usable)
    best = max(verdicts, key=lambda it: (RANKS.index(it.status), it.score))
    if rule.get("negate") and best.status in ("pass", "fail"):
        return decided(best.status == "fail", f"{best.reason} (negated)", 1 - best.score)
    return best
