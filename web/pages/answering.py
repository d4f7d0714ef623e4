"""Answering a request: one's own, or for the game master anyone's."""

from campaign_journal.commands import forms
from campaign_journal.journal.errors import BadDice
from campaign_journal.web import requests
from campaign_journal.web.pages.drawing import render
from campaign_journal.web.pages.keypad import Keypad, die_typed
from campaign_journal.web.pages.panels import Filled, panel, toast
from campaign_journal.web.pages.recording import told
from campaign_journal.web.visit import Visit


@panel("request/{identity}")
def request(visit: Visit, filled: Filled, identity: str) -> str:
    if filled.go == "withdraw":
        return toast(visit, requests.withdraw(visit, identity))
    one = requests.find(visit, identity)
    if filled.go != "look":
        given = filled.one(one.field) if one.field else die_typed(filled)
        try:
            done, again = requests.answer(visit, identity, given, filled.number("_step"))
        except BadDice as error:
            raise forms.Unfit("_die", error.cause, error.way_out) from error
        if again is None:
            return told(visit, done)
        one = requests.find(visit, identity)
    requests.check_theirs(visit, one)
    asking, state, kind = (
        requests.asking(visit.campaign.state, one, visit.seat),
        visit.look(),
        type(one.action),
    )
    theirs = {field: [state.characters[one.owner].handle] for field in kind.people if one.field}
    slots = (
        [slot for slot in forms.slots(state, kind, theirs) if slot.field == one.field]
        if one.field
        else []
    )
    return render(
        "request.html",
        asking=asking,
        pad=Keypad([], asking.wanted),
        slots=slots,
        gm=visit.seat.viewer.gm,
    )
