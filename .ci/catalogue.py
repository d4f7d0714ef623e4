"""Keep the message catalogues and the lists of commands in step with the code.

python .ci/catalogue.py [AREA…]    list the commands; extract into journal/locale/fr/AREA.po, and compile it
python .ci/catalogue.py --check    fail on French that is missing, stale, inconsistent or badly set
"""

import ast
import io
import json
import re
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path
from string import Formatter

import jinja2
from babel.messages import Catalog
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
FRENCH = ROOT / "journal" / "locale" / "fr"
# The functions that take messages, and how many each takes.
KEYWORDS = {**dict.fromkeys(("say", "good", "bad", "grave", "quiet", "N_"), 1), "counted": 2}
# The declarations that take help, and in which place. `more=` is help too.
DECLARATIONS = {"Usage": 1, "Argument": 1, "Flag": 1, "Figure": 1, "Takes": 2}
# Babel would ask for a third form, for round millions.
PLURALS = "nplurals=2; plural=(n > 1);"
TYPOGRAPHY = {
    "use ’ and « »": "['\"“”]",
    "use …": r"\.\.\.",
    "a no-break space goes before : ; ! ?": r" [:;!?]|(?<![\xa0\u202f])[:;!?](?: |\Z)",
    "a no-break space goes inside « »": r"«(?![\xa0\u202f])|(?<![\xa0\u202f])»",
}
# A file belongs to the first area that matches it.
AREAS = {
    "casebook": [
        "*casebook*",
        "*/discoveries.py",
        "*/alarms.py",
        "*/importers/note*",
        "*/importers/preparing.py",
        "*/handouts.py",
        "cli/files/posting.py",
        "cli/files/vault.py",
    ],
    "recap": [
        "projections/recap/*",
        "cli/files/recap*",
        "projections/stats*",
        "projections/*/telling*",
    ],
    "store": ["journal/store/*", "journal/upkeep/[bcs]*", "cli/files/checking.py"],
    "files": [
        "journal/importers/*",
        "cli/files*",
        "journal/upkeep/*",
        "projections/export*",
        "projections/arrivals.py",
    ],
    "coc": ["*/coc/*", "*/coc_menu.py"],
    "torg": ["*/torg/*", "*/torg_menu.py"],
    "web": ["web/*", "cli/serving.py"],
    "prompt": ["cli/prompt*"],
    "commands": ["commands/*", "cli/*"],
    "reports": ["projections/*"],
    "core": ["*"],
    "examples": [],  # those that help shows
}


def sources(area):
    for folder in ("journal", "projections", "commands", "cli", "web"):
        for path in sorted((ROOT / folder).rglob("*")):
            name = path.relative_to(ROOT).as_posix()
            owner = next(a for a, globs in AREAS.items() if any(fnmatch(name, g) for g in globs))
            if owner == area and (
                path.suffix == ".py" or (folder, path.suffix) == ("web", ".html")
            ):
                yield path


