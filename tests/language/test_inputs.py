"""An action's inputs are declared once, and its command, its text and its schema all follow."""

from functools import cache

import pytest
from game_master import GameMaster
from jsonschema import Draft202012Validator

from campaign_journal.commands import dispatch
from campaign_journal.commands.syntax.lines import split
from campaign_journal.journal.rules.inputs import (
    Argument,
    Switches,
    inputs_of,
    inputs_schema,
    marked,
)
from campaign_journal.journal.text.quoting import quote
from campaign_journal.journal.words import catalogue
from commands import SCRIPTS, SYSTEMS, leaves

pytestmark = pytest.mark.parametrize("system", SYSTEMS)


def actions(system):
    return {leaf.command.action for leaf in leaves(system) if leaf.command.action}


@cache
def played(system):
    """For each line: the action as typed, as stored, and as its own command stores it again."""
    gm, again, steps = GameMaster(), GameMaster(), []
    for words in filter(None, map(split, SCRIPTS[system].read_text("utf-8").splitlines())):
        request = dispatch.prepare(gm.console, words)
        gm.campaign.random = gm.random
        state = gm.campaign.state.copy()
        stored = gm.campaign.record(request.action, **request.details).event.action
        line = " ".join(map(quote, stored.command(state)))
        retold = dispatch.prepare(again.console, split(line))
        again.campaign.random = again.random
        restored = again.campaign.record(retold.action, **request.details).event.action
        steps.append((request.action, stored, restored))
    return steps


def test_every_recording_command_comes_from_its_action(system):
    assert [path for _, path, one in leaves(system) if one.records and not one.action] == []


def test_every_input_has_a_marker_and_its_help_in_both_languages(system):
    french = catalogue("fr")
    for action in actions(system):
        assert {one.field for one in inputs_of(action)} == {one.field for one in marked(action)}
        for one in inputs_of(action):
            for how in one.how.flags if isinstance(one.how, Switches) else [one.how]:
                meaning = how.help or one.takes.meaning
                assert meaning, (action.verb, one.field)
                assert french.gettext(meaning) != meaning, (action.verb, meaning)
                spelled = one.takes.fr if isinstance(how, Argument) else how.french
                assert spelled, (action.verb, one.field)


def test_the_command_of_an_action_records_the_same_action(system):
    for _, stored, restored in played(system):
        assert restored == stored
    assert {type(stored) for _, stored, _ in played(system)} >= actions(system)


def test_the_schema_takes_what_a_command_builds_and_nothing_that_is_worked_out(system):
    refused = set()
    for typed, stored, _ in played(system):
        schema = inputs_schema(type(typed))
        Draft202012Validator.check_schema(schema)
        valid = Draft202012Validator(schema).is_valid
        inputs = {one.field for one in inputs_of(type(typed))}
        sent = typed.model_dump(mode="json", include=inputs, exclude_unset=True)
        assert valid(sent), (typed.verb, sent)
        for field in schema["required"]:
            assert not valid({key: sent[key] for key in sent.keys() - {field}})
        for field, value in stored.model_dump(mode="json", exclude=inputs).items():
            assert not valid({**sent, field: value}), (typed.verb, field)
            refused.add(field)
    assert {"ids", "words", "entry", "via", "revision", "minutes"} <= refused
