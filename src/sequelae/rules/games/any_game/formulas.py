"""The formulas of a game file, such as `2d6 + max(1, (con + siz) / 4)`. The simpleeval library evaluates them.

A GM's notation is not Python's: it has dice, `x` for times, and attributes with names such as `for` or `def`. So every
number, attribute and roll is replaced by a placeholder, and Python's parser only ever sees placeholders, the four
operators, brackets and the names of `FUNCTIONS`.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from simpleeval import InvalidExpression, SimpleEval

from sequelae.i18n import _
from sequelae.rules import limits
from sequelae.rules.dice_sums import Sign
from sequelae.rules.tables import with_suggestion
from sequelae.text import fold, shortened
from sequelae.value import Value

LARGEST_TERM = 999_999_999
"""The most that one term of a sum can add or subtract, however many attributes it multiplies."""


def _round_half_up(number: Fraction) -> int:
    return math.floor(number + Fraction(1, 2))


FUNCTIONS = {"min": min, "max": max, "floor": math.floor, "ceil": math.ceil, "round": _round_half_up}
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_ALLOWED_SYNTAX = (ast.Name, ast.UnaryOp, ast.BinOp, ast.Call)
_SIGNS = str.maketrans("−–×÷", "--*/")
_TOKEN = re.compile(
    r"(?P<dice>[0-9]*d(?:%|[0-9]+(?:k[hl])?(?!\w)))|(?P<number>[0-9]+(?:\.[0-9]+)?)|(?P<word>[^\W\d]\w*)|\S"
)


class Operand(Value):
    """What a placeholder stands for."""

    text: str
    """The digits of a number, the key of an attribute, or dice as they were written."""
    is_attribute: bool = False
    is_dice: bool = False


class Term(Value):
    """One of the terms that a formula adds up, such as `might / 2`."""

    sign: Sign
    tree: ast.expr
    operands: Mapping[str, Operand]
    """The operands of this term, by placeholder."""

    @property
    def attributes(self) -> list[str]:
        return [operand.text for operand in self.operands.values() if operand.is_attribute]

    @property
    def dice(self) -> str | None:
        """The dice of a term that is a roll, and otherwise None."""
        return next((operand.text for operand in self.operands.values() if operand.is_dice), None)

    @property
    def label(self) -> str:
        """The name of the term in the arithmetic: an attribute's key, a call, or else the term in brackets."""
        words = re.sub(r"_[0-9]+", lambda found: self.operands[found[0]].text, ast.unparse(self.tree))
        words = words.replace("*", "×")
        return words if isinstance(self.tree, ast.Name | ast.Call) else f"({words})"

    def value(self, value_of: Callable[[str], int | None]) -> Fraction:
        """Return the exact value of a term that is not a roll, with its sign."""
        numbers = {
            placeholder: Fraction(value_of(operand.text) or 0) if operand.is_attribute else Fraction(operand.text)
            for placeholder, operand in self.operands.items()
        }
        evaluator = SimpleEval(operators=_OPERATORS, functions=FUNCTIONS, names=numbers)
        evaluator.nodes = {kind: evaluator.nodes[kind] for kind in _ALLOWED_SYNTAX}
        exact = evaluator.eval("", previously_parsed=self.tree)
        return self.sign * Fraction(max(-LARGEST_TERM, min(LARGEST_TERM, exact)))


def _unreadable(text: str) -> ValueError:
    message = _("“{text}” is not a sum of dice, numbers and attributes, like 2d6 + 1")
    return ValueError(message.format(text=shortened(text)))


