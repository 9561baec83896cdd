"""The REST API."""

from flask_openapi3.openapi import OpenAPI

from . import documents, events, inputs, manual, operations, spikes, stories


def register(app: OpenAPI) -> None:
    for module in (documents, inputs, events, stories, spikes, operations):
        app.register_api(module.api)
    app.register_blueprint(operations.monitoring)
    app.register_blueprint(manual.views)
