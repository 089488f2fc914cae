from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.errors import ForbiddenError, RefusedError
from games.pages.replies import refused


class RefusalMiddleware:
    """Gives a refusal that its view did not expect a page of its own."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, RefusedError):
            return None
        status = 403 if isinstance(error, ForbiddenError) else 409
        if "HX-Request" in request.headers:
            return refused(str(error), status)
        return render(request, "errors/refused.html", {"refusal": error}, status=status)