def _with_placeholders(text: str, attributes: tuple[str, ...]) -> tuple[str, dict[str, Operand]]:
    """Return a formula as a Python expression, and the operand that each of its placeholders stands for."""
    keys = {fold(key): key for key in attributes}
    folded = fold(text).translate(_SIGNS)
    pieces: list[str] = []
    operands: dict[str, Operand] = {}

    def add(operand: Operand) -> None:
        pieces.append(f"_{len(operands)}")
        operands[pieces[-1]] = operand

    for token in _TOKEN.finditer(folded):
        word = token[0]
        follows_a_value = bool(pieces) and (pieces[-1] == ")" or pieces[-1] in operands)
        opens_a_bracket = folded[token.end() :].lstrip().startswith("(")
        if follows_a_value and re.fullmatch(r"x[0-9]*", word):
            pieces.append("*")
            if word[1:]:
                add(Operand(word[1:]))
        elif token["dice"] or token["number"]:
            add(Operand(word, is_dice=bool(token["dice"])))
        elif word in "+-*/()," or (opens_a_bracket and word in FUNCTIONS):
            pieces.append(word)
        elif not token["word"] or follows_a_value:
            raise _unreadable(text)
        elif opens_a_bracket:
            message = _("there is no function “{text}”: the functions are {functions}")
            raise ValueError(message.format(text=shortened(word), functions=", ".join(FUNCTIONS)))
        elif word in keys:
            add(Operand(keys[word], is_attribute=True))
        else:
            raise ValueError(with_suggestion(word, attributes, _("there is no attribute “{text}”")))
    return " ".join(pieces), operands


def _term(tree: ast.expr, operands: Mapping[str, Operand], sign: Sign = 1) -> Term:
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return Term(sign, tree, {placeholder: operand for placeholder, operand in operands.items() if placeholder in used})


def _added_terms(tree: ast.expr, operands: Mapping[str, Operand], sign: Sign) -> Iterator[Term]:
    """Yield the terms that an expression adds or subtracts, from left to right."""
    opposite: Sign = -1 if sign > 0 else 1
    if isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Add | ast.Sub):
        yield from _added_terms(tree.left, operands, sign)
        yield from _added_terms(tree.right, operands, opposite if isinstance(tree.op, ast.Sub) else sign)
    elif isinstance(tree, ast.UnaryOp):
        yield from _added_terms(tree.operand, operands, opposite if isinstance(tree.op, ast.USub) else sign)
    else:
        yield _term(tree, operands, sign)


def _check_divisor(divisor: Term) -> None:
    """Refuse a divisor that is 0, or that some character's attributes could make 0.

    An attribute's range is no safeguard, since wounds and conditions can take it outside that range.
    """
    if not divisor.attributes:
        if not divisor.value(lambda _key: 0):
            raise ValueError(_("it divides by zero"))
        return
    tree = divisor.tree
    is_maximum = isinstance(tree, ast.Call) and ast.unparse(tree.func) == "max"
    arguments = [_term(node, divisor.operands) for node in tree.args] if isinstance(tree, ast.Call) else []
    if not (is_maximum and any(not term.attributes and term.value(lambda _key: 0) > 0 for term in arguments)):
        message = _("it would divide by zero if {divisor} were 0: divide by max(1, {divisor})")
        raise ValueError(message.format(divisor=divisor.label))


def _check(term: Term) -> None:
    """Refuse a term that could not be evaluated for every character."""
    if term.dice:
        if term.sign < 0 or not isinstance(term.tree, ast.Name):
            raise ValueError(_("dice can only be added: they cannot be subtracted, multiplied, divided or rounded"))
        return
    numbers = (Fraction(operand.text) for operand in term.operands.values() if not operand.is_attribute)
    if any(number > limits.NUMBER for number in numbers):
        raise ValueError(_("it must be at most {limit}").format(limit=limits.NUMBER))
    innermost_first = reversed(list(ast.walk(term.tree)))
    for node in innermost_first:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
            _check_divisor(_term(node.right, term.operands))
    term.value(lambda _key: 1)


def parse(text: str, attributes: tuple[str, ...]) -> list[Term]:
    """Return the terms of a formula that may name these attributes, or raise `ValueError`.

    A term that is returned has a value whatever the attributes are, so a formula can never fail during play.
    """
    expression, operands = _with_placeholders(text, attributes)
    try:
        terms = list(_added_terms(ast.parse(expression, mode="eval").body, operands, 1))
        for term in terms:
            _check(term)
    except (SyntaxError, InvalidExpression):
        raise _unreadable(text) from None
    except TypeError:
        raise ValueError(_("min and max take two numbers or more, and floor, ceil and round take one")) from None
    return terms
