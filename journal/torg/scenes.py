"""Z1: a scene that says where the party stands, and how much is at stake."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field

from campaign_journal.journal import common
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules.events import Action, Named
from campaign_journal.journal.rules.inputs import Flag, Usage
from campaign_journal.journal.rules.outcome import Advice, Outcome
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.torg import cosms
from campaign_journal.journal.torg.flags import NONE
from campaign_journal.journal.words import joined, quiet, say


class Setting(Action):
    """What a scene and an act both take."""

    cosm: Annotated[
        tuple[Named, ...],
        Flag(
            "--cosm",
            "The cosm from here on; two for a mixed zone.",
            cosms.COSM,
            shown="COSM[,COSM]",
        ),
    ] = Field(default=(), max_length=2)
    zone: Annotated[
        Literal["pure", "dominant", "mixed"] | None,
        Flag("--zone", "By default dominant, or mixed with two cosms.", cosms.ZONES),
    ] = None
    dramatic: Annotated[bool, Flag("--dramatique", "A dramatic scene, not a standard one.")] = False

    def located(self, state: State) -> Self:
        if [fold(name) in NONE for name in self.cosm] == [True]:
            return self.but(cosm=NONE[:1], zone=None)
        if not (self.cosm or self.zone):
            return self
        named = tuple(dict.fromkeys(cosms.find(state, name) for name in self.cosm))
        named = named or tuple(cosms.here(state))
        zone = self.zone or ("mixed" if len(named) == 2 else "dominant")
        if len(named) != 1 + (zone == "mixed"):
            raise Refused(
                say("A mixed zone has two cosms, and any other has one."),
                say("Write --cosm aysle, or --cosm aysle,core-earth."),
                rule="Z1",
            )
        return self.but(cosm=named, zone=zone)

    def move(self, table: Table) -> None:
        """Before hands are dealt, since the cosm has a say in them."""
        if self.cosm:
            table.set(table.campaign, "cosms", self.zone and ",".join(self.cosm), "Z1")
            table.set(table.campaign, "zone", self.zone, "Z1")

    def announce(self, table: Table) -> None:
        if self.dramatic:
            table.set(table.campaign, "dramatic", True, "N1")
            table.tell(None, table.state.game.campaign_fields["dramatic"].word)
        if self.cosm:
            table.tell(None, *cosms.describe(table.state) or [quiet("no cosm")])

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        yield from super().advice(state, outcome)
        homeless = [who for who in state.party if self.zone and not cosms.home(state, who)]
        if homeless:
            text = say(
                "No home cosm is known for {names}", names=joined(one.name for one in homeless)
            )
            yield Advice(text, step("set", who=homeless, rulings={"home": ...}))


class Scene(Setting, common.Scene):
    """One that says nothing of its own is recorded as the scene of any game."""

    kind = "torg.scene-started"
    usage = Usage(
        "scène",
        "Start a scene.",
        'scene "The cellar" --place "Salt House"',
        'scene "The jungle" --cosm living-land --zone dominant',
    )

    def resolve(self, state: State) -> common.Scene:  # type: ignore[override]
        if self.cosm or self.zone or self.dramatic:
            return super().resolve(state).located(state)
        return common.Scene(
            **{key: getattr(self, key) for key in common.Scene.model_fields}
        ).resolve(state)

    def apply(self, table: Table) -> None:
        self.move(table)
        super().apply(table)
        self.announce(table)
