from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers


class SessionMiddleware(middleware.SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Or Back would show one person's pages to whoever has the phone next.
        if not request.session.is_empty():
            add_never_cache_headers(response)
        return super().process_response(request, response)
