"""The application: its routes, its guard, and its own description."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.openapi.utils import get_openapi
from fastapi.responses import JSONResponse
from pydantic import ValidationError, create_model
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles

from campaign_journal.commands.forms import inputs_model
from campaign_journal.journal import RELEASE, limits
from campaign_journal.journal.errors import JournalError, Refused
from campaign_journal.journal.recording.recorder import invalid
from campaign_journal.journal.rules.events import actions_of
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import say
from campaign_journal.web import api, casebook, pages
from campaign_journal.web.acting import Recording
from campaign_journal.web.failures import Failed
from campaign_journal.web.guard import Guard, too_large
from campaign_journal.web.table import LiveTable


def application(table: LiveTable) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        await table.writer.start(table.glance)
        watch = asyncio.create_task(table.keep_watch())
        yield
        watch.cancel()

    # FastAPI's own pages of documentation load their scripts from elsewhere.
    silent: Any = dict.fromkeys(
        ("tracing", "metrics", "logs", "operation_spans", "auto_configure"), False
    )
    app = FastAPI(lifespan=lifespan, openapi_url=None, telemetry=silent, redirect_slashes=False)
    app.state.table = table
    app.include_router(api.routes)
    app.include_router(casebook.routes)
    app.include_router(pages.routes, include_in_schema=False)
    app.get("/api/openapi.json", include_in_schema=False)(_description)
    # Windows' registry may call a script plain text, which no browser runs.
    for ending, kind_of in (
        (".js", "text/javascript"),
        (".css", "text/css"),
        (".svg", "image/svg+xml"),
    ):
        mimetypes.add_type(kind_of, ending)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (Failed, RequestValidationError, ValidationError, HTTPException, JournalError):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guard, table=table)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, Failed):
        return error.response()
    if isinstance(error, JournalError):
        return Failed.by(error).response()
    if isinstance(error, HTTPException) and error.status_code != 400:
        unknown = JournalError(
            say("There is no such route."),
            say("/api/openapi.json lists them."),
            code="unknown-route",
        )
        response = Failed.by(
            too_large(limits.BODY_BYTES) if error.status_code == 413 else unknown
        ).response()
        response.status_code = error.status_code
        response.headers.update(error.headers or {})
        return response
    first = (
        error.errors()[0] if isinstance(error, RequestValidationError | ValidationError) else None
    )
    if first is None or first["type"] == "json_invalid" or tuple(first["loc"]) == ("body",):
        cause = say("The body must be a JSON object, sent as application/json.")
        return Failed.by(Refused(cause, code="usage")).response()
    first["loc"] = first["loc"][isinstance(error, RequestValidationError) :]
    return Failed.by(invalid(first)).response()


async def _description(request: Request) -> Response:
    """With a route for each action of this campaign's game."""
    system = await api.table_of(request).read(
        api.guest_of(request), lambda visit: visit.campaign.game.key
    )
    described = get_openapi(title="Campaign Journal", version=RELEASE, routes=request.app.routes)
    schemas, like = described["components"]["schemas"], described["paths"]["/api/commands"]["post"]
    for verb, action in actions_of(system).items():
        inputs = inputs_model(action)
        model = create_model(f"{inputs.__name__}Action", __base__=(Recording, inputs))
        schema = model.model_json_schema(ref_template="#/components/schemas/{model}")
        schemas |= schema.pop("$defs", {})
        described["paths"][f"/api/actions/{fold(verb)}"] = {
            "post": {
                "summary": action.usage.summary if action.usage else verb,
                "operationId": f"action-{fold(verb)}",
                "requestBody": {
                    "required": True,
                    "content": {"application/json": {"schema": schema}},
                },
                "responses": like["responses"],
            }
        }
    key = {
        "name": "Idempotency-Key",
        "in": "header",
        "schema": {"type": "string", "maxLength": limits.NAME_LENGTH},
    }
    for path in described["paths"].values():
        if "post" in path:
            path["post"].setdefault("parameters", []).append(key)
    described["components"]["securitySchemes"] = {"seat": {"type": "http", "scheme": "bearer"}}
    return JSONResponse(described | {"security": [{"seat": []}]})
