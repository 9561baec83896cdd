"""The REST API."""

from flask_openapi3.openapi import OpenAPI

from . import choices, corrections, documents, events, inputs, manual, operations, regions, spikes, stories, watches


def register(app: OpenAPI) -> None:
    for module in (documents, inputs, events, corrections, choices, regions, stories, spikes, watches, operations):
        app.register_api(module.api)
    app.register_blueprint(operations.monitoring)
    app.register_blueprint(manual.views)
