from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.throttle import ThrottledError
from games.errors import RefusedError
from games.pages.replies import refused


class RefusalMiddleware:
    """Tells a refusal that its view let through: on the page that asked, or on one of its own."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RefusedError | ThrottledError) and "HX-Request" in request.headers:
            return refused(error)
        if not isinstance(error, RefusedError):
            return None
        return render(request, "errors/refused.html", {"refusal": error}, status=error.status)