def calls(source):
    """Each message in a file, with the names of the values passed, or None if they are unknown.

    Babel's extractor would miss a call inside an f-string.
    """
    if source.suffix == ".html":
        yield from template_calls(source)
        return
    found = [
        node for node in ast.walk(ast.parse(source.read_bytes())) if isinstance(node, ast.Call)
    ]
    for call in sorted(found, key=lambda node: (node.lineno, node.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if name in DECLARATIONS:
            more = (one.value for one in call.keywords if one.arg == "more")
            helps = [*call.args[DECLARATIONS[name] :][:1], *more]
            yield from (
                (one.value, set()) for one in helps if isinstance(one, ast.Constant) and one.value
            )
        if name not in KEYWORDS:
            continue
        texts = [getattr(one, "value", None) for one in call.args[: KEYWORDS[name]]]
        if any(isinstance(one, ast.JoinedStr) for one in call.args[: KEYWORDS[name]]):
            raise SystemExit(f"{source}:{call.lineno}: a message cannot be an f-string")
        if texts and all(isinstance(text, str) for text in texts):
            passed = {one.arg for one in call.keywords} | ({"n"} if name == "counted" else set())
            unknown = name == "N_" or None in passed
            yield tuple(texts) if name == "counted" else texts[0], None if unknown else passed


def template_calls(source):
    for call in jinja2.Environment().parse(source.read_text("utf-8")).find_all(jinja2.nodes.Call):
        if getattr(call.node, "name", None) == "say":
            yield call.args[0].value, {one.key for one in call.kwargs}


def list_commands(check):
    """`--help` must load no game, so what the actions declare is written down. Known ones keep their place."""
    from campaign_journal.commands.menu import listings_of

    for file in sorted((ROOT / "commands" / "menu").glob("*.json")):
        written = file.read_text("utf-8")
        places = {row[0]: place for place, row in enumerate(json.loads(written))}
        listings = sorted(listings_of(file.stem), key=lambda one: places.get(one.name, len(places)))
        rows = ",\n".join(json.dumps(one[:4], ensure_ascii=False) for one in listings)
        if written != f"[\n{rows}\n]\n":
            yield file.name
            if not check:
                file.write_text(f"[\n{rows}\n]\n", "utf-8", newline="\n")


def examples():
    from campaign_journal.cli import main
    from campaign_journal.commands import menu

    menus = (*menu.MENUS, *menu.game_menus().values())
    commands = [main.root, *(listing.load() for one in menus for listing in one.commands)]
    for command in commands:
        for one in getattr(command, "commands", {"": command}).values():
            yield from ((f"journal {example}", set()) for example in one.examples)


def translations(area):
    path = FRENCH / f"{area}.po"
    data = path.read_bytes() if path.exists() else b""
    header = f'msgid ""\nmsgstr "Plural-Forms: {PLURALS}"\n\n'
    messages = read_po(io.BytesIO(header.encode() + data))
    return {one.id: one.string for one in messages if one.id and any(forms(one.string))}


def updated(area, known):
    """The area's messages as the code has them. A new one takes another area's French, if any."""
    catalogue = Catalog(locale="fr", project="Campaign Journal", fuzzy=False)
    catalogue.mime_headers = [("Plural-Forms", PLURALS)]
    passed = {}
    found = (call for source in sources(area) for call in calls(source))
    for message, names in examples() if area == "examples" else found:
        french = (known[one][message] for one in (area, *known) if message in known[one])
        catalogue.add(message, next(french, None))
        # `who` may be passed only so that French can agree with it.
        names = {"who", "n"} | placeholders(*forms(message)) if names is None else names
        passed[message] = passed.get(message, names) & names
    return catalogue, passed


def compiled(catalogue):
    catalogue.creation_date = catalogue.revision_date = catalogue.creation_date.min.replace(2026)
    data = io.BytesIO()
    write_mo(data, catalogue)
    return data.getvalue()


def contents(binary):
    """Without the header, which names Babel's version."""
    return [(forms(one.id), forms(one.string)) for one in read_mo(io.BytesIO(binary)) if one.id]


def forms(value):
    return list(value) if isinstance(value, tuple | list) else [value]


def placeholders(*texts):
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}


def slips(text):
    prose = re.sub(r"`[^`]*`|\{[^{}]*\}|journal .*", "x", text)
    return [slip for slip, pattern in TYPOGRAPHY.items() if re.search(pattern, prose)]


def faults(area, catalogue, passed, known):
    for message in filter(lambda one: one.id, catalogue):
        english, french = forms(message.id), forms(message.string)
        if not all(french):
            yield f"{area}: untranslated: {message.id}"
            continue
        for text in french:
            if unknown := placeholders(text) - passed.get(message.id, set()):
                yield f"{area}: no value is passed for {sorted(unknown)}: {text}"
            yield from (f"{area}: {slip}: {text}" for slip in slips(text))
        if lost := placeholders(english[-1]) - placeholders(french[-1]):
            yield f"{area}: leaves out {sorted(lost)}: {french[-1]}"
        for other, theirs in known.items():
            if forms(theirs.get(message.id, french)) != french:
                yield f"{area}: {other} has “{theirs[message.id]}” for: {message.id}"
    binary = FRENCH / f"{area}.mo"
    if len(catalogue) and not (
        binary.exists() and contents(binary.read_bytes()) == contents(compiled(catalogue))
    ):
        yield f"{area}: stale: run .ci/catalogue.py {area}"


def main(arguments):
    if unknown := set(arguments) - {"--check", *AREAS}:
        raise SystemExit(f"{' '.join(unknown)}: the areas are {' '.join(AREAS)}")
    stale = list(list_commands("--check" in arguments))
    if (
        stale and "--check" not in arguments
    ):  # the lists that this process has read are the old ones
        return subprocess.call([sys.executable, __file__, *arguments])
    found = [f"{name}: stale: run .ci/catalogue.py" for name in stale]
    known = {area: translations(area) for area in AREAS}
    for area in [word for word in arguments if word in AREAS] or AREAS:
        catalogue, passed = updated(area, known)
        if "--check" not in arguments and len(catalogue):
            FRENCH.mkdir(parents=True, exist_ok=True)
            (FRENCH / f"{area}.mo").write_bytes(compiled(catalogue))
            with (FRENCH / f"{area}.po").open("wb") as file:
                write_po(file, catalogue, width=0, omit_header=True, no_location=True)
        found += faults(area, catalogue, passed, known)
    print(*found, f"{len(found)} faults in the catalogues", sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
