"""Makes a rule from the text of a .rule file."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from lifeapp.core.appearance import Appearance
from lifeapp.core.errors import LimitError, RuleError
from lifeapp.rules import built_in
from lifeapp.rules.rule_files.appearance import parse_appearance
from lifeapp.rules.rule_files.compiler import compile_table
from lifeapp.rules.rule_files.sections import BadLine, Section, quoted, sections_of, tidied
from lifeapp.rules.rule_files.table import parse_table
from lifeapp.rules.rule_files.tree import parse_tree
from lifeapp.rules.surroundings import is_table_name
from lifeapp.rules.tabulated import Tabulated

#: The older files that hold one section each, without its heading.
BARE_SUFFIXES = {".table": "TABLE", ".tree": "TREE"}


def from_bare(name: str, suffix: str, body: str) -> str:
    """The text of a .rule file, from that of a .table or .tree file."""
    return f"@RULE {name}\n@{BARE_SUFFIXES[suffix]}\n{body}"


def defining_keyword(sections: dict[str, Section]) -> str | None:
    return next((keyword for keyword in sections if keyword in ("TABLE", "TREE")), None)


def name_in(sections: dict[str, Section], file_name: str) -> str:
    if "RULE" not in sections or not sections["RULE"].title:
        raise RuleError(f"{file_name or 'A rule file'} must start with @RULE and the rule's name.")
    name = sections["RULE"].title.split()[0]
    if not is_table_name(name):
        raise RuleError(f"{quoted(name)} cannot name a rule: use letters, digits, - and _.")
    return name


def read_table(text: str, path: Path | None = None, file_name: str = "") -> Tabulated:
    """`file_name` is that of a file that has no path, such as one in an archive."""
    file_name = path.name if path else file_name
    text = tidied(text, file_name or "The rule")
    sections = sections_of(text)
    name = name_in(sections, file_name)
    file_name = file_name or f"{name}.rule"
    keyword = defining_keyword(sections)
    if not keyword:
        base = built_in.parse(name)
        if not base or not base.diagram:
            raise RuleError(f"{file_name} has neither a @TABLE nor a @TREE.")
        looks = zip(parse_appearance(sections, base.states), base.appearance, strict=True)
        restyled = Appearance._make(own or usual for own, usual in looks)
        return Tabulated(str(base), text, base.diagram, base.neighbourhood, restyled, path)
    section = sections[keyword]
    if Path(file_name).suffix.lower() in BARE_SUFFIXES:
        section = section._replace(line=0)  # That file has no headings to count.
    try:
        rule = _compiled(keyword, section)
    except BadLine as error:
        raise RuleError(f"{file_name}, line {max(error.number, 1):,}: {error}.") from None
    except LimitError as error:
        raise error.reworded(f"{file_name} is too large. {error}") from None
    appearance = parse_appearance(sections, rule.states)
    return replace(rule, name=name, text=text, appearance=appearance, path=path)


@lru_cache(maxsize=16)
def _compiled(keyword: str, section: Section) -> Tabulated:
    if keyword == "TREE":
        rule = Tabulated("", "", *parse_tree(section))
    else:
        table = parse_table(section)
        diagram = compile_table(table)
        rule = Tabulated("", "", diagram, table.layout.neighbourhood, _line_for=table.line_for)
    empty = [0] * rule.neighbourhood.size
    if state := rule.next_state(0, empty, 0):
        number, _ = rule.transition(0, empty) or (section.line, "")
        fault = f"empty space would turn to state {state}, but it must stay empty"
        raise BadLine(number, fault)
    return rule
