"""F4: which manoeuvre the Keeper's own words name, if any."""

from collections.abc import Iterator, Set

from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Word

MOVES = {
    "disarm": Word("disarm", "désarmer", "désarme"),
    "knock-down": Word(
        "knock down",
        "renverser",
        "trip,tackle,knock over,throw down,mettre à terre,faire tomber,jeter à terre,renverse,croche-pied",
    ),
    "hold": Word(
        "hold",
        "immobiliser",
        "grab,grapple,restrain,pin,seize,wrestle,saisir,maîtriser,plaquer,ceinturer,agripper,empoigner,immobilise",
    ),
    "break-free": Word(
        "break free",
        "se libérer",
        "escape,get free,get loose,break loose,wriggle,se dégager,échapper,se libère,se dégage",
    ),
    "push": Word("push", "pousser", "shove,bousculer"),
    "knock-out": Word("knock out", "assommer", "knockout,stun,assomme"),
}
_DETERMINERS = frozenset(
    fold(
        "the a an his her its their this that le la les l un une son sa ses leur leurs ce cet cette"
    ).split("-")
)
_OF_THE_TARGET = frozenset(
    fold(
        "him them it man woman foe enemy opponent target creature monster "
        "arm wrist leg ankle neck throat collar hair waist shoulder "
        "down up back over out off away still fast tight cold flat to into against by from with "
        "in at and so before while for using "
        "lui homme femme adversaire ennemi cible monstre bras poignet jambe cheville cou gorge col "
        "cheveux taille épaule au aux contre par dans sur avec de d du en et pour avant"
    ).split("-")
)
"""What may follow a verb that is done to the target: “grab his arm”, but not “grab the key”."""


def moves_in(goal: str, target: str) -> Iterator[str]:
    """The keys of `MOVES` that a goal names, in the order of that list."""
    words = fold(goal).split("-")
    theirs = _OF_THE_TARGET | {*fold(target).split("-")}
    for key, word in MOVES.items():
        for name in (fold(spelling).split("-") for spelling in word.spellings):
            if all(any(_is(one, {part}) for one in words) for part in name) and (
                key in ("disarm", "break-free") or _falls_on(words, name, theirs)
            ):
                yield key
                break


def _is(word: str, among: Set[str]) -> bool:
    return word in among or word.removesuffix("s") in among


def _falls_on(words: list[str], name: list[str], theirs: Set[str]) -> bool:
    verb = next(n for n, one in enumerate(words) if _is(one, {name[0]}))
    rest = (one for one in words[verb + 1 :] if one not in _DETERMINERS and one not in name)
    following = next(rest, "")
    return not following or _is(following, theirs) or following.endswith(("ly", "ement"))
