"""All that a campaign can give its players."""

import json
from dataclasses import asdict

from campaign_journal.commands.dispatch import explain
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.words import speaking
from campaign_journal.projections import recap as recaps
from campaign_journal.projections.casebook.reading import casebook
from campaign_journal.projections.casebook.reports import book_data
from campaign_journal.projections.stats import statistics, stats_data
from campaign_journal.projections.viewer import ONLOOKER


def _answer(ask):
    try:
        return ask()
    except Refused as refusal:
        return explain(refusal)


def players_get(gm, *names):
    """Every form is made from this data alone, charts included. `names` are tried with `--who`."""
    campaign = gm.campaign
    told = [asdict(recaps.chronicle(campaign)), stats_data(statistics(campaign))]
    told.append(book_data(casebook(campaign, ONLOOKER)))
    with speaking("fr"):
        told.append(asdict(recaps.recap(campaign)))
    for name in names:
        told.append(_answer(lambda name=name: asdict(recaps.recap(campaign, who=name))))
        told.append(_answer(lambda name=name: stats_data(statistics(campaign, who=name))))
    return json.dumps(told, indent=1, ensure_ascii=False)
