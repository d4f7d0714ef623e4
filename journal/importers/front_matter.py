"""The YAML between two lines of `---` at the top of a Markdown file."""

from functools import cache

from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("zero").use(front_matter_plugin).disable("inline")


def front_matter(content: str) -> tuple[str | None, int, str]:
    """The front matter if there is one, the number of its first line, and the rest."""
    start = content.lstrip()
    tokens = _parser().parse(start) if start.startswith("---") else []
    if not (tokens and tokens[0].type == "front_matter" and tokens[0].map):
        return None, 1, content
    skipped = content.count("\n") - start.count("\n")
    return tokens[0].content, skipped + 2, "\n".join(start.split("\n")[tokens[0].map[1] :])
