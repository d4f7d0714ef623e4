"""schemathesis, from the table's own description."""

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from serving import CTHULHU, TORG, Served
from storage import FULL


@pytest.mark.parametrize("script", [CTHULHU, TORG], ids=["coc", "torg"])
@pytest.mark.parametrize("plays", [None, "odile kaya"], ids=["gm", "player"])
@pytest.mark.long(quick=1)
def test_no_request_gives_a_server_error(script, plays, tmp_path, monkeypatch):
    monkeypatch.setattr("campaign_journal.journal.limits.REQUESTS_A_SECOND", 10**6)
    with Served(tmp_path / "campaign.journal", script) as table:
        sitter = table.seat("Player", *plays.split()) if plays else table.gm
        described = sitter.get("api/openapi.json").json()
        del described["paths"]["/api/stream"]  # it never ends
        described.pop("security")
        schema = schemathesis.openapi.from_dict(described)
        operations = [result.ok() for result in schema.get_all_operations()]
        assert len(operations) > 30
        if plays:  # the others are refused before they are read
            operations = [
                one
                for one in operations
                if sitter.request(one.method, one.path, json={}).status_code != 403
            ]
        for operation in operations if FULL else operations[::9]:

            @settings(max_examples=20 if FULL else 3)
            @given(
                st.one_of(
                    operation.as_strategy(generation_mode=one)
                    for one in schemathesis.GenerationMode
                )
            )
            def holds(case):
                answer = case.call(table.url, headers=dict(sitter.headers))
                assert answer.status_code < 500, answer.text

            holds()
